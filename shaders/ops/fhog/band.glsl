// The features of a level's rows of windows that one round searches, with the zeros around them.
// Each plane is rows of vec4, and each vec4 is four cells, one under another.
#include "ops/fhog/tables.glsl"

struct vks_fhog_band {
    uint features, width, height, first_id;
    uint columns, rows, id_step, first_row;
    uint cell_columns, cell_rows, unused_0, unused_1;
};

// The record is followed by the ring of the cells.
const uint BAND_QUADS = 3;

vks_fhog_band load_band(uint at) {
    uvec4 first = TABLE(at), second = TABLE(at + 1), third = TABLE(at + 2);
    return vks_fhog_band(FIELDS(first), FIELDS(second), FIELDS(third));
}

#ifdef TEXELS
layout(binding = 1) uniform samplerBuffer source;
#define SOURCE(index) texelFetch(source, int(index))
#else
layout(std430, binding = 1) readonly buffer Source { vec4 source[]; };
#define SOURCE(index) source[index]
#endif
