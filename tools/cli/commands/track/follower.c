#include "commands/track/follower.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>
#include <vksight/flow.h>
#include <vksight/pixels.h>
#include <vksight/signature.h>

/* The job's ports. Each frame's grey image comes back, to be the next one's previous image. */
enum { FRAME_INPUT, PREVIOUS_INPUT, POINTS_INPUT };
enum { MOVED_OUTPUT, FLOWS_OUTPUT, GREY_OUTPUT };
/* The signature job has the frame too, and then this. */
enum { BOXES_INPUT = 1 };

/* Smaller than the default, to see less of the background around a distant person. */
enum { WINDOW = 11 };

static vks_status create_job(cli_follower *follower, vks_error *error) {
    vks_grey_desc grey;
    vks_grey_defaults(&grey, sizeof grey);
    grey.frame = follower->layout;
    vks_plan_info info = {.struct_size = sizeof info};
    VKS_TRY(vks_plan_query(vks_runner_get_context(follower->runner), &grey.base, &info, error));
    vks_sparse_flow_desc flow;
    vks_sparse_flow_defaults(&flow, sizeof flow);
    flow.input = info.outputs[0].image;
    flow.search.window = (vks_size){WINDOW, WINDOW};
    flow.max_points = follower->desc.max_tracks * VKS_TRACKER_POINTS;
    vks_copy_desc copy;
    vks_copy_defaults(&copy, sizeof copy);
    copy.size = info.outputs[0].size;
    const vks_link links[] = {{.to_plan = 1, .input = 1}, {.to_plan = 2}};
    const vks_job_desc chain = {.struct_size = sizeof chain,
                                .plans = {&grey.base, &flow.base, &copy.base},
                                .links = links,
                                .link_count = VKS_COUNT(links)};
    return vks_job_create_chain(follower->runner, &chain, &follower->job, error);
}

static vks_status create_signature_job(cli_follower *follower, vks_error *error) {
    vks_signature_desc desc;
    vks_signature_defaults(&desc, sizeof desc);
    desc.frame = follower->layout;
    desc.max_boxes = follower->desc.max_tracks;
    return vks_job_create(follower->runner, &desc.base, &follower->signature_job, error);
}

static vks_status begin_again(cli_follower *follower, const vks_frame *layout, vks_error *error) {
    cli_follower_free(follower);
    *follower = (cli_follower){follower->runner, follower->desc, *layout,
                               .earlier_ids = follower->last_id, .last_id = follower->last_id};
    follower->desc.frame_size = cli_upright_size(layout);
    VKS_TRY(vks_tracker_create(&follower->desc, &follower->tracker, error));
    follower->boxes = malloc(sizeof(vks_box_list) + follower->desc.max_tracks * sizeof(vks_box));
    if (!follower->boxes)
        return VKS_FAIL(error, VKS_OUT_OF_MEMORY, "out of memory");
    VKS_TRY(create_signature_job(follower, error));
    return create_job(follower, error);
}

bool cli_follower_fits(const cli_follower *follower, const vks_frame *layout) {
    const vks_frame *own = &follower->layout;
    return follower->job && layout->width == own->width && layout->height == own->height &&
           layout->rotation == own->rotation && layout->mirror == own->mirror;
}

static void fill_input(const vks_job *job, uint32_t input, const void *data) {
    memcpy(vks_job_get_input(job, 0, input), data,
           (size_t)vks_job_get_input_port(job, input)->data_size);
}

cli_exit cli_follower_start(cli_follower *follower, const cli_video *video, bool searched) {
    vks_error error;
    if (cli_follower_fits(follower, &video->frame.layout))
        fill_input(follower->job, PREVIOUS_INPUT,
                   vks_job_get_output(follower->job, 0, GREY_OUTPUT));
    else if (begin_again(follower, &video->frame.layout, &error) != VKS_OK)
        return cli_fail(video->name, &error);
    fill_input(follower->job, POINTS_INPUT, vks_tracker_get_points(follower->tracker));
    CLI_TRY(cli_video_convert(video, vks_job_get_input(follower->job, 0, FRAME_INPUT)));
    if (vks_job_submit(follower->job, 0, &error) != VKS_OK)
        return cli_fail(video->name, &error);
    return searched ? cli_video_convert(video,
                                        vks_job_get_input(follower->signature_job, 0, FRAME_INPUT))
                    : CLI_OK;
}

static void list_boxes(cli_follower *follower) {
    const vks_track_list *tracks = vks_tracker_get_tracks(follower->tracker);
    *follower->boxes = (vks_box_list){.count = tracks->count, .truncated = tracks->truncated};
    for (uint32_t i = 0; i < tracks->count; i++) {
        ((vks_box *)(follower->boxes + 1))[i] = vks_tracks(tracks)[i].box;
        follower->ids[i] = follower->earlier_ids + vks_tracks(tracks)[i].id;
        if (follower->ids[i] > follower->last_id)
            follower->last_id = follower->ids[i];
    }
}

static vks_status take_signatures(const cli_follower *follower, const vks_box_list *detections,
                                  vks_error *error) {
    vks_job *job = follower->signature_job;
    const uint32_t count = vks_min(detections->count, follower->desc.max_tracks);
    memcpy(vks_job_get_input(job, 0, BOXES_INPUT), detections,
           sizeof *detections + count * sizeof(vks_box));
    VKS_TRY(vks_job_submit(job, 0, error));
    return vks_job_wait(job, 0, error);
}

static vks_status step(cli_follower *follower, const vks_box_list *detections, vks_error *error) {
    vks_job *job = follower->job;
    VKS_TRY(vks_job_wait(job, 0, error));
    if (detections)
        VKS_TRY(take_signatures(follower, detections, error));
    return vks_tracker_step(follower->tracker, vks_job_get_output(job, 0, MOVED_OUTPUT),
                            vks_job_get_output(job, 0, FLOWS_OUTPUT), detections,
                            detections ? vks_job_get_output(follower->signature_job, 0, 0) : NULL,
                            error);
}

cli_exit cli_follower_finish(cli_follower *follower, const cli_video *video,
                             const vks_box_list *detections) {
    vks_error error;
    if (step(follower, detections, &error) != VKS_OK)
        return cli_fail(video->name, &error);
    list_boxes(follower);
    return CLI_OK;
}

void cli_follower_free(cli_follower *follower) {
    vks_job_destroy(follower->job);
    vks_job_destroy(follower->signature_job);
    vks_tracker_destroy(follower->tracker);
    free(follower->boxes);
}
