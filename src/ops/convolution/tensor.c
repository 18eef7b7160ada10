/* Tensor convolution: merges the batch axes, and chooses the two that lie in the tile. */
#include "ops/convolution/tile.h"

#include <stdio.h>

extern const vks_shader vks_shader_convolve;

static const uint32_t most_elements = 1u << 30;

typedef struct axis {
    uint32_t size; /* Of the result. */
    uint32_t taps;
    uint32_t source_stride, target_stride, kernel_stride;
} axis;

typedef struct axis_list {
    axis items[VKS_CONVOLVE_MAX_RANK];
    uint32_t count;
} axis_list;

static const axis no_axis = {.size = 1, .taps = 1};

static vks_status check_item(const char *array, uint32_t index, uint32_t value, uint32_t least,
                             uint32_t most, vks_error *error) {
    char field[32];
    (void)snprintf(field, sizeof field, "%s[%u]", array, index);
    return vks_check_range(field, value, least, most, error);
}

static vks_status check_tensor(const vks_convolve_desc *desc, vks_error *error) {
    VKS_TRY(vks_check_range("rank", desc->rank, 1, VKS_CONVOLVE_MAX_RANK, error));
    uint64_t elements = 1;
    for (uint32_t i = 0; i < desc->rank; i++) {
        VKS_TRY(check_item("sizes", i, desc->sizes[i], 1, most_elements, error));
        elements *= desc->sizes[i];
        if (elements > most_elements)
            return VKS_FAIL(error, VKS_UNSUPPORTED,
                            "the sizes multiply to more than %u, which no device can bind",
                            most_elements);
    }
    return VKS_OK;
}

static vks_status check_kernel(const vks_convolve_desc *desc, vks_error *error) {
    VKS_TRY(vks_check_range("axis_count", desc->axis_count, 1,
                            vks_min(desc->rank, VKS_CONVOLVE_MAX_AXES), error));
    uint32_t weights = 1, chosen = 0; /* No more than the tensor's elements. */
    for (uint32_t i = 0; i < desc->axis_count; i++) {
        const uint32_t number = desc->axes[i];
        VKS_TRY(check_item("axes", i, number, 0, desc->rank - 1, error));
        if (chosen & 1u << number)
            return VKS_INVALID(error, "axes[%u] is %u again; the axes must differ", i, number);
        chosen |= 1u << number;
        VKS_TRY(
            check_item("kernel_sizes", i, desc->kernel_sizes[i], 1, desc->sizes[number], error));
        weights *= desc->kernel_sizes[i];
    }
    if (weights > VKS_CONVOLVE_MAX_WEIGHTS)
        return VKS_FAIL(error, VKS_UNSUPPORTED, "kernel_sizes make %u weights; the most is %d",
                        weights, VKS_CONVOLVE_MAX_WEIGHTS);
    return vks_check_weights("kernel", desc->kernel, weights, error);
}

/* Lists the axes, fastest first, with neighbouring batch axes as one. Returns the axis that would
 * come next, whose strides are the tensors' lengths. */
static axis list_axes(const vks_convolve_desc *desc, axis_list *list) {
    axis next = {.source_stride = 1, .target_stride = 1};
    for (uint32_t number = 0; number < desc->rank; number++) {
        next.taps = 1;
        for (uint32_t i = 0, stride = 1; i < desc->axis_count; stride *= desc->kernel_sizes[i++]) {
            if (desc->axes[i] == number) {
                next.taps = desc->kernel_sizes[i];
                next.kernel_stride = stride;
            }
        }
        next.size = desc->sizes[number] - next.taps + 1;
        if (next.taps == 1 && list->count && list->items[list->count - 1].taps == 1)
            list->items[list->count - 1].size *= next.size;
        else if (desc->sizes[number] > 1)
            list->items[list->count++] = next;
        next.source_stride *= desc->sizes[number];
        next.target_stride *= next.size;
    }
    return next;
}

static axis take_axis(axis_list *list, uint32_t index) {
    if (index >= list->count)
        return no_axis;
    const axis taken = list->items[index];
    list->count--;
    memmove(list->items + index, list->items + index + 1, (list->count - index) * sizeof taken);
    return taken;
}

/* The first axis with taps, or else the first of all. */
static axis take_next_axis(axis_list *list) {
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i].taps > 1)
            return take_axis(list, i);
    return take_axis(list, 0);
}

/* A short batch, such as colour channels, would leave most of a tile empty. It joins the axis that
 * follows, whose taps then lie several elements apart. */
static axis take_x_axis(axis_list *list, uint32_t *tap_step) {
    axis x = take_axis(list, 0);
    *tap_step = 1;
    if (x.taps == 1 && x.size < VKS_TILE_MOST_HALO && list->count) {
        *tap_step = x.size;
        x = take_axis(list, 0);
        x.size *= *tap_step;
    }
    return x;
}

static uint32_t count_tiles(uint32_t width, uint32_t height, uint32_t rows, bool folded) {
    return folded ? vks_divide_up(width, VKS_TILE_COLUMNS * rows) * height
                  : vks_divide_up(width, VKS_TILE_COLUMNS) * vks_divide_up(height, rows);
}

