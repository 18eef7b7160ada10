#include "gpu/image.h"

#include <stdio.h>

static const char *const type_names[] = {
    [VKS_TYPE_U8] = "U8", [VKS_TYPE_F32] = "F32", [VKS_TYPE_U32] = "U32", [VKS_TYPE_U64] = "U64"};

uint32_t vks_type_size(vks_type type) {
    if (type == VKS_TYPE_U8)
        return 1;
    return type == VKS_TYPE_U64 ? 8 : 4;
}

uint32_t vks_row_size(const vks_image *image) {
    return (uint32_t)image->width * image->channels * vks_type_size(image->type);
}

static vks_status check_type(const char *field, vks_type type, uint32_t types, vks_error *error) {
    const bool known = type >= VKS_TYPE_U8 && type <= VKS_TYPE_U64;
    if (known && (types & VKS_TYPE_BIT(type)))
        return VKS_OK;
    char allowed[32] = "";
    for (uint32_t other = VKS_TYPE_U8; other <= VKS_TYPE_U64; other++) {
        const size_t used = strlen(allowed);
        if (types & VKS_TYPE_BIT(other))
            (void)snprintf(allowed + used, sizeof allowed - used, "%s%s", used ? " or " : "",
                           type_names[other]);
    }
    return VKS_INVALID(error, "%s.type is %d (%s); it must be %s", field, type,
                       known ? type_names[type] : "unknown", allowed);
}

vks_status vks_check_image(const char *field, vks_image *image, uint32_t types,
                           uint32_t most_channels, vks_error *error) {
    VKS_TRY(vks_check_size(field, (vks_size){image->width, image->height}, 1, VKS_IMAGE_MAX_SIDE,
                           error));
    VKS_TRY(check_type(field, image->type, types, error));
    if (image->channels < 1 || image->channels > most_channels)
        return VKS_INVALID(error, "%s.channels is %u; it must be from 1 to %u", field,
                           image->channels, most_channels);
    if (image->row_stride == 0)
        image->row_stride = vks_row_size(image);
    if (image->row_stride < vks_row_size(image) || image->row_stride % vks_type_size(image->type))
        return VKS_INVALID(
            error, "%s.row_stride is %u; it must be at least %u, and a multiple of %u", field,
            image->row_stride, vks_row_size(image), vks_type_size(image->type));
    return VKS_OK;
}

vks_status vks_check_mask(vks_image *mask, vks_size size, const char *whose, vks_error *error) {
    if (!mask->width && !mask->height && !mask->type && !mask->channels && !mask->row_stride)
        return VKS_OK;
    VKS_TRY(vks_check_image("mask", mask, VKS_TYPE_BIT(VKS_TYPE_U8), 1, error));
    if (mask->width != size.width || mask->height != size.height)
        return VKS_INVALID(error, "mask is %d x %d; it must be %s, %d x %d", mask->width,
                           mask->height, whose, size.width, size.height);
    return VKS_OK;
}

/* Outputs end with the last row's data, as inputs do, so one operator's output fits another's
 * input. */
uint64_t vks_image_size(const vks_image *image) {
    return (uint64_t)image->row_stride * (uint32_t)(image->height - 1) + vks_row_size(image);
}

vks_resource vks_recipe_image_input(vks_recipe *recipe, const char *name, vks_image image) {
    const vks_resource resource =
        vks_recipe_input(recipe, name, VKS_CONTENT_IMAGE, vks_image_size(&image));
    recipe->info.inputs[resource.index].image = image;
    return resource;
}

vks_resource vks_recipe_image_output(vks_recipe *recipe, const char *name, vks_image *image) {
    if (image->row_stride == 0)
        image->row_stride = (uint32_t)vks_round_up(vks_row_size(image), 4);
    const vks_resource resource =
        vks_recipe_output(recipe, name, VKS_CONTENT_IMAGE, vks_image_size(image), false);
    recipe->info.outputs[resource.index].image = *image;
    return resource;
}
