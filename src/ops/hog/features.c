#include "ops/hog/features.h"

#include "ops/hog/tuning.h"

#include <math.h>

extern const vks_shader vks_shader_hog_blocks, vks_shader_hog_blocks_grey,
    vks_shader_hog_blocks_screened, vks_shader_hog_blocks_screened_grey, vks_shader_hog_blocks_cpu,
    vks_shader_hog_blocks_cpu_grey, vks_shader_hog_gradients, vks_shader_hog_gradients_grey,
    vks_shader_hog_cells, vks_shader_hog_normalise;

enum {
    LANES = 128,
    FUSED_CELL = 8,
    GRADIENT_ROWS = 8, /* LANE_ROWS in gradients.comp. */
    PIXEL_WORK = 200,  /* Instructions, from the frame to a gradient's votes. */
    VOTE_WORK = 16,    /* The same for each of a pixel's four cells, in the general pipeline. */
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
static float pixel_weight(int32_t pixel, int32_t cell, int32_t cell_side, int32_t block_side,
                          double sigma) {
    const double offset = pixel - block_side / 2.0;
    const double tent = 1 - fabs((pixel + 0.5) / cell_side - 0.5 - cell);
    return (float)(exp(-offset * offset / (2 * sigma * sigma)) * fmax(tent, 0));
}

static bool is_grey(const vks_search *search) {
    return search->pixels.pixel_size == 1;
}

/* Whether a window can reach the last columns of a level, where red wins ties (see taps.c). It
 * cannot if all windows start and end on multiples of 4 pixels. */
static bool reaches_red_ties(const vks_search *search) {
    bool reaches = search->desc->locations || search->layout.stride.width % 4;
    for (uint32_t model = 0; model < search->model_count; model++)
        reaches = reaches || search->models[model]->window.width % 4;
    return reaches && !is_grey(search);
}

static vks_directory list_strips(vks_search *search, const vks_round *round,
                                 const vks_block_tuning *tuning) {
    uint64_t blocks_left = vks_count_blocks(round);
    const uint32_t items = search->recipe->batch_size;
    const uint64_t even = blocks_left * items / tuning->blocks / tuning->even_groups + 1;
    vks_array entries = {0};
    for (uint32_t i = 0; i < round->band_count; i++) {
        const vks_sheet *band = &round->bands[i];
        const uint64_t share = even <= tuning->longest_even
                                   ? even
                                   : blocks_left * items / tuning->blocks / tuning->strip_share;
        const uint32_t longest =
            vks_max((uint32_t)vks_min64(share, tuning->longest_strip), tuning->shortest_strip);
        const uint32_t strip_rows = vks_divide_up(band->rows, vks_divide_up(band->rows, longest));
        const uint32_t places =
            vks_divide_up(band->rows, strip_rows) * (band->columns + tuning->gap) - tuning->gap;
        vks_add_band_entry(search, &entries, band, strip_rows,
                           vks_divide_up(places, tuning->blocks));
        blocks_left -= (uint64_t)band->columns * band->rows;
    }
    return vks_end_directory(search, &entries);
}

static void set_cell_weights(vks_hog_blocks_push *push, double sigma) {
    for (int32_t i = 0; i < VKS_HOG_CELL_REACH; i++) {
        push->first_cell[i] = pixel_weight(i, 0, FUSED_CELL, 2 * FUSED_CELL, sigma);
        push->second_cell[i] =
            pixel_weight(FUSED_CELL / 2 + i, 1, FUSED_CELL, 2 * FUSED_CELL, sigma);
    }
}

static vks_pass fused_pass(vks_search *search, const vks_schedule *schedule,
                           const vks_round *round) {
    const vks_model_desc *model = search->models[0];
    const vks_block_tuning tuning = vks_tune_blocks(search);
    const vks_directory directory = list_strips(search, round, &tuning);
    const vks_pixel_source source = vks_get_pixel_source(search, directory.groups);
    vks_hog_blocks_push push = {.groups = directory.groups,
                                .directory = directory.first_word,
                                .work_size = schedule->work_size,
                                .frame_size = source.frame_size,
                                .row_stride = source.row_stride,
                                .next_row = source.next_row,
                                .l2hys_threshold = (float)model->l2hys_threshold,
                                .coarse_size = schedule->coarse_size};
    set_cell_weights(&push, model->sigma);
    const vks_hog_blocks_constants constants = {.blue_first = source.blue_first,
                                                .unaligned = source.unaligned,
                                                .next_column = source.next_column,
                                                .local_size_x = tuning.lanes,
                                                .bins = model->bins,
                                                .signed_gradients = model->signed_gradients,
                                                .red_ties_reached = reaches_red_ties(search),
                                                .lean = tuning.lean};
    const vks_shader *shader =
        is_grey(search) ? &vks_shader_hog_blocks_grey : &vks_shader_hog_blocks;
    if (search->screens)
        shader = is_grey(search) ? &vks_shader_hog_blocks_screened_grey
                                 : &vks_shader_hog_blocks_screened;
    vks_resource tables = search->tables, frame = search->pixels.buffer;
    if (search->pixels_as_texels) {
        shader = is_grey(search) ? &vks_shader_hog_blocks_cpu_grey : &vks_shader_hog_blocks_cpu;
        tables.texel_format = VK_FORMAT_R32_UINT;
        frame.texel_format = is_grey(search) ? VK_FORMAT_R8_UINT : VK_FORMAT_R32_UINT;
    }
    return (vks_pass){.shader = shader,
                      .constants = VKS_CONSTANTS_FROM(constants),
                      .bindings = {tables, frame, schedule->work, schedule->coarse},
                      .push = VKS_PUSH_FROM(push),
                      .groups = directory.groups};
}

static vks_directory list_pixels(vks_search *search, const vks_round *round, vks_size block,
                                 vks_size block_stride) {
    vks_array entries = {0};
    for (uint32_t i = 0; i < round->band_count; i++) {
        const vks_size pixels = vks_sheet_pixels(&round->bands[i], block, block_stride);
        const uint32_t lanes =
            (uint32_t)pixels.width * vks_divide_up((uint32_t)pixels.height, GRADIENT_ROWS);
        vks_add_band_entry(search, &entries, &round->bands[i], 0, vks_divide_up(lanes, LANES));
    }
    return vks_end_directory(search, &entries);
}

vks_pass vks_gradient_pass(vks_search *search, const vks_round *round, vks_size block,
                           vks_size block_stride, vks_resource target, uint32_t item_words) {
    const vks_model_desc *model = search->models[0];
    const vks_directory directory = list_pixels(search, round, block, block_stride);
    const vks_pixel_source source = vks_get_pixel_source(search, directory.groups);
    const vks_hog_gradients_push push = {.groups = directory.groups,
                                         .directory = directory.first_word,
                                         .work_words = item_words,
                                         .frame_size = source.frame_size,
                                         .row_stride = source.row_stride,
                                         .next_row = source.next_row,
                                         .block_width = (uint32_t)block.width,
                                         .block_height = (uint32_t)block.height,
                                         .stride_x = (uint32_t)block_stride.width,
                                         .stride_y = (uint32_t)block_stride.height,
                                         .bins = model->bins,
                                         .signed_gradients = model->signed_gradients};
    return (vks_pass){
        .shader = is_grey(search) ? &vks_shader_hog_gradients_grey : &vks_shader_hog_gradients,
        .constants =
            VKS_CONSTANTS(vks_hog_gradients_constants, .blue_first = source.blue_first,
                          .unaligned = source.unaligned, .next_column = source.next_column),
        .bindings = {search->tables, search->pixels.buffer, target},
        .push = VKS_PUSH_FROM(push),
        .groups = directory.groups};
}

static uint32_t add_cell_weights(vks_search *search, int32_t cell_side, int32_t block_side) {
    const uint32_t first = search->words.count;
    float *weights = vks_array_grow(search->recipe, &search->words, sizeof *weights,
                                    2ULL * (uint32_t)block_side);
    for (int32_t cell = 0; weights && cell < block_side / cell_side; cell++)
        for (int32_t i = 0; i < 2 * cell_side; i++)
            *weights++ = pixel_weight(cell * cell_side - cell_side / 2 + i, cell, cell_side,
                                      block_side, search->models[0]->sigma);
    return first;
}

/* For a pass that gives each block `tasks` lanes, in workgroups of `lanes`. */
static vks_directory list_blocks(vks_search *search, const vks_round *round, uint32_t tasks,
                                 uint32_t lanes) {
    vks_array entries = {0};
    for (uint32_t i = 0; i < round->band_count; i++) {
        const vks_sheet *band = &round->bands[i];
        vks_add_band_entry(search, &entries, band, 0,
                           vks_divide_up(band->columns * band->rows * tasks, lanes));
    }
    return vks_end_directory(search, &entries);
}

static void add_cells(vks_search *search, const vks_schedule *schedule, const vks_round *round) {
    const vks_model_desc *model = search->models[0];
    const uint32_t bins = model->bins, cells = (uint32_t)vks_block_length(model) / bins;
    const uint32_t lanes =
        bins * LANES <= HISTOGRAM_FLOATS ? LANES : HISTOGRAM_FLOATS / VKS_MODEL_MAX_BINS;
    const uint32_t column_weights = add_cell_weights(search, model->cell.width, model->block.width);
    const uint32_t row_weights = add_cell_weights(search, model->cell.height, model->block.height);
    const vks_directory directory = list_blocks(search, round, cells, lanes);
    const vks_hog_cells_push push = {.groups = directory.groups,
                                     .directory = directory.first_word,
                                     .work_words = 4 * schedule->work_size,
                                     .block_width = (uint32_t)model->block.width,
                                     .block_height = (uint32_t)model->block.height,
                                     .stride_x = (uint32_t)model->block_stride.width,
                                     .stride_y = (uint32_t)model->block_stride.height,
                                     .cell_width = (uint32_t)model->cell.width,
                                     .cell_height = (uint32_t)model->cell.height,
                                     .bins = bins,
                                     .column_weights = column_weights,
                                     .row_weights = row_weights};
    const vks_pass pass = {.shader = &vks_shader_hog_cells,
                           .constants =
                               VKS_CONSTANTS(vks_hog_cells_constants, .local_size_x = lanes,
                                             .most_bins = HISTOGRAM_FLOATS / lanes),
                           .bindings = {search->tables, schedule->work},
                           .push = VKS_PUSH_FROM(push),
                           .groups = directory.groups};
    vks_recipe_pass(search->recipe, &pass);
}

static void add_normalising(vks_search *search, const vks_schedule *schedule,
                            const vks_round *round) {
    const vks_model_desc *model = search->models[0];
    const vks_directory directory = list_blocks(search, round, 1, LANES);
    const vks_hog_normalise_push push = {.groups = directory.groups,
                                         .directory = directory.first_word,
                                         .work_size = schedule->work_size,
                                         .block_length = (uint32_t)vks_block_length(model),
                                         .l2hys_threshold = (float)model->l2hys_threshold};
    const vks_pass pass = {.shader = &vks_shader_hog_normalise,
                           .bindings = {search->tables, schedule->work},
                           .push = VKS_PUSH_FROM(push),
                           .groups = directory.groups};
    vks_recipe_pass(search->recipe, &pass);
}

uint64_t vks_block_work(const vks_search *search) {
    const vks_model_desc *model = search->models[0];
    const uint64_t own_pixels =
        (uint64_t)model->block_stride.width * (uint64_t)model->block_stride.height;
    const uint64_t pixels = (uint64_t)model->block.width * (uint64_t)model->block.height;
    return PIXEL_WORK * own_pixels +
           (search->layout.fused ? 0
                                 : VOTE_WORK * (4 * pixels + (uint64_t)vks_block_length(model)));
}

void vks_add_features(vks_search *search, const vks_schedule *schedule, const vks_round *round) {
    const vks_model_desc *model = search->models[0];
    vks_pass first = search->layout.fused
                         ? fused_pass(search, schedule, round)
                         : vks_gradient_pass(search, round, model->block, model->block_stride,
                                             schedule->work, 4 * schedule->work_size);
    /* For the general pipeline, this pass stands for all three. */
    first.work = vks_count_blocks(round) * vks_block_work(search);
    vks_recipe_pass(search->recipe, &first);
    if (!search->layout.fused) {
        add_cells(search, schedule, round);
        add_normalising(search, schedule, round);
    }
}
