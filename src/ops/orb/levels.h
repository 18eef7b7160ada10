/* The levels of ORB's pyramid, and the table that shaders/ops/orb/levels.glsl reads. */
#ifndef VKS_ORB_LEVELS_H
#define VKS_ORB_LEVELS_H

#include "gpu/recipe.h"
#include "ops/orb/interface.h"

typedef struct vks_orb_levels {
    vks_orb_level list[VKS_ORB_MAX_LEVELS]; /* Those past `count` are all 0. */
    uint32_t count;                         /* Of those that are larger than their margins. */
    uint64_t work_size, most_corners;
    vks_resource table;
    uint32_t first_taps[VKS_ORB_MAX_LEVELS]; /* In the table's taps. */
} vks_orb_levels;

/* For a checked description. */
void vks_orb_add_levels(vks_recipe *recipe, const vks_orb_desc *desc, vks_orb_levels *levels);

/* No two corners touch, so each square of 2 x 2 pixels has at most one. */
static inline uint32_t vks_orb_most_corners(const vks_orb_level *level, uint32_t margin) {
    return vks_divide_up((uint32_t)level->size.width - 2 * margin, 2) *
           vks_divide_up((uint32_t)level->size.height - 2 * margin, 2);
}

/* Level 0 is a copy of the input: a resize to its own size. */
static inline uint32_t vks_orb_source_level(uint32_t level) {
    return level ? level - 1 : 0;
}

#endif
