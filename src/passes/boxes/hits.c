#include "passes/boxes/hits.h"

extern const vks_shader vks_shader_boxes_begin, vks_shader_boxes_select, vks_shader_boxes_sort,
    vks_shader_boxes_rank, vks_shader_boxes_screen, vks_shader_boxes_suppress,
    vks_shader_boxes_nest, vks_shader_boxes_link, vks_shader_boxes_sum, vks_shader_boxes_average,
    vks_shader_boxes_emit, vks_shader_boxes_finish, vks_shader_boxes_finish_clusters;

enum {
    HEADER_WORDS = 16, /* KEYS in hits.glsl. */
    TILE = 128,        /* As in candidates.glsl. */
    /* Up to this many hits, ranking compares all pairs, which saves the pass that sorts. The time
     * of that grows with the square, so more hits are first sorted in chunks. */
    MOST_UNSORTED = 4096,
    /* Longer chunks leave fewer to search, but a chunk's keys must fit shared memory. */
    SORT_CHUNK = 1024,
    /* The boxes that one workgroup suppresses in one pass. Larger slabs need fewer passes, but
     * leave more of the work to that one workgroup. */
    LARGEST_SLAB = 4096,
    /* In a pass over all pairs, a workgroup compares its boxes with one span of the list. More
     * spans shorten its loop, but add workgroups that have nothing to do when hits are few. */
    MOST_SPANS = 8,
    LONGEST_SPAN = 2048,
    /* The hits that a lane of finish.comp holds. Each takes a dozen registers. */
    MOST_HELD = 4,
    WIDE_FINISH = 1024,
    PAIR_WORK = 16,   /* The instructions that compare two boxes. */
    SELECT_WORK = 128 /* The most that selection spends on a hit. */
};

/* The initialisers that most of the push blocks share. */
#define LIST_FIELDS(list) .hits_size = (list)->item_words, .capacity = (list)->capacity

/* What the grouping passes have in common. */
typedef struct grouping {
    vks_recipe *recipe;
    const vks_hit_list *list;
    const vks_grouping_desc *desc;
    vks_resource candidates, clusters;
    uint32_t tiles, slab;
    uint32_t span, pair_groups; /* For the passes over all pairs of boxes. */
} grouping;

void vks_allocate_hits(vks_recipe *recipe, vks_hit_list *list, uint32_t round_windows) {
    list->first_extra = HEADER_WORDS + 2 * (list->capacity + round_windows);
    list->item_words = list->first_extra + list->extra_words;
    list->buffer = vks_recipe_scratch(recipe, "hits", 4ULL * list->item_words * recipe->batch_size);
}

void vks_begin_hits(vks_recipe *recipe, vks_hit_list *list, uint32_t round_windows,
                    const float thresholds[VKS_MAX_THRESHOLDS]) {
    vks_allocate_hits(recipe, list, round_windows);
    vks_hit_values *values = vks_recipe_allocate(recipe, sizeof *values);
    if (values)
        memcpy(values->thresholds, thresholds, sizeof values->thresholds);
    const vks_pass pass = {
        .shader = &vks_shader_boxes_begin,
        .bindings = {list->buffer, vks_recipe_values(recipe, values, sizeof *values)},
        .push = VKS_PUSH(vks_boxes_begin_push, .hits_size = list->item_words),
        .groups = 1,
        .independent = true};
    vks_recipe_pass(recipe, &pass);
}

void vks_limit_hits(vks_recipe *recipe, const vks_hit_list *list, uint32_t windows) {
    const uint32_t lanes = vks_has_wide_groups(&recipe->limits) && !recipe->limits.cpu
                               ? WIDE_FINISH
                               : vks_min(recipe->limits.invocations, 2 * TILE);
    const vks_pass pass = {.shader = &vks_shader_boxes_select,
                           .constants =
                               VKS_CONSTANTS(vks_boxes_select_constants, .local_size_x = lanes),
                           .bindings = {list->buffer},
                           .push = VKS_PUSH(vks_boxes_select_push, LIST_FIELDS(list)),
                           .groups = windows > list->capacity,
                           .work = (uint64_t)SELECT_WORK * vks_min(windows, list->first_extra / 2)};
    vks_recipe_pass(recipe, &pass);
}

static void add_sorting(const grouping *group) {
    const vks_hit_list *list = group->list;
    const vks_pass pass = {.shader = &vks_shader_boxes_sort,
                           .constants =
                               VKS_CONSTANTS(vks_boxes_sort_constants, .chunk = SORT_CHUNK),
                           .bindings = {list->buffer},
                           .push = VKS_PUSH(vks_boxes_sort_push, .hits_size = list->item_words),
                           .groups = vks_divide_up(list->capacity, SORT_CHUNK)};
    vks_recipe_pass(group->recipe, &pass);
}

