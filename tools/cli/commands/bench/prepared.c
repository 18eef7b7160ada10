#include "commands/bench/prepared.h"

#include <vksight/edges.h>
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

cli_exit bench_measure_prepared(const bench_setup *setup, bench_work *work, bench_input kind,
                                vks_image *image, bench_result *result) {
    prepared input = {0};
    vks_error error;
    cli_exit status = CLI_OK;
    if (prepare(setup, kind == BENCH_EDGES, &input, &error) != VKS_OK)
        status = cli_fail(work->name, &error);
    *image = input.image;
    work->inputs[0] = input.pixels;
    if (status == CLI_OK)
        status = bench_measure(setup, work, result);
    vks_job_destroy(input.job);
    return status;
}
