/* The operator that goes from a frame to grouped boxes. */
#include "ops/hog/scoring.h"
#include "passes/boxes/hits.h"

#include <math.h>

_Static_assert(VKS_HOG_MAX_MODELS == VKS_MAX_THRESHOLDS, "each model has a threshold");

typedef struct detection {
    vks_scoring scoring;
    vks_hit_list hits;
    vks_grouping_desc grouping;
} detection;

static vks_grouping effective_grouping(const vks_hog_desc *desc) {
    return desc->grouping == VKS_GROUP_OPENCV && desc->group_threshold == 0 ? VKS_GROUP_NONE
                                                                            : desc->grouping;
}

static vks_status check_detection(const vks_search *search, vks_error *error) {
    const vks_hog_desc *desc = search->desc;
    for (uint32_t model = 0; model < search->model_count; model++)
        if (isnan(desc->thresholds[model]))
            return VKS_INVALID(error, "thresholds[%u] is NaN; it must be a number", model);
    VKS_TRY(vks_check_range("grouping", desc->grouping, VKS_GROUP_NMS, VKS_GROUP_NONE, error));
    VKS_TRY(vks_check_range("group_threshold", desc->group_threshold, 0, INT32_MAX, error));
    if (effective_grouping(desc) == VKS_GROUP_NONE)
        VKS_TRY(vks_check_range("max_hits", desc->max_hits, 1, VKS_HOG_MAX_HITS, error));
    else
        VKS_TRY(vks_check_range("with grouping, max_hits", desc->max_hits, 1,
                                VKS_HOG_MAX_GROUPED_HITS, error));
    if (!(desc->nms_overlap >= 0 && desc->nms_overlap <= 1))
        return VKS_INVALID(error, "nms_overlap is %g; it must be from 0 to 1",
                           (double)desc->nms_overlap);
    return vks_check_range("part_count", desc->part_count, 1, VKS_HOG_MAX_PARTS, error);
}

/* Boxes are rounded in double precision, which shaders lack, so their corners come from a table. */
static uint32_t add_positions(vks_recipe *recipe, vks_array *words, uint32_t count, int32_t first,
                              int32_t stride, double scale) {
    const uint32_t offset = words->count;
    int32_t *positions = vks_array_grow(recipe, words, sizeof *positions, count);
    for (int32_t i = 0; positions && i < (int32_t)count; i++)
        positions[i] = (int32_t)rint((first + i * stride) * scale);
    return offset;
}

static vks_resource add_box_grids(const vks_search *search) {
    vks_recipe *recipe = search->recipe;
    const vks_size stride = search->layout.stride, padding = search->layout.padding;
    vks_array words = {0};
    const bool has_room = vks_array_grow(recipe, &words, sizeof(uint32_t),
                                         search->grids.count * sizeof(vks_box_grid) / 4) != NULL;
    for (uint32_t i = 0; has_room && i < search->grids.count; i++) {
        const vks_hog_grid *grid = (const vks_hog_grid *)search->grids.data + i;
        const vks_rect box = vks_box_in_window(search, grid->model);
        vks_box_grid record = {.first_id = grid->first_window,
                               .columns = grid->columns,
                               .width = (int32_t)rint(box.width * grid->scale),
                               .height = grid->box_height,
                               .model = grid->model,
                               .level = grid->level};
        record.lefts = add_positions(recipe, &words, grid->columns, box.x - padding.width,
                                     stride.width, grid->scale);
        record.tops = add_positions(recipe, &words, grid->rows, box.y - padding.height,
                                    stride.height, grid->scale);
        memcpy((vks_box_grid *)words.data + i, &record, sizeof record);
    }
    return vks_recipe_table(recipe, "box positions", words.data, words.count * sizeof(uint32_t));
}

static void write_passes(vks_search *search, const vks_schedule *schedule, void *user) {
    detection *detect = user;
    vks_recipe *recipe = search->recipe;
    uint32_t windows = 0;
    for (uint32_t i = 0; i < schedule->round_count; i++) {
        const vks_round *round = &schedule->rounds[i];
        recipe->part = round->part;
        vks_add_features(search, schedule, round);
        if (i == 0)
            vks_begin_hits(recipe, &detect->hits, schedule->most_windows, search->desc->thresholds);
        detect->scoring.target = detect->hits.buffer;
        detect->scoring.target_words = detect->hits.item_words;
        vks_add_scores(search, schedule, round, &detect->scoring);
        windows += round->window_count;
        vks_limit_hits(recipe, &detect->hits, windows);
    }
    recipe->part = recipe->info.part_count - 1;
    vks_add_grouping(recipe, &detect->hits, &detect->grouping);
}

static vks_status describe_detection(const vks_plan_desc *base, vks_recipe *recipe,
                                     vks_error *error) {
    vks_search search;
    VKS_TRY(vks_begin_search(base, recipe, &search, error));
    VKS_TRY(check_detection(&search, error));
    VKS_TRY(vks_check_scoring(&search, error));
    const vks_hog_desc *desc = search.desc;
    const uint32_t capacity = vks_max(vks_min(desc->max_hits, search.layout.window_count), 1);
    detection detect = {.hits = {.max_hits = desc->max_hits, .capacity = capacity},
                        .grouping = {.method = effective_grouping(desc),
                                     .nms_overlap = desc->nms_overlap,
                                     .drop_nested = desc->drop_nested,
                                     .group_threshold = desc->group_threshold,
                                     .clip = desc->clip,
                                     .area = search.area,
                                     .vertex_count = desc->vertex_count,
                                     .grids = add_box_grids(&search),
                                     .grid_count = search.grids.count}};
    recipe->info.part_count = desc->part_count;
    VKS_TRY(vks_begin_scoring(&search, desc->part_count > 1, &detect.scoring, error));
    vks_hog_state *state = vks_keep_state(&search);
    if (state)
        state->raw_hits = detect.grouping.method == VKS_GROUP_NONE && !desc->clip;
    return vks_write_rounds(&search, write_passes, &detect, error);
}

const vks_operator vks_hog_detect_operator = {"vksight HOG detect", VKS_HOG_DESC_TYPE,
                                              describe_detection};
