/* The benchmarks of vksight/match.h. */
#include "commands/bench/bench.h"

#include <stdlib.h>
#include <vksight/match.h>
#include <vksight/orb.h>

/* A software device gets few descriptors, as the work grows with their square. */
enum { DESCRIPTORS = 10000, FEW_DESCRIPTORS = 1000, FLOATS = 128 };

/* Random bits, or random floats from 0 to 1. */
static vks_descriptor_list *random_descriptors(const vks_match_desc *desc, unsigned short seed) {
    const size_t words = (size_t)desc->max_train * desc->descriptor_size / 4;
    vks_descriptor_list *list = calloc(1, sizeof *list + 4 * words);
    if (!list)
        return NULL;
    list->count = desc->max_train;
    unsigned short state[3] = {seed, seed, seed};
    for (size_t i = 0; i < words; i++) {
        if (desc->norm == VKS_NORM_HAMMING)
            ((uint32_t *)(list + 1))[i] = (uint32_t)jrand48(state);
        else
            ((float *)(list + 1))[i] = (float)erand48(state);
    }
    return list;
}

static cli_exit time_match(const bench_setup *setup, const char *name, vks_norm norm,
                           uint32_t descriptor_size) {
    const int32_t count = bench_is_software(setup) ? FEW_DESCRIPTORS : DESCRIPTORS;
    vks_match_desc desc;
    vks_match_defaults(&desc, sizeof desc);
    desc.norm = norm;
    desc.descriptor_size = descriptor_size;
    desc.max_queries = desc.max_train = (uint32_t)count;
    desc.mode = VKS_MATCH_K_NEAREST;
    vks_descriptor_list *queries = random_descriptors(&desc, 1);
    vks_descriptor_list *train = random_descriptors(&desc, 2);
    const bench_work work = {.name = name, .plans = {&desc.base}, .inputs = {queries, train}};
    bench_result result = {0};
    const cli_exit status =
        queries && train ? bench_measure(setup, &work, &result) : cli_out_of_memory();
    free(queries);
    free(train);
    CLI_TRY(status);
    const vks_match_list *list = vks_job_get_output(result.job, 0, 0);
    bench_add_figure(&result, "descriptor_size", descriptor_size);
    bench_add_figure(&result, "k", desc.k);
    bench_add_figure(&result, "matches", list->count);
    bench_setup shown = *setup;
    shown.image = &(cli_image){.width = count, .height = count};
    return bench_report(&shown, &work, &result);
}

static cli_exit run_hamming(const bench_setup *setup, const char *name) {
    return time_match(setup, name, VKS_NORM_HAMMING, VKS_ORB_DESCRIPTOR_SIZE);
}

static cli_exit run_l2(const bench_setup *setup, const char *name) {
    return time_match(setup, name, VKS_NORM_L2, FLOATS * sizeof(float));
}

const bench_case bench_match_cases[] = {{"match", run_hamming}, {"match-l2", run_l2}, {0}};
