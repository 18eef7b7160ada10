#include "commands/ops/flow/apply_needles.h"

#include "commands/apply/picture.h"
#include "io/npy.h"

#include <math.h>
#include <vksight/flow.h>

enum { SUBSAMPLES = 4, VISIBLE_LENGTH = 2, GOOD_LENGTH = 8 };

void apply_needles_parameters(void *state, cli_parser *parser) {
    apply_needles *needles = state;
    vks_needles_desc desc;
    vks_needles_defaults(&desc, sizeof desc);
    *needles = (apply_needles){.scale.value = desc.scale, .width.value = desc.width};
    const cli_option options[] = {{"scale", "S", "length for one pixel of flow (default 1)",
                                   .number = &needles->scale, .least = -100, .most = 100},
                                  {"width", "PX", "of the shaft (default 1)",
                                   .number = &needles->width, .least = 0.1, .most = 16}};
    cli_add_options(parser, options, CLI_COUNT(options));
}

vks_status apply_add_needles(void *state, apply_chain *chain, apply_value *values,
                             vks_error *error) {
    const apply_needles *needles = state;
    vks_needles_desc desc;
    vks_needles_defaults(&desc, sizeof desc);
    desc.input = values->port.image;
    desc.scale = (float)needles->scale.value;
    desc.width = (float)needles->width.value;
    return apply_add_plan(chain, &desc.base, values, values, error);
}

void apply_write_needles_npy(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    const vks_needle_list *list = results->data[0];
    cli_write_npy_header(stream, "f4", (const uint64_t[]){list->count, 4}, 2);
    (void)fwrite(vks_needle_vertices(list), sizeof(vks_needle_vertex), list->count, stream);
}

void apply_write_needles_json(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    const vks_needle_list *list = results->data[0];
    (void)fputs("\"vertices\": [", stream);
    for (uint32_t i = 0; i < list->count; i++) {
        const vks_needle_vertex *vertex = vks_needle_vertices(list) + i;
        (void)fprintf(stream, "%s{\"x\": %.9g, \"y\": %.9g, \"dx\": %.9g, \"dy\": %.9g}",
                      i ? ", " : "", vertex->x, vertex->y, vertex->dx, vertex->dy);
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
    const uint32_t colour = cover > 0 ? apply_flow_colour(arrow->dx, arrow->dy, 1e-9) : 0;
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

vks_status apply_draw_needles(const void *state, apply_results *results, vks_error *error) {
    (void)state;
    (void)error;
    const vks_needle_list *list = results->data[0];
    for (size_t i = 0; i < cli_image_bytes(results->backdrops); i++)
        results->backdrops->pixels[i] /= 2;
    for (uint32_t i = 0; i < list->count; i += VKS_NEEDLE_VERTICES)
        draw_arrow(results->backdrops, vks_needle_vertices(list) + i);
    return VKS_OK;
}

void apply_report_needles(const void *state, const apply_results *results) {
    const apply_needles *needles = state;
    const vks_needle_list *list = results->data[0];
    double total = 0;
    for (uint32_t i = 0; i < list->count; i++)
        total += hypotf(vks_needle_vertices(list)[i].dx, vks_needle_vertices(list)[i].dy);
    const double mean = total / list->count;
    if (!needles->scale.given && mean > 0 && mean < VISIBLE_LENGTH)
        cli_report("needles: the arrows average %.2g pixels; to see them, try needles:scale=%.0f",
                   mean, fmin(GOOD_LENGTH / mean, 100));
}
