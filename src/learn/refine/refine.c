#include "learn/refine/refine.h"

#include "base/numbers.h"
#include "learn/refine/descent.h"
#include "learn/tally.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

/* The refiner moves boxes, so the first stage may take coarse steps and search far fewer windows.
 */
static const double REFINED_SCALE = 1.19;
/* Twice as many boxes as detection judges are learned from each picture. */
enum { PROPOSALS = 2 * VKS_HOG_DEFAULT_PROPOSALS, PROPOSAL_HITS = 2048 };
/* The least gain in AP that is worth a second stage. */
static const double LEAST_GAIN = 0.005;
/* The share of the steps before the held-out pictures are tried, and then join in. */
static const double TRIAL_SHARE = 0.5;
/* The highest learning rates. The second run starts from the trial's weights. */
static const double TRIAL_RATE = 0.004, FINAL_RATE = 0.0028;

typedef struct refinement {
    vks_trainer *trainer;
    vks_examples examples;
    vks_network network;
    vks_random random;
    uint16_t *weights;
    bool *held_out;
    uint32_t steps;

    vks_model *model; /* The one that `detector` searches for. */
    vks_detector *detector;
    vks_tally tally;
} refinement;

/* The crop has the shape of the object with an even margin, and about 8,000 pixels. */
static vks_refiner choose_shape(vks_rect trim, bool flip) {
    static const vks_size crops[] = {{32, 128}, {64, 128}, {64, 96}, {96, 96},
                                     {96, 64},  {128, 64}, {128, 32}};
    const double margin = 0.45 * sqrt((double)trim.width * trim.height);
    const double aspect = (trim.width + margin) / (trim.height + margin);
    vks_size crop = crops[0];
    for (size_t i = 1; i < VKS_COUNT(crops); i++)
        if (fabs(log(aspect * crops[i].height / crops[i].width)) <
            fabs(log(aspect * crop.height / crop.width)))
            crop = crops[i];
    const double height = fmax(trim.height + margin, 1.15 * trim.width * crop.height / crop.width);
    vks_refiner shape = {.crop = crop,
                         .context = (float)(rint(100 * fmin(height / trim.height, 4)) / 100),
                         .layer_count = 4,
                         .layers = {{16, 1}, {32, 2}, {48, 2}, {64, 2}},
                         .hidden = 64,
                         .proposal_threshold = -1.5f,
                         .svm_weight = 0.7f,
                         .mirror = flip};
    shape.weight_count = (uint32_t)vks_refiner_weight_count(&shape);
    return shape;
}

/* The first stage's settings under a refiner. */
static vks_model_desc refined_desc(const vks_trainer *trainer) {
    vks_model_desc desc = *vks_model_get_desc(trainer->model);
    desc.scale = desc.scale != 0 ? desc.scale : REFINED_SCALE;
    return desc;
}

static vks_status use_model(refinement *state, const vks_model_desc *desc, vks_error *error) {
    vks_model_destroy(state->model);
    return vks_model_create(desc, &state->model, error);
}

static vks_status use_search(refinement *state, const vks_hog_desc *search, vks_error *error) {
    vks_detector_desc desc;
    vks_detector_defaults(&desc, sizeof desc, NULL);
    desc.runner = state->trainer->runner;
    desc.search = search;
    vks_detector_destroy(state->detector);
    return vks_detector_create(&desc, &state->detector, error);
}

static vks_status collect_picture(void *user, size_t index, const vks_picture *picture,
                                  vks_error *error) {
    refinement *state = user;
    if (!vks_wants_picture(&state->examples, index))
        return VKS_OK;
    const vks_detections *found = NULL;
    VKS_TRY(vks_detector_run(state->detector, &picture->frame, picture->pixels, &found, error));
    vks_detections best = *found;
    best.count = vks_min(best.count, PROPOSALS);
    return vks_add_examples(&state->examples, index, picture, &best, error);
}

