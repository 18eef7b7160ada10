// The FAST corners of one tile, for a workgroup of 128. Declare IMAGE_INPUT(image, ...) first.
//
// A corner's strength is the least difference along its best arc, 1 to 255: OpenCV's score plus 1.
// Few pixels pass a test of four compass points, so those are queued, and only they are scored.
#ifndef CORNERS_TILE_GLSL
#define CORNERS_TILE_GLSL

#include "common/groups.glsl"

// Shared rows have a word more on each side than the tile. Strengths have one more row above and
// below, and pixels four.
const uint TILE_WIDTH = 120, TILE_HEIGHT = 14, PITCH = 32;
const uint SCORED_ROWS = TILE_HEIGHT + 2, STAGED_ROWS = TILE_HEIGHT + 8, TURNS = SCORED_ROWS / 4;

shared uint pixels[STAGED_ROWS * PITCH], strengths[SCORED_ROWS * PITCH];
shared uint queue[SCORED_ROWS * (TILE_WIDTH + 2)], queued;

// What lies outside the image is arbitrary, and never scored.
void stage_pixels(uint offset, uint stride, ivec2 origin) {
    uint words[6];
    for (uint i = 0; i < 6; i++) {
        uint row = min(LANE / PITCH + 4 * i, STAGED_ROWS - 1);
        words[i] = image_word(offset + (origin.y - 4 + row) * stride + origin.x - 4 +
                              4 * (LANE % PITCH));
    }
    for (uint i = 0; i < 6; i++)
        if (LANE + 128 * i < STAGED_ROWS * PITCH)
            pixels[LANE + 128 * i] = words[i];
}

// A bit for each pixel of a word of `strengths`. Any arc of nine holds two adjacent compass points.
uint test_compass(uint word, int threshold) {
    uint at = word + 3 * PITCH, middle = pixels[at];
    ivec4 centre = ivec4(unpack_bytes(middle));
    ivec4 north = ivec4(unpack_bytes(pixels[at - 3 * PITCH]));
    ivec4 south = ivec4(unpack_bytes(pixels[at + 3 * PITCH]));
    ivec4 west = ivec4(unpack_bytes(pixels[at - 1]).yzw, centre.x);
    ivec4 east = ivec4(centre.w, unpack_bytes(pixels[at + 1]).xyz);
    ivec4 contrast = max(min(max(north, south), max(west, east)) - centre,
                         centre - max(min(north, south), min(west, east)));
    uvec4 passed = uvec4(greaterThan(contrast, ivec4(threshold)));
    return passed.x | passed.y << 1 | passed.z << 2 | passed.w << 3;
}

// A bit for each of the four columns from `x` that lie from `first` up to `end`.
uint columns_between(int x, int first, int end) {
    return (15u << clamp(first - x, 0, 4)) & (15u >> clamp(x + 4 - end, 0, 4));
}

void queue_candidates(ivec2 origin, ivec2 size, int threshold) {
    uint columns = columns_between(origin.x - 4 + 4 * int(LANE % PITCH), max(origin.x - 1, 3),
                                   min(origin.x + int(TILE_WIDTH) + 1, size.x - 3));
    uint passed = 0;
    for (uint turn = 0; turn < TURNS; turn++) {
        uint word = LANE + 128 * turn;
        int y = origin.y - 1 + int(word / PITCH);
        strengths[word] = 0;
        passed |= (test_compass(word, threshold) & (y >= 3 && y < size.y - 3 ? columns : 0))
                  << 4 * turn;
    }
    uint place = passed == 0 ? 0 : atomicAdd(queued, bitCount(passed));
    for (; passed != 0; passed &= passed - 1) {
        uint bit = findLSB(passed);
        queue[place++] = 4 * (LANE + 128 * (bit / 4)) + bit % 4;
    }
}

// Four pixels from byte `at` of `pixels`.
ivec4 four_pixels(uint at) {
    return ivec4(unpack_bytes(join_words(pixels[at / 4], pixels[at / 4 + 1], at % 4)));
}

int one_pixel(uint at) {
    return int(byte_of(pixels[at / 4], at % 4));
}

// For the pixel at byte `at` of `pixels`.
int corner_strength(uint at) {
    const uint ROW = 4 * PITCH;
    ivec4 top = four_pixels(at - 3 * ROW - 1), bottom = four_pixels(at + 3 * ROW - 1);
    int ring[16] = {top.y, top.z, one_pixel(at - 2 * ROW + 2), one_pixel(at - ROW + 3),
                    one_pixel(at + 3), one_pixel(at + ROW + 3), one_pixel(at + 2 * ROW + 2),
                    bottom.z, bottom.y, bottom.x, one_pixel(at + 2 * ROW - 2),
                    one_pixel(at + ROW - 3), one_pixel(at - 3), one_pixel(at - ROW - 3),
                    one_pixel(at - 2 * ROW - 2), top.x};
    int low[16], high[16];
    for (uint i = 0; i < 16; i++) {
        low[i] = min(min(ring[i], ring[(i + 1) % 16]), ring[(i + 2) % 16]);
        high[i] = max(max(ring[i], ring[(i + 1) % 16]), ring[(i + 2) % 16]);
    }
    int bright = 0, dark = 255;
    for (uint i = 0; i < 16; i++) {
        bright = max(bright, min(min(low[i], low[(i + 3) % 16]), low[(i + 6) % 16]));
        dark = min(dark, max(max(high[i], high[(i + 3) % 16]), high[(i + 6) % 16]));
    }
    int centre = one_pixel(at);
    return max(bright - centre, centre - dark);
}

// Fills `strengths`. The image starts at byte `offset`, and the tile at `origin`.
void score_tile(uint offset, uint stride, ivec2 size, ivec2 origin, int threshold) {
    if (LANE == 0)
        queued = 0;
    stage_pixels(offset, stride, origin);
    barrier();
    queue_candidates(origin, size, threshold);
    barrier();
    for (uint i = LANE, count = queued; i < count; i += 128) {
        uint at = queue[i];
        int strength = corner_strength(at + 3 * 4 * PITCH);
        if (strength > threshold)
            atomicOr(strengths[at / 4], uint(strength) << 8 * (at % 4));
    }
    barrier();
}

// The place in the tile of the first pixel of a word of `strengths`.
ivec2 place_in_tile(uint word) {
    return ivec2(4 * (word % PITCH), word / PITCH) - ivec2(4, 1);
}

bool is_in_tile(ivec2 place) {
    return uint(place.x) < TILE_WIDTH && uint(place.y) < TILE_HEIGHT;
}

uint strength_at(uint at) {
    return byte_of(strengths[at / 4], at % 4);
}

// For byte `at` of `strengths`, inside the tile. In OpenCV a score of 0 never wins.
bool is_local_maximum(uint at) {
    uint rival = max(max(strength_at(at - 1), strength_at(at + 1)), 1);
    for (uint i = 0; i < 3; i++)
        rival = max(rival, max(strength_at(at - 4 * PITCH - 1 + i),
                               strength_at(at + 4 * PITCH - 1 + i)));
    return strength_at(at) > rival;
}

#endif
