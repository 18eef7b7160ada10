/* The network's input for a box of a training picture, as shaders/passes/refine computes it from a
 * frame. */
#ifndef VKS_LEARN_REFINE_CROP_H
#define VKS_LEARN_REFINE_CROP_H

#include "model/refiner.h"

/* The gradient needs one more pixel on each side. */
enum {
    VKS_CROP_PITCH = VKS_REFINER_MAX_CROP_SIDE + 2,
    VKS_CROP_PLANE = VKS_CROP_PITCH * VKS_CROP_PITCH
};

/* Red, green, blue and a byte that means nothing, with no gap between rows. */
typedef struct vks_rgba {
    vks_size size;
    uint8_t *pixels;
} vks_rgba;

/* Where a crop lies: its centre, and the distance between its samples, in pixels of the picture. A
 * negative step_x mirrors it. */
typedef struct vks_crop_place {
    double x, y, step_x, step_y;
} vks_crop_place;

/* Planes of red, green and blue. Rows are `width` apart, and the sides include the border. */
typedef struct vks_crop {
    int32_t width, height;
    float planes[3][VKS_CROP_PLANE];
} vks_crop;

/* Gives values from 0 to 255. `row` has room for 4 floats for each pixel of the picture's width. */
void vks_sample_crop(const vks_rgba *picture, vks_crop_place place, vks_size size, float *row,
                     vks_crop *crop);

/* Writes the VKS_REFINER_CHANNELS values of each cell, row by row. The crop is overwritten. */
void vks_describe_crop(vks_crop *crop, float *channels);

#endif
