/* Chooses the number of rounds, and lays out the memory that they share. */
#include "ops/fhog/stages.h"

enum {
    VEC4_BYTES = 16,
    HIT_BYTES = 8,
    ROW_ALIGNMENT =
        32, /* In pixels: a cache line, and room for the last lane of resize_cpu.comp. */
    /* The rows above its own that a tile may need: 2 more, and a fifth more, for each level. */
    MOST_MARGIN = 48,
    OVERREAD = 64,          /* The features past the last band that unused windows may read. */
    MOST_ROUNDS = 512,      /* By then, the rings are nearly all margin. */
    MOST_SHORT_ROUNDS = 64, /* For the watchdog's sake. More might make too many passes. */
    TABLE_SHARE = 16        /* The budget's share that is left for the rounds' directories. */
};

_Static_assert(VKS_FHOG_MOST_DEPTH == 8, "MOST_MARGIN is for this depth");

/* A cell needs the pixels up to the centre of the next, and the row after them. */
static uint32_t count_cell_rows(const vks_fhog_search *search, const vks_fhog_level *level,
                                uint32_t pixels) {
    const uint32_t cell = (uint32_t)search->model->cell.height, all = level->rows + 2;
    if (pixels == (uint32_t)level->size.height)
        return all;
    return pixels > cell / 2 ? vks_min((pixels - 1 - cell / 2) / cell, all) : 0;
}

/* A window needs the cells down to its lower edge, and the row after them. */
static uint32_t count_window_rows(const vks_fhog_search *search, const vks_fhog_level *level,
                                  uint32_t cells) {
    const uint32_t below = (uint32_t)vks_fhog_filter_size(search->model).height / 2 + 2;
    if (cells == level->rows + 2)
        return level->rows;
    return cells > below ? cells - below : 0;
}

vks_fhog_progress vks_progress_after(const vks_fhog_search *search, uint32_t rounds) {
    vks_fhog_progress done = {
        .pixels = {(uint32_t)search->area.height * rounds / search->round_count}};
    for (uint32_t i = 0; i < search->level_count; i++) {
        const vks_fhog_level *level = &search->levels[i];
        if (i > 0)
            done.pixels[i] = vks_count_ready(&level->axes[1], done.pixels[i - 1]);
        if (level->rows > 0) {
            done.cells[i] = count_cell_rows(search, level, done.pixels[i]);
            done.windows[i] = count_window_rows(search, level, done.cells[i]);
        }
    }
    return done;
}

vks_fhog_band vks_find_band(const vks_fhog_round *round, uint32_t level, uint32_t features) {
    const vks_fhog_search *search = round->search;
    const vks_fhog_level *whole = &search->levels[level];
    const uint32_t first = round->before.windows[level], rows = round->after.windows[level] - first;
    const uint32_t read_rows = (uint32_t)vks_round_up(rows, search->tuning.run) +
                               (uint32_t)search->last_block.height + VKS_FHOG_TAPS - 1;
    return (vks_fhog_band){.features = features,
                           .width = whole->columns + (uint32_t)search->last_block.width +
                                    VKS_FHOG_TAPS - 1,
                           .height = rows ? vks_divide_up(read_rows, 4) : 0,
                           .first_id = whole->first_id + first * whole->columns,
                           .columns = whole->columns,
                           .rows = rows,
                           .id_step = whole->columns * whole->rows,
                           .first_row = first,
                           .cell_columns = whole->columns + 2,
                           .cell_rows = round->after.cells[level]};
}

/* Sets the most windows and features of a round, and returns the most rows that one adds. */
static vks_fhog_progress measure_rounds(vks_fhog_search *search) {
    vks_fhog_progress most = {0};
    vks_fhog_round round = {.search = search};
    search->most_windows = 0;
    search->features_size = OVERREAD;
    for (uint32_t number = 1; number <= search->round_count; number++) {
        round.before = round.after;
        round.after = vks_progress_after(search, number);
        uint64_t features = OVERREAD;
        uint32_t windows = 0;
        for (uint32_t i = 0; i < search->level_count; i++) {
            const vks_fhog_band band = vks_find_band(&round, i, 0);
            features += (uint64_t)VKS_FHOG_PLANES * band.width * band.height;
            windows += band.columns * band.rows * search->model->fhog->filter_count;
            most.pixels[i] =
                vks_max(most.pixels[i], round.after.pixels[i] - round.before.pixels[i]);
            most.cells[i] = vks_max(most.cells[i], round.after.cells[i] - round.before.cells[i]);
        }
        search->features_size = vks_max64(search->features_size, features);
        search->most_windows = vks_max(search->most_windows, windows);
    }
    return most;
}

