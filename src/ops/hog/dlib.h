/* The dlib models of a detection. Each has a pyramid and features of its own, from ops/fhog/, and
 * shares the frame, the list of hits and the grouping with all other models. */
#ifndef VKS_HOG_DLIB_H
#define VKS_HOG_DLIB_H

#include "ops/fhog/fhog.h"
#include "ops/hog/search.h"

typedef struct vks_dlib_models {
    vks_fhog_search *searches;
    uint32_t count;
    uint32_t window_count; /* Of all models and filters. */
    uint32_t most_windows; /* In a round. */
} vks_dlib_models;

/* Checks the description against them, and adds their grids to the search's dlib_grids. */
vks_status vks_list_dlib_models(vks_search *search, vks_dlib_models *models, vks_error *error);

/* After the frame is open. Shares out the memory, and gives the grouping each model's rules. */
vks_status vks_prepare_dlib_models(const vks_search *search, vks_dlib_models *models,
                                   const vks_hit_list *hits, vks_grouping_desc *grouping,
                                   vks_error *error);

#endif
