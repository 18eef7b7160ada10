/* The passes from a detector's hits to its final boxes, all on the device. The detector appends
 * hits as shaders/passes/boxes/hits.glsl describes, in any number of rounds:
 *
 *     vks_begin_hits, { append, vks_limit_hits }..., vks_add_grouping */
#ifndef VKS_BOXES_HITS_H
#define VKS_BOXES_HITS_H

#include "gpu/recipe.h"
#include "passes/boxes/interface.h"

#include <vksight/boxes.h>

/* One workgroup sifts a round's hits. This bounds its time, and keeps its loops within the 65,535
 * iterations that lavapipe 22 allows. */
#define VKS_MAX_ROUND_HITS (1u << 21)
#define VKS_LISTED_WORDS 5 /* LISTED_WORDS in hits.glsl. */

typedef struct vks_hit_list {
    uint32_t max_hits; /* As the user set it. Only this may decide which pipelines are compiled. */
    uint32_t capacity; /* From 1 to max_hits. It may follow the size of the frame. */
    uint32_t extra_words; /* After the keys: for listed boxes, or for their owner's own use. */

    vks_resource buffer;
    uint32_t item_words, first_extra;
} vks_hit_list;

/* How a dlib model's boxes are suppressed, in place of nms_overlap and drop_nested. */
typedef struct vks_dlib_rules {
    bool apply;
    double overlap_limit, cover_limit;
    uint32_t upsample; /* Until they are written out, its boxes are enlarged this many times. */
} vks_dlib_rules;

typedef struct vks_grouping_desc {
    vks_grouping method;
    float nms_overlap;
    bool drop_nested;
    uint32_t refined_models; /* A bit for each. They have their own rule for nested boxes. */
    vks_dlib_rules dlib_rules[VKS_MAX_THRESHOLDS];
    uint32_t group_threshold;
    bool clip;
    vks_rect area; /* Boxes start at its corner, and are clipped to it. */
    uint32_t vertex_count;
    bool expects_many;  /* Thousands of hits, which suit other passes. No result depends on it. */
    vks_resource grids; /* A table of vks_box_grid. */
    uint32_t grid_count;
} vks_grouping_desc;

/* Gives the list its buffer, with room for `round_windows` more hits than its capacity. */
void vks_allocate_hits(vks_recipe *recipe, vks_hit_list *list, uint32_t round_windows);

/* Allocates the list and empties it. `thresholds` become the plan's per-frame values. Its pass
 * overlaps the one before it. */
void vks_begin_hits(vks_recipe *recipe, vks_hit_list *list, uint32_t round_windows,
                    const float thresholds[VKS_MAX_THRESHOLDS]);

/* Keeps the strongest hits of the `windows` that have been scored so far. */
void vks_limit_hits(vks_recipe *recipe, const vks_hit_list *list, uint32_t windows);

/* Adds the vks_box_list as the recipe's next output. */
void vks_add_grouping(vks_recipe *recipe, const vks_hit_list *list, const vks_grouping_desc *desc);

#endif
