#include "learn/refine/descent.h"

#include "base/numbers.h"
#include "learn/list.h"

#include <cblas.h>
#include <math.h>
#include <pthread.h>

/* A step's samples are cut into shards of a fixed size, whose gradients are added in order. So the
 * number of threads never shows in the result. */
enum { SHARDS = 8, SHARD_SIZE = 32 };

/* Boxes that the network lately mistook, or moved. A longer memory repeats each of them less often.
 */
enum { RECENT = 8192 };

/* Where a step's samples come from. The rest are the first stage's boxes on the background. More
 * mistaken ones give fewer false boxes, until the wrong labels among them take over. */
static const double OBJECT_SHARE = 0.225, MOVED_SHARE = 0.045, NEAR_SHARE = 0.18,
                    MISTAKEN_SHARE = 0.2;
/* Background with a higher logit counts as mistaken. */
static const float MISTAKEN_LOGIT = -2;
static const float DROPOUT = 0.1f;

typedef struct recent_examples {
    vks_example items[RECENT];
    size_t added;
} recent_examples;

typedef struct shard {
    vks_batch batch;
    vks_easel *easel;
    vks_random random;
    vks_example examples[SHARD_SIZE];
    vks_target targets[SHARD_SIZE];
    bool mirrored[SHARD_SIZE], fresh[SHARD_SIZE]; /* Fresh ones are the first stage's own boxes. */
} shard;

typedef struct learner {
    const vks_descent *descent;
    vks_network *network;
    vks_example_list objects, near, background; /* Without those that are held out. */
    recent_examples mistaken, moved;
    shard shards[SHARDS];
    float *velocity, *energy; /* Adam's two running means. */
} learner;

float vks_sample_loss(const vks_target *target, const float *outputs, float *slopes) {
    memset(slopes, 0, VKS_REFINER_OUTPUTS * sizeof *slopes);
    if (target->ignored)
        return 0;
    const float logit = outputs[0], wanted = target->outputs[0];
    float loss = fmaxf(logit, 0) - logit * wanted + log1pf(expf(-fabsf(logit)));
    slopes[0] = 1 / (1 + expf(-logit)) - wanted;
    /* Smooth L1: square near the target, and straight beyond. */
    const float bend = 0.25f, weight = 0.5f;
    for (size_t i = 1; target->has_box && i < VKS_REFINER_OUTPUTS; i++) {
        const float miss = outputs[i] - VKS_BOX_OUTPUT_GAIN * target->outputs[i];
        loss += weight * (fabsf(miss) < bend ? miss * miss / (2 * bend) : fabsf(miss) - bend / 2);
        slopes[i] = weight * fminf(fmaxf(miss / bend, -1), 1);
    }
    return loss;
}

/* ---- Choosing samples ---- */

static vks_example pick(const vks_example *items, size_t count, vks_random *random) {
    return items[vks_random_below(random, count)];
}

static vks_example pick_recent(const recent_examples *recent, vks_random *random) {
    return pick(recent->items, (size_t)vks_min64(recent->added, RECENT), random);
}

static void remember(recent_examples *recent, vks_example example) {
    recent->items[recent->added++ % RECENT] = example;
}

/* `spread` is the largest shift, as a share of the box's sides. */
static vks_example jitter(const learner *state, vks_example example, double spread,
                          vks_random *random) {
    const vks_rect trim = state->descent->examples->trim;
    const double height = example.height, width = height * trim.width / trim.height;
    /* The first stage misses by as many pixels across as down. */
    const double side = sqrt(width * height);
    example.x += (float)vks_random_offset(random, spread * side);
    example.y += (float)vks_random_offset(random, spread * side);
    example.height *= (float)exp(vks_random_offset(random, spread));
    return example;
}

static vks_example choose_example(const learner *state, vks_random *random, bool *fresh) {
    const double draw = vks_random_fraction(random);
    const double positive = OBJECT_SHARE + MOVED_SHARE + NEAR_SHARE;
    vks_example example;
    *fresh = false;
    if (draw < OBJECT_SHARE || (draw < positive && state->near.count == 0))
        return jitter(state, pick(state->objects.items, state->objects.count, random),
                      vks_random_between(random, 0.05, 0.35), random);
    if (draw < OBJECT_SHARE + MOVED_SHARE && state->moved.added >= SHARD_SIZE) {
        example = pick_recent(&state->moved, random);
    } else if (draw < positive) {
        example = pick(state->near.items, state->near.count, random);
        *fresh = true;
    } else if (draw > 1 - MISTAKEN_SHARE && state->mistaken.added >= SHARD_SIZE) {
        example = pick_recent(&state->mistaken, random);
    } else {
        example = pick(state->background.items, state->background.count, random);
        *fresh = true;
    }
    return jitter(state, example, 0.06, random);
}

