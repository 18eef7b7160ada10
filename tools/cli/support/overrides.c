#include "support/overrides.h"

enum { GAMMA_ON = 0 };

void cli_add_geometry_options(cli_parser *parser, cli_overrides *geometry) {
    const cli_option options[] = {
        {"window", "WxH", "winSize (default 64x128)", .size = &geometry->window, .least = 1,
         .most = VKS_MODEL_MAX_WINDOW_SIDE},
        {"block", "WxH", "blockSize (default 16)", .size = &geometry->block, .least = 1,
         .most = VKS_MODEL_MAX_WINDOW_SIDE},
        {"block-stride", "WxH", "blockStride (default 8)", .size = &geometry->block_stride,
         .least = 1, .most = VKS_MODEL_MAX_WINDOW_SIDE},
        {"cell", "WxH", "cellSize (default 8)", .size = &geometry->cell, .least = 1,
         .most = VKS_MODEL_MAX_CELL_SIDE},
        {"bins", "N", "nbins (default 9)", .integer = &geometry->bins, .least = 2,
         .most = VKS_MODEL_MAX_BINS},
        {"signed", NULL, "signedGradient: bins span 360 degrees, not 180",
         .flag = &geometry->signed_gradients},
        {"gamma", "on|off", "gammaCorrection (default on)", .choice = &geometry->gamma},
        {"sigma", "S", "winSigma (default: block width plus height, over 8)",
         .number = &geometry->sigma, .least = -1, .most = 1e15},
        {"l2hys", "T", "L2HysThreshold (default 0.2)", .number = &geometry->l2hys, .least = 1e-15,
         .most = 1e15},
        {"max-levels", "N", "nlevels (default 64)", .integer = &geometry->max_levels, .least = 1,
         .most = VKS_MODEL_MAX_LEVELS},
        {"scale", "S", "the model's own step between pyramid levels; needs format 2",
         .number = &geometry->scale, .least = 1.001, .most = 16},
        {"height-share", "F",
         "search no object below this share of the picture's height; needs\nformat 2",
         .number = &geometry->height_share, .most = 1}};
    cli_add_options(parser, options, CLI_COUNT(options));
}

/* An option that is not given holds 0, which is most fields' default. */
vks_overrides_desc cli_describe_overrides(const cli_overrides *options) {
    vks_overrides_desc desc;
    vks_overrides_defaults(&desc, sizeof desc);
    desc.window = options->window.value;
    desc.block = options->block.value;
    desc.block_stride = options->block_stride.value;
    desc.cell = options->cell.value;
    desc.bins = (uint32_t)options->bins.value;
    desc.max_levels = (uint32_t)options->max_levels.value;
    desc.l2hys_threshold = options->l2hys.value;
    desc.scale = options->scale.value;
    desc.height_share = options->height_share.value;
    desc.trim = options->trim.value;
    desc.min_height = options->min_size.value;
    desc.max_height = options->max_size.value;
    desc.name = options->name;
    if (options->signed_gradients)
        desc.signed_gradients = VKS_SWITCH_ON;
    if (options->gamma.given)
        desc.gamma = options->gamma.value == GAMMA_ON ? VKS_SWITCH_ON : VKS_SWITCH_OFF;
    if (options->sigma.given)
        desc.sigma = options->sigma.value > 0 ? options->sigma.value : -1;
    if (options->padding.given)
        desc.padding = options->padding.value;
    if (options->threshold.given)
        desc.threshold = (float)options->threshold.value;
    return desc;
}
