#include "ops/flow/pyramids.h"

#include <vksight/lines.h>

extern const vks_shader vks_shader_flow_sparse;

/* A lane keeps about BEST_ROWS pixels in registers. Fewer would need more lanes, whose sums then
 * take longer to add up. Lanes come in multiples of a common subgroup width. */
enum { MOST_LANES = 128, LANE_STEP = 32, BEST_ROWS = 8 };

/* Each column of the window is divided among several lanes. */
static vks_constants search_constants(vks_size window) {
    const uint32_t width = (uint32_t)window.width, height = (uint32_t)window.height;
    const uint32_t lanes_down = vks_min(vks_divide_up(height, BEST_ROWS), MOST_LANES / width);
    const uint32_t lanes = (uint32_t)vks_round_up((uint64_t)lanes_down * width, LANE_STEP);
    return VKS_CONSTANTS(vks_flow_search_constants, .window_width = width, .window_height = height,
                         .rows = vks_divide_up(height, lanes_down), .lanes = lanes,
                         .local_size_x = lanes);
}

/* Copies the guesses into the pyramids' buffer, as no binding is left. Returns their first word. */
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

    vks_pass pass = {.shader = &vks_shader_flow_sparse,
                     .constants = search_constants(desc->search.window),
                     .bindings = {pyramids.levels[0].buffer},
                     .groups = desc->max_points,
                     .work = room * (pyramids.top_level + 1) * vks_flow_search_work(&desc->search)};
    pass.bindings[1] =
        vks_recipe_input(recipe, "point list", pixels ? VKS_CONTENT_POINTS : VKS_CONTENT_KEYPOINTS,
                         pixels ? sizeof(vks_point_list) + room * sizeof(vks_point) : list_bytes);
    pass.bindings[2] =
        vks_recipe_output(recipe, "moved point list", VKS_CONTENT_KEYPOINTS, list_bytes, true);
    pass.bindings[3] = vks_recipe_output(recipe, "flow list", VKS_CONTENT_FLOWS,
                                         sizeof(vks_flow_list) + room * sizeof(vks_flow), true);
    vks_flow_search_push push = vks_flow_shared_push(&pyramids);
    push.max_points = desc->max_points;
    push.from_pixels = pixels;
    push.guesses = desc->guessed ? add_guesses(recipe, &pyramids, list_bytes) : 0;
    pass.push = VKS_PUSH_FROM(push);
    vks_recipe_long_pass(recipe, &pass, offsetof(vks_flow_search_push, first_group));
    return VKS_OK;
}

void vks_sparse_flow_defaults(vks_sparse_flow_desc *desc, size_t size) {
    static const vks_operator op = {"vksight sparse flow",
                                    VKS_DESC_TYPE(vks_sparse_flow_desc, guessed), describe};
    const vks_sparse_flow_desc defaults = {.base = {.op = &op, .slot_count = 1},
                                           .search = vks_flow_default_search(21, 1e-4F)};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}
