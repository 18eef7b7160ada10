// What the two score kernels share. Each scores FILTERS filters in one pass over the features, and
// appends the hits. A filter is a sum of terms, and a term is a column of weights times a row of
// them: 20 multiply-adds for each window in place of 100. A step is one block of one plane, and has
// the terms of all the filters that read it.
#include "ops/fhog/band.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint FILTERS = 5;
layout(constant_id = 2) const uint RUN = 4; // Rows of windows. A multiple of 4.

layout(push_constant) uniform vks_fhog_scores_push {
    uint groups, directory, features_size, hits_size;
    uint banks, bank_count, model;
};

#define HITS_BINDING 2
#define HITS_SIZE hits_size
#include "passes/boxes/hits.glsl"

const uint TAPS = 10, TERM_QUADS = 5;
const uint COLUMN_QUADS = (RUN + TAPS + 2) / 4; // The features that a run needs of one column.

struct vks_fhog_bank {
    uint steps, step_count, terms, term_count;
    uint first_filter, filter_count, unused_0, unused_1;
};

const uint BANK_QUADS = 4; // With its biases.

struct vks_fhog_step {
    uint plane, across, down, term_counts;
};

vks_fhog_band band;
vks_fhog_bank bank;
uint bank_at;

// Returns the workgroup's number among those of its band and bank.
uint find_work() {
    vks_fhog_entry entry = load_entry(directory + GROUP / bank_count);
    band = load_band(entry.record);
    band.features += ITEM * features_size;
    bank_at = banks + GROUP % bank_count * BANK_QUADS;
    uvec4 first = TABLE(bank_at), second = TABLE(bank_at + 1);
    bank = vks_fhog_bank(FIELDS(first), FIELDS(second));
    return entry.across;
}

vks_fhog_step load_step(uint index) {
    uvec4 quad = TABLE(bank.steps + min(index, bank.step_count - 1));
    return vks_fhog_step(FIELDS(quad));
}

uint count_terms(vks_fhog_step step, uint filter_index) {
    return step.term_counts >> 4 * filter_index & 15;
}

uint offset_of(vks_fhog_step step) {
    return (step.plane * band.height + step.down) * band.width + step.across;
}

float bias_of(uint filter_index) {
    return uintBitsToFloat(TABLE(bank_at + 2 + filter_index / 4)[filter_index % 4]);
}

void report(uint filter_index, uvec2 window, float score) {
    if (filter_index >= bank.filter_count || window.x >= band.columns || window.y >= band.rows)
        return;
    uint id = band.first_id + (bank.first_filter + filter_index) * band.id_step +
              window.y * band.columns + window.x;
    store_key(atomicAdd(HITS(HIT_COUNT), 1), make_key(score, id));
}
