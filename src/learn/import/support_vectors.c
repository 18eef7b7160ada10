/* The linear models of LIBSVM and SVMlight. After its header, each has a line for every support
 * vector: a coefficient, then INDEX:VALUE for the features that are not 0. */
#include "learn/import/words.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_INDEX = VKS_MODEL_MAX_DESCRIPTOR_LENGTH, SVMLIGHT_SKIPPED_LINES = 8 };

typedef struct vector_sum {
    double *values; /* For each index from 0 to MAX_INDEX. */
    int32_t lowest, highest;
} vector_sum;

/* Indices rise along a line, and `*index` is the one before. */
static vks_status add_feature(vks_token pair, double coefficient, int32_t *index, vector_sum *sum,
                              vks_error *error) {
    vks_scanner rest = {pair.text, pair.text + pair.length, pair.text, pair.line};
    if (vks_looks_at(&rest, "qid:"))
        return VKS_OK;
    double place = 0, value = 0;
    if (!vks_parse_number(vks_take_until(&rest, ":"), &place) || !vks_accept(&rest, ":") ||
        !vks_parse_number(vks_take_until(&rest, ""), &value))
        return VKS_BAD_LINE(error, pair.line, "expected INDEX:VALUE, but found '%.*s'",
                            VKS_SHOW(pair));
    if (place != floor(place) || place <= *index || place > MAX_INDEX)
        return VKS_BAD_LINE(error, pair.line, "an index is %g; it must be an integer from %d to %d",
                            place, *index + 1, MAX_INDEX);
    *index = (int32_t)place;
    sum->values[*index] += coefficient * value;
    sum->lowest = *index < sum->lowest ? *index : sum->lowest;
    sum->highest = *index > sum->highest ? *index : sum->highest;
    return VKS_OK;
}

static vks_status add_vector(vks_scanner *scanner, vector_sum *sum, vks_error *error) {
    double coefficient = 0;
    VKS_TRY(vks_take_number(scanner, "a support vector", &coefficient, error));
    const int line = scanner->line;
    for (int32_t index = -1;;) {
        vks_skip_blank(scanner, VKS_HASH_COMMENTS);
        if (scanner->line != line || scanner->at == scanner->end)
            return VKS_OK;
        VKS_TRY(add_feature(vks_take_word(scanner), coefficient, &index, sum, error));
    }
}

static vks_status add_vectors(vks_scanner *scanner, int32_t count, vector_sum *sum,
                              vks_import *import, vks_error *error) {
    for (int32_t i = 0; i < count; i++)
        VKS_TRY(add_vector(scanner, sum, error));
    if (scanner->at != scanner->end)
        return vks_expected(scanner, "no more support vectors than the header counts", error);
    if (sum->highest < 0)
        return VKS_FAIL(error, VKS_BAD_FILE, "the support vectors have no features");
    /* Features count from 1, but scikit-learn writes training files in which they count from 0. */
    for (int32_t i = sum->lowest == 0 ? 0 : 1; i <= sum->highest; i++)
        import->weights[import->count++] = vks_to_float(sum->values[i]);
    return VKS_OK;
}

static vks_status fold_vectors(vks_scanner *scanner, int32_t count, double threshold,
                               vks_import *import, vks_error *error) {
    import->source = VKS_FROM_SPARSE_SVM;
    import->bias = vks_to_float(-threshold);
    vector_sum sum = {calloc(MAX_INDEX + 1, sizeof(double)), .lowest = MAX_INDEX, .highest = -1};
    if (!sum.values)
        return VKS_NO_HOST_MEMORY(error);
    const vks_status status = add_vectors(scanner, count, &sum, import, error);
    free(sum.values);
    return status;
}

typedef struct libsvm_header {
    bool is_classifier;
    int32_t classes, vectors;
    double rho;
} libsvm_header;

static vks_status read_type(vks_token type, libsvm_header *header, vks_error *error) {
    header->is_classifier = vks_token_is(type, "c_svc") || vks_token_is(type, "nu_svc");
    if (header->is_classifier || vks_token_is(type, "one_class") ||
        vks_token_is(type, "epsilon_svr") || vks_token_is(type, "nu_svr"))
        return VKS_OK;
    return VKS_BAD_LINE(error, type.line,
                        "svm_type is %.*s; it must be c_svc, nu_svc, one_class, epsilon_svr or "
                        "nu_svr",
                        VKS_SHOW(type));
}

static vks_status read_libsvm_line(vks_scanner *scanner, vks_token key, libsvm_header *header,
                                   vks_import *import, vks_error *error) {
    static const char *const unused[] = {"kernel_type", "degree", "gamma", "coef0",
                                         "nr_sv",       "probA",  "probB", "prob_density_marks"};
    if (vks_token_is(key, "svm_type"))
        return read_type(vks_take_word(scanner), header, error);
    if (vks_token_is(key, "nr_class"))
        return vks_take_class_count(scanner, &header->classes, error);
    if (vks_token_is(key, "total_sv"))
        return vks_take_integer(scanner, "total_sv", 1, INT32_MAX, &header->vectors, error);
    if (vks_token_is(key, "rho"))
        return vks_take_number(scanner, "a number", &header->rho, error);
    if (vks_token_is(key, "label"))
        return vks_take_labels(scanner, import, error);
    if (!key.length)
        return vks_expected(scanner, "the line 'SV'", error);
    (void)vks_take_until(scanner, "");
    for (size_t i = 0; i < VKS_COUNT(unused); i++)
        if (vks_token_is(key, unused[i]))
            return VKS_OK;
    return VKS_BAD_LINE(error, key.line, "'%.*s' is not a LIBSVM key that vksight knows",
                        VKS_SHOW(key));
}

vks_status vks_read_libsvm(vks_scanner scanner, vks_import *import, vks_error *error) {
    libsvm_header header = {.rho = NAN};
    for (vks_token key = vks_take_word(&scanner); !vks_token_is(key, "SV");
         key = vks_take_word(&scanner))
        VKS_TRY(read_libsvm_line(&scanner, key, &header, import, error));
    const char *missing = !header.classes                               ? "nr_class"
                          : !header.vectors                             ? "total_sv"
                          : isnan(header.rho)                           ? "rho"
                          : header.is_classifier && !import->has_labels ? "label"
                                                                        : NULL;
    if (missing)
        return VKS_FAIL(error, VKS_BAD_FILE, "the key %s is missing", missing);
    return fold_vectors(&scanner, header.vectors, header.rho, import, error);
}

static void skip_line(vks_scanner *scanner) {
    while (vks_is_space(vks_peek(scanner, 0)))
        vks_advance(scanner);
    (void)vks_take_until(scanner, "");
}

/* The header has no keys. The version, the kernel with its five parameters, and the counts of
 * features and samples come first. */
vks_status vks_read_svmlight(vks_scanner scanner, vks_import *import, vks_error *error) {
    (void)vks_take_word(&scanner);
    (void)vks_take_until(&scanner, "");
    for (int i = 0; i < SVMLIGHT_SKIPPED_LINES; i++)
        skip_line(&scanner);
    int32_t count = 0;
    double threshold = 0;
    VKS_TRY(vks_take_integer(&scanner, "the number of support vectors plus 1", 2, INT32_MAX, &count,
                             error));
    VKS_TRY(vks_take_number(&scanner, "the threshold b", &threshold, error));
    return fold_vectors(&scanner, count - 1, threshold, import, error);
}
