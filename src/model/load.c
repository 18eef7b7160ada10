/* Reading the files of cv::HOGDescriptor::save and of vks_model_save. */
#include "base/peek.h"
#include "model/dlib_file.h"
#include "model/foreign.h"
#include "model/load_fhog.h"
#include "model/load_refiner.h"
#include "model/model.h"

#include <stdlib.h>
#include <vksight/file.h>

#define RUN_CONVERT "run `vksight convert` to make a model file of it"

enum {
    VERSION,
    WINDOW,
    BLOCK,
    BLOCK_STRIDE,
    CELL,
    BINS,
    SIGMA,
    NORM,
    L2HYS,
    GAMMA,
    LEVELS,
    SIGNED,
    WEIGHTS,
    PADDING,
    THRESHOLD,
    TRIM,
    HEIGHTS,
    NAME,
    SUPPORT_VECTORS,
    KERNEL,
    STAGES,
    SCALE,
    HEIGHT_SHARE,
    REFINER,
    FHOG = REFINER + VKS_REFINER_FIELDS,
    FIELD_COUNT = FHOG + VKS_FHOG_FIELDS
};

static vks_status check_kind(const char *bytes, size_t size, vks_error *error) {
    static const char *const refusals[VKS_FILE_YAML + 1] = {
        [VKS_FILE_EMPTY] = "the file is empty",
        [VKS_FILE_GZIP] = "the file is gzipped; " RUN_CONVERT,
        [VKS_FILE_BINARY] =
            "the file is not UTF-8 text; a model is XML, YAML or JSON, or a HOG detector "
            "that dlib saved",
        [VKS_FILE_LIBLINEAR] = "this is a LIBLINEAR model, which has no geometry; " RUN_CONVERT,
        [VKS_FILE_LIBSVM] = "this is a LIBSVM model, which has no geometry; " RUN_CONVERT,
        [VKS_FILE_SVMLIGHT] = "this is an SVMlight model, which has no geometry; " RUN_CONVERT,
        [VKS_FILE_NUMBERS] = "this is a list of numbers, which has no geometry; " RUN_CONVERT};
    const vks_file_kind kind = vks_identify(bytes, size);
    VKS_TRY(vks_refuse_foreign(bytes, size, kind, error));
    const char *refusal = refusals[kind];
    return refusal ? VKS_FAIL(error, VKS_BAD_FILE, "%s", refusal) : VKS_OK;
}

/* Some of dlib's other files are far above the limit, and their kind says more than their size. */
static vks_status check_head(const char *bytes, size_t size, vks_error *error) {
    const char *other = vks_name_other_dlib_file(bytes, size);
    if (other)
        return VKS_FAIL(error, VKS_BAD_FILE, "%s", other);
    if (size > VKS_MODEL_MAX_FILE_BYTES)
        return VKS_FAIL(error, VKS_UNSUPPORTED, "the file has %zu bytes; the limit is %d", size,
                        VKS_MODEL_MAX_FILE_BYTES);
    return VKS_OK;
}

static vks_status check_version(const vks_field *field, vks_error *error) {
    int32_t version = VKS_MODEL_FILE_VERSION;
    if (field->line)
        VKS_TRY(vks_field_integers(field, 1, &version, error));
    if (version > VKS_MODEL_FILE_VERSION)
        return VKS_FAIL(error, VKS_UNSUPPORTED,
                        "line %d: %s is %d, and this vksight reads up to %d; use a newer vksight",
                        field->line, field->key, version, VKS_MODEL_FILE_VERSION);
    if (version < 1)
        return VKS_BAD_LINE(error, field->line, "%s is %d; versions begin at 1", field->key,
                            version);
    return VKS_OK;
}

/* vks_model_create checks the ranges again, but cannot name the file's key and line. */
static vks_status read_size(const vks_field *field, int32_t least, int32_t most, vks_size *size,
                            vks_error *error) {
    int32_t sides[2] = {0};
    VKS_TRY(vks_field_bounded(field, least, most, sides, error));
    *size = (vks_size){sides[0], sides[1]};
    return VKS_OK;
}

