/* The shapes that follow from the description of a dlib model. */
#ifndef VKS_MODEL_FHOG_H
#define VKS_MODEL_FHOG_H

#include <vksight/model.h>

enum { VKS_FHOG_PLANES = 31 };

/* The cells that a filter spans along one axis: those of a window around the origin, and the
 * padding. The division truncates towards zero, as dlib's does. */
static inline int32_t vks_fhog_filter_side(int32_t window, int32_t cell, uint32_t padding) {
    return ((window + 1) / 2 - 2) / cell + (window / 2 + 1) / cell + 1 + 2 * (int32_t)padding;
}

static inline vks_size vks_fhog_filter_size(const vks_model_desc *model) {
    const uint32_t padding = model->fhog->padding;
    return (vks_size){vks_fhog_filter_side(model->window.width, model->cell.width, padding),
                      vks_fhog_filter_side(model->window.height, model->cell.height, padding)};
}

/* The weights of one filter, without its bias. */
static inline size_t vks_fhog_filter_length(const vks_model_desc *model) {
    const vks_size filter = vks_fhog_filter_size(model);
    return (size_t)VKS_FHOG_PLANES * (size_t)filter.width * (size_t)filter.height;
}

/* Checks what the size of a filter depends on. */
vks_status vks_check_fhog_geometry(const vks_model_desc *model, vks_error *error);

/* Checks that, and all else that is particular to a dlib model. */
vks_status vks_check_fhog(const vks_model_desc *model, vks_error *error);

/* Sets the fields that only describe OpenCV's blocks. */
void vks_resolve_fhog(vks_model_desc *model);

#endif
