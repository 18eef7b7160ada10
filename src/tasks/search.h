/* What a task keeps of its caller's search, to make plans from it later. */
#ifndef VKS_TASKS_SEARCH_H
#define VKS_TASKS_SEARCH_H

#include "tasks/height_cap.h"

#include <vksight/detector.h>

typedef struct vks_kept_search {
    vks_hog_desc desc;                     /* For one frame at a time, of no size yet. */
    vks_model *models[VKS_HOG_MAX_MODELS]; /* The copies that `desc` points to. */
} vks_kept_search;

/* Reads a caller's description. Its search goes to `search`, and desc->search points there. */
vks_status vks_read_detector_desc(const vks_detector_desc *given, vks_detector_desc *desc,
                                  vks_hog_desc *search, vks_error *error);

/* Copies a search that has been read, with its models. Free it even after a failure. */
vks_status vks_keep_search(const vks_hog_desc *desc, vks_kept_search *search, vks_error *error);
void vks_free_search(vks_kept_search *search);

/* Refuses settings that no frame could suit. */
vks_status vks_check_search(vks_context *context, const vks_hog_desc *desc, vks_error *error);

/* The greatest max_hits that the search's grouping allows. */
uint32_t vks_most_hits(const vks_hog_desc *desc);

/* Whether one plan serves both frames. */
bool vks_same_frame(const vks_frame *a, const vks_frame *b);

vks_size vks_upright_size(const vks_frame *frame);

#endif
