/* The stages of vksight/histogram.h. */
#include "commands/apply/apply.h"
#include "io/npy.h"

#include <math.h>
#include <vksight/histogram.h>

typedef struct histogram_state {
    cli_int bins;
    cli_number low, high;
} histogram_state;

static void histogram_parameters(void *state, cli_parser *parser) {
    histogram_state *own = state;
    *own = (histogram_state){.bins.value = 256, .high.value = 256};
    const cli_option options[] = {{"bins", "N", "how many (default 256)", .integer = &own->bins,
                                   .least = 1, .most = VKS_HISTOGRAM_MAX_BINS},
                                  {"low", "V", "the least value that counts (default 0)",
                                   .number = &own->low, .least = -1e30, .most = 1e30},
                                  {"high", "V", "values count if they are below this (default 256)",
                                   .number = &own->high, .least = -1e30, .most = 1e30}};
    cli_add_options(parser, options, CLI_COUNT(options));
}

static vks_status check_histogram(void *state, vks_error *error) {
    const histogram_state *own = state;
    if (own->high.value <= own->low.value)
        return CLI_INVALID(error, "high is %g; it must exceed low, %g", own->high.value,
                           own->low.value);
    return VKS_OK;
}

static vks_status add_histogram(void *state, apply_chain *chain, apply_value *values,
                                vks_error *error) {
    const histogram_state *own = state;
    vks_histogram_desc desc;
    vks_histogram_defaults(&desc, sizeof desc);
    desc.input = values->port.image;
    desc.bins = (uint32_t)own->bins.value;
    desc.low = (float)own->low.value;
    desc.high = (float)own->high.value;
    return apply_add_plan(chain, &desc.base, values, values, error);
}

static void write_histogram(const void *state, const apply_results *results, FILE *stream) {
    const histogram_state *own = state;
    (void)fprintf(stream,
                  "\"bins\": %d, \"low\": %.9g, \"high\": %.9g, \"counts\": ", own->bins.value,
                  own->low.value, own->high.value);
    apply_write_pixels(stream, &results->ports[0].image, results->data[0], 0);
}

static void write_histogram_npy(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    const vks_image *image = &results->ports[0].image;
    const uint64_t shape[] = {(uint64_t)image->width, image->channels};
    cli_write_npy_header(stream, "u4", shape, image->channels == 1 ? 1 : 2);
    (void)fwrite(results->data[0], 1, (size_t)results->ports[0].data_size, stream);
}

/* Each channel's bars light only that channel of a black chart, so that all stay visible. */
static vks_status draw_histogram(const void *state, apply_results *results, vks_error *error) {
    enum { LEAST_WIDTH = 512, HEIGHT = 256, LIGHT = 220 };
    const int32_t bins = ((const histogram_state *)state)->bins.value;
    const int32_t bar = (LEAST_WIDTH + bins - 1) / bins;
    const uint32_t *counts = results->data[0], channels = results->ports[0].image.channels;
    double most = 1;
    for (uint32_t i = 0; i < (uint32_t)bins * channels; i++)
        most = fmax(most, counts[i]);
    cli_image *chart = &results->backdrops[0];
    cli_image_free(chart);
    CLI_CHECK(cli_image_create(chart, bins * bar, HEIGHT, 3, error));
    for (int32_t x = 0; x < chart->width; x++) {
        for (uint32_t c = 0; c < 3; c++) {
            const double count = counts[(uint32_t)(x / bar) * channels + c % channels];
            for (int32_t y = HEIGHT - (int32_t)ceil(count / most * HEIGHT); y < HEIGHT; y++)
                cli_image_at(chart, x, y)[c] = LIGHT;
        }
    }
    return VKS_OK;
}

static vks_status add_equalize(void *state, apply_chain *chain, apply_value *values,
                               vks_error *error) {
    (void)state;
    vks_equalize_desc desc;
    vks_equalize_defaults(&desc, sizeof desc);
    desc.input = values->port.image;
    return apply_add_plan(chain, &desc.base, values, values, error);
}

typedef struct clahe_state {
    cli_number clip;
    cli_size tiles;
} clahe_state;

static void clahe_parameters(void *state, cli_parser *parser) {
    clahe_state *own = state;
    const cli_option options[] = {
        {"clip-limit", "C", "a bin's most, as a multiple of the mean; 0 is no limit (default 40)",
         .number = &own->clip, .most = 256},
        {"tiles", "N|WxH", "how many, across and down (default 8)", .size = &own->tiles, .least = 1,
         .most = VKS_CLAHE_MAX_TILES}};
    cli_add_options(parser, options, CLI_COUNT(options));
}

static vks_status add_clahe(void *state, apply_chain *chain, apply_value *values,
                            vks_error *error) {
    const clahe_state *own = state;
    vks_clahe_desc desc;
    vks_clahe_defaults(&desc, sizeof desc);
    desc.input = values->port.image;
    if (own->clip.given)
        desc.clip_limit = own->clip.value;
    if (own->tiles.given)
        desc.tiles = own->tiles.value;
    return apply_add_plan(chain, &desc.base, values, values, error);
}

const apply_stage apply_histogram_stages[] = {
    {"histogram", "count the values of each channel", sizeof(histogram_state),
     .parameters = histogram_parameters, .check = check_histogram, .add = add_histogram,
     .write_json = write_histogram, .write_npy = write_histogram_npy, .draw = draw_histogram},
    {"equalize", "spread the grey levels evenly", .grey = true, .bytes = true, .add = add_equalize},
    {"clahe", "equalise tile by tile, with a limit on contrast", sizeof(clahe_state), .grey = true,
     .bytes = true, .parameters = clahe_parameters, .add = add_clahe},
    {0}};
