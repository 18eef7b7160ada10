/* Writes a chain's result as a picture, a NumPy array or JSON. */
#include "commands/apply/chain.h"
#include "commands/apply/picture.h"
#include "io/npy.h"
#include "io/outputs.h"
#include "io/paths.h"

#include <math.h>

static const struct {
    const char *npy, *name;
    size_t size;
} types[] = {[VKS_TYPE_U8] = {"u1", "uint8", 1},
             [VKS_TYPE_F32] = {"f4", "float32", 4},
             [VKS_TYPE_U32] = {"u4", "uint32", 4},
             [VKS_TYPE_U64] = {"u8", "uint64", 8}};

apply_form apply_form_of(const char *path) {
    if (cli_is_standard_stream(path) || cli_has_extension(path, ".json"))
        return APPLY_JSON;
    if (cli_has_extension(path, ".npy"))
        return APPLY_NPY;
    return cli_image_can_save(path) ? APPLY_PICTURE : APPLY_NO_FORM;
}

cli_exit apply_check_form(const apply_stage *stage, const apply_value *result, apply_form form) {
    const bool image = result->port.image.width != 0;
    const bool possible[] = {[APPLY_PICTURE] = image || stage->draw,
                             [APPLY_NPY] = image || stage->write_npy,
                             [APPLY_JSON] = image || stage->write_json};
    if (possible[form])
        return CLI_OK;
    return cli_usage_error(&cli_apply_command, "the result of %s can be written only as:%s%s%s",
                           stage->name, possible[APPLY_JSON] ? " .json" : "",
                           possible[APPLY_NPY] ? " .npy" : "",
                           possible[APPLY_PICTURE] ? " " CLI_SAVED_EXTENSIONS : "");
}

static size_t row_length(const vks_image *image) {
    return (size_t)image->width * image->channels;
}

static const void *row_of(const vks_image *image, const void *data, size_t y) {
    return (const uint8_t *)data + y * image->row_stride;
}

/* No sum of bytes reaches 2^53, so a double holds any element. */
double apply_element(const vks_image *image, const void *data, size_t index, size_t y) {
    const void *row = row_of(image, data, y);
    switch (image->type) {
    case VKS_TYPE_U8:
        return ((const uint8_t *)row)[index];
    case VKS_TYPE_F32:
        return (double)((const float *)row)[index];
    case VKS_TYPE_U32:
        return ((const uint32_t *)row)[index];
    default:
        return (double)((const uint64_t *)row)[index];
    }
}

void apply_write_number(FILE *stream, double value, vks_type type) {
    if (isfinite(value))
        (void)fprintf(stream, "%.*g", type == VKS_TYPE_F32 ? 9 : 17, value);
    else
        (void)fputs("null", stream);
}

void apply_begin_list(FILE *stream, uint32_t found, uint32_t truncated, const char *key) {
    (void)fprintf(stream, "\"found\": %u, \"truncated\": %s, \"%s\": [", found,
                  truncated ? "true" : "false", key);
}

void apply_write_pixels(FILE *stream, const vks_image *image, const void *data, size_t y) {
    const bool nested = image->channels > 1;
    (void)fputc('[', stream);
    for (size_t i = 0; i < row_length(image); i++) {
        const size_t channel = i % image->channels;
        (void)fprintf(stream, "%s%s", i ? ", " : "", nested && channel == 0 ? "[" : "");
        apply_write_number(stream, apply_element(image, data, i, y), image->type);
        (void)fputs(nested && channel + 1 == image->channels ? "]" : "", stream);
    }
    (void)fputc(']', stream);
}

static void write_image_npy(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    const vks_image *image = &results->ports[0].image;
    const uint64_t shape[] = {(uint64_t)image->height, (uint64_t)image->width, image->channels};
    cli_write_npy_header(stream, types[image->type].npy, shape, image->channels == 1 ? 2 : 3);
    for (size_t y = 0; y < (size_t)image->height; y++)
        (void)fwrite(row_of(image, results->data[0], y), types[image->type].size, row_length(image),
                     stream);
}

static void write_image_json(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    const vks_image *image = &results->ports[0].image;
    (void)fprintf(stream,
                  "\"width\": %d, \"height\": %d, \"channels\": %u, \"type\": \"%s\", \"rows\": [",
                  image->width, image->height, image->channels, types[image->type].name);
    for (size_t y = 0; y < (size_t)image->height; y++) {
        (void)fputs(y ? ", " : "", stream);
        apply_write_pixels(stream, image, results->data[0], y);
    }
    (void)fputc(']', stream);
}

static cli_exit write_picture(const apply_step *last, apply_results *results, const char *path) {
    const bool grey = results->ports[0].image.channels == 1 && cli_has_extension(path, ".png");
    vks_error error;
    const vks_status status =
        last->stage->draw ? last->stage->draw(last->state, results, &error)
                          : apply_make_picture(&results->ports[0].image, results->data[0],
                                               grey ? 1 : 3, &results->backdrops[0], &error);
    return status == VKS_OK ? cli_image_save(&results->backdrops[0], path) : cli_fail(path, &error);
}

cli_exit apply_write(const apply_step *last, apply_results *results, const char *path) {
    const apply_stage *stage = last->stage;
    const apply_form form = apply_form_of(path);
    if (form == APPLY_PICTURE)
        return write_picture(last, results, path);
    vks_output output;
    CLI_TRY(cli_output_open(&output, cli_is_standard_stream(path) ? "/dev/stdout" : path));
    if (form == APPLY_NPY) {
        (stage->write_npy ? stage->write_npy : write_image_npy)(last->state, results,
                                                                output.stream);
    } else {
        (void)fputc('{', output.stream);
        (stage->write_json ? stage->write_json : write_image_json)(last->state, results,
                                                                   output.stream);
        (void)fputs("}\n", output.stream);
    }
    return cli_output_close(&output, CLI_OK);
}
