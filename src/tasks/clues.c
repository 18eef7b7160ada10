#include "tasks/clues.h"

#include "base/error.h"
#include "base/numbers.h"

#include <vksight/flow.h>
#include <vksight/pixels.h>
#include <vksight/signature.h>

/* The flow job's ports. Each frame's grey image comes back, to be the next one's previous image. */
enum { FRAME_INPUT, PREVIOUS_INPUT, POINTS_INPUT };
enum { MOVED_OUTPUT, FLOWS_OUTPUT, GREY_OUTPUT };
/* The signature job has the frame too, and then this. */
enum { BOXES_INPUT = 1 };

static vks_status create_flow_job(vks_runner *runner, const vks_frame *frame, vks_clue_jobs *jobs,
                                  vks_error *error) {
    vks_grey_desc grey;
    vks_grey_defaults(&grey, sizeof grey);
    grey.frame = *frame;
    vks_plan_info info = {.struct_size = sizeof info};
    VKS_TRY(vks_plan_query(vks_runner_get_context(runner), &grey.base, &info, error));
    vks_sparse_flow_desc flow;
    vks_sparse_flow_defaults(&flow, sizeof flow);
    flow.input = info.outputs[0].image;
    flow.search.window = (vks_size){jobs->needs.window, jobs->needs.window};
    flow.search.max_levels = jobs->needs.levels;
    flow.max_points = jobs->needs.points;
    vks_copy_desc copy;
    vks_copy_defaults(&copy, sizeof copy);
    copy.size = info.outputs[0].size;
    const vks_link links[] = {{.to_plan = 1, .input = 1}, {.to_plan = 2}};
    const vks_job_desc chain = {.struct_size = sizeof chain,
                                .plans = {&grey.base, &flow.base, &copy.base},
                                .links = links,
                                .link_count = VKS_COUNT(links)};
    return vks_job_create_chain(runner, &chain, &jobs->flow, error);
}

vks_status vks_create_clue_jobs(vks_runner *runner, const vks_frame *frame, vks_clue_needs needs,
                                vks_clue_jobs *jobs, vks_error *error) {
    *jobs = (vks_clue_jobs){.needs = needs};
    vks_signature_desc desc;
    vks_signature_defaults(&desc, sizeof desc);
    desc.frame = *frame;
    desc.max_boxes = needs.boxes;
    VKS_TRY(vks_job_create(runner, &desc.base, &jobs->signatures, error));
    return create_flow_job(runner, frame, jobs, error);
}

static void fill_input(const vks_job *job, uint32_t input, const void *data) {
    memcpy(vks_job_get_input(job, 0, input), data,
           (size_t)vks_job_get_input_port(job, input)->data_size);
}

vks_status vks_start_clues(vks_clue_jobs *jobs, const void *pixels, const vks_keypoint_list *points,
                           bool searched, vks_error *error) {
    if (jobs->has_previous)
        fill_input(jobs->flow, PREVIOUS_INPUT, vks_job_get_output(jobs->flow, 0, GREY_OUTPUT));
    fill_input(jobs->flow, POINTS_INPUT, points);
    fill_input(jobs->flow, FRAME_INPUT, pixels);
    VKS_TRY(vks_job_submit(jobs->flow, 0, error));
    jobs->has_previous = true;
    if (searched)
        fill_input(jobs->signatures, FRAME_INPUT, pixels);
    return VKS_OK;
}

vks_status vks_finish_clues(vks_clue_jobs *jobs, const vks_box_list *detections, vks_clues *clues,
                            vks_error *error) {
    VKS_TRY(vks_job_wait(jobs->flow, 0, error));
    *clues = (vks_clues){.moved = vks_job_get_output(jobs->flow, 0, MOVED_OUTPUT),
                         .flows = vks_job_get_output(jobs->flow, 0, FLOWS_OUTPUT)};
    if (!detections)
        return VKS_OK;
    memcpy(vks_job_get_input(jobs->signatures, 0, BOXES_INPUT), detections,
           sizeof *detections + vks_min(detections->count, jobs->needs.boxes) * sizeof(vks_box));
    VKS_TRY(vks_job_submit(jobs->signatures, 0, error));
    clues->signatures = vks_job_get_output(jobs->signatures, 0, 0);
    return vks_job_wait(jobs->signatures, 0, error);
}

void vks_free_clue_jobs(vks_clue_jobs *jobs) {
    vks_job_destroy(jobs->flow);
    vks_job_destroy(jobs->signatures);
    *jobs = (vks_clue_jobs){0};
}
