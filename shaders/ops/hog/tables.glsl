// The host-built tables of a HOG plan. src/ops/hog/sheets.h gives each record's meaning.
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

struct Sheet {
    uint column_taps, row_taps;
    uint columns, rows;
    uint features, gradients;
    uint strip_rows;
};

struct Windows {
    uint features, sheet_columns, sheet_rows;
    uint columns, rows;
    uint first_id, id_stride;
};

// A directory has two words for each workgroup: its record, and its number within that record.
uint find_record(uint directory, out uint group) {
    group = TABLE(directory + 2 * GROUP + 1);
    return TABLE(directory + 2 * GROUP);
}

Sheet find_sheet(uint directory, out uint group) {
    uint at = find_record(directory, group);
    return Sheet(TABLE(at), TABLE(at + 1), TABLE(at + 2), TABLE(at + 3), TABLE(at + 4),
                 TABLE(at + 5), TABLE(at + 6));
}

Windows find_windows(uint directory, out uint group) {
    uint at = find_record(directory, group);
    return Windows(TABLE(at), TABLE(at + 1), TABLE(at + 2), TABLE(at + 3), TABLE(at + 4),
                   TABLE(at + 5), TABLE(at + 6));
}

#endif
