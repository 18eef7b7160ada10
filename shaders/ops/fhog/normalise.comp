#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Writes the features of all bands, a cell for each lane. The energies of a tile, and of a ring of
// cells around it, go through shared memory.
#include "ops/fhog/planes.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint TILE_ROWS = 8;

const uint LANES = gl_WorkGroupSize.x, TILE_COLUMNS = LANES / TILE_ROWS;
const uint PITCH = TILE_COLUMNS + 2, ENERGIES = PITCH * (TILE_ROWS + 2);

shared float energies[ENERGIES];

vec3 column_at(uint at) {
    return vec3(energies[at], energies[at + PITCH], energies[at + 2 * PITCH]);
}

void main() {
    if (GROUP >= groups)
        return;
    uvec2 corner = find_band() * uvec2(TILE_COLUMNS, TILE_ROWS);
    EACH(turn, (ENERGIES + LANES - 1) / LANES) {
        uint at = turn * LANES + LANE;
        if (at < ENERGIES)
            energies[at] = energy_of(cell_at(corner + uvec2(at % PITCH, at / PITCH)) - 1);
    }
    barrier();
    // In this order, neighbouring lanes store neighbouring words.
    uvec2 own = uvec2(LANE / 4 % TILE_COLUMNS, LANE / (4 * TILE_COLUMNS) * 4 + LANE % 4);
    uint at = own.y * PITCH + own.x;
    float planes[PLANES];
    compute_features(cell_at(corner + own), column_at(at), column_at(at + 1), column_at(at + 2),
                     planes);
    store_features(corner + own, planes);
}
