/* Splits the filters into terms, each a column of weights times a row of them. A plane of rank r
 * takes r terms, and dlib's faces have two on average. A filter that is larger than a term is first
 * cut into blocks, so that one kernel serves every size. */
#include "ops/fhog/stages.h"

#include <math.h>

enum {
    TAPS = VKS_FHOG_TAPS,
    BLOCK_ROWS = 8 /* Features are stored in fours of rows, so a block must start at one. */
};

/* What is left of a block counts as the rounding of its weights below this share of the largest. */
#define NEGLIGIBLE 0x1p-20

typedef struct term {
    float column[TAPS], row[TAPS];
} term;

typedef struct block {
    double weights[TAPS][TAPS];
} block;

static block cut_block(const vks_fhog_search *search, uint32_t filter, vks_fhog_step step) {
    const vks_size size = vks_fhog_filter_size(search->model);
    const uint32_t width = (uint32_t)size.width, height = (uint32_t)size.height;
    const float *plane = search->model->weights +
                         filter * (vks_fhog_filter_length(search->model) + 1) +
                         step.plane * width * height;
    const uint32_t top = 4 * step.down;
    const uint32_t rows = top == (uint32_t)search->last_block.height ? height - top : BLOCK_ROWS;
    block cut = {0};
    for (uint32_t y = 0; y < rows; y++)
        for (uint32_t x = 0; x < vks_min(TAPS, width - step.across); x++)
            cut.weights[y][x] = plane[(top + y) * width + step.across + x];
    return cut;
}

static double find_largest(const block *rest, uint32_t *row, uint32_t *column) {
    double largest = 0;
    for (uint32_t i = 0; i < TAPS * TAPS; i++) {
        if (fabs(rest->weights[i / TAPS][i % TAPS]) > largest) {
            *row = i / TAPS;
            *column = i % TAPS;
            largest = fabs(rest->weights[*row][*column]);
        }
    }
    return largest;
}

/* Takes away the term that has the block's own weights in one row and one column. */
static term eliminate(block *rest, uint32_t row, uint32_t column) {
    const block before = *rest;
    term taken;
    for (uint32_t y = 0; y < TAPS; y++) {
        const double factor = before.weights[y][column] / before.weights[row][column];
        taken.column[y] = (float)factor;
        taken.row[y] = (float)before.weights[row][y];
        for (uint32_t x = 0; x < TAPS; x++)
            rest->weights[y][x] -= factor * before.weights[row][x];
    }
    return taken;
}

/* Gaussian elimination with complete pivoting. Returns the number of terms. */
static uint32_t add_terms(vks_fhog_search *search, block rest) {
    uint32_t row = 0, column = 0, count = 0;
    const double least = NEGLIGIBLE * find_largest(&rest, &row, &column);
    for (; count < TAPS && find_largest(&rest, &row, &column) > least; count++) {
        const term taken = eliminate(&rest, row, column);
        vks_add_quads(search->recipe, &search->table, &taken, sizeof taken);
    }
    return count;
}

static vks_fhog_bank add_bank(vks_fhog_search *search, uint32_t first_filter, uint32_t count) {
    const uint32_t across = (uint32_t)search->last_block.width / TAPS + 1;
    const uint32_t blocks = across * ((uint32_t)search->last_block.height / BLOCK_ROWS + 1);
    vks_fhog_bank bank = {.step_count = VKS_FHOG_PLANES * blocks,
                          .terms = search->table.count / 4,
                          .first_filter = first_filter,
                          .filter_count = count};
    vks_array steps = {0};
    for (uint32_t i = 0; i < bank.step_count; i++) {
        vks_fhog_step step = {.plane = i / blocks,
                              .across = i % across * TAPS,
                              .down = i % blocks / across * BLOCK_ROWS / 4};
        for (uint32_t filter = 0; filter < count; filter++) {
            const uint32_t terms =
                add_terms(search, cut_block(search, first_filter + filter, step));
            step.term_counts |= terms << 4 * filter;
            bank.term_count += terms;
        }
        vks_add_quads(search->recipe, &steps, &step, sizeof step);
    }
    if (steps.data)
        bank.steps = vks_add_quads(search->recipe, &search->table, steps.data, 4ULL * steps.count);
    return bank;
}

void vks_add_fhog_banks(vks_fhog_search *search) {
    const vks_size size = vks_fhog_filter_size(search->model);
    const size_t length = vks_fhog_filter_length(search->model);
    const uint32_t filters = search->model->fhog->filter_count;
    search->last_block = (vks_size){
        (size.width - 1) / TAPS * TAPS,
        size.height > TAPS ? (size.height - TAPS + BLOCK_ROWS - 1) / BLOCK_ROWS * BLOCK_ROWS : 0};
    search->bank_count = vks_divide_up(filters, search->tuning.bank_filters);
    search->bank_filters = vks_divide_up(filters, search->bank_count);
    struct {
        vks_fhog_bank bank;
        float biases[VKS_FHOG_MOST_BANKED];
    } banks[VKS_FHOG_MAX_FILTERS] = {0};
    for (uint32_t i = 0; i < search->bank_count; i++) {
        const uint32_t first = i * search->bank_filters;
        banks[i].bank = add_bank(search, first, vks_min(search->bank_filters, filters - first));
        for (uint32_t filter = 0; filter < banks[i].bank.filter_count; filter++)
            banks[i].biases[filter] =
                search->model->weights[(first + filter) * (length + 1) + length];
    }
    search->banks =
        vks_add_quads(search->recipe, &search->table, banks, search->bank_count * sizeof *banks);
}
