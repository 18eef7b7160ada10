/* The pixels are read twice, so that the much larger result is written once and never read. */
#include "gpu/image.h"
#include "ops/pixels/interface.h"

#include <vksight/pixels.h>

extern const vks_shader vks_shader_integral_bands_u8, vks_shader_integral_bands_f32,
    vks_shader_integral_columns_u8, vks_shader_integral_columns_f32, vks_shader_integral_rows_u8,
    vks_shader_integral_rows_f32;

/* Higher bands leave fewer column sums to store, but a lane holds a band in its registers. */
enum { LANES = 128, BAND = 8 };

static vks_status check(const vks_integral_desc *desc, vks_image *input, vks_error *error) {
    VKS_TRY(vks_check_image("input", input, VKS_U8_OR_F32, 1, error));
    VKS_TRY(vks_check_size("input", (vks_size){input->width, input->height}, 1,
                           VKS_IMAGE_MAX_SIDE - 1, error));
    if (desc->wide && input->type != VKS_TYPE_U8)
        return VKS_INVALID(error, "wide is set; input.type must then be U8");
    if (!desc->wide && input->type == VKS_TYPE_U8 &&
        input->width * input->height > VKS_INTEGRAL_MAX_NARROW_PIXELS)
        return VKS_INVALID(error,
                           "input is %d x %d; the sums of more than %d pixels may not fit U32, so "
                           "set wide",
                           input->width, input->height, VKS_INTEGRAL_MAX_NARROW_PIXELS);
    return VKS_OK;
}

static vks_status describe(const vks_plan_desc *base, vks_recipe *recipe, vks_error *error) {
    const vks_integral_desc *desc = (const vks_integral_desc *)base;
    vks_image input = desc->input;
    VKS_TRY(check(desc, &input, error));
    const bool bytes = input.type == VKS_TYPE_U8;
    const vks_type whole = desc->wide ? VKS_TYPE_U64 : VKS_TYPE_U32;
    vks_image output = {input.width + 1, input.height + 1, bytes ? whole : VKS_TYPE_F32, 1, 0};
    /* Rows start on 32 bytes, so that the extra column does not put them across cache sectors. */
    output.row_stride = (uint32_t)vks_round_up(vks_row_size(&output), 32);
    const uint32_t quads = 4 * vks_divide_up((uint32_t)output.width, 16);
    const uint32_t bands = vks_divide_up((uint32_t)output.height, BAND);

    const vks_resource source = vks_recipe_image_input(recipe, "image", input);
    const vks_resource target = vks_recipe_image_output(recipe, "integral image", &output);
    vks_pass pass = {
        .shader = bytes ? &vks_shader_integral_bands_u8 : &vks_shader_integral_bands_f32,
        .bindings = {source, vks_recipe_scratch(recipe, "column sums", 16ULL * quads * bands)},
        .push = VKS_PUSH(vks_integral_push, .width = (uint32_t)input.width,
                         .height = (uint32_t)input.height, .source_stride = input.row_stride,
                         .target_stride = output.row_stride, .quads = quads, .bands = bands),
        .groups = vks_divide_up(quads * bands, LANES)};
    vks_recipe_pass(recipe, &pass);

    pass.shader = bytes ? &vks_shader_integral_columns_u8 : &vks_shader_integral_columns_f32;
    pass.groups = quads / 4;
    vks_recipe_pass(recipe, &pass);

    pass.shader = bytes ? &vks_shader_integral_rows_u8 : &vks_shader_integral_rows_f32;
    pass.constants = VKS_CONSTANTS(vks_integral_constants, .wide = desc->wide);
    pass.bindings[2] = target;
    pass.groups = bands;
    vks_recipe_pass(recipe, &pass);
    return VKS_OK;
}

void vks_integral_defaults(vks_integral_desc *desc, size_t size) {
    static const vks_operator op = {"vksight integral", VKS_DESC_TYPE(vks_integral_desc, wide),
                                    describe};
    vks_write_desc(desc, size, &(vks_integral_desc){.base = {.op = &op, .slot_count = 1}},
                   sizeof *desc);
}
