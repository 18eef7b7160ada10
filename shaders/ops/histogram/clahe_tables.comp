#version 450
#extension GL_GOOGLE_include_directive : require
// For the patch between the centres of four tiles, a word for each value with its level in all
// four. Each tile's table is thus made four times, but a pixel needs only one look-up.
#include "common/image.glsl"
#include "ops/histogram/clahe.glsl"

#define Scanned uvec4
#include "ops/histogram/levels.glsl"

layout(std430, binding = 0) readonly buffer Histograms { uvec2 histograms[]; };
layout(std430, binding = 1) writeonly buffer Tables { uvec2 tables[]; };
layout(std140, binding = 2) uniform vks_clahe_values { uint clip; };

// What a bin gets back of the clipped counts: an even share, and one of the rest at regular
// steps.
uvec4 refund(uint bin, uvec4 clipped) {
    uvec4 rest = clipped % 256, step = 256 / max(rest, 1);
    return clipped / 256 + uvec4(equal(bin % step, uvec4(0))) * uvec4(lessThan(bin / step, rest));
}

void main() {
    uvec2 corner = uvec2(GROUP % (tiles_across + 1), GROUP / (tiles_across + 1));
    uvec2 first = max(corner, 1) - 1, second = min(corner, uvec2(tiles_across, tiles_down) - 1);
    uvec4 tiles = uvec4(first.yy, second.yy) * tiles_across + uvec2(first.x, second.x).xyxy;
    uvec4 even = uvec4(0), odd = uvec4(0); // This lane's two bins.
    for (uint piece = 0; piece < pieces; piece++) {
        for (uint i = 0; i < 4; i++) {
            uvec2 counts = histograms[(tiles[i] * pieces + piece) * 128 + LANE];
            even[i] += counts.x;
            odd[i] += counts.y;
        }
    }
    even = min(even, clip);
    odd = min(odd, clip);
    uvec4 kept;
    scan(even + odd, kept);
    uvec4 clipped = tile_width * tile_height - kept;
    even += refund(2 * LANE, clipped);
    odd += refund(2 * LANE + 1, clipped);
    even += scan(even + odd, kept);
    tables[GROUP * 128 + LANE] = uvec2(pack_bytes(to_levels(even, level_scale)),
                                       pack_bytes(to_levels(even + odd, level_scale)));
}
