/* What dlib does to a filter when it loads one. */
#ifndef VKS_MODEL_LOW_RANK_H
#define VKS_MODEL_LOW_RANK_H

#include <vksight/base.h>

/* dlib takes each plane's singular values, and keeps those of at least 0.0001 and a thousandth of
 * the largest. If few are left, it scores with those alone, and so this removes the others from
 * `weights`. Otherwise the weights stay as they are. */
vks_status vks_drop_small_ranks(float *weights, vks_size filter, vks_error *error);

#endif
