/* The stage of vksight/corners.h. */
#include "commands/apply/keypoints.h"

#include <vksight/corners.h>

typedef struct fast_state {
    cli_int threshold, max_keypoints;
    bool suppress;
} fast_state;

static void fast_parameters(void *state, cli_parser *parser) {
    fast_state *fast = state;
    vks_fast_desc desc;
    vks_fast_defaults(&desc, sizeof desc);
    fast->threshold.value = (int32_t)desc.threshold;
    fast->suppress = desc.suppress;
    fast->max_keypoints.value = (int32_t)desc.max_keypoints;
    const cli_option options[] = {
        {"threshold", "T", "of the contrast (default 10)", .integer = &fast->threshold,
         .most = 255},
        {"suppress", NULL, "keep only local maxima (default on)", .flag = &fast->suppress},
        {"max-keypoints", "N", "room in the list (default 32768)", .integer = &fast->max_keypoints,
         .least = 1, .most = INT32_MAX}};
    cli_add_options(parser, options, CLI_COUNT(options));
}

static vks_status add_fast(void *state, apply_chain *chain, apply_value *values, vks_error *error) {
    const fast_state *fast = state;
    vks_fast_desc desc;
    vks_fast_defaults(&desc, sizeof desc);
    desc.input = values->port.image;
    desc.threshold = (uint32_t)fast->threshold.value;
    desc.suppress = fast->suppress;
    desc.max_keypoints = (uint32_t)fast->max_keypoints.value;
    return apply_add_plan(chain, &desc.base, values, values, error);
}

static void report_fast(const void *state, const apply_results *results) {
    (void)state;
    const vks_keypoint_list *list = results->data[0];
    if (list->truncated)
        cli_report("fast: kept the first %u of %u corners; raise max-keypoints", list->count,
                   list->found);
}

const apply_stage apply_corners_stages[] = {
    {"fast", "FAST corners", sizeof(fast_state), .grey = true, .bytes = true,
     .parameters = fast_parameters, .add = add_fast, .write_json = apply_write_keypoints_json,
     .write_npy = apply_write_keypoints_npy, .draw = apply_draw_keypoints, .report = report_fast},
    {0}};
