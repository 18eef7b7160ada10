#include "model/dlib_file.h"

#include "model/fhog.h"
#include "model/low_rank.h"
#include "model/model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LENGTH_BITS = 0x0f, /* Of a number's first byte. */
    SIGN_BIT = 0x80,
    LARGEST_EXPONENT = 2048 /* Beyond any double. dlib marks infinities and NaN with more. */
};

typedef struct reader {
    const unsigned char *bytes;
    size_t size, at;
} reader;

/* What has been read so far. */
typedef struct detector {
    int32_t version;
    vks_model_desc desc;
    vks_fhog fhog;
    float *weights;
} detector;

static vks_status cut_off(const reader *from, const char *what, vks_error *error) {
    return VKS_FAIL(error, VKS_BAD_FILE,
                    "the dlib detector is cut off: the file ends after %zu bytes, in %s",
                    from->size, what);
}

static vks_status read_integer(reader *from, const char *what, int64_t *value, vks_error *error) {
    if (from->at == from->size)
        return cut_off(from, what, error);
    const unsigned first = from->bytes[from->at], length = first & LENGTH_BITS;
    const bool is_number = length >= 1 && length <= 8 && (first | SIGN_BIT) == (length | SIGN_BIT);
    if (is_number && from->size - from->at <= length)
        return cut_off(from, what, error);
    uint64_t magnitude = 0;
    for (unsigned i = length; is_number && i > 0; i--)
        magnitude = magnitude << 8 | from->bytes[from->at + i];
    if (!is_number)
        return VKS_FAIL(error, VKS_BAD_FILE,
                        "the dlib detector is damaged: byte %zu, in %s, does not begin a number",
                        from->at, what);
    /* Only a cap on levels is ever this large, and then it means none. */
    *value = magnitude > INT64_MAX ? INT64_MAX : (int64_t)magnitude;
    *value = first & SIGN_BIT ? -*value : *value;
    from->at += 1 + length;
    return VKS_OK;
}

static vks_status read_bounded(reader *from, const char *what, int64_t least, int64_t most,
                               int32_t *value, vks_error *error) {
    int64_t read = 0;
    VKS_TRY(read_integer(from, what, &read, error));
    if (read != least && least == most)
        return VKS_FAIL(error, VKS_BAD_FILE, "in the dlib detector, %s is %lld; it must be %lld",
                        what, (long long)read, (long long)least);
    if (read < least || read > most)
        return VKS_FAIL(error, VKS_BAD_FILE,
                        "in the dlib detector, %s is %lld; it must be from %lld to %lld", what,
                        (long long)read, (long long)least, (long long)most);
    *value = (int32_t)read;
    return VKS_OK;
}

static vks_status expect(reader *from, const char *what, int64_t wanted, vks_error *error) {
    int32_t read = 0;
    return read_bounded(from, what, wanted, wanted, &read, error);
}

static vks_status read_real(reader *from, const char *what, double *value, vks_error *error) {
    int64_t mantissa = 0, exponent = 0;
    VKS_TRY(read_integer(from, what, &mantissa, error));
    VKS_TRY(read_integer(from, what, &exponent, error));
    const bool is_finite = exponent >= -LARGEST_EXPONENT && exponent <= LARGEST_EXPONENT;
    *value = is_finite ? ldexp((double)mantissa, (int)exponent) : NAN;
    if (!(fabs(*value) <= 1e30))
        return VKS_FAIL(error, VKS_BAD_FILE,
                        "in the dlib detector, the number before byte %zu, in %s, is not finite or "
                        "not within 1e30 of 0",
                        from->at, what);
    return VKS_OK;
}

static vks_status read_size(reader *from, const char *what, int32_t most, vks_size *size,
                            vks_error *error) {
    VKS_TRY(read_bounded(from, what, 1, most, &size->width, error));
    return read_bounded(from, what, 1, most, &size->height, error);
}

static vks_status read_geometry(reader *from, detector *read, vks_error *error) {
    vks_model_desc *desc = &read->desc;
    int32_t cell = 0, padding = 0;
    int64_t levels = 0;
    VKS_TRY(read_bounded(from, "the cell size", 2, VKS_FHOG_MAX_CELL_SIDE, &cell, error));
    VKS_TRY(read_bounded(from, "the padding", 0, VKS_FHOG_MAX_FILTER_SIDE / 2, &padding, error));
    VKS_TRY(read_size(from, "the window", VKS_MODEL_MAX_WINDOW_SIDE, &desc->window, error));
    VKS_TRY(read_integer(from, "the cap on levels", &levels, error));
    VKS_TRY(read_size(from, "the least level", INT32_MAX, &read->fhog.min_level, error));
    desc->cell = (vks_size){cell, cell};
    read->fhog.padding = (uint32_t)padding;
    /* No frame has as many levels as our limit, so a higher cap acts the same. */
    desc->max_levels = levels > VKS_MODEL_MAX_LEVELS ? VKS_MODEL_MAX_LEVELS
                       : levels > 0                  ? (uint32_t)levels
                                                     : 0;
    return vks_check_fhog_geometry(desc, error);
}

