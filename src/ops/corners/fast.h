/* What the operators that use shaders/ops/corners/tile.glsl share. */
#ifndef VKS_CORNERS_FAST_H
#define VKS_CORNERS_FAST_H

#include "gpu/image.h"

enum { VKS_FAST_TILE_WIDTH = 120, VKS_FAST_TILE_HEIGHT = 14 };

/* Checks a threshold, and makes it the plan's per-frame values. */
vks_status vks_add_corner_threshold(vks_recipe *recipe, uint32_t threshold, vks_resource *values,
                                    vks_error *error);

/* Changes a slot's threshold, and reports any failure. The plan must be of `op`. */
vks_status vks_set_corner_threshold(const vks_operator *op, vks_plan *plan, uint32_t slot,
                                    uint32_t threshold, vks_error *error);

#endif
