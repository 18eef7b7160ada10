/* The benchmark of vksight/signature.h, on boxes scattered over the picture. */
#include "commands/bench/bench.h"

#include <vksight/signature.h>

enum { BOXES = 256 };

static cli_exit run_signature(const bench_setup *setup, const char *name) {
    vks_signature_desc desc;
    vks_signature_defaults(&desc, sizeof desc);
    desc.frame = cli_image_frame(setup->image);
    desc.max_boxes = BOXES;
    struct {
        vks_box_list list;
        vks_box boxes[BOXES];
    } scattered = {.list.count = BOXES};
    for (int32_t i = 0; i < BOXES; i++)
        scattered.boxes[i] = (vks_box){.x = 211 * i % desc.frame.width,
                                       .y = 97 * i % desc.frame.height,
                                       .width = 80,
                                       .height = 200};
    const bench_work work = {
        .name = name, .plans = {&desc.base}, .inputs = {setup->image->pixels, &scattered}};
    bench_result result = {0};
    CLI_TRY(bench_measure(setup, &work, &result));
    bench_add_figure(&result, "boxes", BOXES);
    return bench_report(setup, &work, &result);
}

const bench_case bench_signature_cases[] = {{"signature", run_signature}, {0}};
