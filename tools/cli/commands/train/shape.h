/* Chooses a model's window, trim, padding and range of sizes from the boxes. */
#ifndef CLI_TRAIN_SHAPE_H
#define CLI_TRAIN_SHAPE_H

#include "io/labels/labels.h"
#include "support/geometry.h"

typedef struct cli_shape_options {
    cli_geometry geometry;
    cli_int margin, min_size, max_size;
    cli_size padding;
} cli_shape_options;

/* The dataset must have been visited. Reports a failure. */
cli_exit cli_choose_shape(const cli_dataset *dataset, const cli_shape_options *options,
                          vks_model_desc *shape);

/* The pyramid scale at which the trim fits a box best. */
double cli_fitting_scale(const vks_model_desc *shape, vks_rect box);

#endif
