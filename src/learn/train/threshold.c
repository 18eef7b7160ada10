/* Each picture is searched by a model that learned nothing from it. The threshold is the one that
 * does best on those results. */
#include "learn/tally.h"
#include "learn/train/trainer.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_FOLDS = 4, LOWEST_SCORE = -1, UNASSIGNED = MOST_FOLDS };

typedef struct validation {
    vks_trainer *trainer;
    uint8_t *folds; /* For each picture. */
    uint8_t fold_count;
    vks_model *models[MOST_FOLDS];
    vks_tally tally;
} validation;

/* Folds are runs of pictures, since neighbours in name are often near copies. */
static void assign_folds(validation *state) {
    const vks_samples *positives = &state->trainer->positives;
    const size_t count = state->trainer->dataset->count;
    size_t with_objects = 0;
    for (size_t i = 0; i < positives->count; i++)
        state->folds[positives->items[i].picture] = UNASSIGNED;
    for (size_t i = 0; i < count; i++)
        with_objects += state->folds[i] == UNASSIGNED;
    state->fold_count = (uint8_t)(with_objects < MOST_FOLDS ? with_objects : MOST_FOLDS);
    for (size_t i = 0, rank = 0; i < count && with_objects; i++)
        state->folds[i] =
            (uint8_t)(state->folds[i] == UNASSIGNED ? rank++ * state->fold_count / with_objects
                                                    : i * state->fold_count / count);
}

static bool spans_folds(const validation *state, const vks_samples *samples) {
    for (size_t i = 1; i < samples->count; i++)
        if (state->folds[samples->items[i].picture] != state->folds[samples->items[0].picture])
            return true;
    return false;
}

static vks_status search_picture(void *user, size_t picture, const vks_picture *image,
                                 vks_error *error) {
    validation *state = user;
    vks_hog_desc desc;
    vks_hog_detect_defaults(&desc, sizeof desc, state->models[state->folds[picture]]);
    desc.thresholds[0] = LOWEST_SCORE;
    vks_job *job = NULL;
    const void *boxes = NULL;
    vks_status status = vks_run_on_picture(state->trainer, &desc, image, &job, &boxes, error);
    if (status == VKS_OK)
        status = vks_tally_add(&state->tally, state->trainer->dataset, picture, boxes, LOWEST_SCORE,
                               error);
    vks_job_destroy(job);
    return status;
}

/* A solution cannot be interrupted, so the caller gets a chance to cancel around each. */
static vks_status solve_folds(validation *state, vks_error *error) {
    vks_trainer *trainer = state->trainer;
    const vks_monitor *monitor = &trainer->dataset->monitor;
    const char *step = "folds solved";
    for (uint8_t fold = 0; fold < state->fold_count; fold++) {
        VKS_TRY(vks_report_progress(monitor, step, fold, state->fold_count, error));
        VKS_TRY(vks_solve(&trainer->solver, state->folds, fold, trainer->weights, error));
        VKS_TRY(vks_trainer_make_model(trainer, &state->models[fold], error));
    }
    return vks_report_progress(monitor, step, state->fold_count, state->fold_count, error);
}

static vks_status validate(validation *state, vks_error *error) {
    vks_trainer *trainer = state->trainer;
    assign_folds(state);
    if (!spans_folds(state, &trainer->positives) || !spans_folds(state, &trainer->negatives)) {
        VKS_WARN(&trainer->dataset->monitor,
                 "warning: too few pictures to hold any out, so the threshold is 0");
        return VKS_OK;
    }
    VKS_TRY(solve_folds(state, error));
    VKS_TRY(
        vks_visit_pictures(trainer->dataset, "pictures held out", search_picture, state, error));
    vks_tally_sort(&state->tally);
    const float threshold = trainer->shape.threshold =
        rintf(1000 * vks_best_threshold(&state->tally, LOWEST_SCORE)) / 1000;
    const vks_operating_point point = vks_operate(&state->tally, threshold);
    VKS_NOTE(&trainer->dataset->monitor,
             "held out in %d folds: AP %.3f; precision %.3f and recall %.3f at a threshold of %.3f",
             state->fold_count, vks_average_precision(&state->tally), point.precision, point.recall,
             (double)threshold);
    trainer->does_badly = vks_is_poor(point);
    return VKS_OK;
}

vks_status vks_choose_threshold(vks_trainer *trainer, vks_error *error) {
    validation state = {.trainer = trainer,
                        .folds = calloc(trainer->dataset->count, 1),
                        .tally.least_overlap = 0.5};
    const vks_status status = state.folds ? validate(&state, error) : VKS_NO_HOST_MEMORY(error);
    for (size_t i = 0; i < MOST_FOLDS; i++)
        vks_model_destroy(state.models[i]);
    vks_tally_free(&state.tally);
    free(state.folds);
    return status;
}