static vks_status collect_examples(refinement *state, vks_error *error) {
    const vks_trainer *trainer = state->trainer;
    const vks_model_desc desc = refined_desc(trainer);
    VKS_TRY(use_model(state, &desc, error));
    vks_hog_desc search;
    vks_hog_detect_defaults(&search, sizeof search, state->model);
    search.thresholds[0] = state->examples.shape.proposal_threshold - 1;
    search.max_hits = PROPOSAL_HITS;
    search.nms_overlap = 0.5f;
    search.drop_nested = search.clip = false;
    VKS_TRY(use_search(state, &search, error));
    VKS_TRY(vks_begin_examples(&state->examples, (uint64_t)trainer->options.cache << 20, error));
    return vks_visit_pictures(trainer->dataset, "pictures proposed", collect_picture, state, error);
}

static vks_status measure_picture(void *user, size_t index, const vks_picture *picture,
                                  vks_error *error) {
    refinement *state = user;
    if (!state->held_out[index])
        return VKS_OK;
    const vks_detections *found = NULL;
    VKS_TRY(vks_detector_run(state->detector, &picture->frame, picture->pixels, &found, error));
    return vks_tally_add(&state->tally, state->trainer->dataset, index, found->list, -INFINITY,
                         error);
}

/* Leaves a model's results on the held-out pictures in the tally. */
static vks_status measure(refinement *state, const vks_model_desc *desc, float lowest,
                          vks_error *error) {
    VKS_TRY(use_model(state, desc, error));
    vks_hog_desc search;
    vks_hog_detect_defaults(&search, sizeof search, state->model);
    search.thresholds[0] = lowest;
    VKS_TRY(use_search(state, &search, error));
    vks_tally_free(&state->tally);
    state->tally = (vks_tally){.least_overlap = 0.5};
    VKS_TRY(vks_visit_pictures(state->trainer->dataset, "pictures held out", measure_picture, state,
                               error));
    vks_tally_sort(&state->tally);
    return VKS_OK;
}

/* Holds out a quarter, in four runs, since neighbours in name are often near copies. Returns false
 * if either side then lacks objects or background. */
static bool hold_out(refinement *state) {
    const vks_trainer *trainer = state->trainer;
    const size_t count = trainer->dataset->count, runs = count < 16 ? count : 16;
    for (size_t i = 0; i < count; i++)
        state->held_out[i] = i * runs / count % 4 == 1;
    bool objects[2] = {0}, background[2] = {0};
    for (size_t i = 0; i < trainer->positives.count; i++)
        objects[state->held_out[trainer->positives.items[i].picture]] = true;
    for (size_t i = 0; i < trainer->negatives.count; i++)
        background[state->held_out[trainer->negatives.items[i].picture]] = true;
    return objects[0] && objects[1] && background[0];
}

static vks_status descend(refinement *state, bool is_trial, vks_error *error) {
    const uint32_t trial_steps = (uint32_t)(TRIAL_SHARE * state->steps);
    const uint32_t threads = state->trainer->options.threads;
    const vks_descent descent = {
        .examples = &state->examples,
        .held_out = is_trial ? state->held_out : NULL,
        .steps = is_trial ? trial_steps : state->steps - trial_steps,
        .rate = is_trial ? TRIAL_RATE : FINAL_RATE,
        .threads = threads ? threads : (uint32_t)fmax((double)sysconf(_SC_NPROCESSORS_ONLN), 1),
        .name = is_trial ? "steps of the refiner's trial" : "steps of the refiner"};
    VKS_TRY(vks_descend(&descent, &state->network, &state->random, error));
    vks_fold_network(&state->network, state->weights);
    return VKS_OK;
}

