// From a cell's histogram, and the energies of the nine cells around it, to its 31 features.
#include "ops/fhog/band.glsl"

layout(push_constant) uniform vks_fhog_normalise_push {
    uint groups, directory, cells_size, features_size;
    int zeros_left, zeros_above;
};

vks_fhog_band band;
vks_fhog_ring cell_ring;

// Returns the workgroup's place among those of its band.
uvec2 find_band() {
    vks_fhog_entry entry = load_entry(directory + GROUP);
    band = load_band(entry.record);
    cell_ring = load_ring(entry.record + BAND_QUADS);
    cell_ring.first += ITEM * cells_size;
    return uvec2(entry.across, entry.down);
}

// The cell whose features are at this place of the band. The level's outer cells have none.
ivec2 cell_at(uvec2 place) {
    return ivec2(place.x, place.y + band.first_row) + 1 - ivec2(zeros_left, zeros_above);
}

bool has_features(ivec2 cell) {
    return all(greaterThan(cell, ivec2(0))) &&
           all(lessThan(cell + 1, ivec2(band.cell_columns, band.cell_rows)));
}

// Outside the level, the nearest cell's.
void load_histogram(ivec2 cell, out float histogram[BINS]) {
    uvec2 inside = clamp(cell, ivec2(0), ivec2(band.cell_columns, band.cell_rows) - 1);
    uint at = row_in(cell_ring, inside.y) + inside.x * CELL_QUADS;
    vec4 quads[CELL_QUADS];
    EACH(i, CELL_QUADS)
        quads[i] = SOURCE(at + i);
    EACH(bin, BINS)
        histogram[bin] = quads[bin / 4][bin % 4];
}

float energy_of(ivec2 cell) {
    float histogram[BINS], energy = 0;
    load_histogram(cell, histogram);
    EACH(bin, BINS / 2) {
        float both = histogram[bin] + histogram[bin + BINS / 2];
        energy += both * both;
    }
    return energy;
}

float total(vec4 parts) {
    return (parts.x + parts.y) + (parts.z + parts.w);
}

// Each argument is a column of three energies, from the top.
void compute_features(ivec2 cell, vec3 left, vec3 middle, vec3 right, out float planes[PLANES]) {
    vec3 with_right = middle + right, with_left = middle + left;
    vec4 blocks = vec4(with_right.zx, with_left.zx) + vec2(with_right.y, with_left.y).xxyy;
    vec4 scales = mix(vec4(0), 0.5 * inversesqrt(blocks + 0.0001), bvec4(has_features(cell)));
    float histogram[BINS];
    load_histogram(cell, histogram);
    vec4 texture_sums = vec4(0);
    EACH(bin, BINS) {
        vec4 parts = min(histogram[bin] * scales, 0.1);
        planes[bin] = total(parts);
        texture_sums += parts;
    }
    EACH(bin, BINS / 2)
        planes[BINS + bin] = total(min((histogram[bin] + histogram[bin + BINS / 2]) * scales, 0.1));
    EACH(block, 4)
        planes[PLANES - 4 + block] = 0.4714 * texture_sums[block];
}

layout(std430, binding = 2) writeonly buffer Features { float features[]; };

void store_features(uvec2 place, float planes[PLANES]) {
    if (place.x >= band.width || place.y / 4 >= band.height)
        return;
    uint at = ITEM * features_size + band.features + place.y / 4 * band.width + place.x;
    EACH(plane, PLANES)
        features[4 * (at + plane * band.width * band.height) + place.y % 4] =
            FINISHED(planes[plane]);
}
