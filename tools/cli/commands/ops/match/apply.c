/* The stage of vksight/match.h, on the ORB descriptors of two pictures. */
#include "commands/ops/orb/apply.h"
#include "draw/strokes.h"
#include "io/npy.h"

#include <string.h>
#include <vksight/match.h>

enum { MATCHES, FIRST_KEYPOINTS, SECOND_KEYPOINTS, MARK_RADIUS = 3 };

typedef struct match_state {
    apply_orb orb;
    cli_int k;
    cli_number ratio, max_distance, radius;
    bool cross_check;
} match_state;

static void match_parameters(void *state, cli_parser *parser) {
    match_state *match = state;
    const cli_option options[] = {
        {"ratio", "R", "the best must be nearer than R times the second, such as 0.8",
         .number = &match->ratio, .most = 1},
        {"cross-check", NULL, "both must be each other's best", .flag = &match->cross_check},
        {"max-distance", "BITS", "no match is farther", .number = &match->max_distance,
         .most = 256},
        {"k", "N", "the N nearest, not only the best", .integer = &match->k, .least = 1,
         .most = VKS_MATCH_MAX_K},
        {"radius", "BITS", "all that are within it, but for each keypoint at most k, or else 32",
         .number = &match->radius, .most = 256}};
    cli_add_options(parser, options, CLI_COUNT(options));
    apply_orb_parameters(&match->orb, true, parser);
}

static vks_status check_match(void *state, vks_error *error) {
    const match_state *match = state;
    if ((match->ratio.value > 0 || match->cross_check) && (match->k.given || match->radius.given))
        return CLI_INVALID(error, "ratio and cross-check test the best match, and look up the "
                                  "second themselves; leave out k and radius");
    return VKS_OK;
}

static vks_match_desc describe_match(const match_state *match) {
    vks_match_desc desc;
    vks_match_defaults(&desc, sizeof desc);
    desc.max_queries = desc.max_train = (uint32_t)match->orb.max_keypoints.value;
    desc.k = match->k.given ? (uint32_t)match->k.value : 32;
    desc.ratio = (float)match->ratio.value;
    desc.cross_check = match->cross_check;
    if (match->k.given)
        desc.mode = VKS_MATCH_K_NEAREST;
    if (match->max_distance.given)
        desc.max_distance = (float)match->max_distance.value;
    if (match->radius.given) {
        desc.mode = VKS_MATCH_RADIUS;
        if (match->radius.value < desc.max_distance)
            desc.max_distance = (float)match->radius.value;
    }
    return desc;
}

static vks_status add_match(void *state, apply_chain *chain, apply_value *values,
                            vks_error *error) {
    const match_state *match = state;
    apply_value first[2], second[2];
    CLI_CHECK(apply_add_orb(&match->orb, chain, &values[0], first, error));
    CLI_CHECK(apply_add_orb(&match->orb, chain, &values[1], second, error));
    const vks_match_desc desc = describe_match(match);
    CLI_CHECK(
        apply_add_plan(chain, &desc.base, (apply_value[]){first[1], second[1]}, values, error));
    apply_want(chain, values);
    apply_want(chain, first);
    apply_want(chain, second);
    return VKS_OK;
}

static void report_match(const void *state, const apply_results *results) {
    (void)state;
    const vks_match_list *list = results->data[MATCHES];
    if (list->truncated)
        cli_report("match: kept %u of %u matches; raise k", list->count, list->found);
}

static void write_matches(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    const vks_match_list *list = results->data[MATCHES];
    apply_begin_list(stream, list->found, list->truncated, "matches");
    for (uint32_t i = 0; i < list->count; i++) {
        const vks_match *match = vks_matches(list) + i;
        const vks_keypoint *from = vks_keypoints(results->data[FIRST_KEYPOINTS]) + match->query;
        const vks_keypoint *to = vks_keypoints(results->data[SECOND_KEYPOINTS]) + match->train;
        (void)fprintf(stream,
                      "%s{\"query\": %u, \"train\": %u, \"distance\": %.9g, "
                      "\"query_x\": %.9g, \"query_y\": %.9g, \"train_x\": %.9g, \"train_y\": %.9g}",
                      i ? ", " : "", match->query, match->train, match->distance, from->x, from->y,
                      to->x, to->y);
    }
    (void)fputc(']', stream);
}

static void write_match_array(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    enum { COLUMNS = 7 };
    const vks_match_list *list = results->data[MATCHES];
    cli_write_npy_header(stream, "f4", (uint64_t[]){list->count, COLUMNS}, 2);
    for (const vks_match *at = vks_matches(list); at < vks_matches(list) + list->count; at++) {
        const vks_keypoint *from = vks_keypoints(results->data[FIRST_KEYPOINTS]) + at->query;
        const vks_keypoint *to = vks_keypoints(results->data[SECOND_KEYPOINTS]) + at->train;
        const float row[COLUMNS] = {
            (float)at->query, (float)at->train, at->distance, from->x, from->y, to->x, to->y};
        (void)fwrite(row, sizeof row, 1, stream);
    }
}

static void paste(const cli_image *canvas, int32_t left, const cli_image *picture) {
    for (int32_t y = 0; y < picture->height; y++)
        memcpy(cli_image_at(canvas, left, y), cli_image_at(picture, 0, y),
               3 * (size_t)picture->width);
}

/* The two pictures side by side. */
static vks_status draw_matches(const void *state, apply_results *results, vks_error *error) {
    (void)state;
    cli_image *pictures = results->backdrops, canvas;
    const int32_t shift = pictures[0].width;
    CLI_CHECK(cli_image_create(&canvas, shift + pictures[1].width,
                               pictures[pictures[1].height > pictures[0].height].height, 3, error));
    paste(&canvas, 0, &pictures[0]);
    paste(&canvas, shift, &pictures[1]);
    const vks_match_list *list = results->data[MATCHES];
    for (const vks_match *at = vks_matches(list); at < vks_matches(list) + list->count; at++) {
        const vks_keypoint *from = vks_keypoints(results->data[FIRST_KEYPOINTS]) + at->query;
        const vks_keypoint *to = vks_keypoints(results->data[SECOND_KEYPOINTS]) + at->train;
        const uint32_t colour = cli_distinct_colour(at->query);
        const double to_x = (double)to->x + shift;
        cli_draw_ring(&canvas, from->x, from->y, MARK_RADIUS, colour);
        cli_draw_ring(&canvas, to_x, to->y, MARK_RADIUS, colour);
        cli_draw_segment(&canvas, from->x, from->y, to_x, to->y, colour);
    }
    cli_image_free(&pictures[0]);
    pictures[0] = canvas;
    return VKS_OK;
}

const apply_stage apply_match_stages[] = {
    {"match", "match the ORB keypoints of two pictures", sizeof(match_state), .grey = true,
     .bytes = true, .two_images = true, .parameters = match_parameters, .check = check_match,
     .add = add_match, .write_json = write_matches, .write_npy = write_match_array,
     .draw = draw_matches, .report = report_match},
    {0}};
