#version 450
#extension GL_GOOGLE_include_directive : require
// Lists the FAST corners of all levels, and counts them by strength. A workgroup takes a tile.
#define LEVEL_GROUPS
#include "common/image.glsl"
#include "ops/orb/levels.glsl"

layout(local_size_x = 128) in;

IMAGE_INPUT(image, 1)
layout(std430, binding = 2) buffer Corners {
    COUNTS
    uvec2 corners[];
};
layout(std140, binding = 3) uniform vks_fast_values { int threshold; };

#include "ops/corners/tile.glsl"

shared uint kept, first_place;

void main() {
    uint number, tile, tiles;
    if (!find_level(number, tile, tiles))
        return;
    vks_orb_level level = levels[number];
    int left = margin & ~3;
    uint across = (level.size.x - margin - left + TILE_WIDTH - 1) / TILE_WIDTH;
    ivec2 origin = ivec2(left + tile % across * TILE_WIDTH, margin + tile / across * TILE_HEIGHT);
    if (LANE == 0)
        kept = 0;
    score_tile(level.offset, level.stride, level.size, origin, threshold);

    // The pixels are no longer needed, and their memory holds the corners: no two touch.
    for (uint i = LANE, count = queued; i < count; i += 128) {
        uint at = queue[i];
        ivec2 place = place_in_tile(at / 4) + ivec2(at % 4, 0), pixel = origin + place;
        if (strength_at(at) == 0 || !is_in_tile(place) || pixel.x < margin ||
            any(greaterThanEqual(pixel, level.size - margin)))
            continue;
        if (is_local_maximum(at))
            pixels[atomicAdd(kept, 1)] = at;
    }
    barrier();
    uint count = kept;
    if (count == 0)
        return;
    if (LANE == 0)
        first_place = level.first_corner + atomicAdd(corner_counts[number], count);
    barrier();
    for (uint i = LANE; i < count; i += 128) {
        uint at = pixels[i], strength = strength_at(at);
        ivec2 pixel = origin + place_in_tile(at / 4) + ivec2(at % 4, 0);
        corners[first_place + i] = uvec2(pixel.y << 16 | pixel.x, strength);
        atomicAdd(histograms[256 * number + strength], 1);
    }
}
