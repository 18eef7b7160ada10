#include "ops/lines/points.h"

#include "ops/lines/interface.h"

extern const vks_shader vks_shader_points_mark, vks_shader_points_list;

enum {
    LANES = 128,
    MARK_PIXELS = 32,
    /* Each workgroup adds up the counts of all before it. That saves a pass, if they are few. */
    MOST_GROUPS = 2048
};

void vks_list_points(vks_recipe *recipe, vks_image image, vks_resource list, uint32_t capacity,
                     bool packed) {
    const vks_resource source = vks_recipe_image_input(recipe, "image", image);
    const uint32_t row_marks = vks_divide_up((uint32_t)image.width, MARK_PIXELS);
    const uint32_t mark_count = row_marks * (uint32_t)image.height;
    const uint32_t turns = vks_divide_up(mark_count, LANES * MOST_GROUPS);
    const uint32_t groups = vks_divide_up(mark_count, LANES * turns);
    const vks_resource marks = vks_recipe_scratch(recipe, "marks", 4ULL * (groups + mark_count));
    const vks_points_push push = {.width = (uint32_t)image.width,
                                  .row_marks = row_marks,
                                  .mark_count = mark_count,
                                  .group_count = groups,
                                  .turns = turns,
                                  .source_stride = image.row_stride,
                                  .last_source_word =
                                      (uint32_t)(recipe->info.inputs[source.index].size / 4 - 1),
                                  .capacity = capacity};
    vks_pass pass = {.shader = &vks_shader_points_mark,
                     .constants =
                         VKS_CONSTANTS(vks_points_constants, .floats = image.type == VKS_TYPE_F32),
                     .bindings = {source, marks},
                     .push = VKS_PUSH_FROM(push),
                     .groups = groups};
    vks_recipe_pass(recipe, &pass);
    pass.shader = &vks_shader_points_list;
    pass.constants = VKS_CONSTANTS(vks_points_constants, .packed = packed);
    pass.bindings[0] = marks;
    pass.bindings[1] = list;
    vks_recipe_pass(recipe, &pass);
}

static vks_status describe(const vks_plan_desc *base, vks_recipe *recipe, vks_error *error) {
    const vks_nonzero_desc *desc = (const vks_nonzero_desc *)base;
    vks_image input = desc->input;
    VKS_TRY(vks_check_image("input", &input, VKS_U8_OR_F32, 1, error));
    const uint32_t pixels = (uint32_t)(input.width * input.height);
    const uint32_t capacity = desc->max_points ? vks_min(desc->max_points, pixels) : pixels;
    const uint64_t size = sizeof(vks_point_list) + (uint64_t)capacity * sizeof(vks_point);
    if (size > recipe->limits.binding_bytes)
        return VKS_FAIL(
            error, VKS_UNSUPPORTED,
            "a list of %u points is more than this device binds; set a lower max_points", capacity);
    const vks_resource list =
        vks_recipe_output(recipe, "point list", VKS_CONTENT_POINTS, size, true);
    vks_list_points(recipe, input, list, capacity, false);
    return VKS_OK;
}

static const vks_operator nonzero_operator = {
    "vksight non-zero points", VKS_DESC_TYPE(vks_nonzero_desc, max_points), describe};

void vks_nonzero_defaults(vks_nonzero_desc *desc, size_t size) {
    const vks_nonzero_desc defaults = {.base = {.op = &nonzero_operator, .slot_count = 1}};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}
