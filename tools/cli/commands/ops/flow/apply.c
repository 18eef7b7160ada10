/* The stages of vksight/flow.h. */
#include "commands/ops/orb/apply.h"
#include "commands/ops/flow/apply_needles.h"
#include "draw/strokes.h"
#include "io/npy.h"

#include <math.h>
#include <vksight/flow.h>

enum { TRACKED_INK = 0x30FF30, LOST_INK = 0xFF3020 };

typedef struct flow_state {
    cli_size window;
    cli_int max_levels, max_iterations;
    cli_number epsilon, min_eigenvalue;
    apply_orb orb;
} flow_state;

static void search_parameters(flow_state *flow, vks_flow_search search, cli_option window,
                              cli_parser *parser) {
    *flow = (flow_state){.window.value = search.window,
                         .max_levels.value = (int32_t)search.max_levels,
                         .max_iterations.value = (int32_t)search.max_iterations,
                         .epsilon.value = search.epsilon,
                         .min_eigenvalue.value = search.min_eigenvalue};
    window.size = &flow->window;
    const cli_option options[] = {
        window,
        {"max-levels", "N", "of the pyramid (default 4)", .least = 1, .integer = &flow->max_levels,
         .most = VKS_FLOW_MAX_LEVELS},
        {"max-iterations", "N", "for each level (default 30)", .integer = &flow->max_iterations,
         .least = 1, .most = VKS_FLOW_MAX_ITERATIONS},
        {"epsilon", "PX", "a step this short is the last (default 0.01)", .number = &flow->epsilon,
         .most = 10},
        {"min-eigenvalue", "E", "the least texture to follow (default 0.0001; dense, 0.001)",
         .number = &flow->min_eigenvalue, .most = 1e6}};
    cli_add_options(parser, options, CLI_COUNT(options));
}

static vks_flow_search search_of(const flow_state *flow) {
    return (vks_flow_search){.window = flow->window.value,
                             .max_levels = (uint32_t)flow->max_levels.value,
                             .max_iterations = (uint32_t)flow->max_iterations.value,
                             .epsilon = (float)flow->epsilon.value,
                             .min_eigenvalue = (float)flow->min_eigenvalue.value};
}

/* Both images need one row stride. A grey file has no gap between its rows, but a colour one made
 * grey may. Converting the former to floats and back gives it the same gap. */
static vks_status make_alike(apply_chain *chain, apply_value *images, vks_error *error) {
    const vks_image *first = &images[0].port.image, *second = &images[1].port.image;
    if (first->width != second->width || first->height != second->height)
        return CLI_INVALID(error, "the pictures are %dx%d and %dx%d; they must have one size",
                           first->width, first->height, second->width, second->height);
    if (first->row_stride == second->row_stride)
        return VKS_OK;
    apply_value *tight = &images[second->row_stride < first->row_stride];
    CLI_CHECK(apply_make_type(chain, tight, VKS_TYPE_F32, error));
    return apply_make_type(chain, tight, VKS_TYPE_U8, error);
}

static void sparse_parameters(void *state, cli_parser *parser) {
    flow_state *flow = state;
    vks_sparse_flow_desc desc;
    vks_sparse_flow_defaults(&desc, sizeof desc);
    search_parameters(flow, desc.search,
                      (cli_option){"window", "WxH", "to compare (default 21)", .least = 3,
                                   .most = VKS_SPARSE_FLOW_MAX_WINDOW},
                      parser);
    apply_orb_parameters(&flow->orb, true, parser);
}

static vks_status add_sparse(void *state, apply_chain *chain, apply_value *values,
                             vks_error *error) {
    const flow_state *flow = state;
    CLI_CHECK(make_alike(chain, values, error));
    CLI_CHECK(apply_add_orb(&flow->orb, chain, &values[0], &values[2], error));
    vks_sparse_flow_desc desc;
    vks_sparse_flow_defaults(&desc, sizeof desc);
    desc.input = values->port.image;
    desc.search = search_of(flow);
    desc.max_points = (uint32_t)flow->orb.max_keypoints.value;
    CLI_CHECK(apply_add_plan(chain, &desc.base, values, values, error));
    for (int i = 0; i < 3; i++)
        apply_want(chain, &values[i]);
    return VKS_OK;
}

typedef struct followed {
    float x, y, next_x, next_y, tracked, error;
} followed;

static uint32_t count_followed(const apply_results *results) {
    return ((const vks_flow_list *)results->data[1])->count;
}

