#include "learn/import/file.h"

#include "model/dlib_file.h"
#include "model/foreign.h"

#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_ONLY = 16 + MAX_WBITS, SCRATCH_BYTES = 1 << 16 };

/* Unpacks into `to`, which has room for `limit` + 1 bytes, or only measures if that is NULL. */
static vks_status inflate_members(z_stream *stream, char *to, size_t limit, size_t *size,
                                  vks_error *error) {
    Bytef scratch[SCRATCH_BYTES];
    for (*size = 0; *size <= limit;) {
        const uInt room = stream->avail_out = to ? (uInt)(limit + 1 - *size) : SCRATCH_BYTES;
        stream->next_out = to ? (Bytef *)to + *size : scratch;
        const int result = inflate(stream, Z_NO_FLUSH);
        *size += room - stream->avail_out;
        if (result == Z_STREAM_END && stream->avail_in == 0 && *size <= limit)
            return VKS_OK;
        if (result == Z_STREAM_END)
            (void)inflateReset(stream);
        else if (result == Z_MEM_ERROR)
            return VKS_NO_HOST_MEMORY(error);
        else if (result != Z_OK)
            return VKS_FAIL(error, VKS_BAD_FILE, "the gzip data is damaged: %s",
                            stream->msg ? stream->msg : "it is cut short");
    }
    return VKS_FAIL(error, VKS_UNSUPPORTED, "the file unpacks to more than the limit of %zu bytes",
                    limit);
}

static vks_status gunzip(const char *bytes, size_t size, char *to, size_t limit, size_t *unpacked,
                         vks_error *error) {
    z_stream stream = {.next_in = (const Bytef *)bytes, .avail_in = (uInt)size};
    if (inflateInit2(&stream, GZIP_ONLY) != Z_OK)
        return VKS_NO_HOST_MEMORY(error);
    const vks_status status = inflate_members(&stream, to, limit, unpacked, error);
    (void)inflateEnd(&stream);
    return status;
}

static vks_status add_listed_weight(vks_token token, vks_import *import, vks_error *error) {
    vks_token digits = token;
    if (digits.text[digits.length - 1] == 'f') /* As in a C array. */
        digits.length--;
    double number = 0;
    if (!vks_parse_number(digits, &number))
        return VKS_BAD_LINE(error, token.line,
                            "'%.*s' is not a finite number, and a list of weights holds nothing "
                            "else",
                            VKS_SHOW(token));
    if (import->count > VKS_MODEL_MAX_DESCRIPTOR_LENGTH)
        return VKS_BAD_LINE(error, token.line, "there are more weights than the limit of %d",
                            VKS_MODEL_MAX_DESCRIPTOR_LENGTH + 1);
    import->weights[import->count++] = vks_to_float(number);
    return VKS_OK;
}

/* A '#' begins a comment only before a space, since a spreadsheet writes #N/A for a lost value. */
static void skip_list_blank(vks_scanner *scanner) {
    vks_skip_blank(scanner, VKS_SLASH_COMMENTS);
    while (vks_looks_at(scanner, "#") && vks_is_space(vks_peek(scanner, 1))) {
        (void)vks_take_until(scanner, "");
        vks_skip_blank(scanner, VKS_SLASH_COMMENTS);
    }
}

static vks_status read_list(vks_scanner scanner, vks_import *import, vks_error *error) {
    import->source = VKS_FROM_WEIGHT_LIST;
    const size_t size = (size_t)(scanner.end - scanner.at);
    import->may_be_decimal_commas = memchr(scanner.at, ',', size) && !memchr(scanner.at, '.', size);
    int separators = 0, last_line = 0;
    for (;;) {
        skip_list_blank(&scanner);
        if (scanner.at == scanner.end)
            return import->count ? VKS_OK : VKS_FAIL(error, VKS_BAD_FILE, "there are no weights");
        const vks_token token = vks_take_until(&scanner, ",;[]{}\" \t");
        if (!token.length) {
            separators += vks_looks_at(&scanner, ",") || vks_looks_at(&scanner, ";");
            vks_advance(&scanner);
            continue;
        }
        /* Skipping a gap would shift every later weight, and might pass for a missing bias. */
        if (separators > 1 && token.line == last_line)
            return VKS_BAD_LINE(error, token.line, "a weight is missing before '%.*s'",
                                VKS_SHOW(token));
        VKS_TRY(add_listed_weight(token, import, error));
        separators = 0;
        last_line = token.line;
    }
}

