#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// scores.comp for a software device, where shared memory costs more than arithmetic. A lane scores
// a whole block of windows on its own, and so filters the columns at its right edge again.
#define TEXELS
#include "ops/fhog/scoring.glsl"

layout(constant_id = 4) const uint WIDTH = 16; // Of a lane's block.

const uint COLUMNS = WIDTH + TAPS - 1, WINDOWS = WIDTH * RUN;

vec4 features[COLUMNS][COLUMN_QUADS];

// The filter at hand is always the first. Indexing by a variable would go lane by lane.
float sums[FILTERS][WINDOWS];

void turn_to_next_filter() {
    EACH(i, WINDOWS) {
        float first = sums[0][i];
        EACH(f, FILTERS - 1)
            sums[f][i] = sums[f + 1][i];
        sums[FILTERS - 1][i] = first;
    }
}

void add_term(uint term) {
    vec4 weights[TERM_QUADS];
    EACH(i, TERM_QUADS)
        weights[i] = uintBitsToFloat(TABLE(bank.terms + term * TERM_QUADS + i));
    EACH(y, RUN) {
        float row[COLUMNS];
        EACH(x, COLUMNS) {
            row[x] = 0;
            EACH(i, TAPS)
                row[x] = fma(features[x][(y + i) / 4][(y + i) % 4], weights[i / 4][i % 4], row[x]);
        }
        EACH(x, WIDTH)
            EACH(i, TAPS)
                sums[0][y * WIDTH + x] = fma(row[x + i], weights[(TAPS + i) / 4][(TAPS + i) % 4],
                                             sums[0][y * WIDTH + x]);
    }
}

void main() {
    if (GROUP >= groups)
        return;
    uint block = find_work() * gl_WorkGroupSize.x + LANE;
    uint blocks_across = (band.columns + WIDTH - 1) / WIDTH;
    uvec2 corner = uvec2(block % blocks_across * WIDTH, block / blocks_across * RUN);
    uint last_strip = (band.rows - 1) / RUN * RUN;
    uint own = band.features + min(corner.y, last_strip) / 4 * band.width + corner.x;
    EACH(f, FILTERS)
        EACH(i, WINDOWS)
            sums[f][i] = 0;
    uint term = 0;
    [[dont_unroll]] for (uint index = 0; index < bank.step_count; index++) {
        vks_fhog_step step = load_step(index);
        EACH(x, COLUMNS)
            EACH(i, COLUMN_QUADS)
                features[x][i] = SOURCE(own + offset_of(step) + i * band.width + x);
        [[dont_unroll]] for (uint f = 0; f < FILTERS; f++) {
            [[dont_unroll]] for (uint end = term + count_terms(step, f); term < end; term++)
                add_term(term);
            turn_to_next_filter();
        }
    }
    float threshold = hit_threshold(model);
    [[dont_unroll]] for (uint f = 0; f < FILTERS; f++) {
        float bias = bias_of(f), scores[WINDOWS];
        EACH(i, WINDOWS)
            scores[i] = sums[0][i] + bias;
        [[dont_unroll]] for (uint i = 0; i < WINDOWS; i++)
            if (scores[i] >= threshold)
                report(f, corner + uvec2(i % WIDTH, i / WIDTH), scores[i]);
        turn_to_next_filter();
    }
}
