/* The state of a training, and its steps. All of them report their own failures. */
#ifndef CLI_TRAIN_TRAINER_H
#define CLI_TRAIN_TRAINER_H

#include "commands/train/solver.h"
#include "io/labels/labels.h"

#include <vksight/runner.h>

typedef struct cli_train_options {
    cli_int jitter, rounds, cache, seed;
    cli_number cost, threshold;
    bool no_flip;
} cli_train_options;

/* Set the first four fields, and zero the rest. */
typedef struct cli_trainer {
    cli_dataset *dataset;
    vks_runner *runner;
    cli_train_options options;
    vks_model_desc shape;

    vks_model *model; /* The latest. At first it has no weights. */
    float *weights;
    cli_samples positives, negatives;
    cli_solver solver;
    uint64_t random;
    size_t copies;       /* Of each object and of its mirror image. */
    size_t quota;        /* Of new negatives from each picture. */
    size_t mined;        /* In this round. */
    cli_sample *pending; /* The windows of one picture that are to be described. */
    size_t pending_count;
} cli_trainer;

/* Leaves the result in trainer->model. */
cli_exit cli_train(cli_trainer *trainer);

/* Replaces `*model` by one of the trainer's shape and weights. */
cli_exit cli_trainer_make_model(const cli_trainer *trainer, vks_model **model);

void cli_trainer_free(cli_trainer *trainer);

/* Warns of the objects that the window cannot learn from, and counts the others. */
size_t cli_count_usable_objects(const cli_trainer *trainer);

/* Visitors, whose `user` is the trainer. The first takes a picture's objects and random windows of
 * its background; the second, the background that the latest model mistakes most. */
cli_exit cli_gather_samples(void *user, size_t picture, const cli_image *image);
cli_exit cli_mine_negatives(void *user, size_t picture, const cli_image *image);

/* Runs one job on a picture. The caller destroys the job, even after a failure. */
cli_exit cli_run_on_picture(const cli_trainer *trainer, vks_hog_desc *desc, size_t picture,
                            const cli_image *image, vks_job **job, const void **output);

/* Sets shape.threshold by cross-validation over the pictures. The solver must be loaded. */
cli_exit cli_choose_threshold(cli_trainer *trainer);

/* Draws the weights that speak for the object, and beside them those that speak against it. */
cli_exit cli_draw_weights(const vks_model *model, const char *path);

#endif
