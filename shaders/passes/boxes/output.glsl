// Writes the list that include/vksight/boxes.h describes. It never reads it, since it may be host
// memory. The including shader has the fields of vks_boxes_emit_push in its push block.

// A vks_box_list has the size of a vks_box, so each item is 1 + capacity pairs of these.
layout(std430, binding = 2) writeonly buffer Result { uvec4 result[]; };

void write_record(uint index, uvec4 first_half, uvec4 second_half) {
    uint at = 2 * (ITEM * (1 + capacity) + index);
    result[at] = first_half;
    result[at + 1] = second_half;
}

// Undoes a dlib model's upsampling. Each time, the first and last pixel of a box go from x to
// x / 2 - 1.25 and from y to y / 2 - 0.75. Then halves are rounded away from zero.
ivec4 in_frame(ivec4 edges, uint model) {
    int times = int(upsamplings >> 4 * model & 15);
    ivec4 scaled = 2 * (edges - ivec4(0, 0, 1, 1)) - ivec4(5, 3, 5, 3) * ((1 << times) - 1);
    return sign(scaled) * (abs(scaled) + (1 << times) >> times + 1) + ivec4(0, 0, 1, 1);
}

// Returns false if clipping leaves nothing of the box.
bool place_in_frame(inout ivec4 edges, uint model_and_level) {
    edges = in_frame(edges, model_and_level & 255);
    if (clip != 0)
        edges = clamp(edges, ivec4(0), ivec4(width, height, width, height));
    return clip == 0 || area_of(edges) > 0;
}

void write_box(uint index, ivec4 edges, float score, uint model_and_level, uint members) {
    write_record(1 + index, uvec4(edges.xy + ivec2(left, top), size_of(edges)),
                 uvec4(floatBitsToUint(score), model_and_level & 255, model_and_level >> 8, members));
}

void write_header(uint boxes, uint hit_count, bool truncated) {
    write_record(0, uvec4(vertex_count, boxes, 0, 0), uvec4(hit_count, truncated, 0, 0));
}
