// The host-built table of a dlib model, and what all passes do to find their work in it.
// src/ops/fhog/interface.h gives each record's meaning.
#ifndef FHOG_TABLES_GLSL
#define FHOG_TABLES_GLSL

#include "common/each.glsl"
#include "common/groups.glsl"

// lavapipe loads from a storage buffer one lane at a time, but from a texel buffer as vectors.
#ifdef TEXELS
layout(binding = 0) uniform usamplerBuffer tables;
#define TABLE(index) texelFetch(tables, int(index))
#else
layout(std430, binding = 0) readonly buffer Tables { uvec4 tables[]; };
#define TABLE(index) tables[index]
#endif

// For a value that is about to be stored. It changes none, but without it lavapipe moves the
// arithmetic before the store into its loop over the lanes.
#ifdef TEXELS
#define FINISHED(value) min(value, 0xffffff)
#else
#define FINISHED(value) (value)
#endif

// The arguments of a record's constructor, which takes the fields in order.
#define FIELDS(quad) quad.x, quad.y, quad.z, quad.w

const uint BINS = 18, PLANES = 31;
const uint CELL_QUADS = 5; // A cell's histogram, in vec4.

struct vks_fhog_entry {
    uint record, across, down, unused;
};

vks_fhog_entry load_entry(uint at) {
    uvec4 quad = TABLE(at);
    return vks_fhog_entry(FIELDS(quad));
}

struct vks_fhog_ring {
    uint first, stride, mask, unused;
};

vks_fhog_ring load_ring(uint at) {
    uvec4 quad = TABLE(at);
    return vks_fhog_ring(FIELDS(quad));
}

uint row_in(vks_fhog_ring ring, uint row) {
    return ring.first + (row & ring.mask) * ring.stride;
}

#endif
