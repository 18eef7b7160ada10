/* Random changes to a crop that leave its label true, so that few pictures teach many conditions.
 */
#ifndef VKS_LEARN_REFINE_AUGMENT_H
#define VKS_LEARN_REFINE_AUGMENT_H

#include "learn/random.h"
#include "learn/refine/crop.h"

/* Another camera and other light: colour, contrast, noise and blur. */
void vks_vary_looks(vks_crop *crop, vks_random *random);

/* Lays `front` over `crop` inside an ellipse with a soft edge, given in the crop's pixels. */
void vks_cover_crop(vks_crop *crop, const vks_crop *front, double x, double y, double half_width,
                    double half_height);

#endif
