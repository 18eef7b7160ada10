/* Each picture is searched by a model that learned nothing from it. The threshold is the one that
 * does best on those results. */
#include "commands/eval/tally.h"
#include "commands/train/trainer.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_FOLDS = 4, LOWEST_SCORE = -1, UNASSIGNED = MOST_FOLDS };

typedef struct validation {
    cli_trainer *trainer;
    uint8_t *folds; /* For each picture. */
    uint8_t fold_count;
    vks_model *models[MOST_FOLDS];
    cli_tally tally;
} validation;

/* Folds are runs of pictures, since neighbours in name are often near copies. */
static void assign_folds(validation *state) {
    const cli_samples *positives = &state->trainer->positives;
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

static bool spans_folds(const validation *state, const cli_samples *samples) {
    for (size_t i = 1; i < samples->count; i++)
        if (state->folds[samples->items[i].picture] != state->folds[samples->items[0].picture])
            return true;
    return false;
}

static cli_exit search_picture(void *user, size_t picture, const cli_image *image) {
    validation *state = user;
    vks_hog_desc desc;
    vks_hog_detect_defaults(&desc, sizeof desc, state->models[state->folds[picture]]);
    desc.thresholds[0] = LOWEST_SCORE;
    vks_job *job = NULL;
    const void *boxes = NULL;
    cli_exit status = cli_run_on_picture(state->trainer, &desc, picture, image, &job, &boxes);
    if (status == CLI_OK)
        status =
            cli_tally_add(&state->tally, state->trainer->dataset, picture, boxes, LOWEST_SCORE);
    vks_job_destroy(job);
    return status;
}

static cli_exit validate(validation *state) {
    cli_trainer *trainer = state->trainer;
    assign_folds(state);
    if (!spans_folds(state, &trainer->positives) || !spans_folds(state, &trainer->negatives)) {
        cli_report("warning: too few pictures to hold any out, so the threshold is 0");
        return CLI_OK;
    }
    for (uint8_t fold = 0; fold < state->fold_count; fold++) {
        CLI_TRY(cli_solve(&trainer->solver, state->folds, fold, trainer->weights));
        CLI_TRY(cli_trainer_make_model(trainer, &state->models[fold]));
    }
    CLI_TRY(cli_dataset_visit(trainer->dataset, "pictures held out", search_picture, state));
    cli_tally_sort(&state->tally);
    const float threshold = trainer->shape.threshold =
        rintf(1000 * cli_best_threshold(&state->tally, LOWEST_SCORE)) / 1000;
    const cli_operating_point point = cli_operate(&state->tally, threshold);
    cli_report(
        "held out in %d folds: AP %.3f; precision %.3f and recall %.3f at a threshold of %.3f",
        state->fold_count, cli_average_precision(&state->tally), point.precision, point.recall,
        (double)threshold);
    if (point.f1 < 0.5)
        cli_report("warning: the model does badly on pictures that it has not seen; check that "
                   "every object is labelled, or add pictures");
    return CLI_OK;
}

cli_exit cli_choose_threshold(cli_trainer *trainer) {
    validation state = {.trainer = trainer,
                        .folds = calloc(trainer->dataset->count, 1),
                        .tally.least_overlap = 0.5};
    const cli_exit status = state.folds ? validate(&state) : cli_out_of_memory();
    for (size_t i = 0; i < MOST_FOLDS; i++)
        vks_model_destroy(state.models[i]);
    cli_tally_free(&state.tally);
    free(state.folds);
    return status;
}
