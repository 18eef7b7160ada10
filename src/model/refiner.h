/* The shapes that follow from a refiner's description, for detection and for training alike.
 * docs/pedestrians.md says what each step computes. */
#ifndef VKS_MODEL_REFINER_H
#define VKS_MODEL_REFINER_H

#include <vksight/model.h>

enum {
    VKS_REFINER_CELL = 4,      /* Pixels of the crop along a cell's side. */
    VKS_REFINER_BINS = 8,      /* The first channels of a cell. */
    VKS_REFINER_CHANNELS = 12, /* The bins, their sum, brightness and two colour differences. */
    VKS_REFINER_TAPS = 9,      /* Every convolution is 3 x 3. */
    VKS_REFINER_OUTPUTS = 5,   /* The logit; the shifts in x and y; the log width and height. */
    VKS_REFINER_STEP_BITS = 14 /* Sample positions count in 1 / 16384 of a pixel. */
};

/* Cells of `channels` values. */
typedef struct vks_map_shape {
    uint32_t width, height, channels;
} vks_map_shape;

static inline size_t vks_map_size(vks_map_shape map) {
    return (size_t)map.width * map.height * map.channels;
}

/* What convolution `layer` takes. After the last, what the dense layer takes. */
vks_map_shape vks_refiner_map(const vks_refiner *refiner, uint32_t layer);

/* The number of weights, biases included, that a refiner of this shape has. */
size_t vks_refiner_weight_count(const vks_refiner *refiner);

/* The distance between a crop's samples, for each pixel of the box's height, in units of
 * VKS_REFINER_STEP_BITS. There are two samples to a pixel of the crop. */
int32_t vks_refiner_step(const vks_refiner *refiner);

/* The network sees a box of any shape as one of the trim's shape, whose height is
 * (of_width * width + of_height * height + 128) / 256. */
typedef struct vks_fit_weights {
    int32_t of_width, of_height;
} vks_fit_weights;

vks_fit_weights vks_refiner_fit(vks_rect trim);

/* How far a box's width, and not its height, decides which window fits it: from 0 to 1. */
double vks_width_share(vks_rect trim);

vks_status vks_check_refiner(const vks_refiner *refiner, vks_error *error);

float vks_half_to_float(uint16_t half);

#endif
