/* The files of cv::ml::SVM::save, and of OpenCV 2's CvSVM::save. */
#include "learn/import/file.h"

#include "model/document.h"
#include "model/foreign.h"

#include <string.h>

enum {
    TYPE,
    OLD_TYPE,
    SUBSET,
    KERNEL,
    LENGTH,
    CLASSES,
    LABELS,
    TOTAL,
    VECTORS,
    USED,
    RHO,
    ALPHA,
    INDEX,
    FIELD_COUNT
};

/* OpenCV folds a linear model into one vector. Only its oldest files keep them all. */
enum { MAX_VECTORS = 1 << 16, MAX_VECTOR_NUMBERS = 1 << 24, WORD_BYTES = 32 };

static vks_status check_kernel(const vks_field *field, vks_error *error) {
    char kernel[WORD_BYTES];
    VKS_TRY(vks_field_text(field, kernel, sizeof kernel, error));
    return vks_check_kernel(field->first, error);
}

/* OpenCV lists the labels in ascending order, and its decision value is positive for the first. */
static vks_status read_labels(const vks_field *fields, vks_import *import, vks_error *error) {
    char type[WORD_BYTES];
    const vks_field *field = &fields[fields[OLD_TYPE].line ? OLD_TYPE : TYPE];
    VKS_TRY(vks_field_text(field, type, sizeof type, error));
    if (!strcmp(type, "EPS_SVR") || !strcmp(type, "NU_SVR") || !strcmp(type, "ONE_CLASS"))
        return VKS_OK;
    if (strcmp(type, "C_SVC") != 0 && strcmp(type, "NU_SVC") != 0)
        return VKS_BAD_LINE(error, field->line,
                            "%s is %s; it must be C_SVC, NU_SVC, ONE_CLASS, EPS_SVR or NU_SVR",
                            field->key, type);
    int32_t classes = 0;
    VKS_TRY(vks_field_integers(&fields[CLASSES], 1, &classes, error));
    if (classes != 2)
        return VKS_BAD_LINE(error, fields[CLASSES].line,
                            "class_count is %d; a detector has 2 classes", classes);
    import->has_labels = true;
    return vks_field_integers(&fields[LABELS], 2, import->labels, error);
}

static vks_status read_count(const vks_field *field, int32_t most, size_t *count,
                             vks_error *error) {
    int32_t value = 0;
    VKS_TRY(vks_field_bounded(field, 1, most, &value, error));
    *count = (size_t)value;
    return VKS_OK;
}

static vks_status check_index(const vks_field *index, size_t used, size_t total, vks_error *error) {
    if (!index->line)
        return VKS_OK;
    VKS_TRY(vks_field_numbers(index, used, used, error));
    for (size_t i = 0; i < used; i++) {
        const double place = index->numbers[i];
        if (place < 0 || place >= (double)total || place != (double)(size_t)place)
            return VKS_BAD_LINE(error, index->line, "index holds %g; sv_total is %zu", place,
                                total);
    }
    return VKS_OK;
}

static vks_status fold_vectors(const vks_field *fields, vks_import *import, vks_error *error) {
    size_t length = 0, total = 0, used = 0;
    VKS_TRY(read_count(&fields[LENGTH], VKS_MODEL_MAX_DESCRIPTOR_LENGTH, &length, error));
    VKS_TRY(read_count(&fields[TOTAL], (int32_t)(MAX_VECTOR_NUMBERS / length), &total, error));
    VKS_TRY(vks_field_numbers(&fields[VECTORS], total * length, total * length, error));
    VKS_TRY(read_count(&fields[USED], total < MAX_VECTORS ? (int32_t)total : MAX_VECTORS, &used,
                       error));
    VKS_TRY(vks_field_numbers(&fields[ALPHA], used, used, error));
    VKS_TRY(check_index(&fields[INDEX], used, total, error));
    for (size_t i = 0; i < length; i++) {
        double sum = 0;
        for (size_t k = 0; k < used; k++) {
            const size_t vector = fields[INDEX].line ? (size_t)fields[INDEX].numbers[k] : k;
            sum += fields[ALPHA].numbers[k] *
                   vks_to_float(fields[VECTORS].numbers[vector * length + i]);
        }
        import->weights[i] = vks_to_float(sum);
    }
    import->count = length;
    return VKS_OK;
}

static vks_status read_svm(const vks_field *fields, vks_import *import, vks_error *error) {
    double rho = 0;
    VKS_TRY(check_kernel(&fields[KERNEL], error));
    if (fields[SUBSET].line)
        return VKS_BAD_LINE(error, fields[SUBSET].line,
                            "%s picks some of the features; a detector needs a weight for each",
                            fields[SUBSET].key);
    VKS_TRY(read_labels(fields, import, error));
    VKS_TRY(vks_field_real(&fields[RHO], &rho, error));
    import->bias = vks_to_float(-rho);
    return fold_vectors(fields, import, error);
}

vks_status vks_read_opencv_svm(const char *bytes, size_t size, vks_import *import,
                               vks_error *error) {
    vks_field fields[FIELD_COUNT] = {
        [TYPE] = {.key = "svmType"},
        [OLD_TYPE] = {.key = "svm_type"},
        [SUBSET] = {.key = "var_idx"},
        [KERNEL] = {.key = "kernel.type"},
        [LENGTH] = {.key = "var_count", .capacity = 1},
        [CLASSES] = {.key = "class_count", .capacity = 1},
        [LABELS] = {.key = "class_labels.data", .capacity = 2},
        [TOTAL] = {.key = "sv_total", .capacity = 1},
        [VECTORS] = {.key = "support_vectors", .capacity = MAX_VECTOR_NUMBERS},
        [USED] = {.key = "decision_functions.sv_count", .capacity = 1},
        [RHO] = {.key = "decision_functions.rho", .capacity = 1},
        [ALPHA] = {.key = "decision_functions.alpha", .capacity = MAX_VECTORS},
        [INDEX] = {.key = "decision_functions.index", .capacity = MAX_VECTORS}};
    vks_status status = vks_read_fields(bytes, size, fields, FIELD_COUNT, error);
    if (fields[TYPE].line || fields[OLD_TYPE].line || fields[VECTORS].line ||
        status == VKS_OUT_OF_MEMORY) {
        import->source = VKS_FROM_OPENCV_SVM;
        if (status == VKS_OK)
            status = read_svm(fields, import, error);
    }
    vks_free_fields(fields, FIELD_COUNT);
    return status;
}
