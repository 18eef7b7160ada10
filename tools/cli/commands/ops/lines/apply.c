/* The stages of vksight/lines.h. */
#include "commands/apply/apply.h"
#include "draw/canvas.h"
#include "io/npy.h"

#include <math.h>
#include <vksight/lines.h>

enum { INK = 0xff3020 };

static void nonzero_parameters(void *state, cli_parser *parser) {
    const cli_option option = {"max-points",     "N",        "keep the first N (default: all)",
                               .integer = state, .least = 1, .most = INT32_MAX};
    cli_add_options(parser, &option, 1);
}

static vks_status add_nonzero(void *state, apply_chain *chain, apply_value *values,
                              vks_error *error) {
    const cli_int *most = state;
    vks_nonzero_desc desc;
    vks_nonzero_defaults(&desc, sizeof desc);
    desc.input = values->port.image;
    desc.max_points = (uint32_t)most->value;
    return apply_add_plan(chain, &desc.base, values, values, error);
}

static void write_points_json(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    const vks_point_list *list = results->data[0];
    apply_begin_list(stream, list->found, list->truncated, "points");
    for (uint32_t i = 0; i < list->count; i++)
        (void)fprintf(stream, "%s{\"x\": %d, \"y\": %d}", i ? ", " : "", vks_points(list)[i].x,
                      vks_points(list)[i].y);
    (void)fputc(']', stream);
}

static void write_points_npy(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    const vks_point_list *list = results->data[0];
    cli_write_npy_header(stream, "i4", (const uint64_t[]){list->count, 2}, 2);
    (void)fwrite(vks_points(list), sizeof(vks_point), list->count, stream);
}

static vks_status draw_points(const void *state, apply_results *results, vks_error *error) {
    (void)state;
    (void)error;
    const vks_point_list *list = results->data[0];
    for (uint32_t i = 0; i < list->count; i++)
        cli_fill(results->backdrops, (vks_rect){vks_points(list)[i].x, vks_points(list)[i].y, 1, 1},
                 INK);
    return VKS_OK;
}

static void report_points(const void *state, const apply_results *results) {
    (void)state;
    const vks_point_list *list = results->data[0];
    if (list->truncated)
        cli_report("nonzero: kept the first %u of %u points; raise max-points", list->count,
                   list->found);
}

typedef struct hough_state {
    cli_number rho, theta, min_theta, max_theta;
    cli_int threshold, most;
} hough_state;

static void hough_parameters(void *state, cli_parser *parser) {
    hough_state *hough = state;
    vks_hough_desc desc;
    vks_hough_defaults(&desc, sizeof desc);
    *hough = (hough_state){.rho.value = desc.rho,
                           .theta.value = 1,
                           .max_theta.value = 180,
                           .threshold.value = (int32_t)desc.threshold,
                           .most.value = (int32_t)desc.max_lines};
    const cli_option options[] = {
        {"threshold", "N", "a line has more votes than this (default 100)",
         .integer = &hough->threshold, .least = 0, .most = INT32_MAX},
        {"max-lines", "N", "keep the N with most votes (default 4096)", .integer = &hough->most,
         .least = 1, .most = VKS_HOUGH_MAX_LINES},
        {"rho", "PX", "step between distances (default 1)", .number = &hough->rho, .least = 0.01,
         .most = 1e4},
        {"theta-degrees", "D", "step between angles (default 1)", .number = &hough->theta,
         .least = 0.01, .most = 180},
        {"min-theta-degrees", "D", "the first angle (default 0)", .number = &hough->min_theta,
         .least = -360, .most = 360},
        {"max-theta-degrees", "D", "the last angle (default 180)", .number = &hough->max_theta,
         .least = -360, .most = 360}};
    cli_add_options(parser, options, CLI_COUNT(options));
}

static vks_status check_hough(void *state, vks_error *error) {
    const hough_state *hough = state;
    if (hough->max_theta.value < hough->min_theta.value)
        return CLI_INVALID(error, "max-theta-degrees is %g, less than min-theta-degrees, %g",
                           hough->max_theta.value, hough->min_theta.value);
    return VKS_OK;
}

static vks_status add_hough(void *state, apply_chain *chain, apply_value *values,
                            vks_error *error) {
    const hough_state *hough = state;
    vks_hough_desc desc;
    vks_hough_defaults(&desc, sizeof desc);
    desc.input = values->port.image;
    desc.rho = hough->rho.value;
    desc.theta = hough->theta.value * M_PI / 180;
    desc.min_theta = hough->min_theta.value * M_PI / 180;
    desc.max_theta = hough->max_theta.value * M_PI / 180;
    desc.threshold = (uint32_t)hough->threshold.value;
    desc.max_lines = (uint32_t)hough->most.value;
    return apply_add_plan(chain, &desc.base, values, values, error);
}

static void write_lines_json(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    const vks_line_list *list = results->data[0];
    apply_begin_list(stream, list->found, list->truncated, "lines");
    for (uint32_t i = 0; i < list->count; i++) {
        const vks_line line = vks_lines(list)[i];
        (void)fprintf(stream, "%s{\"rho\": %.9g, \"theta\": %.9g, \"votes\": %u}", i ? ", " : "",
                      line.rho, line.theta, line.votes);
    }
    (void)fputc(']', stream);
}

static void write_lines_npy(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    const vks_line_list *list = results->data[0];
    cli_write_npy_header(stream, "f4", (const uint64_t[]){list->count, 3}, 2);
    for (uint32_t i = 0; i < list->count; i++) {
        const vks_line line = vks_lines(list)[i];
        (void)fwrite((const float[]){line.rho, line.theta, (float)line.votes}, sizeof(float), 3,
                     stream);
    }
}

/* One pixel for each step along the axis that the line follows more closely. */
static void draw_line(const cli_image *canvas, vks_line line) {
    const double cosine = cos((double)line.theta), sine = sin((double)line.theta);
    if (fabs(sine) > fabs(cosine))
        for (int32_t x = 0; x < canvas->width; x++)
            cli_fill(canvas, (vks_rect){x, (int32_t)lrint((line.rho - x * cosine) / sine), 1, 1},
                     INK);
    else
        for (int32_t y = 0; y < canvas->height; y++)
            cli_fill(canvas, (vks_rect){(int32_t)lrint((line.rho - y * sine) / cosine), y, 1, 1},
                     INK);
}

static vks_status draw_lines(const void *state, apply_results *results, vks_error *error) {
    (void)state;
    (void)error;
    const vks_line_list *list = results->data[0];
    for (uint32_t i = 0; i < list->count; i++)
        draw_line(results->backdrops, vks_lines(list)[i]);
    return VKS_OK;
}

static void report_lines(const void *state, const apply_results *results) {
    (void)state;
    const vks_line_list *list = results->data[0];
    if (list->truncated)
        cli_report("hough: kept the strongest %u of %u lines; raise max-lines", list->count,
                   list->found);
}

const apply_stage apply_lines_stages[] = {
    {"nonzero", "list the pixels that are not 0, as x and y", sizeof(cli_int), .grey = true,
     .parameters = nonzero_parameters, .add = add_nonzero, .write_json = write_points_json,
     .write_npy = write_points_npy, .draw = draw_points, .report = report_points},
    {"hough", "lines through the non-zero pixels, as rho, theta in radians, and votes",
     sizeof(hough_state), .grey = true, .bytes = true, .parameters = hough_parameters,
     .check = check_hough, .add = add_hough, .write_json = write_lines_json,
     .write_npy = write_lines_npy, .draw = draw_lines, .report = report_lines},
    {0}};
