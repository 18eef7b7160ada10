#include "ops/flow/pyramids.h"

#include <float.h>

extern const vks_shader vks_shader_flow_gather;

enum { LANES = 128, QUAD = 16 };

vks_flow_search vks_flow_default_search(int32_t window, float min_eigenvalue) {
    return (vks_flow_search){.window = {window, window},
                             .max_levels = 4,
                             .max_iterations = 30,
                             .epsilon = 0.01F,
                             .min_eigenvalue = min_eigenvalue};
}

static vks_status check_search(const vks_flow_search *search, int32_t largest_window,
                               vks_error *error) {
    VKS_TRY(vks_check_size("search.window", search->window, 3, largest_window, error));
    VKS_TRY(
        vks_check_range("search.max_levels", search->max_levels, 1, VKS_FLOW_MAX_LEVELS, error));
    VKS_TRY(vks_check_range("search.max_iterations", search->max_iterations, 1,
                            VKS_FLOW_MAX_ITERATIONS, error));
    VKS_TRY(vks_check_between("search.epsilon", search->epsilon, 0, 10, error));
    return vks_check_between("search.min_eigenvalue", search->min_eigenvalue, 0, FLT_MAX, error);
}

/* As in OpenCV, a level above 0 is larger than the window. */
static void place_levels(vks_flow_pyramids *pyramids, vks_resource buffer) {
    const vks_size window = pyramids->search.window;
    vks_image image = pyramids->input;
    pyramids->size = 0;
    for (uint32_t level = 0; level < pyramids->search.max_levels; level++) {
        image.row_stride = (uint32_t)vks_round_up((uint32_t)image.width, QUAD);
        pyramids->levels[level] = (vks_placed_image){buffer, pyramids->size, image};
        pyramids->size += image.row_stride * (uint32_t)image.height;
        pyramids->top_level = level;
        image = vks_pyrdown_image(&image);
        if (image.width <= window.width || image.height <= window.height)
            break;
    }
}

vks_pass vks_flow_gather_pass(vks_resource from, uint32_t from_stride, const vks_placed_image *to) {
    const uint32_t row_quads = to->image.row_stride / QUAD;
    const uint32_t quads = row_quads * (uint32_t)to->image.height;
    return (vks_pass){.shader = &vks_shader_flow_gather,
                      .bindings = {from, to->buffer},
                      .push = VKS_PUSH(vks_flow_gather_push, .source_stride = from_stride,
                                       .row_quads = row_quads, .quad_count = quads,
                                       .first_quad = to->offset / QUAD),
                      .groups = vks_divide_up(quads, LANES)};
}

/* The two pyramids could be built at once, but the validation layer would take passes that write
 * one buffer for a hazard. */
static void add_pyramid(vks_recipe *recipe, const vks_flow_pyramids *pyramids, const char *name,
                        uint32_t offset) {
    vks_placed_image from = {vks_recipe_image_input(recipe, name, pyramids->input), 0,
                             pyramids->input};
    for (uint32_t level = 0; level <= pyramids->top_level; level++) {
        vks_placed_image to = pyramids->levels[level];
        to.offset += offset;
        const vks_pass pass = level ? vks_pyrdown_pass(&from, &to)
                                    : vks_flow_gather_pass(from.buffer, from.image.row_stride, &to);
        vks_recipe_pass(recipe, &pass);
        from = to;
    }
}

vks_status vks_add_flow_pyramids(vks_recipe *recipe, vks_flow_pyramids *pyramids,
                                 int32_t largest_window, uint32_t spare_bytes, vks_error *error) {
    VKS_TRY(vks_check_image("input", &pyramids->input, VKS_TYPE_BIT(VKS_TYPE_U8), 1, error));
    VKS_TRY(check_search(&pyramids->search, largest_window, error));
    const vks_resource buffer = vks_recipe_reserve(recipe, VKS_SCRATCH);
    place_levels(pyramids, buffer);
    vks_recipe_fill(recipe, buffer, "pair of pyramids", NULL,
                    2ULL * pyramids->size + vks_round_up(spare_bytes, QUAD));
    add_pyramid(recipe, pyramids, "previous image", 0);
    add_pyramid(recipe, pyramids, "next image", pyramids->size);
    return VKS_OK;
}

vks_flow_search_push vks_flow_shared_push(const vks_flow_pyramids *pyramids) {
    const vks_flow_search *search = &pyramids->search;
    vks_flow_search_push push = {.full_size = {pyramids->input.width, pyramids->input.height},
                                 .top_level = pyramids->top_level,
                                 .max_iterations = search->max_iterations,
                                 .epsilon_squared = search->epsilon * search->epsilon,
                                 .min_eigenvalue = search->min_eigenvalue,
                                 .next_offset = pyramids->size};
    for (uint32_t level = 0; level <= pyramids->top_level; level++)
        push.level_offsets[level] = pyramids->levels[level].offset;
    return push;
}
