/* Cuts sheets into bands, and packs those into rounds that fit the working memory and cost about
 * the same. */
#include "ops/hog/features.h"
#include "ops/hog/screening.h"
#include "passes/boxes/hits.h"

#define NO_FIT UINT32_MAX
enum {
    VEC4_BYTES = 16,
    MOST_ATTEMPTS = 24 /* Bounds the time that a budget which cannot be met takes to be refused. */
};

static uint64_t feature_size(const vks_search *search, const vks_sheet *sheet) {
    return (uint64_t)sheet->columns * sheet->rows * vks_plane_count(search);
}

/* The working memory that a band takes. Like all sizes and capacities here, it is in vec4. */
static uint64_t work_size(const vks_search *search, const vks_sheet *sheet) {
    if (search->layout.fused)
        return feature_size(search, sheet);
    const vks_model_desc *model = search->models[0];
    const vks_size pixels = vks_sheet_pixels(sheet, model->block, model->block_stride);
    const uint64_t bytes =
        sizeof(vks_hog_gradient) * (uint64_t)pixels.width * (uint64_t)pixels.height;
    return feature_size(search, sheet) + vks_round_up(bytes, VEC4_BYTES) / VEC4_BYTES;
}

/* The band of a sheet that `count` rows of windows from `first` need. */
static vks_sheet cut_band(const vks_search *search, const vks_sheet *sheet, uint32_t first,
                          uint32_t count) {
    vks_sheet band = *sheet;
    band.taps.rows += first * search->down.step * (uint32_t)search->models[0]->block_stride.height;
    for (uint32_t model = 0; model < search->model_count; model++) {
        vks_sheet_windows *windows = &band.windows[model];
        windows->rows = first < windows->rows ? vks_min(windows->rows - first, count) : 0;
        windows->first_id += first * windows->id_stride;
    }
    vks_fit_blocks(search, &band);
    return band;
}

/* The most rows of windows, out of `left`, whose band fits `room`. */
static uint32_t rows_that_fit(const vks_search *search, const vks_sheet *sheet, uint32_t first,
                              uint32_t left, uint64_t room) {
    uint32_t fitting = 0;
    for (uint32_t tried = left; fitting < left; tried = fitting + (left - fitting + 1) / 2) {
        const vks_sheet band = cut_band(search, sheet, first, tried);
        if (work_size(search, &band) <= room)
            fitting = tried;
        else
            left = tried - 1;
    }
    return fitting;
}

static uint32_t window_rows(const vks_sheet *sheet) {
    uint32_t rows = 0;
    for (uint32_t model = 0; model < VKS_HOG_MAX_MODELS; model++)
        rows = vks_max(rows, sheet->windows[model].rows);
    return rows;
}

/* Fills rounds of `capacity` in order, and returns their number. `bands` may be NULL. */
static uint32_t pack(const vks_search *search, uint64_t capacity, vks_array *bands) {
    const vks_sheet *sheets = search->sheets.data;
    uint32_t round = 0;
    uint64_t used = 0;
    for (uint32_t i = 0; i < search->sheets.count; i++) {
        const uint32_t rows = window_rows(&sheets[i]);
        for (uint32_t first = 0, count = 0; first < rows; first += count) {
            count = rows_that_fit(search, &sheets[i], first, rows - first, capacity - used);
            if (count == 0) {
                if (used == 0 || ++round == VKS_MAX_PASSES)
                    return NO_FIT;
                used = 0;
                continue;
            }
            vks_sheet band = cut_band(search, &sheets[i], first, count);
            band.round = round;
            band.features = (uint32_t)used;
            band.gradients = 4 * (uint32_t)(used + feature_size(search, &band));
            used += work_size(search, &band);
            vks_sheet *kept = bands ? vks_array_grow(search->recipe, bands, sizeof band, 1) : NULL;
            if (kept)
                *kept = band;
        }
    }
    return round + 1;
}

/* The least capacity that needs no more than `rounds`, which makes them nearly equal. The search
 * stops within 1/512 of it, since each step packs all sheets again. */
static uint64_t even_capacity(const vks_search *search, uint64_t capacity, uint32_t rounds) {
    for (uint64_t too_small = 0; rounds > 1 && capacity - too_small > 1 + capacity / 512;) {
        const uint64_t middle = (too_small + capacity) / 2;
        if (pack(search, middle, NULL) <= rounds)
            capacity = middle;
        else
            too_small = middle;
    }
    return capacity;
}

static void list_rounds(const vks_search *search, const vks_array *bands, vks_round *rounds,
                        vks_schedule *schedule) {
    for (uint32_t i = 0; i < bands->count; i++) {
        const vks_sheet *band = (const vks_sheet *)bands->data + i;
        vks_round *round = &rounds[band->round];
        if (round->band_count++ == 0)
            round->bands = band;
        for (uint32_t model = 0; model < search->model_count; model++)
            round->window_count += band->windows[model].columns * band->windows[model].rows;
        schedule->most_windows = vks_max(schedule->most_windows, round->window_count);
        schedule->work_size =
            vks_max(schedule->work_size, band->features + (uint32_t)work_size(search, band));
    }
}

