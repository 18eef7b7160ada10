/* What training and evaluation promise to the callbacks of a C caller. */
#include "support/gpu.h"
#include "support/image.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <vksight/learn.h>

enum { PICTURES = 3, NEVER = 1000000 };

typedef struct caller {
    test_image image;
    vks_label label;
    uint32_t left_out, failing; /* Pictures. */
    uint32_t reports_left;      /* Until it cancels. */
    uint32_t reads[PICTURES];
    char last_warning[512];
} caller;

static vks_status read_picture(void *user, uint32_t index, vks_picture *picture, vks_error *error) {
    caller *state = user;
    state->reads[index]++;
    if (index == state->failing) {
        (void)snprintf(error->message, sizeof error->message, "the disk is on fire");
        return VKS_BAD_FILE;
    }
    if (index != state->left_out)
        *picture = (vks_picture){.frame = image_frame(&state->image),
                                 .pixels = state->image.pixels,
                                 .labels = &state->label,
                                 .label_count = 1};
    return VKS_OK;
}

static bool count_down(void *user, const char *step, uint32_t done, uint32_t total) {
    caller *state = user;
    assert_true(step[0] && done <= total);
    return state->reports_left-- > 0;
}

static void keep_warning(void *user, vks_log_level level, const char *message) {
    caller *state = user;
    if (level == VKS_LOG_WARNING)
        (void)snprintf(state->last_warning, sizeof state->last_warning, "%s", message);
}

static caller plain_caller(void) {
    static uint8_t pixels[64 * 64];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)(i * i >> 5);
    return (caller){.image = {64, 64, 1, pixels},
                    .label = {8, 8, 24, 24, VKS_LABEL_OBJECT, 0},
                    .left_out = NEVER,
                    .failing = NEVER,
                    .reports_left = NEVER};
}

static vks_dataset_desc describe(caller *state) {
    vks_dataset_desc dataset;
    vks_dataset_defaults(&dataset, sizeof dataset);
    dataset.picture_count = PICTURES;
    dataset.read = read_picture;
    dataset.progress = count_down;
    dataset.log = keep_warning;
    dataset.user = state;
    return dataset;
}

static vks_status train(caller *state) {
    const vks_dataset_desc dataset = describe(state);
    vks_overrides_desc overrides;
    vks_overrides_defaults(&overrides, sizeof overrides);
    overrides.window = (vks_size){40, 40};
    overrides.min_height = overrides.max_height = 24;
    vks_train_desc desc;
    vks_train_defaults(&desc, sizeof desc);
    desc.runner = gpu_runner();
    desc.dataset = &dataset;
    desc.overrides = &overrides;
    desc.jitter = 0;
    desc.rounds = 1;
    vks_model *model = NULL;
    const vks_status status = vks_train(&desc, &model, &test_error);
    assert_int_equal(model != NULL, status == VKS_OK);
    vks_model_destroy(model);
    return status;
}

static vks_status evaluate(caller *state, vks_evaluation **result) {
    const vks_dataset_desc dataset = describe(state);
    vks_detector_desc detector;
    vks_detector_defaults(&detector, sizeof detector, NULL);
    detector.runner = gpu_runner();
    vks_evaluate_desc desc;
    vks_evaluate_defaults(&desc, sizeof desc);
    desc.detector = &detector;
    desc.dataset = &dataset;
    return vks_evaluate(&desc, result, &test_error);
}

static void a_run_can_be_cancelled_at_every_report(void **state) {
    (void)state;
    caller whole = plain_caller();
    ASSERT_OK(train(&whole));
    const uint32_t reports = NEVER - whole.reports_left;
    assert_true(reports >= 3 * PICTURES);
    for (uint32_t i = 0; i < reports; i += 3) {
        caller impatient = plain_caller();
        impatient.reports_left = i;
        ASSERT_REFUSED(train(&impatient), VKS_CANCELLED, "cancelled");
    }
    caller impatient = plain_caller();
    impatient.reports_left = 1;
    vks_evaluation *result = NULL;
    ASSERT_REFUSED(evaluate(&impatient, &result), VKS_CANCELLED, "cancelled");
    assert_null(result);
}

static void a_picture_without_pixels_is_asked_for_once(void **state) {
    (void)state;
    caller partial = plain_caller();
    partial.left_out = 1;
    ASSERT_OK(train(&partial));
    assert_true(partial.reads[1] == 1 && partial.reads[2] > 1);
}

static void labels_are_clipped_and_missed_objects_listed(void **state) {
    (void)state;
    caller reaching = plain_caller();
    reaching.label = (vks_label){-4, 9.6, 24, 100, VKS_LABEL_OBJECT, 0};
    vks_evaluation *result = NULL;
    ASSERT_OK(evaluate(&reaching, &result));
    /* The pictures are smaller than the model's window. */
    assert_true(result->object_count == PICTURES && result->missed_count == PICTURES);
    assert_memory_equal(&result->missed_objects[0].rect, (&(vks_rect){0, 10, 20, 54}),
                        sizeof(vks_rect));
    uint32_t count = 0;
    assert_true(vks_evaluation_get_labels(result, 2, &count)->height == 54 && count == 1);
    assert_null(vks_evaluation_get_labels(result, PICTURES, &count));
    vks_evaluation_destroy(result);
}

static void faults_name_their_cause(void **state) {
    (void)state;
    caller faulty = plain_caller();
    faulty.failing = 2;
    ASSERT_REFUSED(train(&faulty), VKS_BAD_FILE, "the disk is on fire");
    faulty = plain_caller();
    faulty.label.width = NAN;
    ASSERT_REFUSED(train(&faulty), VKS_BAD_FILE, "picture 0: labels[0] holds NaN");
    faulty = plain_caller();
    faulty.label.x = 100;
    ASSERT_REFUSED(train(&faulty), VKS_BAD_FILE, "the dataset: no usable box");
    assert_non_null(strstr(faulty.last_warning, "lies outside the picture"));
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(a_run_can_be_cancelled_at_every_report),
                                       GPU_TEST(a_picture_without_pixels_is_asked_for_once),
                                       GPU_TEST(labels_are_clipped_and_missed_objects_listed),
                                       GPU_TEST(faults_name_their_cause)};
    return RUN_GPU_TESTS(tests);
}