static vks_status read_geometry(const vks_field *fields, vks_model_desc *desc, vks_error *error) {
    VKS_TRY(read_size(&fields[WINDOW], 1, VKS_MODEL_MAX_WINDOW_SIDE, &desc->window, error));
    VKS_TRY(read_size(&fields[BLOCK], 1, VKS_MODEL_MAX_WINDOW_SIDE, &desc->block, error));
    VKS_TRY(
        read_size(&fields[BLOCK_STRIDE], 1, VKS_MODEL_MAX_WINDOW_SIDE, &desc->block_stride, error));
    VKS_TRY(read_size(&fields[CELL], 1, VKS_MODEL_MAX_CELL_SIDE, &desc->cell, error));
    int32_t bins = (int32_t)desc->bins, levels = (int32_t)desc->max_levels;
    VKS_TRY(vks_field_bounded(&fields[BINS], 2, VKS_MODEL_MAX_BINS, &bins, error));
    VKS_TRY(vks_field_bounded(&fields[LEVELS], 1, VKS_MODEL_MAX_LEVELS, &levels, error));
    desc->bins = (uint32_t)bins;
    desc->max_levels = (uint32_t)levels;
    VKS_TRY(vks_field_flag(&fields[GAMMA], &desc->gamma, error));
    if (fields[SIGNED].line || fields[VERSION].line) /* OpenCV 2 has no such key. */
        VKS_TRY(vks_field_flag(&fields[SIGNED], &desc->signed_gradients, error));
    if (fields[SIGMA].line)
        VKS_TRY(vks_field_real(&fields[SIGMA], &desc->sigma, error));
    return VKS_OK;
}

static vks_status read_norm(const vks_field *fields, vks_model_desc *desc, vks_error *error) {
    const vks_field *norm = &fields[NORM], *threshold = &fields[L2HYS];
    int32_t type = 0;
    if (norm->line)
        VKS_TRY(vks_field_integers(norm, 1, &type, error));
    if (type != 0)
        return VKS_BAD_LINE(error, norm->line, "%s is %d; the only norm is 0, L2-Hys", norm->key,
                            type);
    VKS_TRY(vks_field_real(threshold, &desc->l2hys_threshold, error));
    if (desc->l2hys_threshold <= 0)
        return VKS_BAD_LINE(error, threshold->line, "%s is %.*s; it must be above 0",
                            threshold->key, VKS_SHOW(threshold->first));
    return VKS_OK;
}

/* In a file of ours, a setting outside the map is a slip of indentation. In OpenCV's, it may be
 * some program's own. */
static bool is_given(const vks_field *fields, int which) {
    return fields[which].line || (fields[VERSION].line && fields[which].stray_line);
}

static vks_status read_settings(const vks_field *fields, vks_model_desc *desc, char *name,
                                vks_error *error) {
    double threshold = 0;
    int32_t trim[4] = {0}, heights[2] = {0};
    if (is_given(fields, PADDING))
        VKS_TRY(read_size(&fields[PADDING], 0, VKS_MODEL_MAX_WINDOW_SIDE, &desc->padding, error));
    if (is_given(fields, THRESHOLD))
        VKS_TRY(vks_field_real(&fields[THRESHOLD], &threshold, error));
    if (is_given(fields, TRIM))
        VKS_TRY(vks_field_integers(&fields[TRIM], VKS_COUNT(trim), trim, error));
    if (is_given(fields, HEIGHTS))
        VKS_TRY(vks_field_bounded(&fields[HEIGHTS], 0, INT32_MAX, heights, error));
    if (is_given(fields, NAME))
        VKS_TRY(vks_field_text(&fields[NAME], name, VKS_MAX_NAME_BYTES + 1, error));
    desc->threshold = vks_to_float(threshold);
    desc->trim = (vks_rect){trim[0], trim[1], trim[2], trim[3]};
    desc->min_height = heights[0];
    desc->max_height = heights[1];
    desc->name = name;
    return VKS_OK;
}

