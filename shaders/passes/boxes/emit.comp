#version 450
#extension GL_GOOGLE_include_directive : require
// Writes out the boxes that are left, in order, by one workgroup.

layout(local_size_x = 128) in;

layout(push_constant) uniform vks_boxes_emit_push {
    uint hits_size, capacity, vertex_count, clip;
    int left, top, width, height;
    uint upsamplings;
};

#include "passes/boxes/candidates.glsl"
#include "passes/boxes/flags.glsl"
#include "passes/boxes/output.glsl"

shared uint kept_lanes[4];

void main() {
    uint count = HITS(CANDIDATE_COUNT), written = 0;
    uvec2 hit_counts = uvec2(HITS(HIT_COUNT), HITS(DISCARDED_COUNT));
    for (uint first = 0; first < count; first += TILE) {
        vks_box_candidate box = CANDIDATE(min(first + LANE, count - 1));
        ivec4 edges = edges_of(box.rect, 0);
        bool shows = place_in_frame(edges, box.model_and_level);
        bool keep = first + LANE < count && box.dropped == 0 && shows;
        if (LANE < 4)
            kept_lanes[LANE] = 0;
        barrier();
        if (keep)
            ADD_LANE(kept_lanes);
        barrier();
        uvec4 kept = READ_LANES(kept_lanes);
        barrier();
        if (keep)
            write_box(written + count_lanes(kept & earlier_lanes()), edges, box.score,
                      box.model_and_level, box.members);
        written += count_lanes(kept);
    }
    if (LANE == 0)
        write_header(written, hit_counts.x + hit_counts.y, hit_counts.y != 0);
}
