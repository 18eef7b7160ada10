#include "gpu/image.h"
#include "ops/flow/interface.h"

#include <vksight/flow.h>

extern const vks_shader vks_shader_flow_needles;

enum { LANES = 128 };

static vks_status describe(const vks_plan_desc *base, vks_recipe *recipe, vks_error *error) {
    const vks_needles_desc *desc = (const vks_needles_desc *)base;
    vks_image input = desc->input;
    if (input.channels != 2)
        return VKS_INVALID(error, "input.channels is %u; a flow field has 2", input.channels);
    VKS_TRY(vks_check_image("input", &input, VKS_TYPE_BIT(VKS_TYPE_F32), 2, error));
    VKS_TRY(vks_check_between("scale", desc->scale, -1e6, 1e6, error));
    VKS_TRY(vks_check_between("width", desc->width, 0, 1e6, error));
    const uint32_t width = (uint32_t)input.width, height = (uint32_t)input.height;
    const uint32_t rows = vks_divide_up(height, VKS_NEEDLE_TILE);
    const uint64_t vertices =
        (uint64_t)VKS_NEEDLE_VERTICES * rows * vks_divide_up(width, VKS_NEEDLE_TILE);
    const vks_resource flow = vks_recipe_image_input(recipe, "flow field", input);
    const vks_resource list =
        vks_recipe_output(recipe, "needle list", VKS_CONTENT_NEEDLES,
                          sizeof(vks_needle_list) + vertices * sizeof(vks_needle_vertex), true);
    const vks_flow_needles_push push = {.size = {width, height},
                                        .row_floats = input.row_stride / 4,
                                        .scale = desc->scale,
                                        .width = desc->width};
    vks_recipe_pass(recipe, &(vks_pass){.shader = &vks_shader_flow_needles,
                                        .bindings = {flow, list},
                                        .push = VKS_PUSH_FROM(push),
                                        .groups = rows * vks_divide_up(width, LANES)});
    return VKS_OK;
}

void vks_needles_defaults(vks_needles_desc *desc, size_t size) {
    static const vks_operator op = {"vksight needles", VKS_DESC_TYPE(vks_needles_desc, width),
                                    describe};
    const vks_needles_desc defaults = {
        .base = {.op = &op, .slot_count = 1}, .scale = 1, .width = 1};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}
