/* What sparse and dense flow share: both images' pyramids in one buffer, which leaves a search its
 * other three bindings. shaders/ops/flow/search.glsl reads it. */
#ifndef VKS_FLOW_PYRAMIDS_H
#define VKS_FLOW_PYRAMIDS_H

#include "ops/flow/interface.h"
#include "ops/pyramid/pyramid.h"

typedef struct vks_flow_pyramids {
    vks_flow_search search;
    vks_image input;
    uint32_t top_level;
    vks_placed_image levels[VKS_FLOW_MAX_LEVELS]; /* Of the previous image. */
    uint32_t size;                                /* Of one pyramid. The next image's follows. */
} vks_flow_pyramids;

vks_flow_search vks_flow_default_search(int32_t window, float min_eigenvalue);

/* Checks `search` and `input`, which the caller has set, adds inputs 0 and 1 and builds their
 * pyramids. After those, the buffer has `spare_bytes`, rounded up to 16, for the caller. */
vks_status vks_add_flow_pyramids(vks_recipe *recipe, vks_flow_pyramids *pyramids,
                                 int32_t largest_window, uint32_t spare_bytes, vks_error *error);

/* Copies the rows of `from` into `to`, whose offset and row_stride are multiples of 16. */
vks_pass vks_flow_gather_pass(vks_resource from, uint32_t from_stride, const vks_placed_image *to);

/* The push constants that both searches have. The others are 0. */
vks_flow_search_push vks_flow_shared_push(const vks_flow_pyramids *pyramids);

/* The most instructions that follow one point on one level. */
static inline uint64_t vks_flow_search_work(const vks_flow_search *search) {
    return 10 * (uint64_t)search->window.width * (uint64_t)search->window.height *
           (search->max_iterations + 2);
}

#endif
