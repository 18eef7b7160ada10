/* Chooses a model's window, trim, padding and range of sizes from the boxes. */
#ifndef VKS_LEARN_TRAIN_SHAPE_H
#define VKS_LEARN_TRAIN_SHAPE_H

#include "learn/dataset.h"

typedef struct vks_shape_options {
    vks_overrides_desc overrides;
    int32_t margin; /* Below 0: a cell. */
} vks_shape_options;

/* The dataset must have been visited. */
vks_status vks_choose_shape(const vks_dataset *dataset, const vks_shape_options *options,
                            vks_model_desc *shape, vks_error *error);

/* The pyramid scale at which the trim fits a box best. */
double vks_fitting_scale(const vks_model_desc *shape, vks_rect box);

#endif