/* The shader wants y to change fastest, then x, then the outer axes. */
static void order_weights(const float *kernel, const axis order[4], float *weights) {
    const uint32_t count = order[0].taps * order[1].taps * order[2].taps * order[3].taps;
    for (uint32_t i = 0; weights && i < count; i++) {
        uint32_t from = 0;
        for (uint32_t place = 0, rest = i; place < 4; rest /= order[place++].taps)
            from += rest % order[place].taps * order[place].kernel_stride;
        weights[i] = kernel[from];
    }
}

static uint32_t count_groups(const vks_tensor_push *push, uint32_t rows) {
    uint32_t groups = count_tiles(push->size[0], push->size[1], rows, push->folded);
    for (uint32_t i = 0; i < push->outer_count; i++)
        groups *= push->outer[i].count;
    return groups;
}

/* A small kernel of several planes marches through them, so that it loads each once. Returns the
 * number of workgroups. */
static uint32_t plan_march(const vks_recipe *recipe, const vks_tile_constants *shape,
                           vks_tensor_push *push) {
    const uint32_t rows = 2 * shape->lane_rows;
    push->march = vks_choose_march(recipe, shape, count_groups(push, rows));
    if (shape->planes == 1)
        return count_groups(push, push->march * rows);
    push->depth = push->outer[0].count;
    push->outer[0].count = vks_divide_up(push->depth, push->march);
    return count_groups(push, rows);
}

/* Chooses which axes are x, y and outer. `order` receives y, x and the first two outer ones. */
static void arrange_axes(axis_list list, uint32_t rows, vks_tensor_push *push, axis order[4]) {
    const axis x = take_x_axis(&list, &push->tap_step);
    axis_list rest = list;
    axis y = take_next_axis(&rest);
    push->folded = y.taps == 1 && count_tiles(x.size, y.size, rows, true) <=
                                      count_tiles(x.size, y.size, rows, false);
    if (push->folded) {
        y = (axis){1, 1, VKS_TILE_COLUMNS, VKS_TILE_COLUMNS, 0};
        rest = list;
    }
    push->size[0] = x.size;
    push->size[1] = y.size;
    push->source_stride = y.source_stride;
    push->target_stride = y.target_stride;
    push->outer_count = rest.count;
    order[0] = y;
    order[1] = x;
    for (uint32_t i = 0; i < VKS_TENSOR_MOST_OUTER; i++) {
        const axis outer = take_next_axis(&rest);
        push->outer[i].count = outer.size;
        push->outer[i].source_stride = outer.source_stride;
        push->outer[i].target_stride = outer.target_stride;
        if (i < 2)
            order[2 + i] = outer;
    }
    const uint32_t taps[] = {x.taps, y.taps, order[2].taps, order[3].taps};
    memcpy(push->taps, taps, sizeof taps);
}

static vks_status describe(const vks_plan_desc *base, vks_recipe *recipe, vks_error *error) {
    const vks_convolve_desc *desc = (const vks_convolve_desc *)base;
    VKS_TRY(check_tensor(desc, error));
    VKS_TRY(check_kernel(desc, error));
    axis_list list = {0};
    const axis whole = list_axes(desc, &list);
    vks_pass pass = {.shader = &vks_shader_convolve};
    pass.bindings[0] =
        vks_recipe_input(recipe, "tensor", VKS_CONTENT_FLOATS, 4ULL * whole.source_stride);
    pass.bindings[1] =
        vks_recipe_output(recipe, "result", VKS_CONTENT_FLOATS, 4ULL * whole.target_stride, false);

    vks_tensor_push push = {.last_source = whole.source_stride - 1};
    vks_tensor_constants shape = {.lane_rows = vks_tile_lane_rows(recipe)};
    axis order[4];
    arrange_axes(list, 2 * shape.lane_rows, &push, order);
    order_weights(desc->kernel, order, vks_recipe_weights(recipe, &pass.bindings[2]));
    if (push.taps[3] > 1 || !vks_shape_small_tile(&shape, push.taps, push.tap_step, false))
        vks_shape_tile(&shape, push.taps[0], push.taps[1], push.tap_step);
    pass.groups = plan_march(recipe, &shape, &push);
    pass.constants = VKS_CONSTANTS_FROM(shape);
    pass.push = VKS_PUSH_FROM(push);
    pass.work =
        vks_tile_work((uint64_t)pass.groups * push.march * VKS_TILE_COLUMNS * 2 * shape.lane_rows,
                      push.taps[0] * push.taps[1] * push.taps[2] * push.taps[3]);
    vks_recipe_long_pass(recipe, &pass, offsetof(vks_tensor_push, first_group));
    return VKS_OK;
}

static const vks_operator convolve_operator = {"vksight convolution",
                                               VKS_DESC_TYPE(vks_convolve_desc, kernel), describe};

void vks_convolve_defaults(vks_convolve_desc *desc, size_t size) {
    const vks_convolve_desc defaults = {.base = {.op = &convolve_operator, .slot_count = 1},
                                        .axes = {0, 1, 2}};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}
