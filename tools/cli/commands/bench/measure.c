#include "commands/bench/bench.h"

#include "support/list.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Three slots keep an upload, a run and a wait in flight together. More runs steady a median, but
 * take longer. */
enum { LEAST_SLOTS = 3, LEAST_RUNS = 3, MOST_PASS_RUNS = 31 };
/* The slots' inputs together should be this large, so that no GPU's cache holds them. */
static const uint64_t beyond_cache = 128u << 20;
/* A GPU takes a while to reach its full clock. */
static const double warm_up_ms = 200, measure_ms = 500;

static double now_ms(void) {
    struct timespec time;
    (void)clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

static bench_spread spread_of(double *times, uint32_t count) {
    qsort(times, count, sizeof *times, cli_compare_doubles);
    return (bench_spread){times[count / 2], times[count / 10], times[count - 1 - count / 10]};
}

static vks_status create_job(const bench_setup *setup, const bench_work *work, uint32_t slots,
                             vks_timing timing, vks_job **job, vks_error *error) {
    vks_job_desc desc;
    vks_job_defaults(&desc, sizeof desc);
    for (uint32_t i = 0; i < VKS_JOB_MAX_PLANS && work->plans[i]; i++) {
        work->plans[i]->slot_count = slots;
        desc.plans[i] = work->plans[i];
    }
    desc.links = work->links;
    desc.link_count = work->link_count;
    desc.timing = timing;
    return vks_job_create_chain(setup->runner, &desc, job, error);
}

/* Runs each slot once, which leaves its inputs on the device. */
static vks_status load_slots(const bench_work *work, vks_job *job, uint32_t slots,
                             vks_error *error) {
    for (uint32_t slot = 0; slot < slots; slot++) {
        const vks_port *port = NULL;
        for (uint32_t i = 0; (port = vks_job_get_input_port(job, i)); i++)
            memcpy(vks_job_get_input(job, slot, i), work->inputs[i], (size_t)port->data_size);
        CLI_CHECK(vks_job_submit(job, slot, error));
        CLI_CHECK(vks_job_wait(job, slot, error));
    }
    return VKS_OK;
}

static vks_status replay(vks_job *job, uint32_t slot, vks_error *error) {
    CLI_CHECK(vks_job_resubmit(job, slot, error));
    return vks_job_wait(job, slot, error);
}

static vks_status time_replays(const bench_setup *setup, bench_result *result, vks_error *error) {
    const double start = now_ms();
    uint32_t warm_ups = 0;
    do
        CLI_CHECK(replay(result->job, warm_ups++ % result->slots, error));
    while (!setup->runs && now_ms() - start < warm_up_ms);
    const double fitting = measure_ms * warm_ups / (now_ms() - start);
    result->runs =
        setup->runs ? setup->runs : (uint32_t)fmin(fmax(fitting, LEAST_RUNS), BENCH_MAX_RUNS);

    double device[BENCH_MAX_RUNS], wall[BENCH_MAX_RUNS];
    for (uint32_t run = 0; run < result->runs; run++) {
        const double submitted = now_ms();
        CLI_CHECK(replay(result->job, run % result->slots, error));
        wall[run] = now_ms() - submitted;
        if (vks_job_get_times(result->job, run % result->slots, &device[run], NULL, NULL) != VKS_OK)
            device[run] = NAN;
    }
    result->wall = spread_of(wall, result->runs);
    result->device = spread_of(device, result->runs);
    return VKS_OK;
}

static vks_status time_pipeline(bench_result *result, vks_error *error) {
    const double start = now_ms();
    uint32_t runs = 0;
    /* A large upload can take far longer than the run that set the count. */
    for (; runs < result->runs && (runs < 8 * result->slots || now_ms() - start < measure_ms);
         runs++) {
        CLI_CHECK(vks_job_wait(result->job, runs % result->slots, error));
        CLI_CHECK(vks_job_submit(result->job, runs % result->slots, error));
    }
    for (uint32_t slot = 0; slot < result->slots; slot++)
        CLI_CHECK(vks_job_wait(result->job, slot, error));
    result->pipelined = (now_ms() - start) / runs;
    return VKS_OK;
}

/* Passes of one name count together. */
static void add_pass_time(bench_result *result, const char *name, double time) {
    uint32_t kind = 0;
    while (kind < result->pass_count && strcmp(result->passes[kind].name, name) != 0)
        kind++;
    if (kind == BENCH_MAX_PASS_KINDS)
        return;
    if (kind == result->pass_count)
        result->passes[result->pass_count++].name = name;
    result->passes[kind].value += time;
}

/* `times` has room for a row of all the passes for each run. */
static vks_status time_passes(vks_job *job, double *times, uint32_t passes, bench_result *result,
                              vks_error *error) {
    const uint32_t runs = (uint32_t)fmin(result->runs, MOST_PASS_RUNS);
    for (uint32_t run = 0; run < runs; run++) {
        double total = 0;
        CLI_CHECK(replay(job, run % result->slots, error));
        CLI_CHECK(vks_job_get_times(job, run % result->slots, &total, times + run * passes, error));
    }
    const vks_plan *plan = NULL;
    for (uint32_t i = 0; (plan = vks_job_get_plan(job, i)); i++) {
        for (uint32_t pass = 0; vks_plan_get_pass_name(plan, pass); pass++, times++) {
            double samples[MOST_PASS_RUNS];
            for (uint32_t run = 0; run < runs; run++)
                samples[run] = times[run * passes];
            add_pass_time(result, vks_plan_get_pass_name(plan, pass),
                          spread_of(samples, runs).median);
        }
    }
    return VKS_OK;
}

/* In a job of its own, because the timestamps between the passes cost time. */
static vks_status profile(const bench_setup *setup, const bench_work *work, bench_result *result,
                          vks_error *error) {
    vks_job *job = NULL;
    CLI_CHECK(create_job(setup, work, result->slots, VKS_TIMING_PASSES, &job, error));
    uint32_t passes = 0;
    for (uint32_t i = 0; vks_job_get_plan(job, i); i++)
        passes += vks_plan_get_info(vks_job_get_plan(job, i))->pass_count;
    double *times = calloc((size_t)passes * MOST_PASS_RUNS + 1, sizeof *times);
    vks_status status = times ? load_slots(work, job, result->slots, error)
                              : CLI_ERROR(error, VKS_OUT_OF_MEMORY, "out of memory");
    if (status == VKS_OK)
        status = time_passes(job, times, passes, result, error);
    free(times);
    vks_job_destroy(job);
    return status;
}

static vks_status choose_slots(const bench_setup *setup, const bench_work *work,
                               bench_result *result, vks_error *error) {
    vks_job *job = NULL;
    CLI_CHECK(create_job(setup, work, 1, VKS_TIMING_OFF, &job, error));
    result->memory = vks_job_get_device_memory(job);
    uint64_t input_bytes = 1;
    for (uint32_t i = 0; vks_job_get_input_port(job, i); i++)
        input_bytes += vks_job_get_input_port(job, i)->size;
    vks_job_destroy(job);
    /* On a software device, the cache hardly changes the times, and filling more slots is slow. */
    const bool cpu = bench_is_software(setup);
    const VkDeviceSize wanted = cpu ? 0 : beyond_cache / input_bytes + 1;
    result->slots = (uint32_t)fmax(fmin((double)wanted, VKS_PLAN_MAX_SLOTS), LEAST_SLOTS);
    return VKS_OK;
}

static vks_status measure(const bench_setup *setup, const bench_work *work, bench_result *result,
                          vks_error *error) {
    CLI_CHECK(choose_slots(setup, work, result, error));
    CLI_CHECK(create_job(setup, work, result->slots, VKS_TIMING_TOTAL, &result->job, error));
    CLI_CHECK(load_slots(work, result->job, result->slots, error));
    CLI_CHECK(time_replays(setup, result, error));
    CLI_CHECK(time_pipeline(result, error));
    return isnan(result->device.median) ? VKS_OK : profile(setup, work, result, error);
}

cli_exit bench_measure(const bench_setup *setup, const bench_work *work, bench_result *result) {
    *result = (bench_result){0};
    vks_error error;
    if (measure(setup, work, result, &error) == VKS_OK)
        return CLI_OK;
    vks_job_destroy(result->job);
    return cli_fail(work->name, &error);
}

cli_exit bench_measure_host(const bench_setup *setup, const char *name,
                            vks_status (*step)(void *user, vks_error *error), void *user,
                            bench_result *result) {
    *result = (bench_result){.device = {NAN, NAN, NAN},
                             .runs = setup->runs ? setup->runs : BENCH_MAX_RUNS};
    double wall[BENCH_MAX_RUNS];
    vks_error error;
    for (uint32_t run = 0; run < result->runs; run++) {
        const double start = now_ms();
        if (step(user, &error) != VKS_OK)
            return cli_fail(name, &error);
        wall[run] = now_ms() - start;
    }
    result->wall = spread_of(wall, result->runs);
    result->pipelined = result->wall.median;
    return CLI_OK;
}
