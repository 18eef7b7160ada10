#include "commands/bench/keypoints.h"

#include <stdlib.h>
#include <vksight/points.h>

cli_exit bench_paint_grey(const bench_setup *setup, uint8_t *grey) {
    cli_image sample = {0};
    if (!setup->size_given)
        CLI_TRY(bench_load_picture(NULL, (vks_size){0, 0}, &sample));
    const cli_image *picture = setup->size_given ? setup->image : &sample;
    for (int32_t y = 0; y < setup->image->height; y++)
        for (int32_t x = 0; x < setup->image->width; x++)
            *grey++ = cli_image_at(picture, x % picture->width, y % picture->height)[1];
    cli_image_free(&sample);
    return CLI_OK;
}

cli_exit bench_keypoint_plan(const bench_setup *setup, const char *name, vks_plan_desc *desc,
                             vks_image *input) {
    uint8_t *grey = malloc((size_t)setup->image->width * (size_t)setup->image->height);
    if (!grey)
        return cli_out_of_memory();
    *input = (vks_image){setup->image->width, setup->image->height, VKS_TYPE_U8, 1, 0};
    const bench_work work = {.name = name, .plans = {desc}, .inputs = {grey}};
    bench_result result = {0};
    cli_exit status = bench_paint_grey(setup, grey);
    if (status == CLI_OK)
        status = bench_measure(setup, &work, &result);
    free(grey);
    CLI_TRY(status);
    const vks_keypoint_list *list = vks_job_get_output(result.job, 0, 0);
    bench_add_figure(&result, "corners", list->found);
    bench_add_figure(&result, "keypoints", list->count);
    return bench_report(setup, &work, &result);
}
