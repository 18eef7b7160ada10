#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// cv::pyrUp: along both axes, 1 6 1 at each pixel and 4 4 between pixels. The border is mirrored in
// the larger image, so the second pixel stands before the first, and the last after itself.
#define HALO 1
#define SOURCE_PIXELS PIXELS
#define TARGET_PIXELS (2 * PIXELS)
#include "pyramid/strip.glsl"

void filter_row(uint strip, uint y, Sums columns[WORDS]) {
    fill_span(columns);
    uint outside = uint(width) + HALO - strip * PIXELS;
    if (outside < SPAN)
        EACH(i, PIXELS) copy_pixel_if(i + 2 == outside, i + 2, i + 1);
    copy_pixel_if(strip == 0, 0, 2);

    EACH(i, TARGET_WORDS) result[i] = 0;
    EACH(i, PIXELS * CHANNELS) {
        Value left = span[i], centre = span[i + CHANNELS], right = span[i + 2 * CHANNELS];
        uint at = i / CHANNELS * 2 * CHANNELS + i % CHANNELS;
        set_result(at, to_element(left + 6 * centre + right, 6));
        set_result(at + CHANNELS, to_element(4 * (centre + right), 6));
    }
    write_row(strip, y);
}

void main() {
    uint index = GROUP * 128 + LANE, strip = index % strips_across;
    int first = int(index / strips_across * strip_rows), end = min(first + int(strip_rows), height);
    if (first >= end)
        return;
    // Source rows y - 1 and y. Two steps fill them.
    Sums above[WORDS], centre[WORDS];
    EACH(i, WORDS) above[i] = centre[i] = Sums(0);
    for (int y = first - 2; y < end; y++) {
        uint address = row_address(strip, min(abs(y + 1), height - 1));
        uint words[WORDS];
        read_row(address, words);
        align_row(address, words);
        Sums on[WORDS], between[WORDS];
        EACH(i, WORDS) {
            Sums below = to_sums(words[i]);
            on[i] = above[i] + 6 * centre[i] + below;
            between[i] = 4 * (centre[i] + below);
            above[i] = centre[i];
            centre[i] = below;
        }
        if (y >= first) {
            filter_row(strip, 2 * uint(y), on);
            filter_row(strip, 2 * uint(y) + 1, between);
        }
    }
}
