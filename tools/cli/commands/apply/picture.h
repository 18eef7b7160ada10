/* Shows an image of any type as a picture. */
#ifndef CLI_APPLY_PICTURE_H
#define CLI_APPLY_PICTURE_H

#include "io/image/image.h"

#include <vksight/image.h>

/* `channels` is 3, or 1 for an image of one. Two channels of floats are a flow field. Bytes, and
 * floats that look like grey levels, stay as they are; other values are stretched. */
vks_status apply_make_picture(const vks_image *image, const void *data, int32_t channels,
                              cli_image *picture, vks_error *error);

/* Red is to the right, and the hue turns clockwise. White is at rest, and `full` is saturated. */
uint32_t apply_flow_colour(double dx, double dy, double full);

#endif
