#version 450
#extension GL_GOOGLE_include_directive : require
// Clips the boxes that are left and writes them out in order, by one workgroup. It never reads the
// output, which may be host memory. include/vksight/boxes.h gives the layout.

layout(local_size_x = 128) in;

layout(push_constant) uniform vks_boxes_emit_push {
    uint hits_size, capacity, vertex_count, clip;
    int left, top, width, height;
    uint upsamplings;
};

#include "passes/boxes/candidates.glsl"
#include "passes/boxes/flags.glsl"

// A vks_box_list has the size of a vks_box, so each item is 1 + capacity pairs of these.
layout(std430, binding = 2) writeonly buffer Result { uvec4 result[]; };

shared uint kept_lanes[4];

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

void main() {
    uint count = HITS(CANDIDATE_COUNT), written = 0;
    uvec2 hit_counts = uvec2(HITS(HIT_COUNT), HITS(DISCARDED_COUNT));
    for (uint first = 0; first < count; first += TILE) {
        vks_box_candidate box = CANDIDATE(min(first + LANE, count - 1));
        ivec4 edges = in_frame(edges_of(box.rect, 0), box.model_and_level & 255);
        if (clip != 0)
            edges = clamp(edges, ivec4(0), ivec4(width, height, width, height));
        bool keep = first + LANE < count && box.dropped == 0 && (clip == 0 || area_of(edges) > 0);
        if (LANE < 4)
            kept_lanes[LANE] = 0;
        barrier();
        if (keep)
            ADD_LANE(kept_lanes);
        barrier();
        uvec4 kept = READ_LANES(kept_lanes);
        barrier();
        if (keep)
            write_record(1 + written + count_lanes(kept & earlier_lanes()),
                         uvec4(edges.xy + ivec2(left, top), size_of(edges)),
                         uvec4(floatBitsToUint(box.score), box.model_and_level & 255,
                               box.model_and_level >> 8, box.members));
        written += count_lanes(kept);
    }
    if (LANE == 0)
        write_record(0, uvec4(vertex_count, written, 0, 0),
                     uvec4(hit_counts.x + hit_counts.y, hit_counts.y != 0, 0, 0));
}
