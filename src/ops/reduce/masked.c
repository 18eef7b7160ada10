#include "ops/reduce/masked.h"

vks_status vks_add_masked_input(vks_recipe *recipe, vks_image input, vks_image mask,
                                vks_masked_image *masked, vks_error *error) {
    VKS_TRY(vks_check_image("input", &input, VKS_U8_OR_F32, 4, error));
    const vks_resource source = vks_recipe_image_input(recipe, "image", input);
    *masked = (vks_masked_image){input, source, source, 0, vks_divide_up(vks_row_size(&input), 16)};
    VKS_TRY(
        vks_check_mask(&mask, (vks_size){input.width, input.height}, "the input's size", error));
    if (mask.width) {
        masked->mask = vks_recipe_image_input(recipe, "mask", mask);
        masked->mask_stride = mask.row_stride;
    }
    return vks_recipe_check(recipe, error);
}
