#include "program.h"

#define SHOW_DEFAULTS(type, defaults)                                                              \
    do {                                                                                           \
        DESCRIBE(type, desc, defaults);                                                            \
        printf("%s fills ", #defaults);                                                            \
        SHOW(type, desc);                                                                          \
        release(desc);                                                                             \
    } while (0)

#define SHOW_HOG_DEFAULTS(defaults, model)                                                         \
    do {                                                                                           \
        DESCRIBE_HOG(desc, defaults, model);                                                       \
        printf("%s fills ", #defaults);                                                            \
        SHOW(vks_hog_desc, desc);                                                                  \
        release(desc);                                                                             \
    } while (0)

static void show_hog_defaults(const vks_model *model) {
    SHOW_HOG_DEFAULTS(vks_hog_detect_defaults, model);
    SHOW_HOG_DEFAULTS(vks_hog_opencv_defaults, model);
    SHOW_HOG_DEFAULTS(vks_hog_scores_defaults, model);
    SHOW_HOG_DEFAULTS(vks_hog_describe_defaults, model);
    SHOW_HOG_DEFAULTS(vks_hog_gradients_defaults, model);
}

static void show_operator_defaults(void) {
    SHOW_DEFAULTS(vks_canny_desc, vks_canny_defaults);
    SHOW_DEFAULTS(vks_clahe_desc, vks_clahe_defaults);
    SHOW_DEFAULTS(vks_convert_desc, vks_convert_defaults);
    SHOW_DEFAULTS(vks_convolve_desc, vks_convolve_defaults);
    SHOW_DEFAULTS(vks_copy_desc, vks_copy_defaults);
    SHOW_DEFAULTS(vks_dense_flow_desc, vks_dense_flow_defaults);
    SHOW_DEFAULTS(vks_equalize_desc, vks_equalize_defaults);
    SHOW_DEFAULTS(vks_fast_desc, vks_fast_defaults);
    SHOW_DEFAULTS(vks_filter_desc, vks_filter_defaults);
    SHOW_DEFAULTS(vks_grey_desc, vks_grey_defaults);
    SHOW_DEFAULTS(vks_histogram_desc, vks_histogram_defaults);
    SHOW_DEFAULTS(vks_hough_desc, vks_hough_defaults);
    SHOW_DEFAULTS(vks_integral_desc, vks_integral_defaults);
    SHOW_DEFAULTS(vks_match_desc, vks_match_defaults);
    SHOW_DEFAULTS(vks_needles_desc, vks_needles_defaults);
    SHOW_DEFAULTS(vks_nonzero_desc, vks_nonzero_defaults);
    SHOW_DEFAULTS(vks_orb_desc, vks_orb_defaults);
    SHOW_DEFAULTS(vks_pyramid_desc, vks_pyrdown_defaults);
    SHOW_DEFAULTS(vks_pyramid_desc, vks_pyrup_defaults);
    SHOW_DEFAULTS(vks_reduce_desc, vks_sum_defaults);
    SHOW_DEFAULTS(vks_reduce_desc, vks_mean_defaults);
    SHOW_DEFAULTS(vks_reduce_desc, vks_minmax_defaults);
    SHOW_DEFAULTS(vks_signature_desc, vks_signature_defaults);
    SHOW_DEFAULTS(vks_sparse_flow_desc, vks_sparse_flow_defaults);
    SHOW_DEFAULTS(vks_transpose_desc, vks_transpose_defaults);
}

void use_defaults(void) {
    printf("\n# defaults\n");
    SHOW_DEFAULTS(vks_context_desc, vks_context_defaults);
    SHOW_DEFAULTS(vks_job_desc, vks_job_defaults);
    SHOW_DEFAULTS(vks_model_desc, vks_model_defaults);
    SHOW_DEFAULTS(vks_runner_desc, vks_runner_defaults);
    SHOW_DEFAULTS(vks_selftest_desc, vks_selftest_defaults);
    SHOW_DEFAULTS(vks_tracker_desc, vks_tracker_defaults);
    show_operator_defaults();
    show_hog_defaults(NULL);

    printf("\n# defaults that a model decides\n");
    vks_model *model = create_small_model();
    show_hog_defaults(model);
    vks_model_destroy(model);
}
