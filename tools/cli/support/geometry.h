/* The options that describe a model's features. */
#ifndef CLI_GEOMETRY_H
#define CLI_GEOMETRY_H

#include "support/options.h"

#include <vksight/model.h>

typedef struct cli_geometry {
    cli_size window, block, block_stride, cell;
    cli_int bins, gamma, max_levels;
    cli_number sigma, l2hys;
    bool signed_gradients;
} cli_geometry;

void cli_add_geometry_options(cli_parser *parser, cli_geometry *geometry);

/* Changes the fields whose options were given. */
void cli_apply_geometry(const cli_geometry *geometry, vks_model_desc *desc);

#endif
