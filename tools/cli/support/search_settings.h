/* The options that say what to search for and how, and the description that they make. */
#ifndef CLI_SEARCH_SETTINGS_H
#define CLI_SEARCH_SETTINGS_H

#include "support/models.h"
#include "support/options.h"

#include <vksight/detector.h>

typedef struct cli_search_options {
    cli_texts models;
    cli_number threshold, scale, group_threshold, nms_overlap;
    cli_size stride, padding;
    cli_int upsample, min_size, max_size, max_levels, max_hits, proposals, group;
    cli_rect roi;
    bool opencv, keep_nested, no_trim;
    bool opencv_implied; /* The command set `opencv` itself, so a model of another kind turns it
                            off. */
} cli_search_options;

/* It begins zeroed. */
typedef struct cli_search {
    cli_search_options options;

    cli_model models[VKS_HOG_MAX_MODELS];
    vks_hog_desc desc;          /* All but the frame. */
    vks_detector_desc detector; /* All but the runner. It points to `desc`. */
} cli_search;

void cli_add_search_options(cli_parser *parser, cli_search *search);

/* Loads the models and applies the options. Reports a failure. */
cli_exit cli_search_prepare(cli_search *search, const cli_command *command);

/* A bit for each prepared model that has several filters. */
uint32_t cli_models_with_filters(const cli_search *search);

/* Reports, as a usage error, what the library would refuse in `desc` for any picture. */
cli_exit cli_check_settings(vks_context *context, const vks_hog_desc *desc,
                            const cli_command *command);

/* The same for a prepared search, which then detects on that runner. */
cli_exit cli_search_use_runner(cli_search *search, vks_runner *runner, const cli_command *command);

/* What a run has warned of. It begins zeroed for each picture or video. */
typedef struct cli_limit_warnings {
    bool size, levels, heights, hits;
} cli_limit_warnings;

/* Warns, under `name` and once for each kind, if a limit of the search cost this frame boxes. */
void cli_warn_of_limits(const cli_search *search, const vks_detections *found, const char *name,
                        cli_limit_warnings *warned);

void cli_search_free(cli_search *search);

#endif