static vks_status create(vks_model_desc desc, const vks_field *field, vks_model **model,
                         vks_error *error) {
    float *weights = NULL;
    if (field->line) {
        VKS_TRY(vks_field_numbers(field, 1, field->capacity, error));
        weights = malloc(field->count * sizeof *weights);
        if (!weights)
            return VKS_FAIL(error, VKS_OUT_OF_MEMORY, "out of host memory for the weights");
        for (size_t i = 0; i < field->count; i++)
            weights[i] = vks_to_float(field->numbers[i]);
        desc.weights = weights;
        desc.weight_count = field->count;
    }
    vks_error cause;
    const vks_status status = vks_model_create(&desc, model, &cause);
    free(weights);
    if (status == VKS_OK)
        return VKS_OK;
    return VKS_FAIL(error, status == VKS_INVALID_ARGUMENT ? VKS_BAD_FILE : status, "%s",
                    cause.message);
}

/* In format 1 and in OpenCV's files, these keys may be some other program's. */
static bool is_format_2(const vks_field *fields) {
    return fields[VERSION].line && fields[VERSION].numbers[0] >= 2;
}

static vks_status create_format_2(vks_model_desc desc, const vks_field *fields, vks_model **model,
                                  vks_error *error) {
    if (is_given(fields, SCALE))
        VKS_TRY(vks_field_real(&fields[SCALE], &desc.scale, error));
    if (is_given(fields, HEIGHT_SHARE))
        VKS_TRY(vks_field_real(&fields[HEIGHT_SHARE], &desc.height_share, error));
    vks_refiner refiner;
    uint16_t *weights = NULL;
    vks_status status = vks_read_refiner(&fields[REFINER], &refiner, &weights, error);
    desc.refiner = weights ? &refiner : NULL;
    if (status == VKS_OK)
        status =
            create(desc, &fields[desc.fhog ? FHOG + VKS_FHOG_FIELDS - 1 : WEIGHTS], model, error);
    free(weights);
    return status;
}

static vks_status read_dlib_geometry(const vks_field *fields, vks_model_desc *desc, vks_fhog *fhog,
                                     vks_error *error) {
    int32_t levels = 0;
    VKS_TRY(read_size(&fields[WINDOW], 1, VKS_MODEL_MAX_WINDOW_SIDE, &desc->window, error));
    VKS_TRY(read_size(&fields[CELL], 2, VKS_FHOG_MAX_CELL_SIDE, &desc->cell, error));
    VKS_TRY(vks_field_bounded(&fields[LEVELS], 1, VKS_MODEL_MAX_LEVELS, &levels, error));
    desc->max_levels = (uint32_t)levels;
    desc->fhog = fhog;
    return vks_read_fhog(&fields[FHOG], fhog, error);
}

static vks_status read_model(const char *bytes, size_t size, vks_field *fields, vks_model **model,
                             vks_error *error) {
    const vks_status syntax = vks_read_fields(bytes, size, fields, FIELD_COUNT, error);
    /* A newer version comes first: its syntax may be newer too. */
    if (syntax != VKS_OK && check_version(&fields[VERSION], NULL) != VKS_UNSUPPORTED)
        return syntax;
    VKS_TRY(check_version(&fields[VERSION], error));
    if (fields[STAGES].line && !fields[WINDOW].line)
        return VKS_FAIL(error, VKS_BAD_FILE,
                        "this is a Haar or LBP cascade, for cv::CascadeClassifier; vksight runs "
                        "HOG with a linear SVM");
    if (fields[SUPPORT_VECTORS].line && fields[KERNEL].count)
        VKS_TRY(vks_check_kernel(fields[KERNEL].first, error));
    if (fields[SUPPORT_VECTORS].line)
        return VKS_FAIL(error, VKS_BAD_FILE,
                        "this is a cv::ml::SVM model, which has no geometry; " RUN_CONVERT);
    if (!fields[WINDOW].line && !fields[WINDOW].stray_line && !fields[CELL].line)
        return VKS_FAIL(error, VKS_BAD_FILE, "this is not a HOG model: the key winSize is missing");
    vks_model_desc desc;
    char name[VKS_MAX_NAME_BYTES + 1] = "";
    vks_model_defaults(&desc, sizeof desc);
    vks_fhog fhog;
    if (is_format_2(fields) && vks_has_fhog_fields(&fields[FHOG])) {
        VKS_TRY(read_dlib_geometry(fields, &desc, &fhog, error));
    } else {
        VKS_TRY(read_geometry(fields, &desc, error));
        VKS_TRY(read_norm(fields, &desc, error));
    }
    VKS_TRY(read_settings(fields, &desc, name, error));
    return is_format_2(fields) ? create_format_2(desc, fields, model, error)
                               : create(desc, &fields[WEIGHTS], model, error);
}

