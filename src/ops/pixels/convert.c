#include "gpu/image.h"

#include <math.h>
#include <vksight/pixels.h>

extern const vks_shader vks_shader_convert;

/* A lane converts four runs of four elements. */
enum { GROUP_RUNS = 128 * 4 };

static vks_status describe(const vks_plan_desc *base, vks_recipe *recipe, vks_error *error) {
    const vks_convert_desc *desc = (const vks_convert_desc *)base;
    vks_image input = desc->input;
    VKS_TRY(vks_check_image("input", &input, VKS_U8_OR_F32, 4, error));
    if (desc->output_type != VKS_TYPE_U8 && desc->output_type != VKS_TYPE_F32)
        return VKS_INVALID(error, "output_type is %d; it must be U8 or F32", desc->output_type);
    if (!isfinite(desc->scale) || !isfinite(desc->delta))
        return VKS_INVALID(error, "scale is %g and delta is %g; both must be finite",
                           (double)desc->scale, (double)desc->delta);
    vks_image output = {input.width, input.height, desc->output_type, input.channels, 0};
    const vks_resource source = vks_recipe_image_input(recipe, "image", input);
    const vks_resource target = vks_recipe_image_output(recipe, "converted image", &output);
    const uint32_t row_runs = vks_divide_up((uint32_t)input.width * input.channels, 4);
    const uint32_t runs = row_runs * (uint32_t)input.height;
    vks_recipe_pass(
        recipe,
        &(vks_pass){.shader = &vks_shader_convert,
                    .constants = {{input.type == VKS_TYPE_F32, output.type == VKS_TYPE_F32}},
                    .bindings = {source, target},
                    .push = {{runs, row_runs, input.row_stride, output.row_stride,
                              vks_float_bits(desc->scale), vks_float_bits(desc->delta)}},
                    .groups = vks_divide_up(runs, GROUP_RUNS)});
    return VKS_OK;
}

void vks_convert_defaults(vks_convert_desc *desc, size_t size) {
    static const vks_operator op = {"vksight convert", VKS_DESC_TYPE(vks_convert_desc, delta),
                                    describe};
    const vks_convert_desc defaults = {
        .base = {0, &op, 1}, .output_type = VKS_TYPE_F32, .scale = 1};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}
