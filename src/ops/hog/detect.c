/* The operator that goes from a frame to grouped boxes. */
#include "ops/hog/box_grids.h"
#include "ops/hog/scoring.h"
#include "passes/refine/refine.h"

#include <math.h>

_Static_assert(VKS_HOG_MAX_MODELS == VKS_MAX_THRESHOLDS, "each model has a threshold");

typedef struct detection {
    vks_scoring scoring;
    vks_hit_list hits;
    vks_grouping_desc grouping;
    vks_refining refinings[VKS_HOG_MAX_MODELS]; /* By model. Only refined ones have a `model`. */
    uint32_t proposals;                         /* Of all the refined models. */
    vks_dlib_models dlib;
} detection;

static vks_grouping effective_grouping(const vks_hog_desc *desc) {
    return desc->grouping == VKS_GROUP_OPENCV && desc->group_threshold == 0 ? VKS_GROUP_NONE
                                                                            : desc->grouping;
}

/* Its boxes are no windows, and each object has one or two. */
static vks_status check_refined(const vks_hog_desc *desc, uint32_t model, vks_error *error) {
    if (effective_grouping(desc) == VKS_GROUP_OPENCV)
        return VKS_INVALID(error,
                           "models[%u] has a refiner, whose boxes OpenCV's grouping would drop; "
                           "use the default grouping",
                           model);
    if (!desc->trim)
        return VKS_INVALID(
            error, "models[%u] has a refiner, which draws its own boxes, so trim must stay on",
            model);
    return VKS_OK;
}

