/* Writing a model as OpenCV's YAML with a few more keys. The commit reports any write error. */
#include "model/model.h"
#include "model/text.h"

#include <float.h>
#include <string.h>
#include <vksight/file.h>

enum { REAL_BYTES = 48, WEIGHTS_PER_LINE = 4 };

/* Puts a point in place of the locale's, which may be several bytes. Every real has one, since
 * OpenCV reads a number without it as an int. */
static const char *format_real(char *text, double value, int digits) {
    (void)snprintf(text, REAL_BYTES, "%#.*g", digits, value);
    char *point = text + strspn(text, "-0123456789");
    const char *rest = point + strcspn(point, "0123456789e");
    memmove(point + 1, rest, strlen(rest) + 1);
    *point = '.';
    return text;
}

/* Uses the fewest digits that read back the same, for the keys that people edit. */
static void write_real(FILE *stream, const char *key, double value, bool is_float) {
    char text[REAL_BYTES];
    for (int digits = 2; digits <= DBL_DECIMAL_DIG; digits++) {
        double read = 0;
        format_real(text, value, digits);
        if (vks_parse_number((vks_token){text, strlen(text), 0}, &read) &&
            (is_float ? (double)vks_to_float(read) : read) == value)
            break;
    }
    (void)fprintf(stream, "   %s: %s\n", key, text);
}

static void write_size(FILE *stream, const char *key, vks_size size) {
    (void)fprintf(stream, "   %s: [ %d, %d ]\n", key, size.width, size.height);
}

static void write_settings(FILE *stream, const vks_model_desc *desc) {
    (void)fprintf(stream, "   vksightVersion: %d\n   name: \"", VKS_MODEL_FILE_VERSION);
    for (const char *c = desc->name; *c; c++)
        (void)fprintf(stream, "%s%c", *c == '"' || *c == '\\' ? "\\" : "", *c);
    (void)fputs("\"\n", stream);
    write_size(stream, "padding", desc->padding);
    write_real(stream, "threshold", desc->threshold, true);
    (void)fprintf(stream, "   trim: [ %d, %d, %d, %d ]\n", desc->trim.x, desc->trim.y,
                  desc->trim.width, desc->trim.height);
    if (desc->min_height || desc->max_height)
        (void)fprintf(stream, "   heights: [ %d, %d ]\n", desc->min_height, desc->max_height);
}

static void write_geometry(FILE *stream, const vks_model_desc *desc) {
    write_size(stream, "winSize", desc->window);
    write_size(stream, "blockSize", desc->block);
    write_size(stream, "blockStride", desc->block_stride);
    write_size(stream, "cellSize", desc->cell);
    (void)fprintf(stream, "   nbins: %u\n   derivAperture: 1\n", desc->bins);
    write_real(stream, "winSigma", desc->sigma, false);
    (void)fputs("   histogramNormType: 0\n", stream);
    write_real(stream, "L2HysThreshold", desc->l2hys_threshold, false);
    (void)fprintf(stream, "   gammaCorrection: %d\n   nlevels: %u\n   signedGradient: %d\n",
                  desc->gamma, desc->max_levels, desc->signed_gradients);
}

static void write_weights(FILE *stream, const vks_model_desc *desc) {
    (void)fputs("   SVMDetector: [", stream);
    for (size_t i = 0; i < desc->weight_count; i++) {
        char text[REAL_BYTES];
        (void)fprintf(stream, "%s%s %s", i ? "," : "", i % WEIGHTS_PER_LINE ? "" : "\n      ",
                      format_real(text, desc->weights[i], FLT_DECIMAL_DIG));
    }
    (void)fputs(" ]\n", stream);
}

vks_status vks_model_save(const vks_model *model, const char *path, vks_error *error) {
    VKS_REQUIRE(error, model);
    VKS_REQUIRE(error, path);
    vks_output output;
    VKS_TRY(vks_output_open(&output, path, error));
    (void)fputs("%YAML:1.0\n---\nmodel: !!opencv-object-detector-hog\n", output.stream);
    /* The weights go last, so that a file that was cut short cannot keep them and lose a setting.
     */
    write_settings(output.stream, &model->desc);
    write_geometry(output.stream, &model->desc);
    if (model->desc.weight_count)
        write_weights(output.stream, &model->desc);
    return vks_output_commit(&output, error);
}
