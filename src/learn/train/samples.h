/* The descriptors to learn from, in a cache of fixed size. */
#ifndef VKS_LEARN_TRAIN_SAMPLES_H
#define VKS_LEARN_TRAIN_SAMPLES_H

#include "base/error.h"

#include <vksight/hog.h>

/* A float here, and an index and a double in the solver. */
enum { VKS_BYTES_PER_VALUE = 20 };

typedef struct vks_sample {
    size_t picture;
    vks_hog_location location;
    float score; /* By the latest model. Before there is one, a random rank. */
    float *values;
} vks_sample;

typedef struct vks_samples {
    size_t length;   /* Of a descriptor. */
    size_t capacity; /* In samples. */

    vks_sample *items;
    size_t count;
} vks_samples;

/* Copies a sample. In a full cache it replaces the one of lowest score, if its own is higher. */
vks_status vks_samples_add(vks_samples *samples, vks_sample sample, const float *values,
                           vks_error *error);

bool vks_samples_have(const vks_samples *samples, size_t picture, vks_hog_location location);

/* Scores every sample with `weights`, which end in the bias, and drops those below `least`. */
void vks_samples_prune(vks_samples *samples, const float *weights, float least);

void vks_samples_free(vks_samples *samples);

#endif
