/* Reading every kind of file that vks_import_model takes. */
#ifndef VKS_LEARN_IMPORT_FILE_H
#define VKS_LEARN_IMPORT_FILE_H

#include "model/text.h"

#include <vksight/learn.h>

typedef enum vks_import_source {
    VKS_FROM_HOG_FILE,
    VKS_FROM_OPENCV_SVM,
    VKS_FROM_SPARSE_SVM, /* LIBLINEAR, LIBSVM or SVMlight. */
    VKS_FROM_WEIGHT_LIST
} vks_import_source;

typedef struct vks_import {
    vks_import_source source;
    vks_model *model; /* Only for a HOG file, which alone has a geometry. */

    /* VKS_MODEL_MAX_DESCRIPTOR_LENGTH + 1 numbers, zero after the first `count`. A HOG file or a
     * list may end with its bias; an SVM's stands apart. */
    float *weights;
    size_t count;
    float bias;

    bool has_labels;
    int32_t labels[2];          /* A positive score means the first. */
    bool may_be_decimal_commas; /* The list has commas and no point. */
} vks_import;

/* Unpacks gzip, up to `limit` bytes. Free the result even after a failure. */
vks_status vks_import_bytes(const char *bytes, size_t size, size_t limit, vks_import *import,
                            vks_error *error);
void vks_import_free(vks_import *import);

/* Makes objects score below 0 if they scored above, and the reverse. */
void vks_import_negate(vks_import *import);

/* The readers behind vks_import_bytes. The first sets `source` only if the file is an SVM. */
vks_status vks_read_opencv_svm(const char *bytes, size_t size, vks_import *import,
                               vks_error *error);
vks_status vks_read_liblinear(vks_scanner scanner, vks_import *import, vks_error *error);
vks_status vks_read_libsvm(vks_scanner scanner, vks_import *import, vks_error *error);
vks_status vks_read_svmlight(vks_scanner scanner, vks_import *import, vks_error *error);

#endif
