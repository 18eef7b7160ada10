#include "ops/hog/features.h"

#include "ops/hog/tuning.h"

#include <math.h>

extern const vks_shader vks_shader_hog_blocks, vks_shader_hog_blocks_grey,
    vks_shader_hog_blocks_cpu, vks_shader_hog_blocks_cpu_grey, vks_shader_hog_gradients,
    vks_shader_hog_gradients_grey, vks_shader_hog_cells, vks_shader_hog_normalise;

enum {
    LANES = 128,
    FUSED_CELL = 8,
    FUSED_REACH = 12, /* Pixels of a block's side that count for one of its cells. */
    GRADIENT_RUN = 8,
    HISTOGRAM_FLOATS = 4096 /* All of the floor's shared memory. */
};

static bool is_square(vks_size size, int32_t side) {
    return size.width == side && size.height == side;
}

bool vks_is_fused(const vks_model_desc *model) {
    return is_square(model->block, 2 * FUSED_CELL) && is_square(model->block_stride, FUSED_CELL) &&
           is_square(model->cell, FUSED_CELL) && model->bins <= VKS_MAX_FUSED_BINS;
}

/* How much a pixel counts for a cell, along one axis. As in OpenCV, the Gaussian peaks half a pixel
 * past the block's centre. */
static uint32_t pixel_weight(int32_t pixel, int32_t cell, int32_t cell_side, int32_t block_side,
                             double sigma) {
    const double offset = pixel - block_side / 2.0;
    const double tent = 1 - fabs((pixel + 0.5) / cell_side - 0.5 - cell);
    return vks_float_bits((float)(exp(-offset * offset / (2 * sigma * sigma)) * fmax(tent, 0)));
}

static bool is_grey(const vks_search *search) {
    return search->pixels.pixel_size == 1;
}

/* Windows of whole vectors of 4 pixels never reach the columns where OpenCV breaks ties otherwise.
 */
static bool reaches_red_ties(const vks_search *search) {
    bool reaches = search->desc->locations || search->layout.stride.width % 4;
    for (uint32_t model = 0; model < search->model_count; model++)
        reaches = reaches || search->models[model]->window.width % 4;
    return reaches && !is_grey(search);
}

static void list_strips(vks_search *search, const vks_round *round, const vks_block_tuning *tuning,
                        vks_pass *pass) {
    uint64_t blocks_left = 0;
    for (uint32_t i = 0; i < round->sheet_count; i++)
        blocks_left += (uint64_t)round->sheets[i].columns * round->sheets[i].rows;
    vks_array directory = {0};
    for (uint32_t i = 0; i < round->sheet_count; i++) {
        const vks_sheet *sheet = &round->sheets[i];
        const uint64_t share =
            blocks_left * search->recipe->batch_size / tuning->blocks / tuning->strip_share;
        const uint32_t longest =
            vks_max((uint32_t)vks_min64(share, tuning->longest_strip), tuning->shortest_strip);
        const uint32_t strip_rows = vks_divide_up(sheet->rows, vks_divide_up(sheet->rows, longest));
        const uint32_t places =
            vks_divide_up(sheet->rows, strip_rows) * (sheet->columns + tuning->gap) - tuning->gap;
        vks_add_sheet_entry(search, &directory, sheet, strip_rows,
                            vks_divide_up(places, tuning->blocks));
        blocks_left -= (uint64_t)sheet->columns * sheet->rows;
    }
    vks_end_directory(search, &directory, pass);
}

static vks_pass fused_pass(vks_search *search, const vks_schedule *schedule,
                           const vks_round *round) {
    const vks_model_desc *model = search->models[0];
    const vks_block_tuning tuning = vks_tune_blocks(search);
    vks_pass pass = {
        .shader = is_grey(search) ? &vks_shader_hog_blocks_grey : &vks_shader_hog_blocks,
        .constants = {tuning.lanes, [4] = model->bins, model->signed_gradients,
                      reaches_red_ties(search)},
        .bindings = {[1] = search->pixels.buffer, schedule->work},
        .push = {[2] = schedule->work_size, [6] = vks_float_bits((float)model->l2hys_threshold)}};
    uint32_t *weights = &pass.push[7];
    for (int32_t cell = 0; cell < 2; cell++)
        for (int32_t i = 0; i < FUSED_REACH; i++)
            *weights++ = pixel_weight(cell * FUSED_CELL / 2 + i, cell, FUSED_CELL, 2 * FUSED_CELL,
                                      model->sigma);
    list_strips(search, round, &tuning, &pass);
    vks_set_pixel_source(search, &pass);
    if (search->pixels_as_texels) {
        pass.shader =
            is_grey(search) ? &vks_shader_hog_blocks_cpu_grey : &vks_shader_hog_blocks_cpu;
        pass.bindings[0].texel_format = VK_FORMAT_R32_UINT;
        pass.bindings[1].texel_format = is_grey(search) ? VK_FORMAT_R8_UINT : VK_FORMAT_R32_UINT;
    }
    return pass;
}

