/* Image filters. A separable kernel that fits the tile takes one pass, and a larger one two. */
#include "gpu/image.h"
#include "ops/convolution/tile.h"

#include <math.h>

extern const vks_shader vks_shader_filter;

typedef struct bound_image {
    vks_image image;
    vks_resource buffer;
} bound_image;

/* What one pass applies. */
typedef struct stencil {
    uint32_t columns, rows, anchor_x, anchor_y;
    float delta;
    vks_border border;
    vks_resource weights;
    uint32_t first_weight;
    bool separable;
} stencil;

static vks_status check_weights(const vks_filter_desc *desc, const stencil *kernel,
                                vks_error *error) {
    if (kernel->separable && desc->kernel)
        return VKS_INVALID(error, "kernel is set, and so is %s; give only one form",
                           desc->kernel_x ? "kernel_x" : "kernel_y");
    const uint32_t count =
        kernel->separable ? kernel->columns + kernel->rows : kernel->columns * kernel->rows;
    if (count > VKS_CONVOLVE_MAX_WEIGHTS)
        return VKS_FAIL(error, VKS_UNSUPPORTED,
                        "kernel_size is %ux%u, which makes %u weights; the most is %d",
                        kernel->columns, kernel->rows, count, VKS_CONVOLVE_MAX_WEIGHTS);
    if (!kernel->separable)
        return vks_check_weights("kernel", desc->kernel, count, error);
    VKS_TRY(vks_check_weights("kernel_x", desc->kernel_x, kernel->columns, error));
    return vks_check_weights("kernel_y", desc->kernel_y, kernel->rows, error);
}

static vks_status read_stencil(const vks_filter_desc *desc, stencil *kernel, vks_error *error) {
    const vks_size size = desc->kernel_size;
    VKS_TRY(vks_check_size("kernel_size", size, 1, VKS_CONVOLVE_MAX_WEIGHTS, error));
    VKS_TRY(vks_check_range("anchor_x", desc->anchor_x, -1, size.width - 1, error));
    VKS_TRY(vks_check_range("anchor_y", desc->anchor_y, -1, size.height - 1, error));
    VKS_TRY(vks_check_range("border", desc->border, VKS_BORDER_CONSTANT, VKS_BORDER_REFLECT_101,
                            error));
    if (!isfinite(desc->delta))
        return VKS_INVALID(error, "delta is %g; it must be finite", desc->delta);
    *kernel =
        (stencil){.columns = (uint32_t)size.width,
                  .rows = (uint32_t)size.height,
                  .anchor_x = (uint32_t)(desc->anchor_x < 0 ? size.width / 2 : desc->anchor_x),
                  .anchor_y = (uint32_t)(desc->anchor_y < 0 ? size.height / 2 : desc->anchor_y),
                  .delta = desc->delta,
                  .border = desc->border,
                  .separable = desc->kernel_x || desc->kernel_y};
    return check_weights(desc, kernel, error);
}

static void add_weights(vks_recipe *recipe, const vks_filter_desc *desc, stencil *kernel) {
    float *weights = vks_recipe_weights(recipe, &kernel->weights);
    if (!weights)
        return;
    if (kernel->separable) {
        memcpy(weights, desc->kernel_x, kernel->columns * sizeof *weights);
        memcpy(weights + kernel->columns, desc->kernel_y, kernel->rows * sizeof *weights);
        return;
    }
    for (uint32_t i = 0; i < kernel->columns * kernel->rows; i++)
        weights[i] = desc->kernel[i % kernel->rows * kernel->columns + i / kernel->rows];
}

