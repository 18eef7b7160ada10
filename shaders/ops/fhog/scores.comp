#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// A band is cut into strips of RUN rows of windows, and the strips are laid side by side, so that
// workgroups are full whatever the band's width. For each term, a lane first filters one column of
// a strip, from registers. Then the lanes turn, through shared memory, and each filters RUN places
// of one row.
#include "ops/fhog/scoring.glsl"

layout(constant_id = 3) const bool PREFETCH = true; // Loads a step's features during the one before.

const uint LANES = gl_WorkGroupSize.x;
const uint PLACES = LANES - TAPS + 1; // Those that have all the columns of their window here.
const uint CHUNK = LANES / TERM_QUADS; // Terms in shared memory at one time.

// Terms take turns between two halves, so that each needs one barrier. With this pitch, the lanes
// of a warp read different banks.
const uint PITCH = LANES + 1, HALF = RUN * PITCH;
shared float filtered[2 * HALF + TAPS];
shared vec4 terms[LANES];
// Without prefetching, registers are short. These then wait here between their uses.
shared vks_fhog_band parked_band;
shared vks_fhog_bank parked_bank;

vec4 column[COLUMN_QUADS], next_column[COLUMN_QUADS];
float sums[FILTERS][RUN];

// A strip has the columns that its last window reads, too.
uvec2 window_at(uint place) {
    uint strip_width = band.columns + TAPS - 1;
    return uvec2(place % strip_width, place / strip_width * RUN);
}

void unpark() {
    band = parked_band;
    bank = parked_bank;
}

void fetch(uint at) {
    EACH(i, COLUMN_QUADS)
        next_column[i] = SOURCE(at + i * band.width);
}

void add_term(uint term, uint filter_index) {
    if (term % CHUNK == 0) {
        barrier();
        if (!PREFETCH)
            unpark();
        uint quad = min(term * TERM_QUADS + LANE, bank.term_count * TERM_QUADS - 1);
        terms[LANE] = uintBitsToFloat(TABLE(bank.terms + quad));
        barrier();
    }
    vec4 weights[TERM_QUADS];
    EACH(i, TERM_QUADS)
        weights[i] = terms[term % CHUNK * TERM_QUADS + i];
    uint turn = term % 2 * HALF;
    EACH(y, RUN) {
        float sum = 0;
        EACH(i, TAPS)
            sum += column[(y + i) / 4][(y + i) % 4] * weights[i / 4][i % 4];
        filtered[turn + y * PITCH + LANE] = sum;
    }
    barrier();
    uint first = turn + LANE % RUN * PITCH + LANE / RUN * RUN;
    float row[RUN + TAPS - 1];
    EACH(i, RUN + TAPS - 1)
        row[i] = filtered[first + i];
    // Loading the row's weights only now leaves their registers free until here.
    if (!PREFETCH)
        EACH(i, TERM_QUADS - TAPS / 4)
            weights[TAPS / 4 + i] = terms[term % CHUNK * TERM_QUADS + TAPS / 4 + i];
    EACH(i, TAPS)
        EACH(x, RUN)
            sums[filter_index][x] += row[x + i] * weights[(TAPS + i) / 4][(TAPS + i) % 4];
}

// Hits are rare, so the code that reports one is there only once.
void report_hits(uint first_place) {
    float threshold = hit_threshold(model);
    [[dont_unroll]] for (uint filter_index = 0; filter_index < FILTERS; filter_index++) {
        float bias = bias_of(filter_index);
        [[dont_unroll]] for (uint x = 0; x < RUN; x++) {
            float score = sums[0][0] + bias;
            uint place = LANE / RUN * RUN + x;
            if (score >= threshold && place < PLACES)
                report(filter_index, window_at(first_place + place) + uvec2(0, LANE % RUN), score);
            EACH(i, RUN - 1)
                sums[0][i] = sums[0][i + 1];
        }
        EACH(f, FILTERS - 1)
            EACH(i, RUN)
                sums[f][i] = sums[f + 1][i];
    }
}

void main() {
    if (GROUP >= groups)
        return;
    uint first_place = find_work() * PLACES;
    if (!PREFETCH && LANE == 0) {
        parked_band = band;
        parked_bank = bank;
    }
    if (!PREFETCH)
        barrier();
    uvec2 corner = window_at(first_place + LANE);
    uint last_strip = (band.rows - 1) / RUN * RUN;
    uint own = band.features + min(corner.y, last_strip) / 4 * band.width + corner.x;
    EACH(f, FILTERS)
        EACH(x, RUN)
            sums[f][x] = 0;
    vks_fhog_step step = load_step(0), next = load_step(1);
    if (PREFETCH)
        fetch(own + offset_of(step));
    uint term = 0;
    [[dont_unroll]] for (uint index = 0; index < bank.step_count; index++) {
        if (!PREFETCH) {
            unpark();
            step = load_step(index);
            fetch(own + offset_of(step));
        }
        EACH(i, COLUMN_QUADS)
            column[i] = next_column[i];
        if (PREFETCH)
            fetch(own + offset_of(next));
        vks_fhog_step after_next = load_step(index + 2);
        EACH(f, FILTERS)
            [[dont_unroll]] for (uint end = term + count_terms(step, f); term < end; term++)
                add_term(term, f);
        if (!PREFETCH)
            unpark();
        step = next;
        next = after_next;
    }
    if (!PREFETCH)
        unpark();
    report_hits(first_place);
}
