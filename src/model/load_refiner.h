/* Reading the refiner's map of a model file. */
#ifndef VKS_MODEL_LOAD_REFINER_H
#define VKS_MODEL_LOAD_REFINER_H

#include "model/document.h"

#include <vksight/model.h>

enum { VKS_REFINER_FIELDS = 9 };

void vks_name_refiner_fields(vks_field fields[VKS_REFINER_FIELDS]);

/* If the file has no refiner, `*weights` stays NULL. Free it even after a failure. */
vks_status vks_read_refiner(const vks_field fields[VKS_REFINER_FIELDS], vks_refiner *refiner,
                            uint16_t **weights, vks_error *error);

#endif
