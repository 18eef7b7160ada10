/* The model files of LIBLINEAR's `train`. */
#include "learn/import/words.h"

#include <math.h>

typedef struct liblinear_header {
    vks_token solver;
    int32_t classes, features;
    double bias_feature; /* The constant appended to each sample. Negative if there is none. */
    double rho;          /* Only for one class. */
} liblinear_header;

static vks_status read_header_line(vks_scanner *scanner, vks_token key, liblinear_header *header,
                                   vks_import *import, vks_error *error) {
    if (vks_token_is(key, "solver_type")) {
        header->solver = vks_take_word(scanner);
        return VKS_OK;
    }
    if (vks_token_is(key, "nr_class"))
        return vks_take_class_count(scanner, &header->classes, error);
    if (vks_token_is(key, "label"))
        return vks_take_labels(scanner, import, error);
    if (vks_token_is(key, "rho") && vks_token_is(header->solver, "ONECLASS_SVM"))
        return vks_take_number(scanner, "a number", &header->rho, error);
    if (vks_token_is(key, "nr_feature"))
        return vks_take_integer(scanner, "nr_feature", 1, VKS_MODEL_MAX_DESCRIPTOR_LENGTH,
                                &header->features, error);
    if (vks_token_is(key, "bias"))
        return vks_take_number(scanner, "a number", &header->bias_feature, error);
    if (!key.length)
        return vks_expected(scanner, "the line 'w'", error);
    return VKS_BAD_LINE(error, key.line, "'%.*s' is not a LIBLINEAR key that vksight knows",
                        VKS_SHOW(key));
}

static bool needs_no_labels(vks_token solver) {
    return vks_token_is(solver, "L2R_L2LOSS_SVR") || vks_token_is(solver, "L2R_L2LOSS_SVR_DUAL") ||
           vks_token_is(solver, "L2R_L1LOSS_SVR_DUAL") || vks_token_is(solver, "ONECLASS_SVM");
}

static vks_status read_header(vks_scanner *scanner, liblinear_header *header, vks_import *import,
                              vks_error *error) {
    *header = (liblinear_header){.bias_feature = NAN};
    for (vks_token key = vks_take_word(scanner); !vks_token_is(key, "w");
         key = vks_take_word(scanner))
        VKS_TRY(read_header_line(scanner, key, header, import, error));
    const char *missing = !header->classes                                          ? "nr_class"
                          : !header->features                                       ? "nr_feature"
                          : isnan(header->bias_feature)                             ? "bias"
                          : !import->has_labels && !needs_no_labels(header->solver) ? "label"
                                                                                    : NULL;
    return missing ? VKS_FAIL(error, VKS_BAD_FILE, "the key %s is missing", missing) : VKS_OK;
}

/* Crammer and Singer's solver keeps a weight for each class, and the higher score wins. */
static vks_status take_weight(vks_scanner *scanner, const liblinear_header *header, double *weight,
                              vks_error *error) {
    double other = 0;
    VKS_TRY(vks_take_number(scanner, "a finite weight", weight, error));
    if (vks_token_is(header->solver, "MCSVM_CS"))
        VKS_TRY(vks_take_number(scanner, "a finite weight", &other, error));
    *weight -= other;
    return VKS_OK;
}

vks_status vks_read_liblinear(vks_scanner scanner, vks_import *import, vks_error *error) {
    import->source = VKS_FROM_SPARSE_SVM;
    liblinear_header header;
    VKS_TRY(read_header(&scanner, &header, import, error));
    import->bias = vks_to_float(0 - header.rho);
    double weight = 0;
    while (import->count < (size_t)header.features) {
        VKS_TRY(take_weight(&scanner, &header, &weight, error));
        import->weights[import->count++] = vks_to_float(weight);
    }
    if (header.bias_feature >= 0) {
        VKS_TRY(take_weight(&scanner, &header, &weight, error));
        import->bias = vks_to_float(weight * header.bias_feature);
    }
    vks_skip_blank(&scanner, VKS_HASH_COMMENTS);
    return scanner.at == scanner.end
               ? VKS_OK
               : vks_expected(&scanner, "no more weights than nr_feature and bias call for", error);
}
