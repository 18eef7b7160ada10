/* Boxes are rounded in double precision, which shaders lack, so their edges come from a table. */
#include "ops/hog/box_grids.h"

#include <math.h>

typedef struct grid_table {
    vks_recipe *recipe;
    vks_array words;
    uint32_t grid_count;
} grid_table;

static void set_next_grid(grid_table *table, const vks_box_grid *grid) {
    memcpy((vks_box_grid *)table->words.data + table->grid_count++, grid, sizeof *grid);
}

static uint32_t add_spans(grid_table *table, uint32_t count, int32_t first, int32_t stride,
                          int32_t length, double scale) {
    const uint32_t offset = table->words.count;
    int32_t *spans = vks_array_grow(table->recipe, &table->words, sizeof *spans, 2ULL * count);
    for (int32_t i = 0; spans && i < (int32_t)count; i++) {
        *spans++ = (int32_t)rint((first + i * stride) * scale);
        *spans++ = (int32_t)rint(length * scale);
    }
    return offset;
}

static void add_grid(grid_table *table, const vks_search *search, const vks_hog_grid *grid) {
    const vks_size stride = search->layout.stride, padding = search->layout.padding;
    const vks_rect box = vks_box_in_window(search, grid->model);
    vks_box_grid record = {.first_id = grid->first_window,
                           .columns = grid->columns,
                           .model = search->places[grid->model],
                           .level = grid->level};
    record.across = add_spans(table, grid->columns, box.x - padding.width, stride.width, box.width,
                              grid->scale);
    record.down = add_spans(table, grid->rows, box.y - padding.height, stride.height, box.height,
                            grid->scale);
    set_next_grid(table, &record);
}

static uint32_t add_dlib_spans(grid_table *table, const vks_fhog_search *fhog, uint32_t level,
                               uint32_t axis) {
    const uint32_t offset = table->words.count;
    const uint32_t count = axis ? fhog->levels[level].rows : fhog->levels[level].columns;
    int32_t *spans = vks_array_grow(table->recipe, &table->words, sizeof *spans, 2ULL * count);
    for (uint32_t i = 0; spans && i < count; i++)
        vks_place_fhog_box(fhog, level, axis, i, spans + 2 * i);
    return offset;
}

static void add_dlib_grids(grid_table *table, const vks_fhog_search *fhog, uint32_t index) {
    const vks_fhog_level *level = &fhog->levels[index];
    vks_box_grid record = {.first_id = level->first_id,
                           .columns = level->columns,
                           .model = fhog->model_index,
                           .level = level->number};
    record.across = add_dlib_spans(table, fhog, index, 0);
    record.down = add_dlib_spans(table, fhog, index, 1);
    for (; record.filter_index < fhog->model->fhog->filter_count; record.filter_index++) {
        set_next_grid(table, &record);
        record.first_id += level->columns * level->rows;
    }
}

vks_resource vks_add_box_grids(const vks_search *search, const vks_dlib_models *dlib) {
    grid_table table = {.recipe = search->recipe};
    const uint32_t count = search->grids.count + search->dlib_grids.count;
    if (vks_array_grow(table.recipe, &table.words, 4, count * sizeof(vks_box_grid) / 4)) {
        for (uint32_t i = 0; i < search->grids.count; i++)
            add_grid(&table, search, (const vks_hog_grid *)search->grids.data + i);
        for (uint32_t model = 0; model < dlib->count; model++)
            for (uint32_t i = 0; i < dlib->searches[model].level_count; i++)
                if (dlib->searches[model].levels[i].rows > 0)
                    add_dlib_grids(&table, &dlib->searches[model], i);
    }
    return vks_recipe_table(table.recipe, "box positions", table.words.data,
                            4ULL * table.words.count);
}
