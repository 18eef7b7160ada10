// The host-built tables of a HOG plan. src/hog/sheets.h gives each record's meaning.
#ifndef HOG_TABLES_GLSL
#define HOG_TABLES_GLSL

#include "common/groups.glsl"

layout(std430, binding = 0) readonly buffer Tables { uint tables[]; };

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
    group = tables[directory + 2 * GROUP + 1];
    return tables[directory + 2 * GROUP];
}

Sheet find_sheet(uint directory, out uint group) {
    uint at = find_record(directory, group);
    return Sheet(tables[at], tables[at + 1], tables[at + 2], tables[at + 3], tables[at + 4],
                 tables[at + 5], tables[at + 6]);
}

Windows find_windows(uint directory, out uint group) {
    uint at = find_record(directory, group);
    return Windows(tables[at], tables[at + 1], tables[at + 2], tables[at + 3], tables[at + 4],
                   tables[at + 5], tables[at + 6]);
}

#endif
