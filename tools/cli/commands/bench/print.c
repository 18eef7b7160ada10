/* Prints a benchmark's result as text or as one line of JSON. */
#include "commands/bench/bench.h"
#include "io/results.h"

#include <math.h>

void bench_add_figure(bench_result *result, const char *name, double value) {
    if (result->figure_count < BENCH_MAX_FIGURES)
        result->figures[result->figure_count++] = (bench_figure){name, value};
}

static void print_json_spread(const char *key, bench_spread time) {
    if (isnan(time.median))
        printf(", \"%s\": null, \"%s_spread\": null", key, key);
    else
        printf(", \"%s\": %.4f, \"%s_spread\": [%.4f, %.4f]", key, time.median, key, time.low,
               time.high);
}

static void print_json(const bench_setup *setup, const bench_work *work,
                       const bench_result *result) {
    printf("{\"op\": \"%s\", \"device\": ", work->name);
    cli_write_json_string(stdout, vks_runner_get_device(setup->runner)->properties.deviceName);
    printf(", \"width\": %d, \"height\": %d, \"runs\": %u", setup->image->width,
           setup->image->height, result->runs);
    print_json_spread("device_ms", result->device);
    print_json_spread("wall_ms", result->wall);
    printf(", \"pipelined_ms\": %.4f, \"memory_bytes\": %llu", result->pipelined,
           (unsigned long long)result->memory);
    for (uint32_t i = 0; i < result->figure_count; i++)
        printf(", \"%s\": %.10g", result->figures[i].name, result->figures[i].value);
    printf(", \"passes_ms\": {");
    for (uint32_t i = 0; i < result->pass_count; i++)
        printf("%s\"%s\": %.4f", i ? ", " : "", result->passes[i].name, result->passes[i].value);
    printf("}}\n");
}

static void print_device_time(const bench_result *result) {
    if (isnan(result->device.median))
        printf("  %-24s unknown: the device has no timestamps\n", "device time");
    else
        printf("  %-24s %9.4f ms (%.4f to %.4f)\n", "device time", result->device.median,
               result->device.low, result->device.high);
    for (uint32_t i = 0; i < result->pass_count; i++)
        printf("    %-22s %9.4f ms\n", result->passes[i].name, result->passes[i].value);
}

static void print_text(const bench_setup *setup, const bench_work *work,
                       const bench_result *result) {
    printf("%s, %d x %d: median (10%% to 90%%) of %u runs", work->name, setup->image->width,
           setup->image->height, result->runs);
    if (result->slots) {
        printf(" over %u slots\n", result->slots);
        print_device_time(result);
    } else {
        printf(" on the host\n");
    }
    printf("  %-24s %9.4f ms (%.4f to %.4f)\n", "wall time", result->wall.median, result->wall.low,
           result->wall.high);
    if (result->slots) {
        printf("  %-24s %9.4f ms\n", "pipelined, with upload", result->pipelined);
        printf("  %-24s %9.1f MiB\n", "device memory", (double)result->memory / (1 << 20));
    }
    for (uint32_t i = 0; i < result->figure_count; i++)
        printf("  %-24s %9.10g\n", result->figures[i].name, result->figures[i].value);
}

cli_exit bench_report(const bench_setup *setup, const bench_work *work, bench_result *result) {
    (setup->json ? print_json : print_text)(setup, work, result);
    vks_job_destroy(result->job);
    result->job = NULL;
    return cli_flush_output();
}