/* The trainer's weights are those of an SVM that has not seen the held-out pictures. */
static vks_status run_trial(refinement *state, vks_model_desc *refined, bool *helps,
                            vks_error *error) {
    vks_trainer *trainer = state->trainer;
    vks_model_desc alone = *vks_model_get_desc(trainer->model), trial = *refined;
    alone.weights = trial.weights = trainer->weights;
    VKS_TRY(measure(state, &alone, -1, error));
    const double before = vks_average_precision(&state->tally);
    double after = before;
    if (before + LEAST_GAIN <= 1) {
        VKS_TRY(collect_examples(state, error));
        VKS_TRY(descend(state, true, error));
        VKS_TRY(measure(state, &trial, VKS_LOWEST_REFINED_SCORE, error));
        after = vks_average_precision(&state->tally);
    }
    *helps = after >= before + LEAST_GAIN;
    if (!*helps) {
        VKS_NOTE(&trainer->dataset->monitor,
                 "the refiner does not help: on held-out pictures the first stage alone has AP "
                 "%.3f, so the model keeps that alone",
                 before);
        return VKS_OK;
    }
    if (!trainer->keeps_threshold)
        refined->threshold =
            rintf(1000 * vks_best_threshold(&state->tally, VKS_LOWEST_REFINED_SCORE)) / 1000;
    const vks_operating_point point = vks_operate(&state->tally, refined->threshold);
    trainer->does_badly = vks_is_poor(point);
    VKS_NOTE(&trainer->dataset->monitor,
             "with the refiner, held out: AP %.3f in place of %.3f; precision %.3f and recall %.3f "
             "at a threshold of %.3f",
             after, before, point.precision, point.recall, (double)refined->threshold);
    return VKS_OK;
}

/* Few objects are learned in few steps, and more would only learn them by heart. */
static uint32_t choose_steps(const vks_trainer *trainer) {
    size_t objects = 0;
    for (size_t i = 0; i < trainer->dataset->count; i++)
        for (size_t j = 0; j < trainer->dataset->pictures[i].label_count; j++)
            objects += trainer->dataset->pictures[i].labels[j].kind == VKS_LABEL_OBJECT;
    const uint32_t given = trainer->options.refine_steps;
    return given ? given : (uint32_t)fmin(160 * sqrt((double)objects), 10000);
}

static vks_status refine(refinement *state, vks_error *error) {
    vks_trainer *trainer = state->trainer;
    vks_refiner refiner = state->examples.shape;
    refiner.weights = state->weights = calloc(refiner.weight_count, sizeof *state->weights);
    state->held_out = calloc(trainer->dataset->count, sizeof *state->held_out);
    if (!state->weights || !state->held_out)
        return VKS_NO_HOST_MEMORY(error);
    if (!hold_out(state)) {
        VKS_WARN(&trainer->dataset->monitor, "warning: too few pictures to hold any out and try a "
                                             "refiner, so the model keeps the first stage alone");
        return VKS_OK;
    }
    VKS_TRY(vks_solve(&trainer->solver, (const uint8_t *)state->held_out, true, trainer->weights,
                      error));
    vks_trainer_drop_samples(trainer);
    VKS_TRY(vks_create_network(&refiner, &state->random, &state->network, error));
    vks_model_desc refined = refined_desc(trainer);
    refined.refiner = &refiner;
    bool helps = false;
    VKS_TRY(run_trial(state, &refined, &helps, error));
    if (!helps)
        return VKS_OK;
    VKS_TRY(descend(state, false, error));
    VKS_TRY(use_model(state, &refined, error));
    vks_model_destroy(trainer->model);
    trainer->model = state->model;
    state->model = NULL;
    return VKS_OK;
}

vks_status vks_add_refiner(vks_trainer *trainer, vks_error *error) {
    refinement state = {
        .trainer = trainer,
        .examples = {.dataset = trainer->dataset,
                     .shape = choose_shape(trainer->shape.trim, trainer->options.flip),
                     .trim = trainer->shape.trim,
                     .flip = trainer->options.flip},
        .random = trainer->options.seed,
        .steps = choose_steps(trainer)};
    const vks_status status = refine(&state, error);
    vks_tally_free(&state.tally);
    vks_detector_destroy(state.detector);
    vks_model_destroy(state.model);
    vks_free_examples(&state.examples);
    vks_free_network(&state.network);
    free(state.held_out);
    free(state.weights);
    return status;
}
