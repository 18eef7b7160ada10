#include "passes/boxes/hits.h"

extern const vks_shader vks_shader_boxes_begin, vks_shader_boxes_select, vks_shader_boxes_sort,
    vks_shader_boxes_rank, vks_shader_boxes_screen, vks_shader_boxes_suppress,
    vks_shader_boxes_nest, vks_shader_boxes_link, vks_shader_boxes_sum, vks_shader_boxes_average,
    vks_shader_boxes_emit;

enum {
    HEADER_WORDS = 16,
    CANDIDATE_BYTES = 32,
    CLUSTER_BYTES = 24,
    TILE = 128,
    /* Up to this many hits, ranking compares all pairs. More are first sorted in chunks. */
    MOST_UNSORTED = 4096,
    SORT_CHUNK = 1024,
    SLAB = 4096, /* Boxes that one workgroup suppresses in one pass. */
    MOST_SPANS = 8,
    LONGEST_SPAN = 2048
};

/* What the grouping passes have in common. */
typedef struct grouping {
    vks_recipe *recipe;
    const vks_hit_list *list;
    const vks_grouping_desc *desc;
    vks_resource candidates, clusters;
    uint32_t tiles;
    uint32_t span, pair_groups; /* For the passes over all pairs of boxes. */
} grouping;

void vks_begin_hits(vks_recipe *recipe, vks_hit_list *list, uint32_t round_windows,
                    const float thresholds[VKS_MAX_THRESHOLDS]) {
    list->item_words = HEADER_WORDS + 2 * (list->capacity + round_windows);
    list->buffer = vks_recipe_scratch(recipe, "hits", 4ULL * list->item_words * recipe->batch_size);
    const vks_resource values =
        vks_recipe_values(recipe, thresholds, VKS_MAX_THRESHOLDS * sizeof(float));
    vks_recipe_pass(recipe, &(vks_pass){.shader = &vks_shader_boxes_begin,
                                        .bindings = {list->buffer, values},
                                        .push = {list->item_words},
                                        .groups = 1,
                                        .independent = true});
}

void vks_limit_hits(vks_recipe *recipe, const vks_hit_list *list, uint32_t windows) {
    const uint32_t lanes = vks_min(recipe->limits.invocations, 2 * TILE);
    vks_recipe_pass(recipe, &(vks_pass){.shader = &vks_shader_boxes_select,
                                        .constants = {lanes},
                                        .bindings = {list->buffer},
                                        .push = {list->item_words, list->capacity},
                                        .groups = windows > list->capacity});
}

/* Adds a pass whose bindings and push constants start as shaders/passes/boxes/candidates.glsl says.
 */
static void add_pass(const grouping *group, vks_pass pass) {
    pass.bindings[0] = group->list->buffer;
    pass.bindings[1] = group->candidates;
    pass.push[0] = group->list->item_words;
    pass.push[1] = group->list->capacity;
    vks_recipe_pass(group->recipe, &pass);
}

static void add_ordering(const grouping *group) {
    const vks_hit_list *list = group->list;
    const uint32_t chunk = list->max_hits > MOST_UNSORTED ? SORT_CHUNK : 1;
    if (chunk > 1)
        vks_recipe_pass(group->recipe, &(vks_pass){.shader = &vks_shader_boxes_sort,
                                                   .constants = {[1] = chunk},
                                                   .bindings = {list->buffer},
                                                   .push = {list->item_words},
                                                   .groups = vks_divide_up(list->capacity, chunk)});
    add_pass(group, (vks_pass){.shader = &vks_shader_boxes_rank,
                               .constants = {[1] = chunk, group->desc->method == VKS_GROUP_OPENCV},
                               .bindings = {[2] = group->clusters, group->desc->grids},
                               .push = {[2] = group->desc->grid_count},
                               .groups = group->tiles});
}

static void add_suppression(const grouping *group) {
    const uint32_t overlap = vks_float_bits(group->desc->nms_overlap);
    for (uint32_t start = 0; start < group->list->max_hits; start += SLAB) {
        const bool needed = start < group->list->capacity;
        if (start > 0)
            add_pass(group, (vks_pass){.shader = &vks_shader_boxes_screen,
                                       .push = {[2] = start, start + SLAB, overlap},
                                       .groups = needed ? SLAB / TILE : 0});
        add_pass(group, (vks_pass){.shader = &vks_shader_boxes_suppress,
                                   .push = {[2] = start, start + SLAB, overlap},
                                   .groups = needed});
    }
    if (group->desc->drop_nested)
        add_pass(group, (vks_pass){.shader = &vks_shader_boxes_nest,
                                   .push = {[2] = group->span},
                                   .groups = group->pair_groups});
}

static void add_clustering(const grouping *group) {
    add_pass(group, (vks_pass){.shader = &vks_shader_boxes_link,
                               .bindings = {[2] = group->clusters},
                               .push = {[2] = group->span},
                               .groups = group->pair_groups});
    add_pass(group, (vks_pass){.shader = &vks_shader_boxes_sum,
                               .bindings = {[2] = group->clusters},
                               .groups = group->tiles});
    add_pass(group, (vks_pass){.shader = &vks_shader_boxes_average,
                               .bindings = {[2] = group->clusters},
                               .push = {[2] = group->span, group->desc->group_threshold},
                               .groups = group->pair_groups});
}

void vks_add_grouping(vks_recipe *recipe, const vks_hit_list *list, const vks_grouping_desc *desc) {
    const uint64_t boxes = (uint64_t)list->capacity * recipe->batch_size;
    const bool clustering = desc->method == VKS_GROUP_OPENCV;
    grouping group = {.recipe = recipe, .list = list, .desc = desc};
    group.candidates = vks_recipe_scratch(recipe, "sorted hits", boxes * CANDIDATE_BYTES);
    group.clusters =
        vks_recipe_scratch(recipe, "clusters", (clustering ? boxes : 1) * CLUSTER_BYTES);
    group.tiles = vks_divide_up(list->capacity, TILE);
    /* On a software device, even a workgroup with nothing to do takes its time. */
    group.span = recipe->limits.cpu
                     ? LONGEST_SPAN
                     : vks_min(vks_divide_up(group.tiles, MOST_SPANS) * TILE, LONGEST_SPAN);
    group.pair_groups =
        vks_divide_up(list->capacity, TILE / 4) * vks_divide_up(list->capacity, group.span);

    add_ordering(&group);
    if (desc->method == VKS_GROUP_NMS)
        add_suppression(&group);
    if (clustering)
        add_clustering(&group);
    const vks_resource output =
        vks_recipe_output(recipe, "box list", VKS_CONTENT_BOXES,
                          sizeof(vks_box_list) + list->capacity * sizeof(vks_box), true);
    add_pass(&group, (vks_pass){.shader = &vks_shader_boxes_emit,
                                .bindings = {[2] = output},
                                .push = {[2] = desc->vertex_count,
                                         desc->clip,
                                         (uint32_t)desc->area.x,
                                         (uint32_t)desc->area.y,
                                         (uint32_t)desc->area.width,
                                         (uint32_t)desc->area.height},
                                .groups = 1});
}
