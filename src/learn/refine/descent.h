/* Fits a network to examples, by AdamW (Loshchilov and Hutter, 2019) with one cycle of the rate. */
#ifndef VKS_LEARN_REFINE_DESCENT_H
#define VKS_LEARN_REFINE_DESCENT_H

#include "learn/refine/examples.h"
#include "learn/refine/network.h"

typedef struct vks_descent {
    const vks_examples *examples;
    const bool *held_out; /* For each picture, or NULL. Its examples take no part. */
    uint32_t steps;
    double rate;      /* At the cycle's peak. */
    uint32_t threads; /* They change the time alone. */
    const char *name; /* For the caller's progress. */
} vks_descent;

vks_status vks_descend(const vks_descent *descent, vks_network *network, vks_random *random,
                       vks_error *error);

/* A sample's loss, and its slope in each of the network's outputs. */
float vks_sample_loss(const vks_target *target, const float *outputs, float *slopes);

#endif