static void run_shard(const learner *state, shard *part) {
    const vks_examples *examples = state->descent->examples;
    vks_random *random = &part->random;
    const size_t input_size = vks_map_size(vks_refiner_map(&state->network->shape, 0));
    for (size_t i = 0; i < SHARD_SIZE; i++) {
        part->examples[i] = choose_example(state, random, &part->fresh[i]);
        part->targets[i] = vks_find_target(examples, part->examples[i]);
        const vks_example_list *fronts =
            vks_random_chance(random, 0.7) ? &state->objects : &state->background;
        part->mirrored[i] = vks_render_example(
            examples, part->examples[i], pick(fronts->items, fronts->count, random), part->easel,
            random, &part->targets[i], part->batch.inputs + i * input_size);
    }
    vks_forward(state->network, &part->batch, DROPOUT, random);
    for (size_t i = 0; i < SHARD_SIZE; i++)
        (void)vks_sample_loss(&part->targets[i], part->batch.outputs + i * VKS_REFINER_OUTPUTS,
                              part->batch.slopes + i * VKS_REFINER_OUTPUTS);
    vks_backward(state->network, &part->batch);
}

/* Detection judges a box a second time where the network has moved it, so those are learned too. */
static void remember_results(learner *state, const shard *part) {
    for (size_t i = 0; i < SHARD_SIZE; i++) {
        const float *outputs = part->batch.outputs + i * VKS_REFINER_OUTPUTS;
        if (!part->fresh[i] || part->targets[i].ignored || outputs[0] < MISTAKEN_LOGIT)
            continue;
        float moves[VKS_REFINER_OUTPUTS];
        for (size_t j = 0; j < VKS_REFINER_OUTPUTS; j++)
            moves[j] =
                outputs[j] / VKS_BOX_OUTPUT_GAIN * (j == 1 && part->mirrored[i] ? -1.0f : 1.0f);
        const vks_example moved =
            vks_move_example(state->descent->examples, part->examples[i], moves);
        if (part->targets[i].has_box)
            remember(&state->moved, moved);
        else
            remember(&state->mistaken, i % 2 ? moved : part->examples[i]);
    }
}

/* ---- A step ---- */

typedef struct worker {
    learner *state;
    uint32_t first_shard;
    pthread_t thread;
    bool threaded;
} worker;

static void *work(void *user) {
    const worker *self = user;
    for (uint32_t i = self->first_shard; i < SHARDS; i += self->state->descent->threads)
        run_shard(self->state, &self->state->shards[i]);
    return NULL;
}

static void run_shards(learner *state) {
    worker workers[SHARDS];
    const uint32_t count = vks_min(state->descent->threads, SHARDS);
    for (uint32_t i = 0; i < count; i++) {
        workers[i] = (worker){.state = state, .first_shard = i};
        workers[i].threaded =
            i > 0 && pthread_create(&workers[i].thread, NULL, work, &workers[i]) == 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (workers[i].threaded)
            (void)pthread_join(workers[i].thread, NULL);
        else
            work(&workers[i]);
    }
}

/* It rises for a tenth of the steps, and then falls to 0 along a cosine. */
static float rate_at(const vks_descent *descent, uint32_t step) {
    const double done = (step + 0.5) / descent->steps, peak = 0.1;
    return (float)(descent->rate * (done < peak
                                        ? done / peak
                                        : (1 + cos(acos(-1) * (done - peak) / (1 - peak))) / 2));
}

