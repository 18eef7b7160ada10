#include "gpu/image.h"
#include "ops/pixels/interface.h"

#include <math.h>
#include <vksight/pixels.h>

extern const vks_shader vks_shader_convert;

/* A lane converts four chunks of four elements. */
enum { GROUP_CHUNKS = 128 * 4 };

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
    const uint32_t row_chunks = vks_divide_up((uint32_t)input.width * input.channels, 4);
    const uint32_t chunks = row_chunks * (uint32_t)input.height;
    const vks_convert_push push = {.chunks = chunks,
                                   .row_chunks = row_chunks,
                                   .source_stride = input.row_stride,
                                   .target_stride = output.row_stride,
                                   .scale = desc->scale,
                                   .delta = desc->delta};
    const vks_convert_constants constants = {.from_float = input.type == VKS_TYPE_F32,
                                             .to_float = output.type == VKS_TYPE_F32};
    vks_recipe_pass(recipe, &(vks_pass){.shader = &vks_shader_convert,
                                        .constants = VKS_CONSTANTS_FROM(constants),
                                        .bindings = {source, target},
                                        .push = VKS_PUSH_FROM(push),
                                        .groups = vks_divide_up(chunks, GROUP_CHUNKS)});
    return VKS_OK;
}

void vks_convert_defaults(vks_convert_desc *desc, size_t size) {
    static const vks_operator op = {"vksight convert", VKS_DESC_TYPE(vks_convert_desc, delta),
                                    describe};
    const vks_convert_desc defaults = {
        .base = {.op = &op, .slot_count = 1}, .output_type = VKS_TYPE_F32, .scale = 1};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}
