/* The benchmarks of vksight/edges.h and vksight/lines.h. Each starts from the result of the one
 * before: the grey picture, and then its edges. */
#include "commands/bench/bench.h"

#include <vksight/edges.h>
#include <vksight/lines.h>
#include <vksight/pixels.h>

/* An image on the host, as the output of the job that made it. */
typedef struct prepared {
    vks_job *job;
    vks_image image;
    const void *pixels;
} prepared;

static vks_status prepare(const bench_setup *setup, bool edges, prepared *input, vks_error *error) {
    vks_grey_desc grey;
    vks_grey_defaults(&grey, sizeof grey);
    grey.input = (vks_image){setup->image->width, setup->image->height, VKS_TYPE_U8, 4, 0};
    vks_plan_info info = {.struct_size = sizeof info};
    CLI_CHECK(vks_plan_query(vks_runner_get_context(setup->runner), &grey.base, &info, error));
    vks_canny_desc canny;
    vks_canny_defaults(&canny, sizeof canny);
    canny.input = info.outputs[0].image;
    const vks_job_desc chain = {.struct_size = sizeof chain,
                                .plans = {&grey.base, edges ? &canny.base : NULL}};
    CLI_CHECK(vks_job_create_chain(setup->runner, &chain, &input->job, error));
    input->image = vks_job_get_output_port(input->job, 0)->image;
    return vks_job_run(input->job, setup->image->pixels, &input->pixels, error);
}

/* Sets `image`, which is part of the work's description, and times the work. */
static cli_exit measure(const bench_setup *setup, bench_work *work, bool edges, vks_image *image,
                        bench_result *result) {
    prepared input = {0};
    vks_error error;
    cli_exit status = CLI_OK;
    if (prepare(setup, edges, &input, &error) != VKS_OK)
        status = cli_fail(work->name, &error);
    *image = input.image;
    work->inputs[0] = input.pixels;
    if (status == CLI_OK)
        status = bench_measure(setup, work, result);
    vks_job_destroy(input.job);
    return status;
}

static cli_exit run_canny(const bench_setup *setup, const char *name, bool l2_gradient) {
    vks_canny_desc desc;
    vks_canny_defaults(&desc, sizeof desc);
    desc.l2_gradient = l2_gradient;
    bench_work work = {.name = name, .plans = {&desc.base}};
    bench_result result;
    CLI_TRY(measure(setup, &work, false, &desc.input, &result));
    return bench_report(setup, &work, &result);
}

static cli_exit run_canny_l1(const bench_setup *setup, const char *name) {
    return run_canny(setup, name, false);
}

static cli_exit run_canny_l2(const bench_setup *setup, const char *name) {
    return run_canny(setup, name, true);
}

static cli_exit run_nonzero(const bench_setup *setup, const char *name) {
    vks_nonzero_desc desc;
    vks_nonzero_defaults(&desc, sizeof desc);
    bench_work work = {.name = name, .plans = {&desc.base}};
    bench_result result = {0};
    CLI_TRY(measure(setup, &work, true, &desc.input, &result));
    const vks_point_list *list = vks_job_get_output(result.job, 0, 0);
    bench_add_figure(&result, "points", list->count);
    return bench_report(setup, &work, &result);
}

static cli_exit run_hough(const bench_setup *setup, const char *name) {
    vks_hough_desc desc;
    vks_hough_defaults(&desc, sizeof desc);
    bench_work work = {.name = name, .plans = {&desc.base}};
    bench_result result = {0};
    CLI_TRY(measure(setup, &work, true, &desc.input, &result));
    const vks_line_list *list = vks_job_get_output(result.job, 0, 0);
    bench_add_figure(&result, "lines", list->count);
    bench_add_figure(&result, "truncated", list->truncated);
    return bench_report(setup, &work, &result);
}

const bench_case bench_edges_cases[] = {{"canny", run_canny_l1},
                                        {"canny-l2", run_canny_l2},
                                        {"nonzero", run_nonzero},
                                        {"hough", run_hough},
                                        {NULL, NULL}};
