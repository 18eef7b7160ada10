#include "gpu/image.h"

#include <vksight/pixels.h>

extern const vks_shader vks_shader_transpose, vks_shader_transpose_bytes;

static uint32_t tile_side(uint32_t pixel_size) {
    if (pixel_size == 1)
        return 128;
    return pixel_size <= 8 ? 32 : 16;
}

static vks_status describe(const vks_plan_desc *desc, vks_recipe *recipe, vks_error *error) {
    vks_image input = ((const vks_transpose_desc *)desc)->input;
    VKS_TRY(vks_check_image("input", &input, VKS_U8_OR_F32 | VKS_TYPE_BIT(VKS_TYPE_U32), 4, error));
    vks_image output = {input.height, input.width, input.type, input.channels, 0};
    const vks_resource source = vks_recipe_image_input(recipe, "image", input);
    const vks_resource target = vks_recipe_image_output(recipe, "transposed image", &output);
    const uint32_t pixel_size = input.channels * vks_type_size(input.type);
    const uint32_t width = (uint32_t)input.width, height = (uint32_t)input.height;
    const uint32_t side = tile_side(pixel_size), across = vks_divide_up(width, side);
    const vks_pass pass = {.shader = pixel_size == 1 ? &vks_shader_transpose_bytes
                                                     : &vks_shader_transpose,
                           .constants = {pixel_size, side},
                           .bindings = {source, target},
                           .push = {width, height, input.row_stride, output.row_stride, across},
                           .groups = across * vks_divide_up(height, side)};
    vks_recipe_pass(recipe, &pass);
    return VKS_OK;
}

void vks_transpose_defaults(vks_transpose_desc *desc, size_t size) {
    static const vks_operator op = {"vksight transpose", sizeof *desc, describe};
    vks_write_desc(desc, size, &(vks_transpose_desc){.base = {0, &op, 1}}, sizeof *desc);
}
