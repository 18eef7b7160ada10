#include "ops/flow/pyramids.h"

#include <vksight/lines.h>

extern const vks_shader vks_shader_flow_sparse;

enum { MOST_LANES = 128, LANE_STEP = 32, BEST_ROWS = 8 };

/* The window's columns are cut into strips, one for each lane. */
static vks_pass search_pass(vks_size window) {
    const uint32_t width = (uint32_t)window.width, height = (uint32_t)window.height;
    const uint32_t strips = vks_min(vks_divide_up(height, BEST_ROWS), MOST_LANES / width);
    const uint32_t lanes = (uint32_t)vks_round_up((uint64_t)strips * width, LANE_STEP);
    return (vks_pass){.shader = &vks_shader_flow_sparse,
                      .constants = {{[2] = vks_divide_up(height, strips), lanes, lanes}}};
}

/* Returns the word at which the search finds them. */
static uint32_t add_guesses(vks_recipe *recipe, const vks_flow_pyramids *pyramids, uint32_t bytes) {
    const vks_placed_image copy = {
        pyramids->levels[0].buffer, 2 * pyramids->size, {.height = 1, .row_stride = bytes}};
    const vks_pass pass = vks_flow_gather_pass(
        vks_recipe_input(recipe, "guess list", VKS_CONTENT_KEYPOINTS, bytes), 0, &copy);
    vks_recipe_pass(recipe, &pass);
    return copy.offset / 4;
}

static vks_status describe(const vks_plan_desc *base, vks_recipe *recipe, vks_error *error) {
    const vks_sparse_flow_desc *desc = (const vks_sparse_flow_desc *)base;
    const uint64_t room = desc->max_points;
    VKS_TRY(vks_check_range("points", desc->points, VKS_FLOW_KEYPOINTS, VKS_FLOW_POINTS, error));
    VKS_TRY(vks_check_range("max_points", desc->max_points, 1, VKS_SPARSE_FLOW_MAX_POINTS, error));
    const bool pixels = desc->points == VKS_FLOW_POINTS;
    const uint32_t list_bytes = (uint32_t)(sizeof(vks_keypoint_list) + room * sizeof(vks_keypoint));
    vks_flow_pyramids pyramids = {.search = desc->search, .input = desc->input};
    VKS_TRY(vks_add_flow_pyramids(recipe, &pyramids, VKS_SPARSE_FLOW_MAX_WINDOW,
                                  desc->guessed ? list_bytes : 0, error));

    vks_pass pass = search_pass(desc->search.window);
    pass.bindings[1] =
        vks_recipe_input(recipe, "point list", pixels ? VKS_CONTENT_POINTS : VKS_CONTENT_KEYPOINTS,
                         pixels ? sizeof(vks_point_list) + room * sizeof(vks_point) : list_bytes);
    pass.bindings[2] =
        vks_recipe_output(recipe, "moved point list", VKS_CONTENT_KEYPOINTS, list_bytes, true);
    pass.bindings[3] = vks_recipe_output(recipe, "flow list", VKS_CONTENT_FLOWS,
                                         sizeof(vks_flow_list) + room * sizeof(vks_flow), true);
    pass.push.words[VKS_FLOW_OWN_PUSH] = pass.groups = desc->max_points;
    pass.push.words[VKS_FLOW_OWN_PUSH + 1] = pixels;
    if (desc->guessed)
        pass.push.words[VKS_FLOW_OWN_PUSH + 2] = add_guesses(recipe, &pyramids, list_bytes);
    vks_add_flow_search(recipe, &pyramids, pass);
    return VKS_OK;
}

void vks_sparse_flow_defaults(vks_sparse_flow_desc *desc, size_t size) {
    static const vks_operator op = {"vksight sparse flow",
                                    VKS_DESC_TYPE(vks_sparse_flow_desc, guessed), describe};
    const vks_sparse_flow_desc defaults = {.base = {0, &op, 1},
                                           .search = vks_flow_default_search(21, 1e-4F)};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}
