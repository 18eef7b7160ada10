/* The descriptions that more than one layer reads. */
#ifndef VKS_BASE_DESC_TYPES_H
#define VKS_BASE_DESC_TYPES_H

#include "base/desc.h"

#define VKS_HOG_DESC_TYPE VKS_DESC_TYPE(vks_hog_desc, blocks_by_row)
#define VKS_TRACKER_DESC_TYPE VKS_DESC_TYPE(vks_tracker_desc, max_unseen)
#define VKS_TIMED_TRACKER_DESC_TYPE VKS_DESC_TYPE(vks_timed_tracker_desc, max_unseen)

#endif
