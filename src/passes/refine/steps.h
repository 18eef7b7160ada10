/* A refiner's network as the tables of network.comp, the fast path of VKS_FAST_MATRICES_NV.
 *
 * Each layer between the first and the outputs is a step: a 3 x 3 convolution of stride 2. The
 * dense layer is one of a single cell, with its inputs spread over the nine taps. */
#ifndef VKS_REFINE_STEPS_H
#define VKS_REFINE_STEPS_H

#include "gpu/recipe.h"
#include "model/refiner.h"
#include "passes/refine/interface.h"

/* Adds the tables, and sets all of `constants` but survivor_quads. Gives no resource if the device
 * lacks the fast path, or if the network's maps do not fit one workgroup. */
vks_resource vks_add_network_steps(vks_recipe *recipe, const vks_refiner *refiner,
                                   vks_refine_network_constants *constants);

#endif
