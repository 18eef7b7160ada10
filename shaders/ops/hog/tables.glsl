// The host-built tables of a HOG plan. src/ops/hog/interface.h gives each record's meaning.
#ifndef HOG_TABLES_GLSL
#define HOG_TABLES_GLSL

#include "common/groups.glsl"

// lavapipe loads from a storage buffer one lane at a time, but from a texel buffer as vectors.
#ifdef TEXELS
layout(binding = 0) uniform usamplerBuffer tables;
#define TABLE(index) texelFetch(tables, int(index)).x
#else
layout(std430, binding = 0) readonly buffer Tables { uint tables[]; };
#define TABLE(index) tables[index]
#endif

const uint GAMMA_TABLE = 0;

struct vks_hog_entry {
    uint record, group;
};

struct vks_hog_band {
    uint column_taps, row_taps;
    uint columns, rows;
    uint features, gradients;
    uint strip_rows;
};

struct vks_hog_windows {
    uint features, band_columns, band_rows;
    uint columns, rows;
    uint first_id, id_stride;
};

// A texel buffer cannot hold structs, so records are read word by word. Each passes through its
// struct's constructor, which takes the fields in order and does not compile with too few or many.
#define SEVEN_WORDS(at)                                                                            \
    TABLE(at), TABLE(at + 1), TABLE(at + 2), TABLE(at + 3), TABLE(at + 4), TABLE(at + 5),          \
        TABLE(at + 6)

// Returns the word at which this workgroup's record starts.
uint find_record(uint directory, out uint group) {
    vks_hog_entry word_numbers = vks_hog_entry(0, 1);
    group = TABLE(directory + 2 * GROUP + word_numbers.group);
    return TABLE(directory + 2 * GROUP + word_numbers.record);
}

vks_hog_band find_band(uint directory, out uint group) {
    uint at = find_record(directory, group);
    return vks_hog_band(SEVEN_WORDS(at));
}

vks_hog_windows load_windows(uint at) {
    return vks_hog_windows(SEVEN_WORDS(at));
}

vks_hog_windows find_windows(uint directory, out uint group) {
    return load_windows(find_record(directory, group));
}

#endif
