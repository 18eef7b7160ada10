/* The stages of vksight/corners.h and vksight/orb.h. */
#include "commands/apply/keypoints.h"

#include "draw/strokes.h"
#include "io/npy.h"

#include <math.h>
#include <string.h>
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

void apply_orb_parameters(apply_orb *orb, bool prefixed, cli_parser *parser) {
    vks_orb_desc desc;
    vks_orb_defaults(&desc, sizeof desc);
    *orb = (apply_orb){.max_keypoints.value = (int32_t)desc.max_keypoints,
                       .levels.value = (int32_t)desc.max_levels,
                       .margin.value = (int32_t)desc.margin,
                       .threshold.value = (int32_t)desc.threshold,
                       .scale.value = desc.scale};
    cli_option options[] = {
        {"orb-max-keypoints", "N", "in a picture (default 500)", .integer = &orb->max_keypoints,
         .least = 1, .most = VKS_ORB_MAX_KEYPOINTS},
        {"orb-scale", "S", "between levels (default 1.2)", .number = &orb->scale, .least = 1.001,
         .most = 2},
        {"orb-max-levels", "N", "of the pyramid (default 8)", .integer = &orb->levels, .least = 1,
         .most = VKS_ORB_MAX_LEVELS},
        {"orb-margin", "PX", "without keypoints (default 31)", .integer = &orb->margin, .least = 18,
         .most = VKS_IMAGE_MAX_SIDE},
        {"orb-threshold", "T", "of FAST (default 20)", .integer = &orb->threshold, .most = 255}};
    for (size_t i = 0; !prefixed && i < CLI_COUNT(options); i++)
        options[i].name += strlen("orb-");
    cli_add_options(parser, options, CLI_COUNT(options));
}

vks_status apply_add_orb(const apply_orb *orb, apply_chain *chain, const apply_value *image,
                         apply_value outputs[2], vks_error *error) {
    vks_orb_desc desc;
    vks_orb_defaults(&desc, sizeof desc);
    desc.input = image->port.image;
    desc.max_keypoints = (uint32_t)orb->max_keypoints.value;
    desc.scale = orb->scale.value;
    desc.max_levels = (uint32_t)orb->levels.value;
    desc.margin = (uint32_t)orb->margin.value;
    desc.threshold = (uint32_t)orb->threshold.value;
    return apply_add_plan(chain, &desc.base, image, outputs, error);
}

static void orb_parameters(void *state, cli_parser *parser) {
    apply_orb_parameters(state, false, parser);
}

static vks_status add_orb(void *state, apply_chain *chain, apply_value *values, vks_error *error) {
    CLI_CHECK(apply_add_orb(state, chain, values, values, error));
    apply_want(chain, &values[0]);
    apply_want(chain, &values[1]);
    return VKS_OK;
}

static void write_keypoints(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    const vks_keypoint_list *list = results->data[0];
    const uint8_t *bytes = results->data[1] ? vks_descriptors(results->data[1]) : NULL;
    apply_begin_list(stream, list->found, list->truncated, "keypoints");
    for (uint32_t i = 0; i < list->count; i++) {
        const vks_keypoint *point = vks_keypoints(list) + i;
        (void)fprintf(stream,
                      "%s{\"x\": %.9g, \"y\": %.9g, \"size\": %.9g, \"angle\": %.9g, "
                      "\"response\": %.9g, \"level\": %u",
                      i ? ", " : "", point->x, point->y, point->size, point->angle, point->response,
                      point->level);
        for (uint32_t at = 0; bytes && at < VKS_ORB_DESCRIPTOR_SIZE; at++)
            (void)fprintf(stream, "%s%02x", at ? "" : ", \"descriptor\": \"", *bytes++);
        (void)fputs(bytes ? "\"}" : "}", stream);
    }
    (void)fputc(']', stream);
}

/* A row holds the six fields, and then any descriptor's bytes. */
static void write_keypoint_array(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    enum { FIELDS = 6 };
    const vks_keypoint_list *list = results->data[0];
    const uint8_t *bytes = results->data[1] ? vks_descriptors(results->data[1]) : NULL;
    const size_t columns = FIELDS + (bytes ? VKS_ORB_DESCRIPTOR_SIZE : 0);
    cli_write_npy_header(stream, "f4", (uint64_t[]){list->count, columns}, 2);
    for (uint32_t i = 0; i < list->count; i++) {
        const vks_keypoint *point = vks_keypoints(list) + i;
        float row[FIELDS + VKS_ORB_DESCRIPTOR_SIZE] = {
            point->x, point->y, point->size, point->angle, point->response, (float)point->level};
        for (size_t at = FIELDS; at < columns; at++)
            row[at] = *bytes++;
        (void)fwrite(row, sizeof *row, columns, stream);
    }
}

/* A ring in its level's colour, half the size of its patch to leave the picture visible. */
static vks_status draw_keypoints(const void *state, apply_results *results, vks_error *error) {
    (void)state;
    (void)error;
    const vks_keypoint_list *list = results->data[0];
    for (uint32_t i = list->count; i-- > 0;) {
        const vks_keypoint *point = vks_keypoints(list) + i;
        const double radius = fmax(point->size / 4, 3), angle = point->angle * M_PI / 180;
        const uint32_t colour = cli_distinct_colour(point->level);
        cli_draw_ring(results->backdrops, point->x, point->y, radius, colour);
        if (point->angle >= 0)
            cli_draw_segment(results->backdrops, point->x, point->y, point->x + radius * cos(angle),
                             point->y + radius * sin(angle), colour);
    }
    return VKS_OK;
}

const apply_stage apply_keypoints_stages[] = {
    {"fast", "FAST corners", sizeof(fast_state), .grey = true, .bytes = true,
     .parameters = fast_parameters, .add = add_fast, .write_json = write_keypoints,
     .write_npy = write_keypoint_array, .draw = draw_keypoints, .report = report_fast},
    {"orb", "ORB keypoints and descriptors", sizeof(apply_orb), .grey = true, .bytes = true,
     .parameters = orb_parameters, .add = add_orb, .write_json = write_keypoints,
     .write_npy = write_keypoint_array, .draw = draw_keypoints},
    {0}};