vks_status vks_model_parse(const void *bytes, size_t size, vks_model **model, vks_error *error) {
    VKS_REQUIRE(error, model);
    *model = NULL;
    VKS_REQUIRE(error, bytes);
    VKS_TRY(check_head(bytes, size, error));
    if (vks_is_dlib_detector(bytes, size))
        return vks_read_dlib_detector(bytes, size, model, error);
    VKS_TRY(check_kind(bytes, size, error));
    vks_field fields[FIELD_COUNT] = {
        [VERSION] = {.key = "vksightVersion", .capacity = 1},
        [WINDOW] = {.key = "winSize", .capacity = 2},
        [BLOCK] = {.key = "blockSize", .capacity = 2},
        [BLOCK_STRIDE] = {.key = "blockStride", .capacity = 2},
        [CELL] = {.key = "cellSize", .capacity = 2},
        [BINS] = {.key = "nbins", .capacity = 1},
        [SIGMA] = {.key = "winSigma", .capacity = 1},
        [NORM] = {.key = "histogramNormType", .capacity = 1},
        [L2HYS] = {.key = "L2HysThreshold", .capacity = 1},
        [GAMMA] = {.key = "gammaCorrection"},
        [LEVELS] = {.key = "nlevels", .capacity = 1},
        [SIGNED] = {.key = "signedGradient"},
        [WEIGHTS] = {.key = "SVMDetector", .capacity = VKS_MODEL_MAX_DESCRIPTOR_LENGTH + 1},
        [PADDING] = {.key = "padding", .capacity = 2},
        [THRESHOLD] = {.key = "threshold", .capacity = 1},
        [TRIM] = {.key = "trim", .capacity = 4},
        [HEIGHTS] = {.key = "heights", .capacity = 2},
        [NAME] = {.key = "name"},
        [SUPPORT_VECTORS] = {.key = "support_vectors"},
        [KERNEL] = {.key = "kernel.type"},
        [STAGES] = {.key = "stages"},
        [SCALE] = {.key = "scaleStep", .capacity = 1},
        [HEIGHT_SHARE] = {.key = "heightShare", .capacity = 1}};
    vks_name_refiner_fields(&fields[REFINER]);
    vks_name_fhog_fields(&fields[FHOG]);
    const vks_status status = read_model(bytes, size, fields, model, error);
    vks_free_fields(fields, FIELD_COUNT);
    return status;
}

static vks_status refuse_large_file(const char *path, const vks_error *cause, vks_error *error) {
    char head[VKS_DLIB_HEAD_BYTES];
    const char *other = vks_name_other_dlib_file(head, vks_peek_file(path, head, sizeof head));
    if (other)
        return VKS_FAIL(error, VKS_BAD_FILE, "%s: %s", path, other);
    return VKS_FAIL(error, VKS_UNSUPPORTED, "%s; if it is an SVM, " RUN_CONVERT, cause->message);
}

vks_status vks_model_load(const char *path, vks_model **model, vks_error *error) {
    VKS_REQUIRE(error, model);
    *model = NULL;
    VKS_REQUIRE(error, path);
    char *bytes = NULL;
    size_t size = 0;
    vks_error cause;
    vks_status status = vks_read_file(path, VKS_MODEL_MAX_FILE_BYTES, &bytes, &size, &cause);
    if (status == VKS_UNSUPPORTED)
        return refuse_large_file(path, &cause, error);
    if (status != VKS_OK)
        return VKS_FAIL(error, status, "%s", cause.message);
    status = vks_model_parse(bytes, size, model, &cause);
    free(bytes);
    return status == VKS_OK ? VKS_OK : VKS_FAIL(error, status, "%s: %s", path, cause.message);
}
