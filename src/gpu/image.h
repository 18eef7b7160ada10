/* Ports that hold a vks_image. */
#ifndef VKS_GPU_IMAGE_H
#define VKS_GPU_IMAGE_H

#include "gpu/recipe.h"

#define VKS_TYPE_BIT(type) (1u << (type))
#define VKS_U8_OR_F32 (VKS_TYPE_BIT(VKS_TYPE_U8) | VKS_TYPE_BIT(VKS_TYPE_F32))

uint32_t vks_type_size(vks_type type);

/* The bytes of a row's data, and of the whole image up to the end of its last row's data. */
uint32_t vks_row_size(const vks_image *image);
uint64_t vks_image_size(const vks_image *image);

/* Checks the image that `field` names against a set of VKS_TYPE_BIT and a number of channels, and
 * fills in its row_stride. */
vks_status vks_check_image(const char *field, vks_image *image, uint32_t types,
                           uint32_t most_channels, vks_error *error);

/* The same for a description's `mask`, which is all 0 or has `size`. `whose` names that size. */
vks_status vks_check_mask(vks_image *mask, vks_size size, const char *whose, vks_error *error);

/* Adds a checked image as an input. */
vks_resource vks_recipe_image_input(vks_recipe *recipe, const char *name, vks_image image);

/* Adds an image as an output. A row_stride of 0 becomes the row rounded up to whole words, so that
 * no two lanes share a word. The shader may write anything into the gap after any row. */
vks_resource vks_recipe_image_output(vks_recipe *recipe, const char *name, vks_image *image);

#endif
