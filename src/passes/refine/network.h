/* A refiner's network on the device: its weights, its maps, and the passes of its convolutions. */
#ifndef VKS_REFINE_NETWORK_H
#define VKS_REFINE_NETWORK_H

#include "model/refiner.h"
#include "passes/boxes/hits.h"
#include "passes/refine/interface.h"

typedef struct vks_device_network {
    const vks_refiner *refiner;
    vks_resource convolution_weights, dense_weights;
    uint32_t first_weights[VKS_REFINER_MAX_LAYERS],
        first_biases[VKS_REFINER_MAX_LAYERS]; /* In vec4. */
    uint32_t first_dense_bias;                /* In records. */
    /* Layer i reads maps[i % 2] and writes the other. Sizes are in vec4, for each item of the
     * batch. */
    vks_resource maps[2];
    uint32_t map_sizes[2];
} vks_device_network;

/* Adds the weights, and room for the maps of `boxes` crops. */
void vks_add_network(vks_recipe *recipe, const vks_refiner *refiner, uint32_t boxes,
                     vks_device_network *network);

/* One convolution, of at most `boxes` crops. `hits` counts them. */
vks_pass vks_convolution_pass(const vks_recipe *recipe, const vks_device_network *network,
                              uint32_t layer, const vks_hit_list *hits, uint32_t boxes);

#endif