static void add_ordering(const grouping *group) {
    const vks_grouping_desc *desc = group->desc;
    const bool sorted = group->list->max_hits > MOST_UNSORTED;
    if (sorted)
        add_sorting(group);
    const vks_pass pass = {
        .shader = &vks_shader_boxes_rank,
        .constants = VKS_CONSTANTS(vks_boxes_rank_constants, .chunk = sorted ? SORT_CHUNK : 1,
                                   .start_clusters = desc->method == VKS_GROUP_OPENCV),
        .bindings = {group->list->buffer, group->candidates, group->clusters, desc->grids},
        .push =
            VKS_PUSH(vks_boxes_rank_push, LIST_FIELDS(group->list), .grid_count = desc->grid_count),
        .groups = group->tiles,
        .work = (uint64_t)group->list->capacity * group->list->capacity * (sorted ? 1 : 4)};
    vks_recipe_pass(group->recipe, &pass);
}

/* Adds a pass that binds the hits and the candidates, and then `third` if that is set. */
static void add_pass(const grouping *group, const vks_shader *shader, vks_resource third,
                     vks_push push, uint32_t groups) {
    const vks_pass pass = {.shader = shader,
                           .bindings = {group->list->buffer, group->candidates, third},
                           .push = push,
                           .groups = groups};
    vks_recipe_pass(group->recipe, &pass);
}

static void add_pair_pass(const grouping *group, const vks_shader *shader, vks_resource third,
                          vks_push push, size_t first_group_offset) {
    const uint64_t boxes = group->list->capacity;
    const vks_pass pass = {.shader = shader,
                           .bindings = {group->list->buffer, group->candidates, third},
                           .push = push,
                           .groups = group->pair_groups,
                           .work = PAIR_WORK * boxes * boxes};
    vks_recipe_long_pass(group->recipe, &pass, first_group_offset);
}

static uint32_t dlib_models_of(const vks_grouping_desc *desc) {
    uint32_t bits = 0;
    for (uint32_t model = 0; model < VKS_MAX_THRESHOLDS; model++)
        bits |= (uint32_t)desc->dlib_rules[model].apply << model;
    return bits;
}

/* As vks_boxes_slab_push has them. */
static void set_dlib_limits(const vks_grouping_desc *desc, uint32_t *hulls, uint32_t *covers) {
    for (uint32_t model = 0; model < VKS_MAX_THRESHOLDS; model++) {
        const vks_dlib_rules *rules = &desc->dlib_rules[model];
        hulls[model] = rules->apply + (uint32_t)(rules->overlap_limit * 0x1p31);
        covers[model] = rules->apply + (uint32_t)(rules->cover_limit * 0x1p31);
    }
}

/* It compares the slab's boxes with `rivals` others. */
static void add_slab_pass(const grouping *group, const vks_shader *shader, uint32_t start,
                          uint32_t groups, uint32_t rivals) {
    vks_boxes_slab_push push = {LIST_FIELDS(group->list), .slab_start = start,
                                .slab_end = start + group->slab,
                                .overlap_limit = group->desc->nms_overlap};
    set_dlib_limits(group->desc, push.hull_limits, push.cover_limits);
    const vks_pass pass = {
        .shader = shader,
        .constants =
            VKS_CONSTANTS(vks_boxes_slab_constants, .dlib_rules = dlib_models_of(group->desc) != 0),
        .bindings = {group->list->buffer, group->candidates},
        .push = VKS_PUSH_FROM(push),
        .groups = start < group->list->capacity ? groups : 0,
        .work = (uint64_t)PAIR_WORK * vks_min(group->slab, group->list->capacity) * rivals};
    vks_recipe_long_pass(group->recipe, &pass, offsetof(vks_boxes_slab_push, first_group));
}

static void add_suppression(const grouping *group) {
    for (uint32_t start = 0; start < group->list->max_hits; start += group->slab) {
        if (start > 0)
            add_slab_pass(group, &vks_shader_boxes_screen, start, group->slab / TILE, start);
        add_slab_pass(group, &vks_shader_boxes_suppress, start, 1,
                      vks_min(group->slab, group->list->capacity));
    }
    const vks_push nest = VKS_PUSH(
        vks_boxes_nest_push, LIST_FIELDS(group->list), .span = group->span,
        .refined_models = group->desc->refined_models, .dlib_models = dlib_models_of(group->desc));
    if (group->desc->drop_nested)
        add_pair_pass(group, &vks_shader_boxes_nest, (vks_resource){0}, nest,
                      offsetof(vks_boxes_nest_push, first_group));
}

static void add_clustering(const grouping *group) {
    const vks_push link =
        VKS_PUSH(vks_boxes_link_push, LIST_FIELDS(group->list), .span = group->span);
    const vks_push sum = VKS_PUSH(vks_boxes_sum_push, LIST_FIELDS(group->list));
    const vks_push average =
        VKS_PUSH(vks_boxes_average_push, LIST_FIELDS(group->list), .span = group->span,
                 .group_threshold = group->desc->group_threshold);
    add_pair_pass(group, &vks_shader_boxes_link, group->clusters, link,
                  offsetof(vks_boxes_link_push, first_group));
    add_pass(group, &vks_shader_boxes_sum, group->clusters, sum, group->tiles);
    add_pair_pass(group, &vks_shader_boxes_average, group->clusters, average,
                  offsetof(vks_boxes_average_push, first_group));
}

