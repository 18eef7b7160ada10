/* Reading the map `fhog` of a model file, which makes it a dlib model. */
#ifndef VKS_MODEL_LOAD_FHOG_H
#define VKS_MODEL_LOAD_FHOG_H

#include "model/document.h"

#include <vksight/model.h>

/* The last field has the weights. */
enum { VKS_FHOG_FIELDS = 7 };

void vks_name_fhog_fields(vks_field fields[VKS_FHOG_FIELDS]);
bool vks_has_fhog_fields(const vks_field fields[VKS_FHOG_FIELDS]);

/* Reads all but the weights. */
vks_status vks_read_fhog(const vks_field fields[VKS_FHOG_FIELDS], vks_fhog *fhog, vks_error *error);

#endif
