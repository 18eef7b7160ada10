/* Canny in three passes: ridges joined within tiles, joins across the tiles' seams, and the
 * picture. shaders/ops/edges/forest.glsl explains the joins. */
#include "gpu/image.h"
#include "gpu/plan.h"
#include "ops/edges/interface.h"

#include <math.h>
#include <vksight/edges.h>

extern const vks_shader vks_shader_canny_ridges, vks_shader_canny_seams, vks_shader_canny_paint;

enum {
    TILE_WIDTH = 64, /* As in tiles.glsl. */
    TILE_HEIGHT = 32,
    TILE_NODES = TILE_WIDTH * TILE_HEIGHT / 4,
    SEAM_PAIRS = 3 * (TILE_WIDTH + TILE_HEIGHT) / 2,
    LANES = 128,
    STEEPEST = 2048 /* Above any gradient of 8-bit pixels. */
};

static vks_status make_values(double low, double high, vks_canny_values *values, vks_error *error) {
    if (isnan(low) || isnan(high))
        return VKS_INVALID(error, "%s is NaN; it must be a number", isnan(low) ? "low" : "high");
    /* A ridge is steeper than its neighbour, so no threshold below 0 admits more than 0 does. */
    const double least = fmin(fmax(fmin(low, high), 0), STEEPEST);
    const double most = fmin(fmax(fmax(low, high), 0), STEEPEST);
    *values =
        (vks_canny_values){{{.low = (int32_t)least, .high = (int32_t)most},
                            {.low = (int32_t)(least * least), .high = (int32_t)(most * most)}}};
    return VKS_OK;
}

static vks_status describe(const vks_plan_desc *base, vks_recipe *recipe, vks_error *error) {
    const vks_canny_desc *desc = (const vks_canny_desc *)base;
    vks_image input = desc->input;
    vks_canny_values *values = vks_recipe_allocate(recipe, sizeof *values);
    if (!values)
        return vks_recipe_check(recipe, error);
    VKS_TRY(vks_check_image("input", &input, VKS_TYPE_BIT(VKS_TYPE_U8), 1, error));
    VKS_TRY(make_values(desc->low, desc->high, values, error));
    const uint32_t width = (uint32_t)input.width, height = (uint32_t)input.height;
    if (width * height > VKS_CANNY_MAX_PIXELS)
        return VKS_FAIL(error, VKS_UNSUPPORTED, "input is %ux%u; it may have at most %u pixels",
                        width, height, VKS_CANNY_MAX_PIXELS);

    vks_image output = {input.width, input.height, VKS_TYPE_U8, 1, 0};
    const vks_resource source = vks_recipe_image_input(recipe, "image", input);
    const vks_resource target = vks_recipe_image_output(recipe, "edges", &output);
    const uint32_t columns = vks_divide_up(width, TILE_WIDTH);
    const uint32_t rows = vks_divide_up(height, TILE_HEIGHT), tiles = columns * rows;
    const vks_resource forest =
        vks_recipe_scratch(recipe, "edge labels", 4ULL * TILE_NODES * tiles);
    const vks_canny_push push = {.size = {input.width, input.height},
                                 .tiles = {(int32_t)columns, (int32_t)rows},
                                 .source_stride = input.row_stride,
                                 .last_source_word =
                                     (uint32_t)(recipe->info.inputs[0].size / 4 - 1),
                                 .target_words = output.row_stride / 4};
    vks_pass passes[] = {
        {.shader = &vks_shader_canny_ridges,
         .constants = VKS_CONSTANTS(vks_canny_constants, .l2 = desc->l2_gradient),
         .bindings = {source, forest, vks_recipe_values(recipe, values, sizeof *values)},
         .groups = tiles},
        {.shader = &vks_shader_canny_seams,
         .bindings = {forest},
         .groups = vks_divide_up(tiles * SEAM_PAIRS, LANES)},
        {.shader = &vks_shader_canny_paint, .bindings = {forest, target}, .groups = tiles}};
    for (size_t i = 0; i < VKS_COUNT(passes); i++) {
        passes[i].push = VKS_PUSH_FROM(push);
        vks_recipe_pass(recipe, &passes[i]);
    }
    return VKS_OK;
}

static const vks_operator canny_operator = {"vksight Canny",
                                            VKS_DESC_TYPE(vks_canny_desc, l2_gradient), describe};

void vks_canny_defaults(vks_canny_desc *desc, size_t size) {
    const vks_canny_desc defaults = {
        .base = {.op = &canny_operator, .slot_count = 1}, .low = 50, .high = 150};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

static vks_status set_thresholds(vks_plan *plan, uint32_t slot, double low, double high,
                                 vks_error *error) {
    VKS_TRY(vks_plan_check_operator(plan, &canny_operator, error));
    vks_canny_values values;
    VKS_TRY(make_values(low, high, &values, error));
    return vks_plan_set_values(plan, slot, 0, &values, sizeof values, error);
}

vks_status vks_canny_set_thresholds(vks_plan *plan, uint32_t slot, double low, double high,
                                    vks_error *error) {
    VKS_REQUIRE(error, plan);
    vks_error failure;
    return vks_report(plan->context, set_thresholds(plan, slot, low, high, &failure), &failure,
                      error);
}