static vks_status check_detection(const vks_search *search, vks_error *error) {
    const vks_hog_desc *desc = search->desc;
    for (uint32_t model = 0; model < search->all_models; model++)
        if (isnan(desc->thresholds[model]))
            return VKS_INVALID(error, "thresholds[%u] is NaN; it must be a number", model);
    for (uint32_t model = 0; model < search->model_count; model++)
        if (search->models[model]->refiner)
            VKS_TRY(check_refined(desc, search->places[model], error));
    VKS_TRY(vks_check_range("max_proposals", desc->max_proposals, 0, VKS_HOG_MAX_PROPOSALS, error));
    if (desc->reserved || desc->reserved_word)
        return VKS_INVALID(error, "a reserved field is set; it must be 0");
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

/* A refined model's hits go to a list of its own, and all others to the detector's. */
static vks_hit_list *list_of(detection *detect, uint32_t model) {
    return detect->refinings[model].model ? &detect->refinings[model].hits : &detect->hits;
}

static void begin_lists(const vks_search *search, const vks_schedule *schedule, detection *detect) {
    const uint32_t most_windows = vks_max(schedule->most_windows, detect->dlib.most_windows);
    vks_begin_hits(search->recipe, &detect->hits, most_windows + detect->proposals,
                   search->desc->thresholds);
    for (uint32_t model = 0; model < search->model_count; model++) {
        if (detect->refinings[model].model)
            vks_begin_proposals(search->recipe, &detect->refinings[model], schedule->most_windows);
        detect->scoring.targets[model] = list_of(detect, model)->buffer;
        detect->scoring.target_words[model] = list_of(detect, model)->item_words;
    }
}

/* `windows` counts each model's so far. Returns those of the models without a refiner. */
static uint32_t limit_lists(const vks_search *search, const vks_round *round, detection *detect,
                            uint32_t windows[VKS_HOG_MAX_MODELS]) {
    uint32_t plain_windows = detect->dlib.window_count;
    for (uint32_t model = 0; model < search->model_count; model++) {
        for (const vks_sheet *band = round->bands; band < round->bands + round->band_count; band++)
            windows[model] += band->windows[model].columns * band->windows[model].rows;
        if (detect->refinings[model].model)
            vks_limit_hits(search->recipe, list_of(detect, model), windows[model]);
        else
            plain_windows += windows[model];
    }
    vks_limit_hits(search->recipe, &detect->hits, plain_windows);
    return plain_windows;
}

/* Each refined model gets an equal share of the parts that the search has left. */
static void add_refinings(const vks_search *search, detection *detect, uint32_t plain_windows) {
    vks_recipe *recipe = search->recipe;
    const uint32_t first_part = vks_min(search->part_count, recipe->info.part_count - 1);
    const uint32_t parts = recipe->info.part_count - first_part;
    uint32_t listed = 0;
    for (uint32_t model = 0; model < search->model_count; model++) {
        const vks_refining *stage = &detect->refinings[model];
        if (!stage->model)
            continue;
        recipe->part = first_part + parts * listed / detect->proposals;
        vks_add_refining(recipe, stage, &detect->hits, listed,
                         vks_max(parts * stage->proposals / detect->proposals, 1));
        listed += stage->proposals;
    }
    vks_limit_hits(recipe, &detect->hits, plain_windows + listed);
}

/* The dlib models spread their rounds over all the parts, beside those of the other models. */
static void finish_passes(const vks_search *search, const detection *detect) {
    vks_recipe *recipe = search->recipe;
    for (uint32_t i = 0; i < detect->dlib.count; i++)
        vks_add_fhog_rounds(&detect->dlib.searches[i], &detect->hits,
                            search->layout.window_count + detect->proposals);
    recipe->part = recipe->info.part_count - 1;
    vks_add_grouping(recipe, &detect->hits, &detect->grouping);
    vks_recipe_guard_parts(recipe, (uint32_t[VKS_EMPTY_OUTPUT_WORDS]){search->desc->vertex_count});
}

static vks_status write_dlib_passes(const vks_search *search, detection *detect, vks_error *error) {
    vks_begin_hits(search->recipe, &detect->hits, detect->dlib.most_windows,
                   search->desc->thresholds);
    finish_passes(search, detect);
    if (vks_recipe_memory(search->recipe) > search->desc->memory_budget)
        return VKS_FAIL(error, VKS_UNSUPPORTED,
                        "the dlib model's tables do not fit a memory_budget of %llu bytes",
                        (unsigned long long)search->desc->memory_budget);
    return VKS_OK;
}

static void write_passes(vks_search *search, const vks_schedule *schedule, void *user) {
    detection *detect = user;
    vks_recipe *recipe = search->recipe;
    uint32_t windows[VKS_HOG_MAX_MODELS] = {0}, plain_windows = 0;
    for (uint32_t i = 0; i < schedule->round_count; i++) {
        const vks_round *round = &schedule->rounds[i];
        recipe->part = round->part;
        vks_add_features(search, schedule, round);
        if (i == 0)
            begin_lists(search, schedule, detect);
        vks_add_scores(search, schedule, round, &detect->scoring);
        plain_windows = limit_lists(search, round, detect, windows);
    }
    if (detect->proposals)
        add_refinings(search, detect, plain_windows);
    finish_passes(search, detect);
}

static uint32_t count_windows(const vks_search *search, uint32_t model) {
    const vks_hog_grid *grids = search->grids.data;
    uint32_t windows = 0;
    for (uint32_t i = 0; i < search->grids.count; i++)
        windows += grids[i].model == model ? grids[i].columns * grids[i].rows : 0;
    return windows;
}

static void prepare_refining(const vks_search *search, uint32_t model, detection *detect) {
    const uint32_t given = search->desc->max_proposals;
    vks_refining *stage = &detect->refinings[model];
    *stage = (vks_refining){.model = search->models[model],
                            .model_index = search->places[model],
                            .proposals = given ? given : VKS_HOG_DEFAULT_PROPOSALS,
                            .pixels = search->pixels,
                            .pixels_as_texels = search->pixels_as_texels,
                            .area = search->area,
                            .grids = detect->grouping.grids,
                            .grid_count = detect->grouping.grid_count};
    vks_prepare_refining(search->recipe, stage, count_windows(search, model));
    detect->proposals += stage->proposals;
    detect->grouping.refined_models |= 1u << search->places[model];
}

/* The list holds the hits of plain models and the boxes of refined ones. */
static void prepare_lists(const vks_search *search, detection *detect) {
    uint32_t plain_windows = detect->dlib.window_count;
    for (uint32_t model = 0; model < search->model_count; model++) {
        if (search->models[model]->refiner)
            prepare_refining(search, model, detect);
        else
            plain_windows += count_windows(search, model);
    }
    const bool all_refined = detect->grouping.refined_models == (1u << search->all_models) - 1;
    const uint32_t max_hits =
        vks_min(search->desc->max_hits, all_refined ? detect->proposals : UINT32_MAX);
    detect->hits =
        (vks_hit_list){.max_hits = max_hits,
                       .capacity = vks_max(vks_min(max_hits, plain_windows + detect->proposals), 1),
                       .extra_words = VKS_LISTED_WORDS * detect->proposals};
}

/* A threshold far below the model's own asks for the whole curve. */
static bool expects_many_hits(const vks_search *search) {
    bool many = false;
    for (uint32_t model = 0; model < search->all_models; model++) {
        const vks_model_desc *own = vks_model_get_desc(search->desc->models[model]);
        many = many || (!own->refiner && search->desc->thresholds[model] < own->threshold - 1);
    }
    return many;
}

static vks_status describe_detection(const vks_plan_desc *base, vks_recipe *recipe,
                                     vks_error *error) {
    vks_search search;
    VKS_TRY(vks_begin_search(base, recipe, &search, error));
    VKS_TRY(check_detection(&search, error));
    VKS_TRY(vks_check_scoring(&search, error));
    vks_dlib_models dlib;
    VKS_TRY(vks_list_dlib_models(&search, &dlib, error));
    const vks_hog_desc *desc = search.desc;
    detection detect = {.dlib = dlib,
                        .grouping = {.method = effective_grouping(desc),
                                     .nms_overlap = desc->nms_overlap,
                                     .drop_nested = desc->drop_nested && search.model_count > 0,
                                     .group_threshold = desc->group_threshold,
                                     .clip = desc->clip,
                                     .area = search.area,
                                     .vertex_count = desc->vertex_count,
                                     .expects_many = expects_many_hits(&search),
                                     .grids = vks_add_box_grids(&search, &dlib),
                                     .grid_count = search.grids.count + search.dlib_grids.count}};
    recipe->info.part_count = desc->part_count;
    VKS_TRY(vks_begin_scoring(&search, desc->part_count > 1, &detect.scoring, error));
    prepare_lists(&search, &detect);
    VKS_TRY(vks_prepare_dlib_models(&search, &detect.dlib, &detect.hits, &detect.grouping, error));
    /* At 1080p, the search is about a third of a refined model's time. */
    search.part_count = detect.proposals ? vks_divide_up(desc->part_count, 3) : desc->part_count;
    vks_hog_state *state = vks_keep_state(&search);
    if (state)
        state->raw_hits = detect.grouping.method == VKS_GROUP_NONE && !desc->clip &&
                          !detect.proposals && !dlib.count;
    return search.model_count ? vks_write_rounds(&search, write_passes, &detect, error)
                              : write_dlib_passes(&search, &detect, error);
}

const vks_operator vks_hog_detect_operator = {"vksight HOG detect", VKS_HOG_DESC_TYPE,
                                              describe_detection};
