#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// cv::pyrUp: along both axes, 1 6 1 at each pixel and 4 4 between pixels. The border is mirrored in
// the larger image, so the second pixel stands before the first, and the last after itself.
#define HALO 1
#define SOURCE_PIXELS PIXELS
#define TARGET_PIXELS (2 * PIXELS)
#include "ops/pyramid/walk.glsl"

// A lane's results that are longer than a quad would be written with gaps, which is slow. They
// change lanes in shared memory first.
const bool EXCHANGE = TARGET_WORDS > 4;

shared uint exchanged[EXCHANGE ? 2 * 128 * TARGET_WORDS : 1];
// Each lane's first word of the target, the words from there to the row's end, and its steps.
shared uvec3 places[EXCHANGE ? 128 : 1];

void publish_place(uint chunk, int first, int end) {
    uint offset = chunk * 4 * TARGET_WORDS;
    places[LANE] = uvec3((target_offset + 2 * first * target_stride + offset) / 4,
                         (target_row_size - offset + 3) / 4, max(end - first, 0));
}

// Writes the two rows that all lanes have made in their step.
void write_exchanged(uint step) {
    barrier();
    EACH(i, TARGET_WORDS) {
        uint at = 128 * i + LANE, word = at % TARGET_WORDS;
        uvec3 place = places[at / TARGET_WORDS];
        if (word < place.y && step < place.z) {
            EACH(row, 2) target_words[place.x + (2 * step + row) * (target_stride / 4) + word] =
                exchanged[row * 128 * TARGET_WORDS + at];
        }
    }
    barrier();
}

void filter_row(uint chunk, uint y, Sums columns[WORDS]) {
    fill_span(columns);
    uint outside = uint(width) + HALO - chunk * PIXELS;
    if (outside < SPAN)
        EACH(i, PIXELS) copy_pixel_if(i + 2 == outside, i + 2, i + 1);
    copy_pixel_if(chunk == 0, 0, 2);

    EACH(i, TARGET_WORDS) result[i] = 0;
    EACH(i, PIXELS * CHANNELS) {
        Value left = span[i], centre = span[i + CHANNELS], right = span[i + 2 * CHANNELS];
        uint at = i / CHANNELS * 2 * CHANNELS + i % CHANNELS;
        set_result(at, to_element(left + 6 * centre + right, 6));
        set_result(at + CHANNELS, to_element(4 * (centre + right), 6));
    }
    if (EXCHANGE)
        EACH(i, TARGET_WORDS) exchanged[(y % 2 * 128 + LANE) * TARGET_WORDS + i] = result[i];
    else
        write_row(chunk, y);
}

void main() {
    uint index = GROUP * 128 + LANE, chunk = index % chunks_across;
    int first = int(index / chunks_across * lane_rows), end = min(first + int(lane_rows), height);
    if (EXCHANGE)
        publish_place(chunk, first, end);
    else if (first >= end)
        return;
    // Source rows y - 1 and y. Two steps fill them.
    Sums above[WORDS], centre[WORDS];
    EACH(i, WORDS) above[i] = centre[i] = Sums(0);
    for (int step = -2; step < (EXCHANGE ? int(lane_rows) : end - first); step++) {
        int y = first + step;
        uint address = row_address(chunk, min(abs(y + 1), height - 1));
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
        if (step >= 0) {
            filter_row(chunk, 2 * uint(y), on);
            filter_row(chunk, 2 * uint(y) + 1, between);
            if (EXCHANGE)
                write_exchanged(step);
        }
    }
}
