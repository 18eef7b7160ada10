#include "gpu/image.h"
#include "ops/pixels/interface.h"

#include <vksight/pixels.h>

extern const vks_shader vks_shader_transpose, vks_shader_transpose_bytes, vks_shader_transpose_rgb;

typedef struct tiling {
    const vks_shader *shader;
    uint32_t side;
} tiling;

/* Larger tiles read and write longer rows, but must fit the floor's shared memory. */
static tiling tiling_for(uint32_t pixel_size) {
    if (pixel_size == 1)
        return (tiling){&vks_shader_transpose_bytes, 128};
    if (pixel_size == 3)
        return (tiling){&vks_shader_transpose_rgb, 64};
    return (tiling){&vks_shader_transpose, pixel_size <= 12 ? 32 : 16};
}

static vks_status describe(const vks_plan_desc *desc, vks_recipe *recipe, vks_error *error) {
    vks_image input = ((const vks_transpose_desc *)desc)->input;
    VKS_TRY(vks_check_image("input", &input, VKS_U8_OR_F32 | VKS_TYPE_BIT(VKS_TYPE_U32), 4, error));
    vks_image output = {input.height, input.width, input.type, input.channels, 0};
    const vks_resource source = vks_recipe_image_input(recipe, "image", input);
    const vks_resource target = vks_recipe_image_output(recipe, "transposed image", &output);
    const uint32_t pixel_size = input.channels * vks_type_size(input.type);
    const uint32_t width = (uint32_t)input.width, height = (uint32_t)input.height;
    const tiling tiles = tiling_for(pixel_size);
    const uint32_t across = vks_divide_up(width, tiles.side);
    const vks_transpose_push push = {.width = width,
                                     .height = height,
                                     .source_stride = input.row_stride,
                                     .target_stride = output.row_stride,
                                     .tiles_across = across};
    const vks_pass pass = {.shader = tiles.shader,
                           .constants = VKS_CONSTANTS(vks_transpose_constants,
                                                      .pixel_size = pixel_size, .side = tiles.side),
                           .bindings = {source, target},
                           .push = VKS_PUSH_FROM(push),
                           .groups = across * vks_divide_up(height, tiles.side)};
    vks_recipe_pass(recipe, &pass);
    return VKS_OK;
}

void vks_transpose_defaults(vks_transpose_desc *desc, size_t size) {
    static const vks_operator op = {"vksight transpose", VKS_DESC_TYPE(vks_transpose_desc, input),
                                    describe};
    vks_write_desc(desc, size, &(vks_transpose_desc){.base = {.op = &op, .slot_count = 1}},
                   sizeof *desc);
}
