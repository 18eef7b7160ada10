#include "learn/train/shape.h"

#include "learn/list.h"
#include "learn/overrides.h"
#include "model/refiner.h"

#include <math.h>
#include <vksight/hog.h>

/* An object covers this many cells: enough to show its shape, and few enough to learn from few
 * boxes. A tiny one may have fewer, rather than be enlarged more than twice. */
static const double LEAST_CELLS = 40, MOST_CELLS = 85, LEAST_CELLS_IF_TINY = 16;

typedef struct numbers {
    double *values;
    size_t count;
} numbers;

typedef double measure(const vks_model_desc *shape, vks_rect box);

static int compare_doubles(const void *a, const void *b) {
    return VKS_COMPARE(*(const double *)a, *(const double *)b);
}

/* Refills `list`, which has room, with a measure of every object, in rising order. */
static void measure_objects(const vks_dataset *dataset, const vks_model_desc *shape, measure *how,
                            numbers *list) {
    list->count = 0;
    for (const vks_labelled *at = dataset->pictures; at < dataset->pictures + dataset->count; at++)
        for (size_t i = 0; i < at->label_count; i++)
            if (at->labels[i].kind == VKS_LABEL_OBJECT)
                list->values[list->count++] = how(shape, vks_label_rect(&at->labels[i]));
    vks_sort(list->values, list->count, sizeof(double), compare_doubles);
}

static double percentile(const numbers *list, size_t percent) {
    return list->values[(list->count - 1) * percent / 100];
}

static double aspect_of(const vks_model_desc *shape, vks_rect box) {
    (void)shape;
    return (double)box.width / box.height;
}

static double cells_of(const vks_model_desc *shape, vks_rect box) {
    return (double)box.width * box.height / (shape->cell.width * shape->cell.height);
}

double vks_fitting_scale(const vks_model_desc *shape, vks_rect box) {
    const double width = shape->trim.width, height = shape->trim.height;
    const double share = vks_width_share(shape->trim);
    return pow(box.width / width, share) * pow(box.height / height, 1 - share);
}

static int32_t tiled_side(double side, int32_t block, int32_t stride) {
    const int32_t most_steps = (VKS_MODEL_MAX_WINDOW_SIDE - block) / stride;
    return block + stride * (int32_t)fmin(fmax(rint((side - block) / stride), 0), most_steps);
}

/* Equal margins keep the trim in place in a mirror image. */
static int32_t margin_around(double side, int32_t window) {
    const int32_t most = (window - 1) / 2;
    return (int32_t)fmin(fmax(rint((window - side) / 2), 0), most);
}

static vks_status choose_window(const vks_shape_options *options, double aspect, double cells,
                                vks_model_desc *shape, vks_error *error) {
    const vks_size cell = shape->cell;
    const double margin = options->margin >= 0 ? options->margin : fmax(cell.width, cell.height);
    const double least = fmin(fmax(4 * cells, LEAST_CELLS_IF_TINY), LEAST_CELLS);
    const double area = fmin(fmax(cells, least), MOST_CELLS) * cell.width * cell.height;
    /* The short side keeps at least a cell. */
    double height = fmax(sqrt(area / aspect), fmax(cell.height, cell.width / aspect));
    if (vks_size_is_set(options->overrides.window))
        height =
            fmin(shape->window.height - 2 * margin, (shape->window.width - 2 * margin) / aspect);
    else
        shape->window = (vks_size){
            tiled_side(height * aspect + 2 * margin, shape->block.width, shape->block_stride.width),
            tiled_side(height + 2 * margin, shape->block.height, shape->block_stride.height)};
    if (height <= 0)
        return VKS_INVALID(error,
                           "a margin of %g leaves no room in the window of %d x %d; lower `margin`",
                           margin, shape->window.width, shape->window.height);
    const int32_t left = margin_around(height * aspect, shape->window.width);
    const int32_t top = margin_around(height, shape->window.height);
    shape->trim =
        (vks_rect){left, top, shape->window.width - 2 * left, shape->window.height - 2 * top};
    /* An object may touch the picture's edge, and cross it by a little. */
    shape->padding = (vks_size){(int32_t)fmin(left + cell.width, shape->window.width),
                                (int32_t)fmin(top + cell.height, shape->window.height)};
    return VKS_OK;
}

/* Enlarging the picture costs time and brings false detections, so it follows the boxes closely and
 * ignores a few stragglers. Large objects are cheap to search for, so they have no bound. */
static vks_status choose_range(const vks_shape_options *options, const numbers *scales,
                               vks_model_desc *shape, vks_error *error) {
    const double height = shape->trim.height;
    const double small = percentile(scales, 10);
    const double least = fmin(0.8 * small, fmax(small / 2, 1));
    shape->min_height = (int32_t)ceil(height * fmax(least, 1.0 / VKS_HOG_MAX_ENLARGEMENT));
    vks_apply_overrides(&options->overrides, shape);
    if ((int64_t)shape->min_height * VKS_HOG_MAX_ENLARGEMENT < shape->trim.height)
        return VKS_INVALID(
            error,
            "`min_height` is %d; that would enlarge pictures more than %d times, so give a "
            "smaller `window`",
            shape->min_height, VKS_HOG_MAX_ENLARGEMENT);
    if (shape->max_height && shape->min_height > shape->max_height)
        return VKS_INVALID(
            error, "the heights would run from %d down to %d; change `min_height` or `max_height`",
            shape->min_height, shape->max_height);
    /* Enough levels of the default step for the whole range, or for twice the tallest box. */
    const double tallest =
        shape->max_height ? shape->max_height : ceil(height * fmax(2 * percentile(scales, 100), 1));
    const double levels = log(tallest / shape->min_height) / log(1.05) + 2;
    if (!options->overrides.max_levels)
        shape->max_levels = (uint32_t)fmax(shape->max_levels, levels);
    return VKS_OK;
}

static vks_status choose(const vks_dataset *dataset, const vks_shape_options *options,
                         numbers *list, vks_model_desc *shape, vks_error *error) {
    vks_model_defaults(shape, sizeof *shape);
    /* Blocks follow the cell, unless they are given too. */
    if (vks_size_is_set(options->overrides.cell)) {
        shape->block_stride = options->overrides.cell;
        shape->block = (vks_size){2 * shape->block_stride.width, 2 * shape->block_stride.height};
    }
    vks_apply_overrides(&options->overrides, shape);
    measure_objects(dataset, shape, aspect_of, list);
    if (list->count == 0)
        return VKS_FAIL(error, VKS_BAD_FILE, "%s: no usable box is left to learn from",
                        dataset->desc.name);
    const double aspect = percentile(list, 50);
    measure_objects(dataset, shape, cells_of, list);
    VKS_TRY(choose_window(options, aspect, percentile(list, 10), shape, error));
    measure_objects(dataset, shape, vks_fitting_scale, list);
    return choose_range(options, list, shape, error);
}

vks_status vks_choose_shape(const vks_dataset *dataset, const vks_shape_options *options,
                            vks_model_desc *shape, vks_error *error) {
    size_t room = 1;
    for (size_t i = 0; i < dataset->count; i++)
        room += dataset->pictures[i].label_count;
    numbers list = {.values = calloc(room, sizeof(double))};
    const vks_status status =
        list.values ? choose(dataset, options, &list, shape, error) : VKS_NO_HOST_MEMORY(error);
    free(list.values);
    return status;
}
