/* Adds a second stage to a trained model, if pictures that neither stage has seen show that it
 * helps.
 */
#ifndef VKS_LEARN_REFINE_REFINE_H
#define VKS_LEARN_REFINE_REFINE_H

#include "learn/train/trainer.h"

/* The trainer must have finished. This may replace its model. */
vks_status vks_add_refiner(vks_trainer *trainer, vks_error *error);

#endif
