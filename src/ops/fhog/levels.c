/* The levels of dlib's pyramid, their windows, and the boxes of those. */
#include "ops/fhog/stages.h"

#include <math.h>
#include <vksight/hog.h>

#define STEP (6 / 5.0)

/* The grouping passes hold areas in 32 bits, and keep the models apart by a fixed distance. */
enum { LONGEST_BOX = 2 * VKS_FRAME_MAX_SIDE };

static int32_t window_box_height(const vks_model_desc *model) {
    const int32_t cells = vks_fhog_filter_size(model).height - 2 * (int32_t)model->fhog->padding;
    return (cells - 1) * model->cell.height + 1;
}

/* The frame is enlarged for as long as that adds a level of at least min_height. */
static vks_status choose_upsampling(vks_fhog_search *search, vks_error *error) {
    if (search->upsample > VKS_FHOG_MAX_UPSAMPLE)
        return VKS_INVALID(error, "upsample is %u; it must be at most %d", search->upsample,
                           VKS_FHOG_MAX_UPSAMPLE);
    const double next_height = window_box_height(search->model) / STEP;
    while (search->min_height > 0 && next_height / (1 << search->upsample) >= search->min_height)
        if (1 << ++search->upsample > VKS_HOG_MAX_ENLARGEMENT)
            return VKS_INVALID(error,
                               "min_height is %d; that would enlarge the frame more than %d times",
                               search->min_height, VKS_HOG_MAX_ENLARGEMENT);
    return VKS_OK;
}

static vks_status add_enlargements(vks_fhog_search *search, vks_error *error) {
    vks_size size = {search->area.width, search->area.height};
    for (uint32_t i = 0; i < search->upsample; i++) {
        search->levels[search->level_count++].size = size;
        size = (vks_size){2 * size.width + 2, 2 * size.height + 1};
    }
    if (size.width > VKS_FRAME_MAX_SIDE || size.height > VKS_FRAME_MAX_SIDE)
        return VKS_INVALID(
            error,
            "upsampling %u time%s makes %d x %d pixels of the %d x %d; the limit for a "
            "side is %d",
            search->upsample, search->upsample == 1 ? "" : "s", size.width, size.height,
            search->area.width, search->area.height, VKS_FRAME_MAX_SIDE);
    search->levels[search->level_count].size = size;
    return VKS_OK;
}

/* dlib counts the levels by where a last pixel lands, which is not quite their size. */
static uint32_t count_steps(int32_t side, int32_t least, uint32_t most) {
    uint32_t steps = 0;
    double last = side - 1;
    do
        last = floor((last - 0.3) * (5 / 6.0) + 0.5);
    while (++steps < most && last + 1 >= least);
    return steps;
}

static uint32_t count_levels(const vks_model_desc *model, vks_size size) {
    if (size.width < model->window.width || size.height < model->window.height)
        return 0;
    const vks_size least = model->fhog->min_level;
    return vks_min(count_steps(size.width, least.width, model->max_levels),
                   count_steps(size.height, least.height, model->max_levels));
}

static bool is_in_range(const vks_fhog_search *search, int32_t height) {
    return height >= search->min_height &&
           (search->max_height == 0 || height <= search->max_height);
}

static vks_status check_box(const vks_model_desc *model, double scale, vks_error *error) {
    const vks_size filter = vks_fhog_filter_size(model);
    const double longest = fmax(filter.width, filter.height) * model->cell.width * scale;
    if (longest > LONGEST_BOX)
        return VKS_FAIL(error, VKS_UNSUPPORTED,
                        "the last levels have windows of over %d pixels; lower max_levels or "
                        "max_height",
                        LONGEST_BOX);
    return VKS_OK;
}

/* Levels that are too fine for min_height are only resized. Those after the last that is searched
 * do not count. */
vks_status vks_list_fhog_levels(vks_fhog_search *search, vks_error *error) {
    VKS_TRY(choose_upsampling(search, error));
    VKS_TRY(add_enlargements(search, error));
    const uint32_t first = search->upsample;
    vks_size size = search->levels[first].size;
    const uint32_t end = first + count_levels(search->model, size);
    search->level_count = 1;
    double scale = 1;
    for (uint32_t i = first, searched = 0; i < end; i++) {
        const uint32_t columns = vks_count_cells(search, size.width);
        const uint32_t rows = vks_count_cells(search, size.height);
        if (columns < 3 || rows < 3)
            break;
        vks_fhog_level *level = &search->levels[i];
        *level = (vks_fhog_level){.size = size, .scale = scale / (1 << first)};
        level->box_height = (int32_t)rint(window_box_height(search->model) * level->scale);
        if (is_in_range(search, level->box_height)) {
            search->level_cap_reached = searched++ == search->max_levels;
            if (search->level_cap_reached)
                break;
            VKS_TRY(check_box(search->model, scale, error));
            level->columns = columns - 2;
            level->rows = rows - 2;
            search->level_count = i + 1;
        }
        size = (vks_size){5 * size.width / 6, 5 * size.height / 6};
        scale *= STEP;
    }
    return VKS_OK;
}

/* The pixel that dlib takes for the centre of a cell of the padded planes. */
static int32_t place_edge(int32_t cell, int32_t filter_side, int32_t cell_side, uint32_t steps) {
    const int32_t corner = (cell + 1 - (filter_side - 1) / 2) * cell_side + 1;
    const int32_t centre = corner >= 0 ? corner + cell_side / 2 : corner - cell_side / 2;
    double edge = centre;
    for (uint32_t i = 0; i < steps; i++)
        edge = edge * STEP + 0.3;
    return (int32_t)lround(edge);
}

void vks_place_fhog_box(const vks_fhog_search *search, uint32_t level, uint32_t axis,
                        uint32_t window, int32_t start_and_length[2]) {
    const vks_size filter = vks_fhog_filter_size(search->model);
    const int32_t side = axis ? filter.height : filter.width, cell = search->model->cell.width;
    const int32_t padding = (int32_t)search->model->fhog->padding, at = (int32_t)window;
    const uint32_t steps = level - search->upsample;
    start_and_length[0] = place_edge(at + padding, side, cell, steps);
    start_and_length[1] =
        place_edge(at + side - 1 - padding, side, cell, steps) + 1 - start_and_length[0];
}
