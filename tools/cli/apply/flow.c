/* The stages of vksight/flow.h. */
#include "apply/keypoints.h"
#include "draw/canvas.h"
#include "draw/strokes.h"
#include "npy.h"

#include <math.h>
#include <vksight/flow.h>

enum { TRACKED_INK = 0x30FF30, LOST_INK = 0xFF3020, SUBSAMPLES = 4 };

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
    cli_add_options(parser, options, VKS_COUNT(options));
}

static vks_flow_search search_of(const flow_state *flow) {
    return (vks_flow_search){flow->window.value, (uint32_t)flow->max_levels.value,
                             (uint32_t)flow->max_iterations.value, (float)flow->epsilon.value,
                             (float)flow->min_eigenvalue.value};
}

/* A grey file has no gap between its rows, but a colour one made grey may. */
static vks_status make_alike(apply_chain *chain, apply_value *images, vks_error *error) {
    const vks_image *first = &images[0].port.image, *second = &images[1].port.image;
    if (first->width != second->width || first->height != second->height)
        return VKS_INVALID(error, "the pictures are %dx%d and %dx%d; they must have one size",
                           first->width, first->height, second->width, second->height);
    VKS_TRY(apply_make_type(chain, &images[0], VKS_TYPE_U8, error));
    VKS_TRY(apply_make_type(chain, &images[1], VKS_TYPE_U8, error));
    if (first->row_stride == second->row_stride)
        return VKS_OK;
    apply_value *tight = &images[second->row_stride < first->row_stride];
    VKS_TRY(apply_make_type(chain, tight, VKS_TYPE_F32, error));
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
    apply_orb_parameters(&flow->orb, parser);
}

static vks_status add_sparse(void *state, apply_chain *chain, apply_value *values,
                             vks_error *error) {
    const flow_state *flow = state;
    VKS_TRY(make_alike(chain, values, error));
    VKS_TRY(apply_add_orb(&flow->orb, chain, &values[0], &values[2], error));
    vks_sparse_flow_desc desc;
    vks_sparse_flow_defaults(&desc, sizeof desc);
    desc.input = values->port.image;
    desc.search = search_of(flow);
    desc.max_points = (uint32_t)flow->orb.max_keypoints.value;
    VKS_TRY(apply_add_plan(chain, &desc.base, values, values, error));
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
    return (followed){from->x, from->y, to->x, to->y, (float)flow->tracked, flow->error};
}

