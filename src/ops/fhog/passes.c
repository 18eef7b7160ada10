/* The passes of each round: the pyramid, the cells' histograms, the features and the scores. */
#include "ops/fhog/stages.h"

extern const vks_shader vks_shader_fhog_cells, vks_shader_fhog_cells_grey,
    vks_shader_fhog_cells_cpu, vks_shader_fhog_normalise, vks_shader_fhog_normalise_cpu,
    vks_shader_fhog_hits, vks_shader_fhog_hits_cpu;

#define ADD_RECORD(round, record)                                                                  \
    vks_add_quads((round)->search->recipe, (round)->table, &(record), sizeof(record))

static vks_resource tables_of(const vks_fhog_round *round) {
    return vks_as_texels(round, round->tables, VK_FORMAT_R32G32B32A32_UINT);
}

static void add_entries(vks_recipe *recipe, vks_array *directory, uint32_t record, uint32_t across,
                        uint32_t down) {
    vks_fhog_entry *entries = vks_array_grow(recipe, directory, sizeof *entries, across * down);
    for (uint32_t i = 0; entries && i < across * down; i++)
        entries[i] = (vks_fhog_entry){.record = record, .across = i % across, .down = i / across};
}

static uint32_t add_directory(const vks_fhog_round *round, const vks_array *directory) {
    if (directory->count == 0)
        return 0;
    return vks_add_quads(round->search->recipe, round->table, directory->data,
                         directory->count * sizeof(vks_fhog_entry));
}

/* Those of one workgroup. */
static uint32_t cells_across(const vks_fhog_search *search) {
    const vks_fhog_tuning *tuning = &search->tuning;
    return tuning->cell_lanes / (tuning->texels ? 1 : (uint32_t)search->model->cell.width);
}

static void list_strips(const vks_fhog_round *round, uint32_t index, vks_array *directory) {
    const vks_fhog_tuning *tuning = &round->search->tuning;
    const vks_fhog_level *level = &round->search->levels[index];
    const uint32_t rows = round->after.cells[index] - round->before.cells[index];
    if (rows == 0)
        return;
    const uint32_t cell = (uint32_t)round->search->model->cell.width;
    const uint32_t strips = vks_divide_up(rows, tuning->strip_rows);
    const vks_fhog_cells cells = {
        .last_x = vks_min(cell * (level->columns + 2), (uint32_t)level->size.width) - 2,
        .last_y = vks_min(cell * (level->rows + 2), (uint32_t)level->size.height) - 2,
        .columns = level->columns + 2,
        .first_row = round->before.cells[index],
        .end_row = round->after.cells[index],
        .strip_rows = vks_divide_up(rows, strips)};
    const uint32_t record = ADD_RECORD(round, cells);
    ADD_RECORD(round, level->pixels);
    ADD_RECORD(round, level->cells);
    const uint32_t patches = cells_across(round->search);
    add_entries(round->search->recipe, directory, record, vks_divide_up(cells.columns, patches - 1),
                strips);
}

static uint32_t largest_divisor(uint32_t number, uint32_t most) {
    while (number % most)
        most--;
    return most;
}

/* For the frame's own level, or else for all the others. */
static void add_cells(const vks_fhog_round *round, bool frame, bool independent) {
    const vks_fhog_search *search = round->search;
    vks_array directory = {0};
    for (uint32_t i = frame ? 0 : 1; i < (frame ? 1 : search->level_count); i++)
        list_strips(round, i, &directory);
    const vks_fhog_source source = vks_find_source(round, frame);
    const uint32_t cell = (uint32_t)search->model->cell.width;
    const vks_pass pass = {
        .shader = search->tuning.texels ? &vks_shader_fhog_cells_cpu
                  : source.bytes        ? &vks_shader_fhog_cells_grey
                                        : &vks_shader_fhog_cells,
        .constants = VKS_CONSTANTS(
            vks_fhog_cells_constants, .blue_first = search->frame.blue_first,
            .unaligned = source.unaligned, .one_channel = search->frame.pixel_size == 1,
            .next_column = source.next_column, .local_size_x = search->tuning.cell_lanes,
            .cell = cell, .at_once = largest_divisor(cell, search->tuning.pixels_at_once)),
        .bindings = {tables_of(round), source.buffer, round->cells},
        .push = VKS_PUSH(vks_fhog_cells_push, .groups = directory.count,
                         .directory = add_directory(round, &directory), .source_size = source.size,
                         .last_quad = source.last_quad, .cells_size = (uint32_t)search->cells_size),
        .groups = directory.count,
        .independent = independent,
        .work = (uint64_t)directory.count * cells_across(search) * search->tuning.strip_rows *
                vks_fhog_cell_work(search)};
    vks_recipe_pass(search->recipe, &pass);
}

static uint32_t count_score_groups(const vks_fhog_tuning *tuning, const vks_fhog_band *band) {
    const uint32_t strips = vks_divide_up(band->rows, tuning->run), margin = VKS_FHOG_TAPS - 1;
    if (tuning->texels)
        return vks_divide_up(strips * vks_divide_up(band->columns, tuning->width),
                             tuning->score_lanes);
    return vks_divide_up(strips * (band->columns + margin) - margin, tuning->score_lanes - margin);
}

