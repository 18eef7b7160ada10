// For the workgroups that turn a histogram into a table of levels. A lane takes two bins.
#define LANES 128
#include "common/scan.glsl"

layout(local_size_x = LANES) in;

// cv::saturate_cast<uchar>(sum * scale).
uvec4 to_levels(uvec4 sums, float scale) {
    return uvec4(min(roundEven(vec4(sums) * scale), 255));
}
