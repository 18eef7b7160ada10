#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// cv::pyrDown: the filter 1 4 6 4 1 along both axes, at every second pixel.
#define HALO 2
#define SOURCE_PIXELS (2 * PIXELS)
#define TARGET_PIXELS PIXELS
#include "ops/pyramid/walk.glsl"

// BORDER_REFLECT_101, for rows at most 2 outside.
int mirror_row(int y) {
    int last = height - 1;
    return max(last - abs(last - abs(y)), 0);
}

// `outside` is the first pixel of the span that lies beyond the row's end.
void mirror_span(uint chunk) {
    uint outside = uint(width) + HALO - chunk * SOURCE_PIXELS;
    if (outside < SPAN) {
        EACH(i, SPAN - 3) {
            copy_pixel_if(i + 3 == outside, i + 3, i + 1);
            if (i > 0)
                copy_pixel_if(i + 2 == outside, i + 3, max(i, 1) - 1);
        }
        copy_pixel_if(width == 1, 3, 2);
        copy_pixel_if(width == 1, 4, 2);
    }
    copy_pixel_if(chunk == 0, 0, 4);
    copy_pixel_if(chunk == 0, 1, 3);
}

void filter_span() {
    EACH(i, TARGET_WORDS) result[i] = 0;
    EACH(i, PIXELS * CHANNELS) {
        uint at = i / CHANNELS * 2 * CHANNELS + i % CHANNELS;
        Value sum = span[at] + span[at + 4 * CHANNELS] + 6 * span[at + 2 * CHANNELS] +
                    4 * (span[at + CHANNELS] + span[at + 3 * CHANNELS]);
        set_result(i, to_element(sum, 8));
    }
}

void main() {
    uint index = GROUP * 128 + LANE, chunk = index % chunks_across;
    int first = int(index / chunks_across * lane_rows);
    int end = min(first + int(lane_rows), (height + 1) / 2);
    if (first >= end)
        return;
    // For row y: the first three of its five terms, and source row 2y. Two steps fill them.
    Sums started[WORDS], centre[WORDS];
    EACH(i, WORDS) started[i] = centre[i] = Sums(0);
    for (int y = first - 2; y < end; y++) {
        uint odd_at = row_address(chunk, mirror_row(max(2 * y + 1, 2 * first - 2)));
        uint even_at = row_address(chunk, mirror_row(2 * y + 2));
        uint odd[WORDS], even[WORDS];
        read_row(odd_at, odd);
        read_row(even_at, even);
        align_row(odd_at, odd);
        align_row(even_at, even);
        Sums columns[WORDS];
        EACH(i, WORDS) {
            Sums near = 4 * to_sums(odd[i]), far = to_sums(even[i]);
            columns[i] = started[i] + near + far;
            started[i] = centre[i] + near + 6 * far;
            centre[i] = far;
        }
        if (y >= first) {
            fill_span(columns);
            mirror_span(chunk);
            filter_span();
            write_row(chunk, uint(y));
        }
    }
}
