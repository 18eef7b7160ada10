#include "ops/hog/sheets.h"

#include <math.h>

vks_size vks_sheet_pixels(const vks_sheet *sheet, vks_size block, vks_size block_stride) {
    return (vks_size){((int32_t)sheet->columns - 1) * block_stride.width + block.width,
                      ((int32_t)sheet->rows - 1) * block_stride.height + block.height};
}

void vks_fit_blocks(const vks_search *search, vks_sheet *sheet) {
    sheet->columns = sheet->rows = 0;
    for (uint32_t model = 0; model < search->model_count; model++) {
        const vks_sheet_windows *windows = &sheet->windows[model];
        if (windows->columns == 0 || windows->rows == 0)
            continue;
        const vks_size blocks = vks_blocks_per_window(search->models[model]);
        sheet->columns = vks_max(sheet->columns, (windows->columns - 1) * search->across.step +
                                                     (uint32_t)blocks.width);
        sheet->rows =
            vks_max(sheet->rows, (windows->rows - 1) * search->down.step + (uint32_t)blocks.height);
    }
}

/* Returns false if the sheet has no windows, or if there is no room for it. */
static bool add_sheet(vks_search *search, vks_sheet sheet) {
    vks_fit_blocks(search, &sheet);
    vks_sheet *added =
        sheet.rows ? vks_array_grow(search->recipe, &search->sheets, sizeof sheet, 1) : NULL;
    if (added)
        *added = sheet;
    return added != NULL;
}

/* The grids of one level, and the rows that are wanted of them. */
typedef struct level_request {
    const vks_hog_grid *grids;
    uint32_t grid_count;
    uint32_t first_row, end_row;
    vks_taps taps;
} level_request;

static uint32_t count_in_phase(uint32_t first, uint32_t end, uint32_t phases) {
    return first < end ? vks_divide_up(end - first, phases) : 0;
}

/* The sheet whose first window is (column, row). */
static bool add_phase(vks_search *search, const level_request *level, uint32_t column,
                      uint32_t row) {
    const vks_size stride = search->layout.stride;
    vks_sheet sheet = {.taps = {level->taps.columns + column * (uint32_t)stride.width,
                                level->taps.rows + row * (uint32_t)stride.height}};
    for (const vks_hog_grid *grid = level->grids; grid < level->grids + level->grid_count; grid++) {
        const uint32_t columns = count_in_phase(column, grid->columns, search->across.phases);
        const uint32_t rows =
            count_in_phase(row, vks_min(grid->rows, level->end_row), search->down.phases);
        if (columns && rows)
            sheet.windows[grid->model] = (vks_sheet_windows){
                columns, rows,
                grid->first_window + (row - level->first_row) * grid->columns + column,
                grid->columns * search->down.phases};
    }
    return add_sheet(search, sheet);
}

void vks_add_grid_sheets(vks_search *search, uint32_t first_row, uint32_t end_row) {
    const vks_hog_grid *grids = search->grids.data;
    for (uint32_t first = 0, end = 0; first < search->grids.count; first = end) {
        while (end < search->grids.count && grids[end].level == grids[first].level)
            end++;
        const level_request level = {&grids[first], end - first, first_row, end_row,
                                     vks_add_level_taps(search, grids[first].level_size)};
        for (uint32_t y = 0; y < search->down.phases; y++)
            for (uint32_t x = 0; x < search->across.phases; x++)
                if (!add_phase(search, &level, x, first_row + y))
                    break;
    }
}

static vks_status add_location(vks_search *search, uint32_t index, vks_error *error) {
    const vks_hog_location *location = &search->desc->locations[index];
    const double scale = location->scale == 0 ? 1 : location->scale;
    if (!(scale * VKS_HOG_MAX_ENLARGEMENT >= 1) || !isfinite(scale))
        return VKS_INVALID(error, "locations[%u].scale is %g; it must be finite and at least 1/%d",
                           index, scale, VKS_HOG_MAX_ENLARGEMENT);
    const vks_size level = vks_level_size(search, scale), window = search->models[0]->window;
    const vks_size padding = search->layout.padding;
    if (level.width < 1 || level.height < 1 || location->x < -padding.width ||
        location->y < -padding.height || location->x > level.width + padding.width - window.width ||
        location->y > level.height + padding.height - window.height)
        return VKS_INVALID(error,
                           "locations[%u] is (%d, %d); its window of %d x %d must lie inside the "
                           "picture of %d x %d at that scale, with its padding of %d x %d",
                           index, location->x, location->y, window.width, window.height,
                           level.width, level.height, padding.width, padding.height);
    const vks_rect rect = {location->x, location->y, window.width, window.height};
    add_sheet(search, (vks_sheet){.taps = vks_add_taps(search, level, rect, location->mirror),
                                  .windows = {{.columns = 1, .rows = 1, .first_id = index}}});
    return vks_recipe_check(search->recipe, error);
}

vks_status vks_count_locations(vks_search *search, vks_error *error) {
    const vks_hog_desc *desc = search->desc;
    VKS_REQUIRE(error, desc->locations);
    search->layout.window_count = desc->location_count;
    return vks_check_range("location_count", desc->location_count, 0, VKS_HOG_MAX_LOCATIONS, error);
}

vks_status vks_add_location_sheets(vks_search *search, vks_error *error) {
    for (uint32_t i = 0; i < search->desc->location_count; i++)
        VKS_TRY(add_location(search, i, error));
    return VKS_OK;
}

static void add_entry(vks_search *search, vks_array *entries, const void *record,
                      size_t record_size, uint64_t groups) {
    const uint32_t at = vks_array_add_words(search->recipe, &search->words, record, record_size);
    vks_hog_entry *added = vks_array_grow(search->recipe, entries, sizeof *added, groups);
    for (uint32_t group = 0; added && group < groups; group++)
        added[group] = (vks_hog_entry){.record = at, .group = group};
}

void vks_add_band_entry(vks_search *search, vks_array *entries, const vks_sheet *band,
                        uint32_t strip_rows, uint64_t groups) {
    const vks_hog_band record = {.column_taps = band->taps.columns,
                                 .row_taps = band->taps.rows,
                                 .columns = band->columns,
                                 .rows = band->rows,
                                 .features = band->features,
                                 .gradients = band->gradients,
                                 .strip_rows = strip_rows};
    add_entry(search, entries, &record, sizeof record, groups);
}

void vks_add_windows_entry(vks_search *search, vks_array *entries, const vks_sheet *band,
                           uint32_t model, uint64_t groups) {
    const vks_sheet_windows *windows = &band->windows[model];
    const vks_hog_windows record = {.features = band->features,
                                    .band_columns = band->columns,
                                    .band_rows = band->rows,
                                    .columns = windows->columns,
                                    .rows = windows->rows,
                                    .first_id = windows->first_id,
                                    .id_stride = windows->id_stride};
    add_entry(search, entries, &record, sizeof record, groups);
}

vks_directory vks_end_directory(vks_search *search, const vks_array *entries) {
    vks_directory directory = {.groups = entries->count};
    if (entries->count)
        directory.first_word = vks_array_add_words(search->recipe, &search->words, entries->data,
                                                   entries->count * sizeof(vks_hog_entry));
    return directory;
}
