/* The stages of vksight/reduce.h. */
#include "commands/apply/apply.h"
#include "draw/canvas.h"
#include "io/npy.h"

#include <vksight/reduce.h>

typedef struct reduce_state {
    cli_int to;
    uint32_t channels;
} reduce_state;

static void reduce_parameters(void *state, cli_parser *parser) {
    const cli_option to = {"to", "pixel|row|column", "what is left of the image (default pixel)",
                           .choice = &((reduce_state *)state)->to};
    cli_add_options(parser, &to, 1);
}

static vks_status add_reduction(void (*defaults)(vks_reduce_desc *, size_t), reduce_state *state,
                                apply_chain *chain, apply_value *values, vks_error *error) {
    vks_reduce_desc desc;
    defaults(&desc, sizeof desc);
    desc.input = values->port.image;
    desc.to = (vks_reduce_to)state->to.value;
    state->channels = desc.input.channels;
    return apply_add_plan(chain, &desc.base, values, values, error);
}

static vks_status add_sum(void *state, apply_chain *chain, apply_value *values, vks_error *error) {
    return add_reduction(vks_sum_defaults, state, chain, values, error);
}

static vks_status add_mean(void *state, apply_chain *chain, apply_value *values, vks_error *error) {
    return add_reduction(vks_mean_defaults, state, chain, values, error);
}

static vks_status add_minmax(void *state, apply_chain *chain, apply_value *values,
                             vks_error *error) {
    return add_reduction(vks_minmax_defaults, state, chain, values, error);
}

static size_t count_extremes(const apply_results *results) {
    return (size_t)results->ports[0].data_size / sizeof(vks_extremes);
}

static void write_extremes_json(const void *state, const apply_results *results, FILE *stream) {
    const uint32_t channels = ((const reduce_state *)state)->channels;
    const vks_extremes *found = results->data[0];
    (void)fputs("\"extremes\": [", stream);
    for (size_t i = 0; i < count_extremes(results); i++) {
        (void)fprintf(stream, "%s{\"place\": %zu, \"channel\": %zu, \"min\": ", i ? ", " : "",
                      i / channels, i % channels);
        apply_write_number(stream, (double)found[i].min, VKS_TYPE_F32);
        (void)fputs(", \"max\": ", stream);
        apply_write_number(stream, (double)found[i].max, VKS_TYPE_F32);
        (void)fprintf(stream, ", \"min_x\": %d, \"min_y\": %d, \"max_x\": %d, \"max_y\": %d}",
                      found[i].min_x, found[i].min_y, found[i].max_x, found[i].max_y);
    }
    (void)fputc(']', stream);
}

static void write_extremes_npy(const void *state, const apply_results *results, FILE *stream) {
    const uint32_t channels = ((const reduce_state *)state)->channels;
    const vks_extremes *found = results->data[0];
    const uint64_t shape[] = {count_extremes(results) / channels, channels, 6};
    cli_write_npy_header(stream, "f4", shape, CLI_COUNT(shape));
    for (size_t i = 0; i < count_extremes(results); i++) {
        const float fields[] = {found[i].min,          found[i].max,
                                (float)found[i].min_x, (float)found[i].min_y,
                                (float)found[i].max_x, (float)found[i].max_y};
        (void)fwrite(fields, sizeof fields, 1, stream);
    }
}

static void draw_cross(const cli_image *canvas, int32_t x, int32_t y, int32_t arm,
                       uint32_t colour) {
    if (x < 0)
        return;
    const int32_t edge = arm / 8;
    cli_fill(canvas, (vks_rect){x - arm, y - edge, 2 * arm + 1, 2 * edge + 1}, colour);
    cli_fill(canvas, (vks_rect){x - edge, y - arm, 2 * edge + 1, 2 * arm + 1}, colour);
}

static vks_status draw_extremes(const void *state, apply_results *results, vks_error *error) {
    (void)error;
    const cli_image *canvas = &results->backdrops[0];
    const bool few = ((const reduce_state *)state)->to.value == VKS_REDUCE_TO_PIXEL;
    const int32_t arm = few ? 4 + (canvas->width + canvas->height) / 128 : 1;
    const vks_extremes *found = results->data[0];
    for (size_t i = 0; i < count_extremes(results); i++) {
        draw_cross(canvas, found[i].min_x, found[i].min_y, arm, 0x40E0FF);
        draw_cross(canvas, found[i].max_x, found[i].max_y, arm, 0xFF4020);
    }
    return VKS_OK;
}

const apply_stage apply_reduce_stages[] = {
    {"sum", "the sum of each channel", sizeof(reduce_state), .moves_pixels = true,
     .parameters = reduce_parameters, .add = add_sum},
    {"mean", "the mean of each channel", sizeof(reduce_state), .moves_pixels = true,
     .parameters = reduce_parameters, .add = add_mean},
    {"minmax", "the least and greatest value of each channel, and where they are",
     sizeof(reduce_state), .parameters = reduce_parameters, .add = add_minmax,
     .write_json = write_extremes_json, .write_npy = write_extremes_npy, .draw = draw_extremes},
    {0}};
