#version 450
#extension GL_GOOGLE_include_directive : require
// Turns the histogram into cv::equalizeHist's table.
#include "ops/histogram/levels.glsl"

layout(std430, binding = 0) buffer Table { uvec2 pairs[]; };

shared uint darkest; // The count of the first bin that has any.

// 255.0f / divisor, rounded correctly, by long division. A device's own may be 2.5 units off,
// which would move some levels by one.
float divide_255(uint divisor) {
    uint rest = 255, below = uint(float(divisor)), quotient = 0;
    int exponent = -23;
    for (; rest < below; exponent--)
        rest *= 2;
    for (; rest >= 2 * below; exponent++)
        below *= 2;
    for (uint bit = 0; bit < 24; bit++) {
        quotient = 2 * quotient + uint(rest >= below);
        rest = 2 * (rest >= below ? rest - below : rest);
    }
    return ldexp(float(quotient + uint(rest + (quotient & 1) > below)), exponent);
}

void main() {
    uvec2 counts = pairs[LANE];
    uint total, before = scan(counts.x + counts.y, total);
    if (before == 0 && counts != uvec2(0))
        darkest = counts.x != 0 ? counts.x : counts.y;
    barrier();
    uvec2 sums = max(before + uvec2(counts.x, counts.x + counts.y), darkest) - darkest;
    if (darkest == total)
        pairs[LANE] = 2 * LANE + uvec2(0, 1);
    else
        pairs[LANE] = to_levels(sums.xyxy, divide_255(total - darkest)).xy;
}
