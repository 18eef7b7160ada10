#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Gives each cluster its mean box, and drops the small clusters and those that a larger one
// encloses.

layout(local_size_x = 128) in;

layout(push_constant) uniform vks_boxes_average_push {
    uint hits_size, capacity, span, group_threshold;
};

#include "passes/boxes/candidates.glsl"
#include "passes/boxes/clusters.glsl"

// The clusters of a tile that are large enough, in no particular order.
shared ivec4 grown[TILE];
shared uvec2 index_and_members[TILE];
shared uint listed;

// OpenCV rounds sum * (1.0 / members) in double precision. That differs from the true mean only at
// exact halves, which the reciprocal's error may push either way. This is that error: the 53-bit
// mantissa of the reciprocal, times members, minus the power of two that it should give.
int reciprocal_error(uint members) {
    uint rest = 1;
    [[dont_unroll]] for (int bits = 53 + findMSB(members - 1); bits > 0; bits -= 16)
        rest = (rest << min(bits, 16)) % members;
    return 2 * rest > members ? int(members - rest) : -int(rest);
}

int rounded_mean(int sum, uint members, int error) {
    uint whole = uint(abs(sum)) / members, rest = uint(abs(sum)) % members;
    bool up = 2 * rest > members;
    if (2 * rest == members) {
        uint halves = 2 * whole + 1;
        // The error shows if it exceeds half a unit in the product's last place.
        bool pushed = halves * uint(abs(error)) > 1u << (findMSB(halves) + findMSB(members - 1));
        up = pushed ? error > 0 : whole % 2 == 1;
    }
    return sign(sum) * int(whole + (up ? 1 : 0));
}

ivec4 mean_rect(vks_box_cluster cluster) {
    ivec4 rect = ivec4(cluster.sums[0], cluster.sums[1], cluster.sums[2], cluster.sums[3]);
    // No even number below 98 has a reciprocal that is far enough off to move a half.
    int error = cluster.members < 98 ? 0 : reciprocal_error(cluster.members);
    [[dont_unroll]] for (uint i = 0; i < 4; i++)
        rect = ivec4(rect.yzw, rounded_mean(rect.x, cluster.members, error));
    return rect;
}

void list_cluster(uint index) {
    vks_box_cluster cluster = CLUSTER(index);
    uint model = model_of(index);
    if (cluster.members <= group_threshold)
        return;
    ivec4 rect = mean_rect(cluster);
    ivec2 margin = (2 * rect.zw + 5) / 10;
    uint place = atomicAdd(listed, 1);
    grown[place] = edges_of(rect, model) + ivec4(-margin, margin);
    index_and_members[place] = uvec2(index, cluster.members);
}

bool enclosed_by_listed(uint index, ivec4 own, uint members) {
    bool enclosed = false;
    [[dont_unroll]] for (uint i = LANE / QUARTER; i < listed; i += 4) {
        uvec2 other = index_and_members[i];
        if (other.x != index && (other.y > max(3, members) || members < 3) &&
            all(lessThanEqual(ivec4(grown[i].xy, own.zw), ivec4(own.xy, grown[i].zw))))
            enclosed = true;
    }
    return enclosed;
}

void main() {
    uvec2 start = pair_block(span);
    uint count = HITS(CANDIDATE_COUNT);
    if (max(start.x, start.y) >= count)
        return;
    uint index = min(start.x + LANE % QUARTER, count - 1), model = model_of(index);
    vks_box_cluster cluster = CLUSTER(index);
    uint members = cluster.members;
    bool dropped = members <= group_threshold;
    ivec4 rect = dropped ? ivec4(0) : mean_rect(cluster), own = edges_of(rect, model);
    for (uint first = start.y; first < min(start.y + span, count); first += TILE) {
        if (LANE == 0)
            listed = 0;
        barrier();
        if (first + LANE < count)
            list_cluster(first + LANE);
        barrier();
        dropped = dropped || enclosed_by_listed(index, own, members);
        barrier();
    }
    if (start.x + LANE % QUARTER >= count)
        return;
    if (dropped)
        atomicOr(CANDIDATE(index).dropped, 1);
    if (start.y == 0 && LANE < QUARTER) {
        CANDIDATE(index).rect = rect;
        CANDIDATE(index).members = members;
    }
}
