#include "gpu/image.h"
#include "ops/pixels/interface.h"

#include <vksight/pixels.h>

extern const vks_shader vks_shader_store_rgba8, vks_shader_store_rgba16f, vks_shader_store_rgba32f,
    vks_shader_store_r32f;

enum { LANES = 128 };

static const vks_shader *shader_for(VkFormat format) {
    switch (format) {
    case VK_FORMAT_R8G8B8A8_UNORM:
        return &vks_shader_store_rgba8;
    case VK_FORMAT_R16G16B16A16_SFLOAT:
        return &vks_shader_store_rgba16f;
    case VK_FORMAT_R32G32B32A32_SFLOAT:
        return &vks_shader_store_rgba32f;
    case VK_FORMAT_R32_SFLOAT:
        return &vks_shader_store_r32f;
    default:
        return NULL;
    }
}

static vks_status describe(const vks_plan_desc *base, vks_recipe *recipe, vks_error *error) {
    const vks_store_desc *desc = (const vks_store_desc *)base;
    vks_image input = desc->input;
    VKS_TRY(vks_check_image("input", &input, VKS_U8_OR_F32, 4, error));
    const vks_shader *shader = shader_for(desc->view_format);
    if (!shader)
        return VKS_FAIL(error, VKS_UNSUPPORTED,
                        "view_format is VkFormat %d; it must be R8G8B8A8_UNORM, "
                        "R16G16B16A16_SFLOAT, R32G32B32A32_SFLOAT or R32_SFLOAT",
                        desc->view_format);
    if (desc->view_format == VK_FORMAT_R32_SFLOAT && input.channels > 1)
        return VKS_INVALID(error, "input.channels is %u; R32_SFLOAT holds only one",
                           input.channels);
    const vks_store_push push = {.width = (uint32_t)input.width,
                                 .height = (uint32_t)input.height,
                                 .source_stride = input.row_stride};
    const vks_pass pass = {.shader = shader,
                           .constants =
                               VKS_CONSTANTS(vks_store_constants, .channels = input.channels,
                                             .floats = input.type == VKS_TYPE_F32),
                           .bindings = {vks_recipe_image_input(recipe, "image", input),
                                        vks_recipe_output_view(recipe, "stored image")},
                           .push = VKS_PUSH_FROM(push),
                           .groups = vks_divide_up(push.width * push.height, LANES)};
    vks_recipe_pass(recipe, &pass);
    return VKS_OK;
}

void vks_store_defaults(vks_store_desc *desc, size_t size) {
    static const vks_operator op = {"vksight store", VKS_DESC_TYPE(vks_store_desc, view_format),
                                    describe};
    const vks_store_desc defaults = {.base = {.op = &op, .slot_count = 1},
                                     .view_format = VK_FORMAT_R8G8B8A8_UNORM};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}
