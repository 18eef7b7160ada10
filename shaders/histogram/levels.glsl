// Running sums over a workgroup of 128, for four histograms at once.
#include "common/groups.glsl"

layout(local_size_x = 128) in;

shared uvec4 scanned[128], group_sums[16];

// The sum of the lanes before this one. All lanes must call it.
uvec4 scan(uvec4 own, out uvec4 total) {
    scanned[LANE] = own;
    barrier();
    uvec4 before = uvec4(0);
    for (uint lane = LANE / 8 * 8; lane < LANE; lane++)
        before += scanned[lane];
    if (LANE % 8 == 7)
        group_sums[LANE / 8] = before + own;
    barrier();
    total = uvec4(0);
    for (uint group = 0; group < 16; group++) {
        if (group == LANE / 8)
            before += total;
        total += group_sums[group];
    }
    return before;
}

// cv::saturate_cast<uchar>(sum * scale).
uvec4 to_levels(uvec4 sums, float scale) {
    return uvec4(min(roundEven(vec4(sums) * scale), 255));
}
