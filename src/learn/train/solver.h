/* The linear SVM, by LIBLINEAR. */
#ifndef VKS_LEARN_TRAIN_SOLVER_H
#define VKS_LEARN_TRAIN_SOLVER_H

#include "learn/train/samples.h"

typedef struct vks_solver {
    const vks_samples *positives, *negatives;
    double positive_cost, negative_cost;
    unsigned seed;

    /* NULL until vks_solver_load. */
    struct feature_node *nodes;
    double *centre;
} vks_solver;

/* Takes in the samples as they are now. */
vks_status vks_solver_load(vks_solver *solver, vks_error *error);

/* Writes a weight for each descriptor value, and then the bias. Unless `folds` is NULL, it gives
 * each picture a fold, and the samples of `held_out` take no part. */
vks_status vks_solve(const vks_solver *solver, const uint8_t *folds, uint8_t held_out,
                     float *weights, vks_error *error);

void vks_solver_free(vks_solver *solver);

#endif
