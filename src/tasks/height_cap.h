#ifndef VKS_TASKS_HEIGHT_CAP_H
#define VKS_TASKS_HEIGHT_CAP_H

#include <vksight/hog.h>

/* As in vks_detections. */
int32_t vks_height_cap(const vks_hog_desc *desc, vks_size frame_size);

#endif
