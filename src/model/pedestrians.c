/* In a file of its own, so that only a program that uses the model links its weights. */
#include "model/model.h"

#include "model/pedestrians.inc"

const vks_model *vks_model_pedestrians(void) {
    return &model;
}
