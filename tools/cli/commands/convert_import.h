/* Reading every kind of file that `vksight convert` takes. */
#ifndef CLI_CONVERT_IMPORT_H
#define CLI_CONVERT_IMPORT_H

#include "model/text.h"

#include <vksight/model.h>

/* cv::ml::SVM stores its training vectors too, at about 17 bytes a number. */
enum { CLI_MAX_IMPORT_BYTES = 1 << 30 };

typedef enum cli_source { CLI_HOG_FILE, CLI_OPENCV_SVM, CLI_LIBLINEAR, CLI_WEIGHT_LIST } cli_source;

typedef struct cli_import {
    cli_source source;
    vks_model *model; /* Only for a HOG file, which alone has a geometry. */

    /* VKS_MODEL_MAX_DESCRIPTOR_LENGTH + 1 numbers, zero after the first `count`. A HOG file or a
     * list may end with its bias; an SVM's stands apart. */
    float *weights;
    size_t count;
    float bias;

    bool has_labels;
    int32_t labels[2];          /* A positive score means the first. */
    bool may_be_decimal_commas; /* The list has commas and no point. */
} cli_import;

/* Unpacks gzip, up to `limit` bytes. Free the result even after a failure. */
vks_status cli_import_bytes(const char *bytes, size_t size, size_t limit, cli_import *import,
                            vks_error *error);
void cli_import_free(cli_import *import);

/* Makes objects score below 0 if they scored above, and the reverse. */
void cli_import_negate(cli_import *import);

/* The readers behind cli_import_bytes. The first sets `source` only if the file is an SVM. */
vks_status cli_read_opencv_svm(const char *bytes, size_t size, cli_import *import,
                               vks_error *error);
vks_status cli_read_liblinear(vks_scanner scanner, cli_import *import, vks_error *error);

#endif