vks_pass vks_gradient_pass(vks_search *search, const vks_round *round, vks_size block,
                           vks_size block_stride, vks_resource target, uint32_t item_words) {
    const vks_model_desc *model = search->models[0];
    vks_pass pass = {.shader = is_grey(search) ? &vks_shader_hog_gradients_grey
                                               : &vks_shader_hog_gradients,
                     .bindings = {[1] = search->pixels.buffer, target},
                     .push = {[2] = item_words,
                              [6] = (uint32_t)block.width,
                              (uint32_t)block.height,
                              (uint32_t)block_stride.width,
                              (uint32_t)block_stride.height,
                              model->bins,
                              model->signed_gradients}};
    vks_array directory = {0};
    for (uint32_t i = 0; i < round->sheet_count; i++) {
        const vks_size pixels = vks_sheet_pixels(&round->sheets[i], block, block_stride);
        const uint32_t runs =
            (uint32_t)pixels.width * vks_divide_up((uint32_t)pixels.height, GRADIENT_RUN);
        vks_add_sheet_entry(search, &directory, &round->sheets[i], 0, vks_divide_up(runs, LANES));
    }
    vks_end_directory(search, &directory, &pass);
    vks_set_pixel_source(search, &pass);
    return pass;
}

static uint32_t add_cell_weights(vks_search *search, int32_t cell_side, int32_t block_side) {
    const uint32_t first = search->words.count;
    uint32_t *weights = vks_array_grow(search->recipe, &search->words, sizeof *weights,
                                       2ULL * (uint32_t)block_side);
    for (int32_t cell = 0; weights && cell < block_side / cell_side; cell++)
        for (int32_t i = 0; i < 2 * cell_side; i++)
            *weights++ = pixel_weight(cell * cell_side - cell_side / 2 + i, cell, cell_side,
                                      block_side, search->models[0]->sigma);
    return first;
}

/* Adds a pass with `tasks` lanes for each block. */
static void add_block_pass(vks_search *search, const vks_round *round, uint32_t tasks,
                           uint32_t lanes, vks_pass pass) {
    vks_array directory = {0};
    for (uint32_t i = 0; i < round->sheet_count; i++) {
        const vks_sheet *sheet = &round->sheets[i];
        vks_add_sheet_entry(search, &directory, sheet, 0,
                            vks_divide_up(sheet->columns * sheet->rows * tasks, lanes));
    }
    vks_end_directory(search, &directory, &pass);
    vks_recipe_pass(search->recipe, &pass);
}

static void add_general_blocks(vks_search *search, const vks_schedule *schedule,
                               const vks_round *round) {
    const vks_model_desc *model = search->models[0];
    const uint32_t bins = model->bins, length = (uint32_t)vks_block_length(model);
    const uint32_t lanes =
        bins * LANES <= HISTOGRAM_FLOATS ? LANES : HISTOGRAM_FLOATS / VKS_MODEL_MAX_BINS;
    const uint32_t column_weights = add_cell_weights(search, model->cell.width, model->block.width);
    const uint32_t row_weights = add_cell_weights(search, model->cell.height, model->block.height);
    add_block_pass(search, round, length / bins, lanes,
                   (vks_pass){.shader = &vks_shader_hog_cells,
                              .constants = {lanes, HISTOGRAM_FLOATS / lanes},
                              .bindings = {[1] = schedule->work},
                              .push = {[2] = 4 * schedule->work_size,
                                       (uint32_t)model->block.width,
                                       (uint32_t)model->block.height,
                                       (uint32_t)model->block_stride.width,
                                       (uint32_t)model->block_stride.height,
                                       (uint32_t)model->cell.width,
                                       (uint32_t)model->cell.height,
                                       bins,
                                       column_weights,
                                       row_weights}});
    add_block_pass(search, round, 1, LANES,
                   (vks_pass){.shader = &vks_shader_hog_normalise,
                              .bindings = {[1] = schedule->work},
                              .push = {[2] = schedule->work_size,
                                       length,
                                       vks_float_bits((float)model->l2hys_threshold)}});
}

void vks_add_features(vks_search *search, const vks_schedule *schedule, const vks_round *round) {
    const vks_model_desc *model = search->models[0];
    const vks_pass first = search->layout.fused
                               ? fused_pass(search, schedule, round)
                               : vks_gradient_pass(search, round, model->block, model->block_stride,
                                                   schedule->work, 4 * schedule->work_size);
    vks_recipe_pass(search->recipe, &first);
    if (!search->layout.fused)
        add_general_blocks(search, schedule, round);
}