/* Returns false if even one row of windows exceeds `capacity`, or if memory ran out. */
static bool make_schedule(vks_search *search, uint64_t capacity, vks_schedule *schedule) {
    vks_recipe *recipe = search->recipe;
    const uint32_t least_rounds = pack(search, capacity, NULL), parts = search->part_count;
    if (least_rounds == NO_FIT)
        return false;
    const uint32_t rounds_per_part = vks_divide_up(least_rounds, parts);
    vks_array bands = {0};
    const uint32_t count =
        pack(search, even_capacity(search, capacity, rounds_per_part * parts), &bands);
    vks_round *rounds = vks_recipe_allocate(recipe, count * sizeof *rounds);
    if (!rounds)
        return false;
    *schedule = (vks_schedule){.rounds = rounds, .round_count = count};
    list_rounds(search, &bands, rounds, schedule);
    for (uint32_t i = 0; i < count; i++)
        rounds[i].part = i / rounds_per_part;
    const uint64_t size = vks_max64((uint64_t)schedule->work_size * recipe->batch_size, 1);
    schedule->work = vks_recipe_scratch(recipe, "features", size * VEC4_BYTES);
    if (search->screens)
        vks_add_coarse_memory(recipe, schedule);
    return true;
}

static uint64_t largest_capacity(const vks_search *search) {
    const vks_recipe *recipe = search->recipe;
    const uint64_t room =
        vks_min64(search->desc->memory_budget, recipe->limits.binding_bytes) / VEC4_BYTES;
    /* A block starts at most one window of each model. */
    const uint64_t hit_bound =
        (uint64_t)(VKS_MAX_ROUND_HITS / search->model_count) * vks_plane_count(search);
    return vks_min64(room / recipe->batch_size, hit_bound);
}

/* Lowers a capacity until a round's passes are short enough for the watchdog. A round still takes a
 * row of windows at least, and the passes must not get too many. */
static uint64_t safe_capacity(const vks_search *search, uint64_t capacity) {
    const vks_recipe *recipe = search->recipe;
    uint64_t block_work = vks_block_work(search);
    for (uint32_t model = 0; model < search->model_count; model++)
        block_work = vks_max64(block_work, vks_window_work(search, model));
    const uint64_t blocks = recipe->limits.most_work / recipe->batch_size / block_work + 1;
    const vks_size stride = search->models[0]->block_stride;
    const uint64_t gradients =
        sizeof(vks_hog_gradient) * (uint64_t)stride.width * (uint64_t)stride.height / VEC4_BYTES;
    uint64_t safe = blocks * (vks_plane_count(search) + (search->layout.fused ? 0 : gradients));
    const uint32_t most_rounds = VKS_MAX_PASSES / 4 / (4 + 3 * search->model_count);
    while (safe < capacity && pack(search, safe, NULL) > most_rounds)
        safe += safe / 2 + 1;
    return vks_min64(safe, capacity);
}

/* The sizes of the tables and the hit list are known only once the passes are written. If they take
 * the plan over its budget, this tries again with less working memory. */
vks_status vks_write_rounds(vks_search *search, vks_pass_writer writer, void *user,
                            vks_error *error) {
    vks_recipe *recipe = search->recipe;
    const vks_recipe recipe_before = *recipe;
    const vks_array words_before = search->words;
    const VkDeviceSize budget = search->desc->memory_budget;
    uint64_t capacity = safe_capacity(search, largest_capacity(search));
    vks_schedule schedule;
    for (int attempt = 0; attempt < MOST_ATTEMPTS && make_schedule(search, capacity, &schedule);
         attempt++) {
        writer(search, &schedule, user);
        vks_recipe_fill(recipe, search->tables, "tables", search->words.data,
                        4ULL * search->words.count);
        VKS_TRY(vks_recipe_check(recipe, error));
        if (vks_recipe_memory(recipe) <= budget)
            return VKS_OK;
        const uint64_t excess =
            (vks_recipe_memory(recipe) - budget) / VEC4_BYTES / recipe->batch_size + 1;
        if (schedule.work_size == 0)
            break;
        capacity = schedule.work_size - vks_min64(excess, schedule.work_size / 2);
        vks_recipe_rewind(recipe, &recipe_before);
        search->words = words_before;
    }
    return VKS_FAIL(
        error, VKS_UNSUPPORTED,
        "even a row of windows at a time does not fit a memory_budget of %llu bytes and "
        "a binding of %u bytes; raise memory_budget, or lower batch_size or max_hits",
        (unsigned long long)budget, recipe->limits.binding_bytes);
}
