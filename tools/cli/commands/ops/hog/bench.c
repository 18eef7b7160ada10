/* The detector's benchmark. */
#include "commands/bench/bench.h"

#include <stdlib.h>
#include <string.h>

static cli_exit run_detection(const bench_setup *setup, const char *name) {
    const size_t frame_bytes = cli_image_bytes(setup->image);
    uint8_t *frames = calloc(setup->batch_size, frame_bytes);
    if (!frames)
        return cli_out_of_memory();
    for (uint32_t i = 0; i < setup->batch_size; i++)
        memcpy(frames + i * frame_bytes, setup->image->pixels, frame_bytes);
    vks_hog_desc desc = setup->search->desc;
    desc.frame = cli_image_frame(setup->image);
    desc.batch_size = setup->batch_size;
    const bench_work work = {.name = name, .plans = {&desc.base}, .inputs = {frames}};
    bench_result result;
    const cli_exit status = bench_measure(setup, &work, &result);
    free(frames);
    CLI_TRY(status);

    const vks_hog_layout *layout = vks_hog_get_layout(vks_job_get_plan(result.job, 0));
    const vks_box_list *boxes = vks_job_get_output(result.job, 0, 0);
    bench_add_figure(&result, "batch", setup->batch_size);
    bench_add_figure(&result, "levels", layout->level_count);
    bench_add_figure(&result, "windows", layout->window_count);
    bench_add_figure(&result, "hits", boxes->hit_count);
    bench_add_figure(&result, "boxes", boxes->count);
    bench_add_figure(&result, "truncated", boxes->truncated);
    return bench_report(setup, &work, &result);
}

const bench_case bench_hog_cases[] = {{"hog", run_detection}, {NULL, NULL}};
