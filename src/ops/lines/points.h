/* The passes that list an image's non-zero pixels. */
#ifndef VKS_LINES_POINTS_H
#define VKS_LINES_POINTS_H

#include "gpu/image.h"

#include <vksight/lines.h>

/* Adds a checked image as the recipe's input, and writes a vks_point_list of up to `capacity`
 * points to `list`. A `packed` point is one word, y << 16 | x. */
void vks_list_points(vks_recipe *recipe, vks_image image, vks_resource list, uint32_t capacity,
                     bool packed);

#endif
