#include "ops/corners/fast.h"

#include "gpu/plan.h"
#include "ops/corners/interface.h"

#include <vksight/corners.h>

extern const vks_shader vks_shader_fast_score, vks_shader_fast_list;

static vks_status check_threshold(uint32_t threshold, vks_error *error) {
    return vks_check_range("threshold", threshold, 0, UINT8_MAX, error);
}

vks_status vks_add_corner_threshold(vks_recipe *recipe, uint32_t threshold, vks_resource *values,
                                    vks_error *error) {
    VKS_TRY(check_threshold(threshold, error));
    vks_fast_values *block = vks_recipe_allocate(recipe, sizeof *block);
    if (!block)
        return vks_recipe_check(recipe, error);
    block->threshold = threshold;
    *values = vks_recipe_values(recipe, block, sizeof *block);
    return VKS_OK;
}

static vks_status set_threshold(const vks_operator *op, vks_plan *plan, uint32_t slot,
                                uint32_t threshold, vks_error *error) {
    VKS_TRY(vks_plan_check_operator(plan, op, error));
    VKS_TRY(check_threshold(threshold, error));
    const vks_fast_values values = {.threshold = threshold};
    return vks_plan_set_values(plan, slot, 0, &values, sizeof values, error);
}

vks_status vks_set_corner_threshold(const vks_operator *op, vks_plan *plan, uint32_t slot,
                                    uint32_t threshold, vks_error *error) {
    VKS_REQUIRE(error, plan);
    vks_error failure;
    return vks_report(plan->context, set_threshold(op, plan, slot, threshold, &failure), &failure,
                      error);
}

static vks_status describe(const vks_plan_desc *base, vks_recipe *recipe, vks_error *error) {
    const vks_fast_desc *desc = (const vks_fast_desc *)base;
    vks_image input = desc->input;
    vks_resource values = {0};
    VKS_TRY(vks_check_image("input", &input, VKS_TYPE_BIT(VKS_TYPE_U8), 1, error));
    VKS_TRY(vks_check_range("max_keypoints", desc->max_keypoints, 1, UINT32_MAX, error));
    VKS_TRY(vks_add_corner_threshold(recipe, desc->threshold, &values, error));

    const uint32_t width = (uint32_t)input.width, height = (uint32_t)input.height;
    const uint32_t map_pitch = vks_divide_up(width, 16) * 4;
    const uint32_t across = vks_divide_up(width, VKS_FAST_TILE_WIDTH);
    const vks_resource image = vks_recipe_image_input(recipe, "image", input);
    const vks_resource list = vks_recipe_output(
        recipe, "keypoints", VKS_CONTENT_KEYPOINTS,
        sizeof(vks_keypoint_list) + (uint64_t)desc->max_keypoints * sizeof(vks_keypoint), true);
    const vks_resource map = vks_recipe_scratch(recipe, "corner map", 4ull * map_pitch * height);
    const vks_resource rows = vks_recipe_scratch(recipe, "row counts", 4ull * height);
    const vks_pass passes[] = {
        vks_clear_pass(rows, height, 0),
        {.shader = &vks_shader_fast_score,
         .bindings = {image, map, rows, values},
         .push = VKS_PUSH(vks_fast_score_push, .size = {input.width, input.height},
                          .stride = input.row_stride, .map_pitch = map_pitch,
                          .tiles_across = across, .suppress = desc->suppress),
         .groups = across * vks_divide_up(height, VKS_FAST_TILE_HEIGHT)},
        {.shader = &vks_shader_fast_list,
         .bindings = {map, rows, list},
         .push = VKS_PUSH(vks_fast_list_push, .width = width, .height = height,
                          .map_pitch = map_pitch, .capacity = desc->max_keypoints),
         .groups = height}};
    for (size_t i = 0; i < VKS_COUNT(passes); i++)
        vks_recipe_pass(recipe, &passes[i]);
    return VKS_OK;
}

static const vks_operator fast_operator = {"vksight FAST",
                                           VKS_DESC_TYPE(vks_fast_desc, max_keypoints), describe};

void vks_fast_defaults(vks_fast_desc *desc, size_t size) {
    const vks_fast_desc defaults = {.base = {.op = &fast_operator, .slot_count = 1},
                                    .threshold = 10,
                                    .suppress = true,
                                    .max_keypoints = 32768};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

vks_status vks_fast_set_threshold(vks_plan *plan, uint32_t slot, uint32_t threshold,
                                  vks_error *error) {
    return vks_set_corner_threshold(&fast_operator, plan, slot, threshold, error);
}
