/* The linear SVM, by LIBLINEAR. */
#ifndef CLI_TRAIN_SOLVER_H
#define CLI_TRAIN_SOLVER_H

#include "commands/train/samples.h"

/* Set the first five fields, and zero the rest. */
typedef struct cli_solver {
    const cli_samples *positives, *negatives;
    double positive_cost, negative_cost;
    unsigned seed;

    struct feature_node *nodes;
    double *centre;
} cli_solver;

/* Takes in the samples as they are now. Reports a failure. */
cli_exit cli_solver_load(cli_solver *solver);

/* Writes a weight for each descriptor value, and then the bias. Unless `folds` is NULL, it gives
 * each picture a fold, and the samples of `held_out` take no part. */
cli_exit cli_solve(const cli_solver *solver, const uint8_t *folds, uint8_t held_out,
                   float *weights);

void cli_solver_free(cli_solver *solver);

#endif