static void write_sparse_json(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    (void)fputs("\"points\": [", stream);
    for (uint32_t i = 0; i < count_followed(results); i++) {
        const followed point = followed_at(results, i);
        (void)fprintf(stream, "%s{\"x\": %.9g, \"y\": %.9g, \"tracked\": %s", i ? ", " : "",
                      point.x, point.y, point.tracked > 0 ? "true" : "false");
        if (point.tracked > 0)
            (void)fprintf(stream, ", \"next_x\": %.9g, \"next_y\": %.9g, \"error\": %.9g",
                          point.next_x, point.next_y, point.error);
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

static vks_status add_dense(void *state, apply_chain *chain, apply_value *values,
                            vks_error *error) {
    VKS_TRY(make_alike(chain, values, error));
    vks_dense_flow_desc desc;
    vks_dense_flow_defaults(&desc, sizeof desc);
    desc.input = values->port.image;
    desc.search = search_of(state);
    return apply_add_plan(chain, &desc.base, values, values, error);
}

/* Red is to the right, and the hue turns clockwise. White is at rest, and `full` is saturated. */
static uint32_t flow_colour(double dx, double dy, double full) {
    const double angle = atan2(dy, dx), strength = fmin(hypot(dx, dy) / full, 1);
    uint32_t colour = 0;
    for (int i = 0; i < 3; i++) {
        const double hue = fmin(fmax(0.5 + cos(angle - i * 2 * M_PI / 3), 0), 1);
        colour = colour << 8 | (uint32_t)lrint(255 * (1 - strength * (1 - hue)));
    }
    return colour;
}

/* The scale follows the mean speed, which a few wild vectors hardly move. */
static vks_status draw_dense(const void *state, apply_results *results, vks_error *error) {
    (void)state;
    (void)error;
    const vks_image *field = &results->ports[0].image;
    const size_t width = (size_t)field->width, count = width * (size_t)field->height;
    const float *flow = results->data[0];
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += hypotf(flow[2 * i], flow[2 * i + 1]);
    const double full = fmax(2 * total / (double)count, 0.5);
    for (size_t i = 0; i < count; i++)
        cli_fill(results->backdrops, (vks_rect){(int32_t)(i % width), (int32_t)(i / width), 1, 1},
                 flow_colour(flow[2 * i], flow[2 * i + 1], full));
    return VKS_OK;
}

typedef struct needles_state {
    cli_number scale, width;
} needles_state;

static void needles_parameters(void *state, cli_parser *parser) {
    needles_state *needles = state;
    vks_needles_desc desc;
    vks_needles_defaults(&desc, sizeof desc);
    *needles = (needles_state){.scale.value = desc.scale, .width.value = desc.width};
    const cli_option options[] = {{"scale", "S", "length for one pixel of flow (default 1)",
                                   .number = &needles->scale, .least = -100, .most = 100},
                                  {"width", "PX", "of the shaft (default 1)",
                                   .number = &needles->width, .least = 0.1, .most = 16}};
    cli_add_options(parser, options, VKS_COUNT(options));
}

static vks_status add_needles(void *state, apply_chain *chain, apply_value *values,
                              vks_error *error) {
    const needles_state *needles = state;
    vks_needles_desc desc;
    vks_needles_defaults(&desc, sizeof desc);
    desc.input = values->port.image;
    desc.scale = (float)needles->scale.value;
    desc.width = (float)needles->width.value;
    return apply_add_plan(chain, &desc.base, values, values, error);
}

static void write_needles_npy(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    const vks_needle_list *list = results->data[0];
    cli_write_npy_header(stream, "f4", (const uint64_t[]){list->count, 4}, 2);
    (void)fwrite(vks_needle_vertices(list), sizeof(vks_needle_vertex), list->count, stream);
}

static void write_needles_json(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    const vks_needle_list *list = results->data[0];
    (void)fputs("\"vertices\": [", stream);
    for (uint32_t i = 0; i < list->count; i++) {
        const vks_needle_vertex *vertex = vks_needle_vertices(list) + i;
        (void)fprintf(stream, "%s[%.9g, %.9g, %.9g, %.9g]", i ? ", " : "", vertex->x, vertex->y,
                      vertex->dx, vertex->dy);
    }
    (void)fputc(']', stream);
}

static bool covers(const vks_needle_vertex *triangle, double x, double y) {
    int sides = 0;
    for (int i = 0; i < 3; i++) {
        const vks_needle_vertex *a = &triangle[i], *b = &triangle[(i + 1) % 3];
        const double side = (b->x - a->x) * (y - a->y) - (b->y - a->y) * (x - a->x);
        sides += (side > 0) - (side < 0);
    }
    return sides == 3 || sides == -3;
}

static void shade(const cli_image *canvas, const vks_needle_vertex *arrow, int32_t x, int32_t y) {
    double cover = 0;
    for (int row = 0; row < SUBSAMPLES; row++) {
        for (int column = 0; column < SUBSAMPLES; column++) {
            const double u = x + (column + 0.5) / SUBSAMPLES, v = y + (row + 0.5) / SUBSAMPLES;
            if (covers(arrow, u, v) || covers(arrow + 3, u, v) || covers(arrow + 6, u, v))
                cover += 1.0 / (SUBSAMPLES * SUBSAMPLES);
        }
    }
    const uint32_t colour = cover > 0 ? flow_colour(arrow->dx, arrow->dy, 1e-9) : 0;
    uint8_t *pixel = cli_image_at(canvas, x, y);
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)lrint(pixel[i] * (1 - cover) + (colour >> (16 - 8 * i) & 255) * cover);
}

/* Fills the triangles as a renderer would. */
static void draw_arrow(const cli_image *canvas, const vks_needle_vertex *arrow) {
    float left = (float)canvas->width, top = (float)canvas->height, right = 0, bottom = 0;
    for (int i = 0; i < VKS_NEEDLE_VERTICES; i++) {
        left = fminf(left, arrow[i].x);
        top = fminf(top, arrow[i].y);
        right = fmaxf(right, arrow[i].x);
        bottom = fmaxf(bottom, arrow[i].y);
    }
    for (int32_t y = (int32_t)fmaxf(top, 0); y < canvas->height && (float)y < bottom; y++)
        for (int32_t x = (int32_t)fmaxf(left, 0); x < canvas->width && (float)x < right; x++)
            shade(canvas, arrow, x, y);
}

static vks_status draw_needles(const void *state, apply_results *results, vks_error *error) {
    (void)state;
    (void)error;
    const vks_needle_list *list = results->data[0];
    for (size_t i = 0; i < cli_image_bytes(results->backdrops); i++)
        results->backdrops->pixels[i] /= 2;
    for (uint32_t i = 0; i < list->count; i += VKS_NEEDLE_VERTICES)
        draw_arrow(results->backdrops, vks_needle_vertices(list) + i);
    return VKS_OK;
}

const apply_stage apply_flow_stages[] = {
    {"sparse-flow", "follow the first picture's ORB keypoints into the second", sizeof(flow_state),
     .grey = true, .two_images = true, .parameters = sparse_parameters, .add = add_sparse,
     .write_json = write_sparse_json, .write_npy = write_sparse_npy, .draw = draw_sparse},
    {"dense-flow", "each pixel's dx and dy from the first picture to the second",
     sizeof(flow_state), .grey = true, .two_images = true, .parameters = dense_parameters,
     .add = add_dense, .draw = draw_dense},
    {"needles", "after dense-flow, an arrow for each 16x16 tile, as triangles",
     sizeof(needles_state), .parameters = needles_parameters, .add = add_needles,
     .write_json = write_needles_json, .write_npy = write_needles_npy, .draw = draw_needles},
    {0}};
