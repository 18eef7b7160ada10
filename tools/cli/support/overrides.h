/* The options that set fields of a model that is converted or trained. */
#ifndef CLI_SUPPORT_OVERRIDES_H
#define CLI_SUPPORT_OVERRIDES_H

#include "support/options.h"

#include <vksight/learn.h>

typedef struct cli_overrides {
    cli_size window, block, block_stride, cell;
    cli_int bins, gamma, max_levels;
    cli_number sigma, l2hys, scale, height_share;
    bool signed_gradients;

    /* Each command declares those of these that it has, in its own words. */
    cli_size padding;
    cli_number threshold;
    cli_rect trim;
    cli_int min_size, max_size;
    const char *name;
} cli_overrides;

/* The options that describe a model's features. */
void cli_add_geometry_options(cli_parser *parser, cli_overrides *geometry);

vks_overrides_desc cli_describe_overrides(const cli_overrides *options);

#endif
