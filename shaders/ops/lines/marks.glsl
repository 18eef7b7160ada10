// What the two passes that list the non-zero pixels share. A mark is a word with a bit for each of
// 32 pixels of a row. A workgroup has `turns` times 128 marks, and the buffer holds one total for
// each workgroup, and then the marks.
#include "common/groups.glsl"

layout(local_size_x = 128) in;

layout(push_constant) uniform vks_points_push {
    uint width, row_marks, mark_count, group_count, turns;
    uint source_stride, last_source_word, capacity;
};

uint first_mark(uint turn) {
    return (GROUP * turns + turn) * 128;
}

uvec2 mark_position(uint mark) {
    return uvec2(mark % row_marks * 32, mark / row_marks);
}
