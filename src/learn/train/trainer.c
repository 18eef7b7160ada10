#include "learn/train/trainer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Numbers of windows over all pictures; the last is for each round. */
static const double WANTED_POSITIVES = 600;
static const double RANDOM_NEGATIVES = 1500;
static const double MINED_NEGATIVES = 2500;
enum { MOST_COPIES = 12, LEAST_CACHED = 64 };

/* Mining ends once a round brings no more than one in this many of the negatives. */
enum { SETTLED_RATIO = 10 };

/* An object weighs as much as this many negatives, however many windows show it. */
static const double OBJECT_WEIGHT = 4;

/* Negatives below the margin, at -1, do not shape the model. Those near it may yet. */
static const float LEAST_USEFUL_SCORE = -1.15f;

vks_status vks_trainer_make_model(const vks_trainer *trainer, vks_model **model, vks_error *error) {
    vks_model_desc desc = trainer->shape;
    desc.weights = trainer->weights;
    desc.weight_count = trainer->weights ? trainer->positives.length + 1 : 0;
    vks_model_destroy(*model);
    return vks_model_create(&desc, model, error);
}

/* Objects get at most half of the cache. Beyond that, a random choice of them stays. */
static vks_status share_cache(vks_trainer *trainer, size_t objects, vks_error *error) {
    const vks_train_desc *options = &trainer->options;
    const size_t length = vks_model_get_descriptor_length(trainer->model);
    const size_t room =
        (size_t)(((uint64_t)options->cache << 20) / VKS_BYTES_PER_VALUE / (length + 2));
    if (room < LEAST_CACHED)
        return VKS_INVALID(error, "`cache` is %u MiB, which holds only %zu descriptors; raise it",
                           options->cache, room);
    const size_t views = objects * (options->flip ? 2 : 1);
    trainer->copies = options->jitter >= 0
                          ? (size_t)options->jitter + 1
                          : (size_t)fmin(ceil(WANTED_POSITIVES / (double)views), MOST_COPIES);
    size_t positives = views * trainer->copies;
    if (positives > room / 2) {
        VKS_NOTE(&trainer->dataset->monitor,
                 "note: the cache keeps %zu of the %zu windows of objects; see `cache`", room / 2,
                 positives);
        positives = room / 2;
    }
    trainer->positives = (vks_samples){.length = length, .capacity = positives};
    trainer->negatives = (vks_samples){.length = length, .capacity = room - positives};
    const double weight = OBJECT_WEIGHT * (double)objects / (double)positives;
    trainer->solver = (vks_solver){.positives = &trainer->positives,
                                   .negatives = &trainer->negatives,
                                   .positive_cost = options->cost * weight,
                                   .negative_cost = options->cost,
                                   .seed = options->seed + 1};
    trainer->weights = calloc(length + 1, sizeof *trainer->weights);
    return trainer->weights ? VKS_OK : VKS_NO_HOST_MEMORY(error);
}

static size_t quota(const vks_trainer *trainer, double total, double least) {
    return (size_t)fmax(ceil(total / (double)trainer->dataset->count), least);
}

static vks_status gather(vks_trainer *trainer, vks_error *error) {
    const vks_model_desc *shape = &trainer->shape;
    VKS_TRY(vks_trainer_make_model(trainer, &trainer->model, error));
    const size_t objects = vks_count_usable_objects(trainer);
    if (objects == 0)
        return VKS_FAIL(error, VKS_BAD_FILE, "%s: no box suits the window and the range of sizes",
                        trainer->dataset->desc.name);
    char heights[32];
    if (shape->max_height)
        (void)snprintf(heights, sizeof heights, "%d to %d", shape->min_height, shape->max_height);
    else
        (void)snprintf(heights, sizeof heights, "from %d", shape->min_height);
    VKS_NOTE(&trainer->dataset->monitor, "%zu objects; window %d x %d, object %d x %d, heights %s",
             objects, shape->window.width, shape->window.height, shape->trim.width,
             shape->trim.height, heights);
    VKS_TRY(share_cache(trainer, objects, error));
    trainer->random = trainer->options.seed;
    trainer->quota = quota(trainer, RANDOM_NEGATIVES, 1);
    VKS_TRY(vks_visit_pictures(trainer->dataset, "pictures sampled", vks_gather_samples, trainer,
                               error));
    if (trainer->positives.count == 0 || trainer->negatives.count == 0)
        return VKS_FAIL(
            error, VKS_BAD_FILE, "%s: the pictures show no %s", trainer->dataset->desc.name,
            trainer->positives.count ? "background; add pictures that have no object" : "object");
    VKS_NOTE(&trainer->dataset->monitor, "sampled %zu windows of objects and %zu of background",
             trainer->positives.count, trainer->negatives.count);
    return VKS_OK;
}

static vks_status solve(vks_trainer *trainer, vks_error *error) {
    VKS_TRY(vks_solve(&trainer->solver, NULL, 0, trainer->weights, error));
    return vks_trainer_make_model(trainer, &trainer->model, error);
}

static vks_status mine(vks_trainer *trainer, uint32_t round, vks_error *error) {
    VKS_TRY(solve(trainer, error));
    vks_samples_prune(&trainer->negatives, trainer->weights, LEAST_USEFUL_SCORE);
    trainer->mined = 0;
    trainer->quota = quota(trainer, MINED_NEGATIVES, 8);
    VKS_TRY(
        vks_visit_pictures(trainer->dataset, "pictures mined", vks_mine_negatives, trainer, error));
    VKS_NOTE(&trainer->dataset->monitor, "round %u of %u: %zu new hard negatives, %zu in the cache",
             round, trainer->options.rounds, trainer->mined, trainer->negatives.count);
    return vks_solver_load(&trainer->solver, error);
}

vks_status vks_run_training(vks_trainer *trainer, vks_error *error) {
    VKS_TRY(gather(trainer, error));
    VKS_TRY(vks_solver_load(&trainer->solver, error));
    for (uint32_t round = 1; round <= trainer->options.rounds; round++) {
        VKS_TRY(mine(trainer, round, error));
        if (trainer->mined * SETTLED_RATIO <= trainer->negatives.count)
            break;
    }
    if (!trainer->keeps_threshold)
        VKS_TRY(vks_choose_threshold(trainer, error));
    return solve(trainer, error);
}

void vks_trainer_drop_samples(vks_trainer *trainer) {
    vks_samples_free(&trainer->positives);
    vks_samples_free(&trainer->negatives);
    vks_solver_free(&trainer->solver);
    trainer->positives = trainer->negatives = (vks_samples){0};
    trainer->solver = (vks_solver){0};
}

void vks_trainer_free(vks_trainer *trainer) {
    vks_trainer_drop_samples(trainer);
    vks_model_destroy(trainer->model);
    free(trainer->weights);
    free(trainer->pending);
}
