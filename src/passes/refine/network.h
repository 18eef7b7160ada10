/* A refiner's network on the device: its weights, its maps, and the passes of its convolutions. */
#ifndef VKS_REFINE_NETWORK_H
#define VKS_REFINE_NETWORK_H

#include "model/refiner.h"
#include "passes/boxes/hits.h"
#include "passes/refine/interface.h"

typedef struct vks_device_network {
    const vks_refiner *refiner;
    uint32_t passes; /* The first layers have one each. The judging pass does the rest, the tail. */
    /* If there are steps, network.comp does all layers, and no other weights are set. */
    vks_resource steps;
    vks_refine_network_constants step_constants;
    vks_resource convolution_weights, dense_weights; /* The second has the tail's too. */
    /* In vec4, or for the tail in records. */
    uint32_t first_weights[VKS_REFINER_MAX_LAYERS], first_biases[VKS_REFINER_MAX_LAYERS];
    uint32_t first_dense_bias; /* In records. */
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
                              uint32_t layer, const vks_hit_list *hits, uint32_t boxes,
                              bool is_second_look);

/* The constants of the judging pass, and the fields of its push block that describe the network. */
vks_refine_judge_constants vks_describe_judging(const vks_limits *limits,
                                                const vks_device_network *network,
                                                vks_refine_judge_push *push);

#endif
