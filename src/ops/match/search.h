/* The passes that find each descriptor's nearest in another list. */
#ifndef VKS_MATCH_SEARCH_H
#define VKS_MATCH_SEARCH_H

#include "gpu/recipe.h"
#include "ops/match/interface.h"

#include <vksight/match.h>

enum { VKS_MATCH_LANES = 128 };

typedef struct vks_match_side {
    vks_resource list;
    uint32_t capacity;
    uint32_t mask_step; /* The bytes of the mask from one of its descriptors to the next. */
} vks_match_side;

typedef struct vks_match_search {
    const vks_match_desc *desc;
    vks_match_side queries, train;
    vks_resource mask, values;
    uint32_t ranks;
} vks_match_search;

/* Returns the buffer of neighbours that shaders/ops/match/nearest.glsl describes. */
vks_resource vks_add_match_search(vks_recipe *recipe, const vks_match_search *search);

#endif
