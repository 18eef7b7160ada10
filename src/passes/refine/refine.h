/* The second stage of a refined model. The SVM's hits go to a list of the model's own. The best of
 * them are judged and moved, the best quarter of those once more, and the results join the
 * detector's list of hits:
 *
 *     vks_prepare_refining, vks_begin_proposals, { append, vks_limit_hits }..., vks_add_refining */
#ifndef VKS_REFINE_REFINE_H
#define VKS_REFINE_REFINE_H

#include "passes/frame/input.h"
#include "passes/refine/network.h"

typedef struct vks_refining {
    /* The caller sets these before vks_prepare_refining. */
    const vks_model_desc *model;
    uint32_t model_index;
    uint32_t proposals; /* The most boxes to judge. */
    vks_pixels pixels;
    bool pixels_as_texels;
    vks_rect area;
    vks_resource grids;
    uint32_t grid_count;

    vks_device_network network;
    vks_hit_list hits;
} vks_refining;

/* Adds the weights and the memory that do not depend on the rounds. The model searches `windows`.
 */
void vks_prepare_refining(vks_recipe *recipe, vks_refining *stage, uint32_t windows);

/* Makes the model's own list, with room for a round's windows. Its pass overlaps the one before it.
 */
void vks_begin_proposals(vks_recipe *recipe, vks_refining *stage, uint32_t round_windows);

/* The passes are spread evenly over `part_count` parts, from the recipe's current one on. The boxes
 * are listed in `results`, from its listed box `first_listed` on. */
void vks_add_refining(vks_recipe *recipe, const vks_refining *stage, const vks_hit_list *results,
                      uint32_t first_listed, uint32_t part_count);

#endif
