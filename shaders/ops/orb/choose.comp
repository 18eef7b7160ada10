#version 450
#extension GL_GOOGLE_include_directive : require
// A workgroup takes a level's share from its shortlist, in any order. It finds the last one's rank,
// the response and then the position, a byte at a time, so that ties cost no more than others.
#define LANES 128
#include "common/scan.glsl"
#include "ops/orb/levels.glsl"

layout(local_size_x = LANES) in;

layout(std430, binding = 1) writeonly buffer Work { uvec2 chosen[]; };
layout(std430, binding = 2) readonly buffer Corners { COUNTS };
layout(std430, binding = 3) readonly buffer Shortlist { uvec2 shortlist[]; };

const uint BATCH = 8;

shared uint histogram[256], taken;
shared uvec2 decision; // The byte, and how many are still wanted of those that have it; 0 for all.

uint first, count;

// Higher is better, y first. Past the end it gives the last again.
void load_ranks(uint start, out uvec2 ranks[BATCH]) {
    for (uint i = 0; i < BATCH; i++) {
        uvec2 entry = shortlist[first + min(start + i * LANES, count - 1)];
        ranks[i] = uvec2(~entry.x, entry.y);
    }
}

// Counts by the byte at `shift` the ranks whose bytes above it are those of `least`.
void count_bytes(uvec2 least, uvec2 known, uint shift) {
    histogram[2 * LANE] = 0;
    histogram[2 * LANE + 1] = 0;
    barrier();
    for (uint start = LANE; start < count; start += BATCH * LANES) {
        uvec2 ranks[BATCH];
        load_ranks(start, ranks);
        for (uint i = 0; i < BATCH; i++)
            if (start + i * LANES < count && (ranks[i] & known) == least)
                atomicAdd(histogram[(shift < 32 ? ranks[i].x : ranks[i].y) >> shift % 32 & 255], 1);
    }
    barrier();
}

// A rank that exactly `wanted` entries reach.
uvec2 find_least_rank(uint wanted) {
    uvec2 least = uvec2(0), known = uvec2(0);
    for (uint shift = 56; wanted != 0 && shift < 64; shift -= 8) {
        count_bytes(least, known, shift);
        uint value = 255 - 2 * LANE, upper = histogram[value], lower = histogram[value - 1], total;
        uint better = scan(upper + lower, total);
        if (better < wanted && better + upper + lower >= wanted) {
            uint left = wanted - better;
            decision = left <= upper ? uvec2(value, left == upper ? 0 : left)
                                     : uvec2(value - 1, left - upper == lower ? 0 : left - upper);
        }
        barrier();
        uvec2 unit = shift < 32 ? uvec2(1u << shift, 0) : uvec2(0, 1u << shift % 32);
        least |= unit * decision.x;
        known |= unit * 255;
        wanted = decision.y;
    }
    return least;
}

void main() {
    vks_orb_level level = levels[GROUP];
    first = level.first_corner;
    count = shortlist_counts[GROUP];
    if (LANE == 0) {
        taken = 0;
        chosen[GROUP] = uvec2(min(count, level.share), corner_counts[GROUP]);
    }
    barrier();
    uvec2 least = find_least_rank(count > level.share ? level.share : 0);
    for (uint start = LANE; start < count; start += BATCH * LANES) {
        uvec2 ranks[BATCH];
        load_ranks(start, ranks);
        for (uint i = 0; i < BATCH; i++) {
            uvec2 rank = ranks[i];
            if (start + i * LANES < count &&
                (rank.y > least.y || rank.y == least.y && rank.x >= least.x))
                chosen[level.first_chosen + atomicAdd(taken, 1)] = uvec2(~rank.x, rank.y);
        }
    }
}
