#include "program.h"

enum { TRACKS = 2, POINTS = TRACKS * VKS_TRACKER_POINTS };

static const vks_box_list *make_detections(void) {
    const vks_box boxes[TRACKS] = {{22, 22, 44, 115, 2.5f, 0, 2, 1},
                                   {128, 31, 44, 115, 0.75f, 1, 3, 4}};
    vks_box_list *list = GUARDED_BYTES(sizeof *list + sizeof boxes);
    *list = (vks_box_list){.count = TRACKS};
    memcpy(list + 1, boxes, sizeof boxes);
    return list;
}

static vks_tracker *create_tracker(void) {
    DESCRIBE(vks_tracker_desc, desc, vks_tracker_defaults);
    desc->frame_size = (vks_size){WIDTH, HEIGHT};
    desc->max_tracks = TRACKS;
    desc->min_overlap = 0.3f;
    desc->min_detections = 1;
    desc->sure_height = 100;
    desc->sure_score = 2;
    desc->max_unseen = 5;
    vks_tracker *tracker = NULL;
    CALL(vks_tracker_create(desc, &tracker, guarded_error()));
    release(desc);
    return tracker;
}

static void show_tracks(const vks_tracker *tracker) {
    const vks_track_list *list = vks_tracker_get_tracks(tracker);
    SHOW(vks_track_list, list);
    for (uint32_t i = 0; i < list->count; i++)
        SHOW(vks_track, &vks_tracks(list)[i]);
}

static void step_with_detections(vks_tracker *tracker) {
    DESCRIBE(vks_signature_desc, desc, vks_signature_defaults);
    desc->frame = colour_frame;
    desc->max_boxes = TRACKS;
    vks_job *job = create_job("signatures", &desc->base);
    const vks_box_list *detections = make_detections();
    const vks_descriptor_list *signatures = RUN(job, colour_pixels[0], detections);
    show_hash(vks_descriptors(signatures), VKS_SIGNATURE_SIZE, VKS_SIGNATURE_SIZE, TRACKS);
    CALL(vks_tracker_step(tracker, NULL, NULL, detections, signatures, guarded_error()));
    vks_job_destroy(job);
}

static void step_with_flow(vks_tracker *tracker) {
    DESCRIBE(vks_sparse_flow_desc, desc, vks_sparse_flow_defaults);
    desc->input = grey_image;
    desc->max_points = POINTS;
    vks_job *job = create_job("the flow of tracks", &desc->base);
    const vks_keypoint_list *moved =
        RUN(job, grey_pixels[0], grey_pixels[1], vks_tracker_get_points(tracker));
    const vks_flow_list *flows = vks_job_get_output(job, 0, 1);
    CALL(vks_tracker_step(tracker, moved, flows, NULL, NULL, guarded_error()));
    vks_job_destroy(job);
}

void use_tracker(void) {
    vks_tracker *tracker = create_tracker();
    step_with_detections(tracker);
    show_tracks(tracker);
    step_with_flow(tracker);
    show_tracks(tracker);
    vks_tracker_destroy(tracker);
}