static void list_bands(const vks_fhog_round *round, vks_array *tiles, vks_array *scorers) {
    const vks_fhog_search *search = round->search;
    for (uint32_t i = 0, features = 0; i < search->level_count; i++) {
        const vks_fhog_band band = vks_find_band(round, i, features);
        if (band.rows == 0)
            continue;
        features += VKS_FHOG_PLANES * band.width * band.height;
        const uint32_t record = ADD_RECORD(round, band);
        ADD_RECORD(round, search->levels[i].cells);
        add_entries(search->recipe, tiles, record,
                    vks_divide_up(band.width, search->tuning.normalise_columns),
                    vks_divide_up(4 * band.height, search->tuning.normalise_rows));
        add_entries(search->recipe, scorers, record, count_score_groups(&search->tuning, &band), 1);
    }
}

static void add_features(const vks_fhog_round *round, const vks_array *directory) {
    const vks_fhog_search *search = round->search;
    const vks_fhog_tuning *tuning = &search->tuning;
    const vks_size filter = vks_fhog_filter_size(search->model);
    const vks_pass pass = {
        .shader = tuning->texels ? &vks_shader_fhog_normalise_cpu : &vks_shader_fhog_normalise,
        .constants =
            VKS_CONSTANTS(vks_fhog_normalise_constants,
                          .local_size_x = tuning->normalise_columns * tuning->normalise_rows,
                          .tile_rows = tuning->normalise_rows),
        .bindings = {tables_of(round),
                     vks_as_texels(round, round->cells, VK_FORMAT_R32G32B32A32_SFLOAT),
                     round->features},
        .push =
            VKS_PUSH(vks_fhog_normalise_push, .groups = directory->count,
                     .directory = add_directory(round, directory),
                     .cells_size = (uint32_t)search->cells_size,
                     .features_size = (uint32_t)search->features_size,
                     .zeros_left = (filter.width - 1) / 2, .zeros_above = (filter.height - 1) / 2),
        .groups = directory->count};
    vks_recipe_pass(search->recipe, &pass);
}

static void add_scores(const vks_fhog_round *round, const vks_array *directory,
                       const vks_hit_list *hits) {
    const vks_fhog_search *search = round->search;
    const vks_fhog_tuning *tuning = &search->tuning;
    const uint32_t groups = directory->count * search->bank_count;
    const vks_pass pass = {
        .shader = tuning->texels ? &vks_shader_fhog_hits_cpu : &vks_shader_fhog_hits,
        .constants = VKS_CONSTANTS(vks_fhog_scores_constants, .local_size_x = tuning->score_lanes,
                                   .filters = search->bank_filters, .run = tuning->run,
                                   .prefetch = tuning->prefetch, .width = tuning->width),
        .bindings = {tables_of(round),
                     vks_as_texels(round, round->features, VK_FORMAT_R32G32B32A32_SFLOAT),
                     hits->buffer},
        .push = VKS_PUSH(
            vks_fhog_scores_push, .groups = groups, .directory = add_directory(round, directory),
            .features_size = (uint32_t)search->features_size, .hits_size = hits->item_words,
            .banks = search->banks, .bank_count = search->bank_count, .model = search->model_index),
        .groups = groups,
        .work = (uint64_t)directory->count * tuning->score_lanes * tuning->run *
                vks_max(tuning->width, 1) * vks_fhog_score_work(search)};
    vks_recipe_pass(search->recipe, &pass);
}

static void add_round(const vks_fhog_round *round, const vks_hit_list *hits) {
    /* The pyramid's last pass leaves a large GPU nearly idle, so the frame's cells run beside it.
     */
    const bool resizes = vks_add_fhog_resizing(round);
    add_cells(round, true, resizes);
    add_cells(round, false, false);
    vks_array tiles = {0}, scorers = {0};
    list_bands(round, &tiles, &scorers);
    add_features(round, &tiles);
    add_scores(round, &scorers, hits);
}

static vks_resource add_memory(vks_recipe *recipe, const char *name, uint64_t item_bytes) {
    return vks_recipe_scratch(recipe, name, vks_max64(item_bytes, 16) * recipe->batch_size);
}

void vks_add_fhog_rounds(const vks_fhog_search *search, const vks_hit_list *hits,
                         uint32_t windows) {
    vks_recipe *recipe = search->recipe;
    vks_array table = search->table;
    vks_fhog_round round = {.search = search, .table = &table};
    round.tables = vks_recipe_reserve(recipe, VKS_TABLE);
    round.pyramid = add_memory(recipe, "pyramid", 4 * search->pyramid_size);
    round.cells = add_memory(recipe, "histograms", 16 * search->cells_size);
    round.features = add_memory(recipe, "features", 16 * search->features_size);
    for (uint32_t i = 0; i < search->round_count; i++) {
        recipe->part = i / (search->round_count / search->part_count);
        round.before = round.after;
        round.after = vks_progress_after(search, i + 1);
        add_round(&round, hits);
        vks_limit_hits(recipe, hits, windows);
    }
    vks_recipe_fill(recipe, round.tables, "tables", table.data, 4ULL * table.count);
}