/* Returns false, and adds nothing, for a separable kernel that is not small. */
static bool add_pass(vks_recipe *recipe, const stencil *kernel, bound_image from, bound_image to) {
    const uint32_t width = (uint32_t)to.image.width, height = (uint32_t)to.image.height;
    const uint32_t channels = to.image.channels;
    vks_filter_constants shape = {.lane_rows = vks_tile_lane_rows(recipe),
                                  .bytes_in = from.image.type == VKS_TYPE_U8,
                                  .bytes_out = to.image.type == VKS_TYPE_U8};
    const uint32_t taps[] = {kernel->columns, kernel->rows, 1};
    if (kernel->first_weight || !vks_shape_small_tile(&shape, taps, channels, kernel->separable)) {
        if (kernel->separable)
            return false;
        vks_shape_tile(&shape, kernel->columns, kernel->rows, channels);
    }
    const uint32_t across = vks_divide_up(width * channels, VKS_TILE_COLUMNS);
    const uint32_t down = vks_divide_up(height, 2 * shape.lane_rows);
    const uint32_t march = vks_choose_march(recipe, &shape, across * down);
    const vks_filter_push push = {.taps = {kernel->columns, kernel->rows, 1, 1},
                                  .size = {width, height},
                                  .anchor = {kernel->anchor_x, kernel->anchor_y},
                                  .tap_step = channels,
                                  .source_stride =
                                      from.image.row_stride / vks_type_size(from.image.type),
                                  .target_stride = to.image.row_stride / 4,
                                  .border = kernel->border,
                                  .delta = kernel->delta,
                                  .kernel_start = kernel->first_weight,
                                  .march = march};
    const uint32_t weights =
        kernel->separable ? kernel->columns + kernel->rows : kernel->columns * kernel->rows;
    const vks_pass pass = {
        .shader = &vks_shader_filter,
        .constants = VKS_CONSTANTS_FROM(shape),
        .bindings = {from.buffer, to.buffer, kernel->weights},
        .push = VKS_PUSH_FROM(push),
        .groups = across * vks_divide_up(down, march),
        .work = vks_tile_work((uint64_t)across * VKS_TILE_COLUMNS * down * 2 * shape.lane_rows,
                              weights)};
    vks_recipe_long_pass(recipe, &pass, offsetof(vks_filter_push, first_group));
    return true;
}

static void add_two_passes(vks_recipe *recipe, const stencil *kernel, bound_image from,
                           bound_image to) {
    bound_image between = {.image = to.image};
    between.image.type = VKS_TYPE_F32;
    between.image.row_stride = vks_row_size(&between.image);
    between.buffer = vks_recipe_scratch(recipe, "filtered rows", vks_image_size(&between.image));
    stencil row = *kernel, column = *kernel;
    row.separable = column.separable = false;
    row.rows = column.columns = 1;
    row.anchor_y = column.anchor_x = 0;
    row.delta = 0;
    column.first_weight = kernel->columns;
    add_pass(recipe, &row, from, between);
    add_pass(recipe, &column, between, to);
}

static vks_status describe(const vks_plan_desc *base, vks_recipe *recipe, vks_error *error) {
    const vks_filter_desc *desc = (const vks_filter_desc *)base;
    bound_image from = {.image = desc->input};
    VKS_TRY(vks_check_image("input", &from.image, VKS_U8_OR_F32, 4, error));
    const vks_type type = desc->output_type ? desc->output_type : from.image.type;
    if (type != VKS_TYPE_U8 && type != VKS_TYPE_F32)
        return VKS_INVALID(error, "output_type is %d; it must be U8, F32 or 0", type);
    stencil kernel;
    VKS_TRY(read_stencil(desc, &kernel, error));

    bound_image to = {.image = {from.image.width, from.image.height, type, from.image.channels, 0}};
    from.buffer = vks_recipe_image_input(recipe, "image", from.image);
    to.buffer = vks_recipe_image_output(recipe, "filtered image", &to.image);
    add_weights(recipe, desc, &kernel);
    if (!add_pass(recipe, &kernel, from, to))
        add_two_passes(recipe, &kernel, from, to);
    return VKS_OK;
}

static const vks_operator filter_operator = {"vksight filter",
                                             VKS_DESC_TYPE(vks_filter_desc, output_type), describe};

void vks_filter_defaults(vks_filter_desc *desc, size_t size) {
    const vks_filter_desc defaults = {.base = {.op = &filter_operator, .slot_count = 1},
                                      .anchor_x = -1,
                                      .anchor_y = -1,
                                      .border = VKS_BORDER_REFLECT_101};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}
