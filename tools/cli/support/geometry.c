#include "support/geometry.h"

enum { GAMMA_ON = 0 };

void cli_add_geometry_options(cli_parser *parser, cli_geometry *geometry) {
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
         .most = VKS_MODEL_MAX_LEVELS}};
    cli_add_options(parser, options, VKS_COUNT(options));
}

void cli_apply_geometry(const cli_geometry *geometry, vks_model_desc *desc) {
    if (geometry->window.given)
        desc->window = geometry->window.value;
    if (geometry->block.given)
        desc->block = geometry->block.value;
    if (geometry->block_stride.given)
        desc->block_stride = geometry->block_stride.value;
    if (geometry->cell.given)
        desc->cell = geometry->cell.value;
    if (geometry->bins.given)
        desc->bins = (uint32_t)geometry->bins.value;
    if (geometry->signed_gradients)
        desc->signed_gradients = true;
    if (geometry->gamma.given)
        desc->gamma = geometry->gamma.value == GAMMA_ON;
    if (geometry->sigma.given)
        desc->sigma = geometry->sigma.value;
    if (geometry->l2hys.given)
        desc->l2hys_threshold = geometry->l2hys.value;
    if (geometry->max_levels.given)
        desc->max_levels = (uint32_t)geometry->max_levels.value;
}