static vks_status read_scanner(reader *from, detector *read, vks_error *error) {
    VKS_TRY(expect(from, "the scanner's version", 1, error));
    VKS_TRY(expect(from, "the scanner's room for features", 0, error));
    VKS_TRY(expect(from, "the scanner's number of features", 0, error));
    VKS_TRY(read_geometry(from, read, error));
    double unused = 0;
    VKS_TRY(read_real(from, "the training settings", &unused, error));
    return expect(from, "the length of a filter (in dlib's standard 31 planes)",
                  (int64_t)vks_fhog_filter_length(&read->desc), error);
}

static vks_status read_suppression(reader *from, vks_fhog *fhog, vks_error *error) {
    VKS_TRY(read_real(from, "the limits of overlap", &fhog->overlap_limit, error));
    return read_real(from, "the limits of overlap", &fhog->cover_limit, error);
}

/* The file has a threshold after the weights, which is a bias with the other sign. */
static vks_status read_filter(reader *from, const vks_model_desc *desc, float *weights,
                              vks_error *error) {
    const size_t length = vks_fhog_filter_length(desc);
    VKS_TRY(expect(from, "a filter's number of rows", -(int64_t)length - 1, error));
    VKS_TRY(expect(from, "a filter's number of columns", -1, error));
    for (size_t i = 0; i <= length; i++) {
        double value = 0;
        VKS_TRY(read_real(from, "the weights", &value, error));
        weights[i] = (float)(i < length ? value : -value);
    }
    return vks_drop_small_ranks(weights, vks_fhog_filter_size(desc), error);
}

static vks_status read_filters(reader *from, detector *read, vks_error *error) {
    const size_t each = vks_fhog_filter_length(&read->desc) + 1;
    const size_t most = VKS_FHOG_MAX_WEIGHTS / each;
    int32_t count = 1;
    if (read->version == 2)
        VKS_TRY(read_bounded(from, "the number of filters", 1,
                             most < VKS_FHOG_MAX_FILTERS ? (int64_t)most : VKS_FHOG_MAX_FILTERS,
                             &count, error));
    read->fhog.filter_count = (uint32_t)count;
    read->desc.weight_count = (size_t)count * each;
    read->desc.weights = read->weights = malloc(VKS_FHOG_MAX_WEIGHTS * sizeof(float));
    if (!read->weights)
        return VKS_FAIL(error, VKS_OUT_OF_MEMORY, "out of host memory for the weights");
    for (size_t i = 0; i < (size_t)count; i++)
        VKS_TRY(read_filter(from, &read->desc, read->weights + i * each, error));
    return VKS_OK;
}

/* Python's simple_object_detector adds a version, and how often it enlarges a picture. */
static vks_status read_ending(reader *from, vks_fhog *fhog, vks_error *error) {
    const size_t end = from->at;
    if (from->size > end && from->size - end <= 4 && from->bytes[end] == 1) {
        int32_t upsample = 0;
        VKS_TRY(expect(from, "the version of Python's settings", 1, error));
        VKS_TRY(read_bounded(from, "the upsampling", 0, VKS_FHOG_MAX_UPSAMPLE, &upsample, error));
        fhog->upsample = (uint32_t)upsample;
    }
    if (from->at != from->size)
        return VKS_FAIL(error, VKS_BAD_FILE,
                        "%zu more bytes follow the dlib detector; save it in a file of its own",
                        from->size - end);
    return VKS_OK;
}

static vks_status read_detector(reader *from, detector *read, vks_error *error) {
    VKS_TRY(read_bounded(from, "the version", 1, 2, &read->version, error));
    VKS_TRY(read_scanner(from, read, error));
    if (read->version == 2)
        VKS_TRY(read_suppression(from, &read->fhog, error));
    VKS_TRY(read_filters(from, read, error));
    if (read->version == 1)
        VKS_TRY(read_suppression(from, &read->fhog, error));
    return read_ending(from, &read->fhog, error);
}

vks_status vks_read_dlib_detector(const void *bytes, size_t size, vks_model **model,
                                  vks_error *error) {
    reader from = {bytes, size, 0};
    detector read = {.desc = {.struct_size = sizeof read.desc, .fhog = &read.fhog}};
    vks_error cause;
    vks_status status = read_detector(&from, &read, &cause);
    if (status == VKS_OK)
        status = vks_model_create(&read.desc, model, &cause);
    free(read.weights);
    if (status == VKS_OK)
        return VKS_OK;
    return VKS_FAIL(error, status == VKS_INVALID_ARGUMENT ? VKS_BAD_FILE : status, "%s",
                    cause.message);
}
