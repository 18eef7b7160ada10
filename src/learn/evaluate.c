/* Measures a search against labelled pictures. */
#include "base/desc_types.h"
#include "learn/list.h"
#include "learn/tally.h"
#include "tasks/search.h"

#include <math.h>

/* The caller's result comes first, so that it leads back to the rest. */
typedef struct kept_evaluation {
    vks_evaluation result;
    vks_dataset dataset;
    vks_outcome *detections, *false_detections, *missed_objects;
    size_t detection_count, false_count, missed_count;
} kept_evaluation;

typedef struct evaluator {
    vks_dataset *dataset;
    vks_runner *own_runner;
    vks_hog_desc search;
    bool meanshift, warned_of_heights;
    float min_score;
    /* The second is NULL where the first one's boxes above the threshold are the same. */
    vks_detector *deep_detector, *detector;
    vks_tally all, operating; /* Down to min_score, and at the threshold. */
} evaluator;

void vks_evaluate_defaults(vks_evaluate_desc *desc, size_t size) {
    const vks_evaluate_desc defaults = {
        .min_overlap = 0.5, .min_score = NAN, .retry_hits = VKS_HOG_MAX_GROUPED_HITS};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

static bool is_refined(const vks_hog_desc *search) {
    return vks_model_get_desc(search->models[0])->refiner != NULL;
}

/* Whether hits below the threshold can change the boxes above it. With suppression, only the rule
 * for nested boxes lets them, and only from a score of 0. A refined model's rule does not. */
static bool needs_own_search(const evaluator *state) {
    const vks_hog_desc *search = &state->search;
    return state->min_score < search->thresholds[0] && !is_refined(search) &&
           (search->grouping != VKS_GROUP_NMS ||
            (search->drop_nested && search->thresholds[0] > 0));
}

static vks_status choose_min_score(evaluator *state, float given, vks_error *error) {
    const float threshold = state->search.thresholds[0];
    const bool suppresses = state->search.grouping == VKS_GROUP_NMS;
    const float lowest = is_refined(&state->search) ? VKS_LOWEST_REFINED_SCORE
                         : suppresses               ? -1
                                                    : threshold;
    state->min_score = isnan(given) ? fminf(threshold, lowest) : given;
    if (state->min_score > threshold)
        return VKS_INVALID(error, "`min_score` is %g, which is above the threshold, %g",
                           (double)state->min_score, (double)threshold);
    return VKS_OK;
}

static vks_status create_detectors(evaluator *state, const vks_evaluate_desc *desc,
                                   vks_error *error) {
    vks_detector_desc detector;
    VKS_TRY(vks_read_detector_desc(desc->detector, &detector, &state->search, error));
    if (state->search.models[1])
        return VKS_INVALID(error, "the search has several models; an evaluation takes one");
    state->meanshift = detector.meanshift;
    VKS_TRY(choose_min_score(state, desc->min_score, error));
    if (!detector.runner) {
        VKS_TRY(vks_runner_create(NULL, &state->own_runner, error));
        detector.runner = state->own_runner;
    }
    if (needs_own_search(state))
        VKS_TRY(vks_detector_create(&detector, &state->detector, error));
    vks_hog_desc deep_search = state->search;
    deep_search.thresholds[0] = state->min_score;
    detector.search = &deep_search;
    if (deep_search.grouping == VKS_GROUP_NMS)
        detector.retry_hits = desc->retry_hits;
    return vks_detector_create(&detector, &state->deep_detector, error);
}

static vks_status find(evaluator *state, vks_detector *detector, size_t index,
                       const vks_picture *picture, const vks_detections **found, vks_error *error) {
    VKS_TRY(vks_detector_run(detector, &picture->frame, picture->pixels, found, error));
    const char *name = state->dataset->pictures[index].name;
    const uint32_t limit = (*found)->hit_limit;
    const uint32_t most =
        state->meanshift ? VKS_HOG_MAX_MEANSHIFT_HITS : vks_most_hits(&state->search);
    if ((*found)->reduced_size.width && detector == state->deep_detector)
        VKS_WARN(&state->dataset->monitor,
                 "%s: too large for this device, so it was searched at %d x %d", name,
                 (*found)->reduced_size.width, (*found)->reduced_size.height);
    if ((*found)->level_cap_reached)
        VKS_WARN(&state->dataset->monitor,
                 "%s: the cap of %u levels left larger objects unsearched; raise `max_levels` or "
                 "`scale`",
                 name, state->search.max_levels);
    if ((*found)->height_cap && !state->warned_of_heights)
        VKS_WARN(&state->dataset->monitor,
                 "%s: a model's greatest height, %d pixels, left larger objects unsearched; raise "
                 "`max_height`",
                 name, (*found)->height_cap);
    state->warned_of_heights |= (*found)->height_cap != 0;
    if ((*found)->list->truncated)
        VKS_WARN(&state->dataset->monitor,
                 "%s: truncated to the strongest %u of %u hits; raise `threshold`%s", name, limit,
                 (*found)->list->hit_count, limit < most ? " or `max_hits`" : "");
    return VKS_OK;
}

static vks_status evaluate_picture(void *user, size_t index, const vks_picture *picture,
                                   vks_error *error) {
    evaluator *state = user;
    const vks_detections *found = NULL;
    VKS_TRY(find(state, state->deep_detector, index, picture, &found, error));
    VKS_TRY(vks_tally_add(&state->all, state->dataset, index, found->list, -INFINITY, error));
    if (state->detector)
        VKS_TRY(find(state, state->detector, index, picture, &found, error));
    /* Mean shift's scores are weights, to which the threshold does not apply. */
    return vks_tally_add(&state->operating, state->dataset, index, found->list,
                         state->meanshift ? -INFINITY : state->search.thresholds[0], error);
}

static vks_outcome outcome_of(const vks_tallied *entry) {
    return (vks_outcome){(uint32_t)entry->picture, entry->rect, entry->score, entry->correct, 0};
}

/* Both tallies number the objects alike, and the operating one's are still in that order. */
static vks_status list_outcomes(const evaluator *state, kept_evaluation *kept, vks_error *error) {
    const vks_tally *all = &state->all, *operating = &state->operating;
    for (size_t i = 0; i < all->detection_count; i++)
        VKS_APPEND(error, kept->detections, kept->detection_count, outcome_of(&all->detections[i]));
    for (size_t i = 0; i < operating->detection_count; i++)
        if (!operating->detections[i].correct)
            VKS_APPEND(error, kept->false_detections, kept->false_count,
                       outcome_of(&operating->detections[i]));
    for (size_t i = 0; i < all->object_count; i++)
        if (!operating->objects[all->objects[i].order].correct)
            VKS_APPEND(error, kept->missed_objects, kept->missed_count,
                       outcome_of(&all->objects[i]));
    return VKS_OK;
}

static vks_status summarise(evaluator *state, kept_evaluation *kept, vks_error *error) {
    if (state->all.object_count == 0)
        return VKS_FAIL(error, VKS_BAD_FILE, "%s: no usable box is left to measure against",
                        state->dataset->desc.name);
    vks_tally_sort(&state->all);
    vks_tally_sort_objects(&state->all);
    vks_tally_sort(&state->operating);
    VKS_TRY(list_outcomes(state, kept, error));
    const vks_operating_point point = vks_operate(&state->operating, -INFINITY);
    kept->result = (vks_evaluation){.struct_size = sizeof kept->result,
                                    .picture_count = (uint32_t)state->all.picture_count,
                                    .object_count = (uint32_t)state->all.object_count,
                                    .min_score = state->min_score,
                                    .average_precision = vks_average_precision(&state->all),
                                    .log_average_miss_rate = vks_log_average_miss_rate(&state->all),
                                    .detections = kept->detections,
                                    .detection_count = (uint32_t)kept->detection_count,
                                    .threshold = state->search.thresholds[0],
                                    .found_count = (uint32_t)point.found,
                                    .false_count = (uint32_t)point.wrong,
                                    .missed_count = (uint32_t)point.missed,
                                    .precision = point.precision,
                                    .recall = point.recall,
                                    .f1 = point.f1,
                                    .false_detections = kept->false_detections,
                                    .missed_objects = kept->missed_objects};
    return VKS_OK;
}

static vks_status evaluate(evaluator *state, const vks_evaluate_desc *given, kept_evaluation *kept,
                           vks_error *error) {
    static const vks_desc_type type = VKS_DESC_TYPE(vks_evaluate_desc, retry_hits);
    vks_evaluate_desc desc;
    VKS_TRY(vks_read_desc(&type, given, &desc, error));
    VKS_TRY(vks_check_between("min_overlap", desc.min_overlap, 0.01, 1, error));
    state->all.least_overlap = state->operating.least_overlap = desc.min_overlap;
    VKS_TRY(vks_open_dataset(desc.dataset, state->dataset, error));
    VKS_TRY(create_detectors(state, &desc, error));
    VKS_TRY(
        vks_visit_pictures(state->dataset, "pictures searched", evaluate_picture, state, error));
    return summarise(state, kept, error);
}

vks_status vks_evaluate(const vks_evaluate_desc *desc, vks_evaluation **evaluation,
                        vks_error *error) {
    VKS_REQUIRE(error, evaluation);
    *evaluation = NULL;
    kept_evaluation *kept = calloc(1, sizeof *kept);
    if (!kept)
        return VKS_NO_HOST_MEMORY(error);
    evaluator state = {.dataset = &kept->dataset};
    const vks_status status = evaluate(&state, desc, kept, error);
    vks_tally_free(&state.all);
    vks_tally_free(&state.operating);
    vks_detector_destroy(state.detector);
    vks_detector_destroy(state.deep_detector);
    vks_runner_destroy(state.own_runner);
    if (status == VKS_OK)
        *evaluation = &kept->result;
    else
        vks_evaluation_destroy(&kept->result);
    return status;
}

const vks_label *vks_evaluation_get_labels(const vks_evaluation *evaluation, uint32_t picture,
                                           uint32_t *count) {
    const kept_evaluation *kept = (const kept_evaluation *)evaluation;
    const vks_labelled *labelled =
        kept && picture < kept->dataset.count ? &kept->dataset.pictures[picture] : NULL;
    if (count)
        *count = labelled ? (uint32_t)labelled->label_count : 0;
    return labelled ? labelled->labels : NULL;
}

void vks_evaluation_destroy(vks_evaluation *evaluation) {
    kept_evaluation *kept = (kept_evaluation *)evaluation;
    if (!kept)
        return;
    vks_free_dataset(&kept->dataset);
    free(kept->detections);
    free(kept->false_detections);
    free(kept->missed_objects);
    free(kept);
}