static void update_parameters(learner *state, uint32_t step) {
    const float keep_velocity = 0.9f, keep_energy = 0.99f, decay = 0.05f;
    const float rate = rate_at(state->descent, step);
    const float velocity_gain = 1 / (1 - powf(keep_velocity, (float)step + 1));
    const float energy_gain = 1 / (1 - powf(keep_energy, (float)step + 1));
    vks_network *network = state->network;
    for (uint32_t i = 0; i < network->shape.layer_count + 2; i++)
        cblas_sscal((int)network->layers[i].weight_count, 1 - rate * decay,
                    network->parameters + network->layers[i].weights, 1);
    float *gradient = state->shards[0].batch.gradient;
    for (size_t i = 1; i < SHARDS; i++)
        cblas_saxpy((int)network->parameter_count, 1, state->shards[i].batch.gradient, 1, gradient,
                    1);
    for (size_t i = 0; i < network->parameter_count; i++) {
        /* The least slope keeps an idle weight's means from becoming denormal, which is slow. */
        const float slope = gradient[i] / (SHARDS * SHARD_SIZE) + 1e-15f;
        state->velocity[i] += (1 - keep_velocity) * (slope - state->velocity[i]);
        state->energy[i] += (1 - keep_energy) * (slope * slope - state->energy[i]);
        network->parameters[i] -= rate * velocity_gain * state->velocity[i] /
                                  (sqrtf(energy_gain * state->energy[i]) + 1e-8f);
    }
}

static void update_moments(learner *state, uint32_t step) {
    const float share = fmaxf(1 / ((float)step + 1), 0.05f);
    for (size_t i = 0; i < state->network->moment_count; i++) {
        float mean = 0;
        for (size_t j = 0; j < SHARDS; j++)
            mean += state->shards[j].batch.moments[i] / SHARDS;
        state->network->moments[i] += share * (mean - state->network->moments[i]);
    }
}

static vks_status take_steps(learner *state, vks_random *random, vks_error *error) {
    const vks_descent *descent = state->descent;
    const vks_monitor *monitor = &descent->examples->dataset->monitor;
    for (uint32_t step = 0; step < descent->steps; step++) {
        VKS_TRY(vks_report_progress(monitor, descent->name, step, descent->steps, error));
        for (size_t i = 0; i < SHARDS; i++)
            state->shards[i].random = vks_random_branch(random);
        run_shards(state);
        for (size_t i = 0; i < SHARDS; i++)
            remember_results(state, &state->shards[i]);
        update_parameters(state, step);
        update_moments(state, step);
    }
    return vks_report_progress(monitor, descent->name, descent->steps, descent->steps, error);
}

static vks_status copy_kept(const vks_descent *descent, const vks_example_list *all,
                            vks_example_list *kept, vks_error *error) {
    for (const vks_example *at = all->items; at < all->items + all->count; at++)
        if (!descent->held_out || !descent->held_out[at->picture])
            VKS_APPEND(error, kept->items, kept->count, *at);
    return VKS_OK;
}

static vks_status prepare(learner *state, vks_error *error) {
    const vks_examples *examples = state->descent->examples;
    VKS_TRY(copy_kept(state->descent, &examples->objects, &state->objects, error));
    VKS_TRY(copy_kept(state->descent, &examples->near, &state->near, error));
    VKS_TRY(copy_kept(state->descent, &examples->background, &state->background, error));
    if (state->objects.count == 0 || state->background.count == 0)
        return VKS_FAIL(error, VKS_BAD_FILE, "%s: the refiner has no %s to learn from",
                        examples->dataset->desc.name,
                        state->objects.count ? "background" : "object");
    for (size_t i = 0; i < SHARDS; i++) {
        VKS_TRY(vks_create_batch(state->network, SHARD_SIZE, &state->shards[i].batch, error));
        state->shards[i].easel = vks_create_easel(examples);
        if (!state->shards[i].easel)
            return VKS_NO_HOST_MEMORY(error);
    }
    state->velocity = calloc(state->network->parameter_count, sizeof(float));
    state->energy = calloc(state->network->parameter_count, sizeof(float));
    return state->velocity && state->energy ? VKS_OK : VKS_NO_HOST_MEMORY(error);
}

vks_status vks_descend(const vks_descent *descent, vks_network *network, vks_random *random,
                       vks_error *error) {
    learner *state = calloc(1, sizeof *state);
    if (!state)
        return VKS_NO_HOST_MEMORY(error);
    state->descent = descent;
    state->network = network;
    /* The shards are the threads. OpenBLAS's own would only get in their way. */
    const int blas_threads = openblas_get_num_threads();
    openblas_set_num_threads(1);
    vks_status status = prepare(state, error);
    if (status == VKS_OK)
        status = take_steps(state, random, error);
    openblas_set_num_threads(blas_threads);
    for (size_t i = 0; i < SHARDS; i++) {
        vks_free_batch(&state->shards[i].batch);
        free(state->shards[i].easel);
    }
    free(state->objects.items);
    free(state->near.items);
    free(state->background.items);
    free(state->velocity);
    free(state->energy);
    free(state);
    return status;
}
