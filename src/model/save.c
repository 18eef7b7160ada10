/* Writing a model as OpenCV's YAML with a few more keys. The commit reports any write error. */
#include "model/model.h"
#include "model/text.h"

#include <float.h>
#include <string.h>
#include <vksight/file.h>

enum { REAL_BYTES = 48, WEIGHTS_PER_LINE = 4, HALVES_PER_LINE = 32 };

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

static int lowest_version(const vks_model_desc *desc) {
    return desc->scale != 0 || desc->height_share != 0 || desc->refiner || desc->fhog ? 2 : 1;
}

static void write_settings(FILE *stream, const vks_model_desc *desc) {
    (void)fprintf(stream, "   vksightVersion: %d\n   name: \"", lowest_version(desc));
    for (const char *c = desc->name; *c; c++)
        (void)fprintf(stream, "%s%c", *c == '"' || *c == '\\' ? "\\" : "", *c);
    (void)fputs("\"\n", stream);
    if (!desc->fhog)
        write_size(stream, "padding", desc->padding);
    write_real(stream, "threshold", desc->threshold, true);
    if (desc->fhog)
        return;
    (void)fprintf(stream, "   trim: [ %d, %d, %d, %d ]\n", desc->trim.x, desc->trim.y,
                  desc->trim.width, desc->trim.height);
    if (desc->min_height || desc->max_height)
        (void)fprintf(stream, "   heights: [ %d, %d ]\n", desc->min_height, desc->max_height);
    if (desc->height_share != 0)
        write_real(stream, "heightShare", desc->height_share, false);
    if (desc->scale != 0)
        write_real(stream, "scaleStep", desc->scale, false);
}

static void write_refiner(FILE *stream, const vks_refiner *refiner) {
    (void)fputs("   refiner:\n", stream);
    write_size(stream, "   crop", refiner->crop);
    write_real(stream, "   context", refiner->context, true);
    for (uint32_t i = 0; i < refiner->layer_count; i++)
        (void)fprintf(stream, "%s %u", i ? "," : "      channels: [", refiner->layers[i].channels);
    for (uint32_t i = 0; i < refiner->layer_count; i++)
        (void)fprintf(stream, "%s %u", i ? "," : " ]\n      strides: [", refiner->layers[i].stride);
    (void)fprintf(stream, " ]\n      hidden: %u\n", refiner->hidden);
    write_real(stream, "   proposalThreshold", refiner->proposal_threshold, true);
    write_real(stream, "   svmWeight", refiner->svm_weight, true);
    (void)fprintf(stream, "      mirror: %u\n      halfWeights: [", refiner->mirror);
    for (uint32_t i = 0; i < refiner->weight_count; i++)
        (void)fprintf(stream, "%s%s%u", i ? "," : "", i % HALVES_PER_LINE ? "" : "\n         ",
                      refiner->weights[i]);
    (void)fputs(" ]\n", stream);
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

static void write_weights(FILE *stream, const char *key, const vks_model_desc *desc) {
    const char *new_line = desc->fhog ? "\n         " : "\n      ";
    (void)fprintf(stream, "   %s: [", key);
    for (size_t i = 0; i < desc->weight_count; i++) {
        char text[REAL_BYTES];
        (void)fprintf(stream, "%s%s %s", i ? "," : "", i % WEIGHTS_PER_LINE ? "" : new_line,
                      format_real(text, desc->weights[i], FLT_DECIMAL_DIG));
    }
    (void)fputs(" ]\n", stream);
}

static void write_blocks_model(FILE *stream, const vks_model_desc *desc) {
    (void)fputs("model: !!opencv-object-detector-hog\n", stream);
    write_settings(stream, desc);
    write_geometry(stream, desc);
    if (desc->refiner)
        write_refiner(stream, desc->refiner);
    if (desc->weight_count)
        write_weights(stream, "SVMDetector", desc);
}

/* It lacks OpenCV's tag and most of its keys, so that OpenCV cannot take it for a model of its own.
 */
static void write_dlib_model(FILE *stream, const vks_model_desc *desc) {
    const vks_fhog *fhog = desc->fhog;
    (void)fputs("model:\n", stream);
    write_settings(stream, desc);
    write_size(stream, "winSize", desc->window);
    write_size(stream, "cellSize", desc->cell);
    (void)fprintf(stream, "   nlevels: %u\n   fhog:\n      filters: %u\n      padding: %u\n",
                  desc->max_levels, fhog->filter_count, fhog->padding);
    write_size(stream, "   minLevel", fhog->min_level);
    (void)fprintf(stream, "      upsample: %u\n", fhog->upsample);
    write_real(stream, "   overlapLimit", fhog->overlap_limit, false);
    write_real(stream, "   coverLimit", fhog->cover_limit, false);
    write_weights(stream, "   weights", desc);
}

/* The weights go last, so that a file that was cut short cannot keep them and lose a setting. */
vks_status vks_model_save(const vks_model *model, const char *path, vks_error *error) {
    VKS_REQUIRE(error, model);
    VKS_REQUIRE(error, path);
    vks_output output;
    VKS_TRY(vks_output_open(&output, path, error));
    (void)fputs("%YAML:1.0\n---\n", output.stream);
    (model->desc.fhog ? write_dlib_model : write_blocks_model)(output.stream, &model->desc);
    return vks_output_commit(&output, error);
}
