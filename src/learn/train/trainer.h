/* The state of a training, and its steps. */
#ifndef VKS_LEARN_TRAIN_TRAINER_H
#define VKS_LEARN_TRAIN_TRAINER_H

#include "learn/dataset.h"
#include "learn/random.h"
#include "learn/train/solver.h"

#include <vksight/runner.h>

typedef struct vks_trainer {
    /* Given. The rest begins zeroed. */
    vks_dataset *dataset;
    vks_runner *runner;
    vks_train_desc options;
    vks_model_desc shape;
    bool keeps_threshold; /* The shape's is the caller's. */
    bool does_badly;      /* On held-out pictures. */

    vks_model *model; /* The latest. At first it has no weights. */
    float *weights;
    vks_samples positives, negatives;
    vks_solver solver;
    vks_random random;
    size_t copies;       /* Of each object and of its mirror image. */
    size_t quota;        /* Of new negatives from each picture. */
    size_t mined;        /* In this round. */
    vks_sample *pending; /* The windows of one picture that are to be described. */
    size_t pending_count;
} vks_trainer;

/* Leaves the result in trainer->model. */
vks_status vks_run_training(vks_trainer *trainer, vks_error *error);

/* Replaces `*model` by one of the trainer's shape and weights. */
vks_status vks_trainer_make_model(const vks_trainer *trainer, vks_model **model, vks_error *error);

/* Frees the descriptors, after which nothing more can be solved. */
void vks_trainer_drop_samples(vks_trainer *trainer);

void vks_trainer_free(vks_trainer *trainer);

/* Warns of the objects that the window cannot learn from, and counts the others. */
size_t vks_count_usable_objects(const vks_trainer *trainer);

/* Visitors, whose `user` is the trainer. The first takes a picture's objects and random windows of
 * its background; the second, the background that the latest model mistakes most. */
vks_status vks_gather_samples(void *user, size_t picture, const vks_picture *image,
                              vks_error *error);
vks_status vks_mine_negatives(void *user, size_t picture, const vks_picture *image,
                              vks_error *error);

/* Runs one job on a picture. The caller destroys the job, even after a failure. */
vks_status vks_run_on_picture(const vks_trainer *trainer, vks_hog_desc *desc,
                              const vks_picture *image, vks_job **job, const void **output,
                              vks_error *error);

/* Sets shape.threshold by cross-validation over the pictures. The solver must be loaded. */
vks_status vks_choose_threshold(vks_trainer *trainer, vks_error *error);

#endif