static vks_status read_hog_file(const char *bytes, size_t size, vks_import *import,
                                vks_error *error) {
    VKS_TRY(vks_model_parse(bytes, size, &import->model, error));
    const vks_model_desc *desc = vks_model_get_desc(import->model);
    for (; !desc->fhog && import->count < desc->weight_count; import->count++)
        import->weights[import->count] = desc->weights[import->count];
    return VKS_OK;
}

static vks_status read_text(const char *bytes, size_t size, vks_import *import, vks_error *error) {
    if (vks_is_dlib_detector(bytes, size) || vks_name_other_dlib_file(bytes, size))
        return read_hog_file(bytes, size, import, error);
    const vks_file_kind kind = vks_identify(bytes, size);
    if (kind == VKS_FILE_GZIP)
        return VKS_FAIL(error, VKS_BAD_FILE, "the file is gzipped twice; run gunzip on it first");
    VKS_TRY(vks_refuse_foreign(bytes, size, kind, error));
    if (kind == VKS_FILE_LIBSVM)
        return vks_read_libsvm(vks_scan(bytes, size), import, error);
    if (kind == VKS_FILE_SVMLIGHT)
        return vks_read_svmlight(vks_scan(bytes, size), import, error);
    if (kind == VKS_FILE_LIBLINEAR)
        return vks_read_liblinear(vks_scan(bytes, size), import, error);
    if (kind == VKS_FILE_NUMBERS || (kind == VKS_FILE_YAML && !memchr(bytes, ':', size)))
        return read_list(vks_scan(bytes, size), import, error);
    if (kind == VKS_FILE_XML || kind == VKS_FILE_JSON || kind == VKS_FILE_YAML) {
        const vks_status status = vks_read_opencv_svm(bytes, size, import, error);
        if (import->source == VKS_FROM_OPENCV_SVM)
            return status;
    }
    return read_hog_file(bytes, size, import, error);
}

vks_status vks_import_bytes(const char *bytes, size_t size, size_t limit, vks_import *import,
                            vks_error *error) {
    *import = (vks_import){.weights = calloc(VKS_MODEL_MAX_DESCRIPTOR_LENGTH + 1, sizeof(float))};
    if (!import->weights)
        return VKS_NO_HOST_MEMORY(error);
    if (vks_identify(bytes, size) != VKS_FILE_GZIP)
        return read_text(bytes, size, import, error);

    /* Measuring first keeps a small file from claiming memory that it is then refused. */
    size_t unpacked = 0;
    VKS_TRY(gunzip(bytes, size, NULL, limit, &unpacked, error));
    char *text = malloc(unpacked + 1);
    if (!text)
        return VKS_NO_HOST_MEMORY(error);
    vks_status status = gunzip(bytes, size, text, unpacked, &unpacked, error);
    if (status == VKS_OK)
        status = read_text(text, unpacked, import, error);
    free(text);
    return status;
}

void vks_import_free(vks_import *import) {
    vks_model_destroy(import->model);
    free(import->weights);
    *import = (vks_import){0};
}

void vks_import_negate(vks_import *import) {
    for (size_t i = 0; i < import->count; i++)
        import->weights[i] = -import->weights[i];
    import->bias = -import->bias;
    const int32_t first = import->labels[0];
    import->labels[0] = import->labels[1];
    import->labels[1] = first;
}
