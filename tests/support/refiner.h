/* A model for tests of the second stage. */
#ifndef TESTS_SUPPORT_REFINER_H
#define TESTS_SUPPORT_REFINER_H

#include <vksight/model.h>

/* The people model at a scale step of 1.25, with a very small refiner of random weights. */
vks_model *refined_model(uint64_t seed);

/* The same with the crop, the layers and the hidden units of `shape`. */
vks_model *model_with_refiner(vks_refiner shape, uint64_t seed);

#endif