static vks_resource add_box_list(vks_recipe *recipe, const vks_hit_list *list) {
    return vks_recipe_output(recipe, "box list", VKS_CONTENT_BOXES,
                             sizeof(vks_box_list) + list->capacity * sizeof(vks_box), true);
}

static uint32_t upsamplings_of(const vks_grouping_desc *desc) {
    uint32_t upsamplings = 0;
    for (uint32_t model = 0; model < VKS_MAX_THRESHOLDS; model++)
        upsamplings |= desc->dlib_rules[model].upsample << 4 * model;
    return upsamplings;
}

#define OUTPUT_FIELDS(desc)                                                                        \
    .vertex_count = (desc)->vertex_count, .clip = (desc)->clip, .left = (desc)->area.x,            \
    .top = (desc)->area.y, .width = (desc)->area.width, .height = (desc)->area.height,             \
    .upsamplings = upsamplings_of(desc)

static void add_output(const grouping *group) {
    const vks_push push =
        VKS_PUSH(vks_boxes_emit_push, LIST_FIELDS(group->list), OUTPUT_FIELDS(group->desc));
    add_pass(group, &vks_shader_boxes_emit, add_box_list(group->recipe, group->list), push, 1);
}

/* A pass of one workgroup cannot be cut, and it runs for all the items of a batch at once. */
static bool pairs_suit_watchdog(const vks_recipe *recipe, uint64_t boxes) {
    return PAIR_WORK * boxes * boxes * recipe->batch_size <= recipe->limits.most_work;
}

/* The lanes of the one workgroup that can do all the grouping, or 0 if the list needs more. */
static uint32_t finishing_lanes(const vks_recipe *recipe, const vks_hit_list *list,
                                const vks_grouping_desc *desc) {
    const vks_limits *limits = &recipe->limits;
    if (desc->method == VKS_GROUP_NONE)
        return 0;
    if (list->max_hits <= TILE)
        return TILE;
    return vks_has_wide_groups(limits) && !limits->cpu && !desc->expects_many &&
                   list->max_hits <= MOST_HELD * WIDE_FINISH &&
                   pairs_suit_watchdog(recipe, list->max_hits)
               ? WIDE_FINISH
               : 0;
}

static void add_finish(vks_recipe *recipe, const vks_hit_list *list, const vks_grouping_desc *desc,
                       uint32_t lanes) {
    /* This pass keeps the strongest hits itself. */
    vks_recipe_drop_last_pass(recipe, &vks_shader_boxes_select, list->buffer);
    vks_boxes_finish_push push = {LIST_FIELDS(list),
                                  OUTPUT_FIELDS(desc),
                                  .grid_count = desc->grid_count,
                                  .group_threshold = desc->group_threshold,
                                  .nesting_models = desc->drop_nested ? ~dlib_models_of(desc) : 0,
                                  .refined_models = desc->refined_models,
                                  .overlap_limit = desc->nms_overlap};
    set_dlib_limits(desc, push.hull_limits, push.cover_limits);
    const vks_pass pass = {
        .shader = desc->method == VKS_GROUP_OPENCV ? &vks_shader_boxes_finish_clusters
                                                   : &vks_shader_boxes_finish,
        .constants = VKS_CONSTANTS(vks_boxes_finish_constants, .local_size_x = lanes,
                                   .held = vks_divide_up(list->max_hits, lanes),
                                   .dlib_rules = dlib_models_of(desc) != 0),
        .bindings = {list->buffer, desc->grids, add_box_list(recipe, list)},
        .push = VKS_PUSH_FROM(push),
        .groups = 1,
        .work = (uint64_t)PAIR_WORK * list->capacity * list->capacity};
    vks_recipe_pass(recipe, &pass);
}

void vks_add_grouping(vks_recipe *recipe, const vks_hit_list *list, const vks_grouping_desc *desc) {
    const uint32_t lanes = finishing_lanes(recipe, list, desc);
    if (lanes) {
        add_finish(recipe, list, desc, lanes);
        return;
    }
    const uint64_t boxes = (uint64_t)list->capacity * recipe->batch_size;
    const bool clustering = desc->method == VKS_GROUP_OPENCV;
    grouping group = {.recipe = recipe, .list = list, .desc = desc};
    group.candidates = vks_recipe_scratch(recipe, "sorted hits", boxes * sizeof(vks_box_candidate));
    group.clusters =
        vks_recipe_scratch(recipe, "clusters", (clustering ? boxes : 1) * sizeof(vks_box_cluster));
    group.tiles = vks_divide_up(list->capacity, TILE);
    group.slab = LARGEST_SLAB;
    while (group.slab > TILE && !pairs_suit_watchdog(recipe, group.slab))
        group.slab /= 2;
    /* A software device gets few workgroups, because even an idle one is slow there. */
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
    add_output(&group);
}
