#version 450
#extension GL_GOOGLE_include_directive : require
// Writes an image of the kept corners' strengths, and counts them in each row.
#include "common/image.glsl"

layout(local_size_x = 128) in;

IMAGE_INPUT(image, 0)
layout(std430, binding = 1) writeonly buffer Map { uint map[]; };
layout(std430, binding = 2) buffer Rows { uint row_counts[]; };
layout(std140, binding = 3) uniform vks_fast_values { int threshold; };

layout(push_constant) uniform vks_fast_score_push {
    ivec2 size;
    uint stride, map_pitch, tiles_across, suppress;
};

#include "ops/corners/tile.glsl"

shared uint counts[TILE_HEIGHT];

void main() {
    ivec2 origin = ivec2(GROUP % tiles_across * TILE_WIDTH, GROUP / tiles_across * TILE_HEIGHT);
    if (origin.y >= size.y)
        return;
    if (LANE < TILE_HEIGHT)
        counts[LANE] = 0;
    score_tile(0, stride, size, origin, threshold);

    // The pixels are no longer needed, so their memory collects the kept corners.
    for (uint turn = 0; turn < TURNS; turn++)
        pixels[LANE + 128 * turn] = 0;
    barrier();
    for (uint i = LANE, count = queued; i < count; i += 128) {
        uint at = queue[i], strength = strength_at(at);
        ivec2 place = place_in_tile(at / 4);
        if (strength == 0 || !is_in_tile(place))
            continue;
        if (suppress == 0 || is_local_maximum(at)) {
            atomicOr(pixels[at / 4], (suppress == 0 ? 1 : strength) << 8 * (at % 4));
            atomicAdd(counts[place.y], 1);
        }
    }
    barrier();
    for (uint turn = 0; turn < TURNS; turn++) {
        ivec2 place = place_in_tile(LANE + 128 * turn), pixel = origin + place;
        if (is_in_tile(place) && all(lessThan(pixel, size)))
            map[pixel.y * map_pitch + pixel.x / 4] = pixels[LANE + 128 * turn];
    }
    if (LANE < TILE_HEIGHT && counts[LANE] != 0)
        atomicAdd(row_counts[origin.y + LANE], counts[LANE]);
}
