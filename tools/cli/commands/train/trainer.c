#include "commands/train/trainer.h"

#include <math.h>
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

cli_exit cli_trainer_make_model(const cli_trainer *trainer, vks_model **model) {
    vks_model_desc desc = trainer->shape;
    desc.weights = trainer->weights;
    desc.weight_count = trainer->weights ? trainer->positives.length + 1 : 0;
    vks_model_destroy(*model);
    vks_error error;
    if (vks_model_create(&desc, model, &error) == VKS_OK)
        return CLI_OK;
    const cli_exit status = cli_fail(NULL, &error);
    return error.status == VKS_INVALID_ARGUMENT ? CLI_BAD_USAGE : status;
}

/* Objects get at most half of the cache. Beyond that, a random choice of them stays. */
static cli_exit share_cache(cli_trainer *trainer, size_t objects) {
    const cli_train_options *options = &trainer->options;
    const size_t length = vks_model_get_descriptor_length(trainer->model);
    const size_t room =
        (size_t)(((uint64_t)options->cache.value << 20) / CLI_BYTES_PER_VALUE / (length + 2));
    if (room < LEAST_CACHED) {
        cli_report("--cache is %d MiB, which holds only %zu descriptors; raise it",
                   options->cache.value, room);
        return CLI_BAD_USAGE;
    }
    const size_t views = objects * (options->no_flip ? 1 : 2);
    trainer->copies = options->jitter.given
                          ? (size_t)options->jitter.value + 1
                          : (size_t)fmin(ceil(WANTED_POSITIVES / (double)views), MOST_COPIES);
    size_t positives = views * trainer->copies;
    if (positives > room / 2) {
        cli_report("note: the cache keeps %zu of the %zu windows of objects; see --cache", room / 2,
                   positives);
        positives = room / 2;
    }
    trainer->positives = (cli_samples){.length = length, .capacity = positives};
    trainer->negatives = (cli_samples){.length = length, .capacity = room - positives};
    const double weight = OBJECT_WEIGHT * (double)objects / (double)positives;
    trainer->solver = (cli_solver){.positives = &trainer->positives,
                                   .negatives = &trainer->negatives,
                                   .positive_cost = options->cost.value * weight,
                                   .negative_cost = options->cost.value,
                                   .seed = (unsigned)options->seed.value + 1};
    trainer->weights = calloc(length + 1, sizeof *trainer->weights);
    return trainer->weights ? CLI_OK : cli_out_of_memory();
}

static size_t quota(const cli_trainer *trainer, double total, double least) {
    return (size_t)fmax(ceil(total / (double)trainer->dataset->count), least);
}

static cli_exit gather(cli_trainer *trainer) {
    const vks_model_desc *shape = &trainer->shape;
    CLI_TRY(cli_trainer_make_model(trainer, &trainer->model));
    const size_t objects = cli_count_usable_objects(trainer);
    if (objects == 0) {
        cli_report("%s: no box suits the window and the range of sizes", trainer->dataset->boxes);
        return CLI_BAD_INPUT;
    }
    cli_report("%zu objects; window %d x %d, object %d x %d, heights %d to %d", objects,
               shape->window.width, shape->window.height, shape->trim.width, shape->trim.height,
               shape->min_height, shape->max_height);
    CLI_TRY(share_cache(trainer, objects));
    trainer->random = (uint64_t)trainer->options.seed.value;
    trainer->quota = quota(trainer, RANDOM_NEGATIVES, 1);
    CLI_TRY(cli_dataset_visit(trainer->dataset, "pictures sampled", cli_gather_samples, trainer));
    if (trainer->positives.count == 0 || trainer->negatives.count == 0) {
        cli_report("%s: the pictures show no %s", trainer->dataset->boxes,
                   trainer->positives.count ? "background; add some with --backgrounds" : "object");
        return CLI_BAD_INPUT;
    }
    cli_report("sampled %zu windows of objects and %zu of background", trainer->positives.count,
               trainer->negatives.count);
    return CLI_OK;
}

static cli_exit solve(cli_trainer *trainer) {
    CLI_TRY(cli_solve(&trainer->solver, NULL, 0, trainer->weights));
    return cli_trainer_make_model(trainer, &trainer->model);
}

static cli_exit mine(cli_trainer *trainer, int32_t round) {
    CLI_TRY(solve(trainer));
    cli_samples_prune(&trainer->negatives, trainer->weights, LEAST_USEFUL_SCORE);
    trainer->mined = 0;
    trainer->quota = quota(trainer, MINED_NEGATIVES, 8);
    CLI_TRY(cli_dataset_visit(trainer->dataset, "pictures mined", cli_mine_negatives, trainer));
    cli_report("round %d of %d: %zu new hard negatives, %zu in the cache", round,
               trainer->options.rounds.value, trainer->mined, trainer->negatives.count);
    return cli_solver_load(&trainer->solver);
}

cli_exit cli_train(cli_trainer *trainer) {
    CLI_TRY(gather(trainer));
    CLI_TRY(cli_solver_load(&trainer->solver));
    for (int32_t round = 1; round <= trainer->options.rounds.value; round++) {
        CLI_TRY(mine(trainer, round));
        if (trainer->mined * SETTLED_RATIO <= trainer->negatives.count)
            break;
    }
    if (trainer->options.threshold.given)
        trainer->shape.threshold = (float)trainer->options.threshold.value;
    else
        CLI_TRY(cli_choose_threshold(trainer));
    return solve(trainer);
}

void cli_trainer_free(cli_trainer *trainer) {
    vks_model_destroy(trainer->model);
    free(trainer->weights);
    free(trainer->pending);
    cli_samples_free(&trainer->positives);
    cli_samples_free(&trainer->negatives);
    cli_solver_free(&trainer->solver);
}