static followed followed_at(const apply_results *results, uint32_t index) {
    const vks_keypoint *to = vks_keypoints(results->data[0]) + index;
    const vks_keypoint *from = vks_keypoints(results->data[2]) + index;
    const vks_flow *flow = vks_flows(results->data[1]) + index;
    if (!flow->tracked)
        return (followed){from->x, from->y, NAN, NAN, 0, NAN};
    return (followed){from->x, from->y, to->x, to->y, 1, flow->error};
}

static void write_sparse_json(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    (void)fputs("\"points\": [", stream);
    for (uint32_t i = 0; i < count_followed(results); i++) {
        const followed point = followed_at(results, i);
        (void)fprintf(stream, "%s{\"x\": %.9g, \"y\": %.9g, \"next_x\": ", i ? ", " : "", point.x,
                      point.y);
        apply_write_number(stream, point.next_x, VKS_TYPE_F32);
        (void)fputs(", \"next_y\": ", stream);
        apply_write_number(stream, point.next_y, VKS_TYPE_F32);
        (void)fprintf(stream,
                      ", \"tracked\": %s, \"error\": ", point.tracked > 0 ? "true" : "false");
        apply_write_number(stream, point.error, VKS_TYPE_F32);
        (void)fputc('}', stream);
    }
    (void)fputc(']', stream);
}

static void write_sparse_npy(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    const uint64_t shape[] = {count_followed(results), sizeof(followed) / sizeof(float)};
    cli_write_npy_header(stream, "f4", shape, 2);
    for (uint32_t i = 0; i < shape[0]; i++) {
        const followed point = followed_at(results, i);
        (void)fwrite(&point, sizeof point, 1, stream);
    }
}

static vks_status draw_sparse(const void *state, apply_results *results, vks_error *error) {
    (void)state;
    (void)error;
    for (uint32_t i = 0; i < count_followed(results); i++) {
        const followed point = followed_at(results, i);
        const bool tracked = point.tracked > 0;
        cli_draw_ring(results->backdrops, point.x, point.y, 1.5, tracked ? TRACKED_INK : LOST_INK);
        if (tracked)
            cli_draw_segment(results->backdrops, point.x, point.y, point.next_x, point.next_y,
                             TRACKED_INK);
    }
    return VKS_OK;
}

static void dense_parameters(void *state, cli_parser *parser) {
    vks_dense_flow_desc desc;
    vks_dense_flow_defaults(&desc, sizeof desc);
    search_parameters(state, desc.search,
                      (cli_option){"window", "WxH", "to compare; odd (default 13)", .least = 3,
                                   .most = VKS_DENSE_FLOW_MAX_WINDOW},
                      parser);
}

static vks_status check_dense(void *state, vks_error *error) {
    const vks_size window = ((const flow_state *)state)->window.value;
    if (window.width % 2 == 0 || window.height % 2 == 0)
        return CLI_INVALID(error, "window is %dx%d; its sides must be odd", window.width,
                           window.height);
    return VKS_OK;
}

static vks_status add_dense(void *state, apply_chain *chain, apply_value *values,
                            vks_error *error) {
    CLI_CHECK(make_alike(chain, values, error));
    vks_dense_flow_desc desc;
    vks_dense_flow_defaults(&desc, sizeof desc);
    desc.input = values->port.image;
    desc.search = search_of(state);
    return apply_add_plan(chain, &desc.base, values, values, error);
}

const apply_stage apply_flow_stages[] = {
    {"sparse-flow", "follow the first picture's ORB keypoints into the second", sizeof(flow_state),
     .grey = true, .bytes = true, .two_images = true, .parameters = sparse_parameters,
     .add = add_sparse, .write_json = write_sparse_json, .write_npy = write_sparse_npy,
     .draw = draw_sparse},
    {"dense-flow", "each pixel's dx and dy from the first picture to the second",
     sizeof(flow_state), .grey = true, .bytes = true, .two_images = true,
     .parameters = dense_parameters, .check = check_dense, .add = add_dense},
    {"needles", "after dense-flow, an arrow for each 16x16 tile, as triangles",
     sizeof(apply_needles), .parameters = apply_needles_parameters, .add = apply_add_needles,
     .write_json = apply_write_needles_json, .write_npy = apply_write_needles_npy,
     .draw = apply_draw_needles, .report = apply_report_needles},

    {0}};
