/* A caller's labelled pictures. The labels are kept, and the pixels asked for at each visit. */
#ifndef VKS_LEARN_DATASET_H
#define VKS_LEARN_DATASET_H

#include "learn/monitor.h"

/* What is known of a picture. Its size is 0 x 0 until it has been read. */
typedef struct vks_labelled {
    char *name;
    vks_size size;
    vks_label *labels; /* In whole pixels, inside the picture, and sorted. */
    size_t label_count;
    bool left_out;
} vks_labelled;

typedef struct vks_dataset {
    vks_dataset_desc desc;
    vks_monitor monitor;
    vks_labelled *pictures;
    size_t count;
} vks_dataset;

static inline vks_rect vks_label_rect(const vks_label *label) {
    return (vks_rect){(int32_t)label->x, (int32_t)label->y, (int32_t)label->width,
                      (int32_t)label->height};
}

/* Reads no picture yet. Free the dataset even after a failure. */
vks_status vks_open_dataset(const vks_dataset_desc *desc, vks_dataset *dataset, vks_error *error);

typedef vks_status vks_visitor(void *user, size_t index, const vks_picture *picture,
                               vks_error *error);

/* Reads the pictures in order, and visits each until a visit fails. `visit` may be NULL. `step`
 * names this pass in the caller's progress. */
vks_status vks_visit_pictures(vks_dataset *dataset, const char *step, vks_visitor *visit,
                              void *user, vks_error *error);

void vks_free_dataset(vks_dataset *dataset);

#endif
