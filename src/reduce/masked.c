#include "reduce/masked.h"

vks_status vks_add_masked_input(vks_recipe *recipe, vks_image input, vks_image mask,
                                vks_masked_image *masked, vks_error *error) {
    VKS_TRY(vks_check_image("input", &input, VKS_U8_OR_F32, 4, error));
    const vks_resource source = vks_recipe_image_input(recipe, "image", input);
    *masked = (vks_masked_image){input, source, source, 0, vks_divide_up(vks_row_size(&input), 16)};
    if (!mask.width && !mask.height && !mask.type && !mask.channels && !mask.row_stride)
        return vks_recipe_check(recipe, error);
    VKS_TRY(vks_check_image("mask", &mask, VKS_TYPE_BIT(VKS_TYPE_U8), 1, error));
    if (mask.width != input.width || mask.height != input.height)
        return VKS_INVALID(error, "mask is %d x %d; it must have the input's size, %d x %d",
                           mask.width, mask.height, input.width, input.height);
    masked->mask = vks_recipe_image_input(recipe, "mask", mask);
    masked->mask_stride = mask.row_stride;
    return vks_recipe_check(recipe, error);
}
