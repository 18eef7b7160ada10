/* The descriptors to learn from, in a cache of fixed size. */
#ifndef CLI_TRAIN_SAMPLES_H
#define CLI_TRAIN_SAMPLES_H

#include "support/report.h"

#include <vksight/hog.h>

/* A float here, and an index and a double in the solver. */
enum { CLI_BYTES_PER_VALUE = 20 };

typedef struct cli_sample {
    size_t picture;
    vks_hog_location location;
    float score; /* By the latest model. Before there is one, a random rank. */
    float *values;
} cli_sample;

/* Set the first two fields, and zero the rest. */
typedef struct cli_samples {
    size_t length, capacity;
    cli_sample *items;
    size_t count;
} cli_samples;

/* Copies a sample. In a full cache it replaces the one of lowest score, if its own is higher. */
cli_exit cli_samples_add(cli_samples *samples, cli_sample sample, const float *values);

bool cli_samples_have(const cli_samples *samples, size_t picture, vks_hog_location location);

/* Scores every sample with `weights`, which end in the bias, and drops those below `least`. */
void cli_samples_prune(cli_samples *samples, const float *weights, float least);

void cli_samples_free(cli_samples *samples);

#endif