/* A ring that keeps `kept` of `all` rows, at the end of the memory that has been `used`. */
static vks_fhog_ring add_ring(uint64_t *used, uint32_t stride, uint32_t kept, uint32_t all) {
    uint32_t rows = 1;
    while (rows < kept)
        rows *= 2;
    const vks_fhog_ring ring = {
        .first = (uint32_t)*used, .stride = stride, .mask = rows < all ? rows - 1 : UINT32_MAX};
    *used += (uint64_t)stride * vks_min(rows, all);
    return ring;
}

static void lay_out_memory(vks_fhog_search *search) {
    const vks_fhog_progress added = measure_rounds(search);
    const uint32_t old_pixels = vks_max(2 * (uint32_t)search->model->cell.height + 1, MOST_MARGIN);
    const uint32_t old_cells = (uint32_t)vks_fhog_filter_size(search->model).height + 1;
    search->pyramid_size = search->cells_size = 0;
    for (uint32_t i = 0; i < search->level_count; i++) {
        vks_fhog_level *level = &search->levels[i];
        if (i > 0)
            level->pixels =
                add_ring(&search->pyramid_size,
                         (uint32_t)vks_round_up((uint32_t)level->size.width, ROW_ALIGNMENT),
                         added.pixels[i] + old_pixels, (uint32_t)level->size.height);
        if (level->rows > 0)
            level->cells = add_ring(&search->cells_size, (level->columns + 2) * VKS_FHOG_CELL_QUADS,
                                    added.cells[i] + old_cells, level->rows + 2);
    }
}

static bool fits(const vks_fhog_search *search, uint64_t budget) {
    const uint64_t sizes[] = {4 * search->pyramid_size, VEC4_BYTES * search->cells_size,
                              VEC4_BYTES * search->features_size,
                              (uint64_t)HIT_BYTES * search->most_windows};
    uint64_t total = 4ULL * search->table.count + budget / TABLE_SHARE;
    for (size_t i = 0; i < VKS_COUNT(sizes); i++) {
        if (sizes[i] * search->recipe->batch_size > search->recipe->limits.binding_bytes)
            return false;
        total += sizes[i] * search->recipe->batch_size;
    }
    return total <= budget && search->most_windows <= VKS_MAX_ROUND_HITS;
}

static bool suits_watchdog(const vks_fhog_search *search) {
    const vks_recipe *recipe = search->recipe;
    const uint64_t cells = search->most_windows / search->model->fhog->filter_count;
    const uint64_t work =
        cells * vks_max64(vks_fhog_cell_work(search), vks_fhog_score_work(search));
    return work <= recipe->limits.most_work / recipe->batch_size ||
           search->round_count >= MOST_SHORT_ROUNDS;
}

static vks_fhog_ring ring_of_frame(const vks_pixels *frame, vks_rect area) {
    const uint32_t unit = vks_address_unit(frame);
    const uint32_t corner =
        (uint32_t)area.y * frame->row_stride + (uint32_t)area.x * frame->pixel_size;
    return (vks_fhog_ring){
        .first = corner / unit, .stride = frame->row_stride / unit, .mask = UINT32_MAX};
}

vks_status vks_prepare_fhog(vks_fhog_search *search, const vks_pixels *frame, bool texels,
                            uint32_t part_count, uint64_t budget, vks_error *error) {
    search->tuning = vks_tune_fhog(&search->recipe->limits, texels);
    search->frame = *frame;
    search->levels[0].pixels = ring_of_frame(frame, search->area);
    search->part_count = part_count;
    vks_add_fhog_taps(search);
    vks_add_fhog_banks(search);
    VKS_TRY(vks_recipe_check(search->recipe, error));
    for (uint32_t each = 1; each * part_count <= MOST_ROUNDS; each += 1 + each / 8) {
        search->round_count = each * part_count;
        lay_out_memory(search);
        if (fits(search, budget) && suits_watchdog(search))
            return VKS_OK;
    }
    return VKS_FAIL(error, VKS_UNSUPPORTED,
                    "even a few rows of the dlib model's pyramid at a time do not fit the %llu "
                    "bytes that memory_budget leaves, and a binding of %u bytes; raise "
                    "memory_budget, or lower batch_size or upsample",
                    (unsigned long long)budget, search->recipe->limits.binding_bytes);
}
