/* The refiner's network in training: each convolution is followed by batch normalisation (Ioffe and
 * Szegedy, 2015), which vks_fold_network later folds into its weights.
 *
 * A map is stored by sample, row, column and channel. The parameters are in the order of
 * vks_refiner's weights, but a convolution has a gain and a shift for each channel in the place of
 * its bias. */
#ifndef VKS_LEARN_REFINE_NETWORK_H
#define VKS_LEARN_REFINE_NETWORK_H

#include "learn/random.h"
#include "model/refiner.h"

/* The box outputs are learned this many times too large, so that all five outputs are of one size.
 */
#define VKS_BOX_OUTPUT_GAIN 5.0f

/* Where a layer's numbers lie among the parameters, and among the moments. */
typedef struct vks_layer_places {
    size_t weights, weight_count;
    size_t offsets; /* The biases; or the gains, and after them the shifts. */
    size_t moments; /* The means, and after them the variances. */
    uint32_t inputs, outputs;
} vks_layer_places;

typedef struct vks_network {
    vks_refiner shape;
    vks_layer_places
        layers[VKS_REFINER_MAX_LAYERS + 2]; /* The dense layer and the outputs are last. */
    size_t parameter_count, moment_count;
    float *parameters;
    float *moments; /* Running averages over the batches. */
} vks_network;

/* What one thread needs to take a batch forward and back. */
typedef struct vks_batch {
    uint32_t size;
    float *inputs;  /* The caller fills it. */
    float *outputs; /* VKS_REFINER_OUTPUTS for each sample. */
    float *slopes;  /* Of the loss in each output. The caller fills it. */
    float *gradient, *moments;

    float *normalised[VKS_REFINER_MAX_LAYERS], *active[VKS_REFINER_MAX_LAYERS];
    float *hidden, *patches, *back[2];
    float dropout_gain;
    float *memory;
} vks_batch;

/* With random weights. Free both even after a failure. */
vks_status vks_create_network(const vks_refiner *shape, vks_random *random, vks_network *network,
                              vks_error *error);
vks_status vks_create_batch(const vks_network *network, uint32_t size, vks_batch *batch,
                            vks_error *error);
void vks_free_network(vks_network *network);
void vks_free_batch(vks_batch *batch);

/* Fills the batch's outputs and moments. `dropout` is the share of the dense layer's inputs to
 * drop. */
void vks_forward(const vks_network *network, vks_batch *batch, float dropout, vks_random *random);

/* Fills the batch's gradient from its slopes. */
void vks_backward(const vks_network *network, vks_batch *batch);

/* Writes the vks_refiner_weight_count weights with which detection computes the same. */
void vks_fold_network(const vks_network *network, uint16_t *weights);

#endif
