#include "program.h"

static void show_layout(const vks_job *job) {
    vks_hog_layout layout = *vks_hog_get_layout(vks_job_get_plan(job, 0));
    layout.fused = false; /* Which kernel runs is no promise. */
    SHOW(vks_hog_layout, &layout);
    for (uint32_t i = 0; i < layout.grid_count && i < 3; i++)
        SHOW_RESULT(vks_hog_grid, &layout.grids[i]);
}

static vks_job *run_hog(const char *title, vks_hog_desc *desc, const void *pixels) {
    vks_job *job = create_job(title, &desc->base);
    show_layout(job);
    RUN(job, pixels);
    return job;
}

static void detect(void) {
    DESCRIBE_HOG(desc, vks_hog_detect_defaults, NULL);
    desc->frame = colour_frame;
    vks_job *job = run_hog("detect", desc, colour_pixels[0]);
    show_content(vks_job_get_output_port(job, 0), vks_job_get_output(job, 0, 0));
    CALL(vks_hog_set_threshold(vks_job_get_plan(job, 0), 0, 0, 5, guarded_error()));
    RUN(job, colour_pixels[0]);
    finish_job(job);
}

static void detect_as_opencv(void) {
    DESCRIBE_HOG(desc, vks_hog_opencv_defaults, NULL);
    desc->frame = colour_frame;
    desc->group_threshold = 1;
    finish_job(run_hog("detect as OpenCV", desc, colour_pixels[0]));
}

static void detect_with_every_field(void) {
    DESCRIBE_HOG(desc, vks_hog_detect_defaults, NULL);
    CALL(vks_hog_add_model(desc, vks_model_people(), guarded_error()));
    desc->frame = colour_frame;
    desc->frame.format = VKS_FORMAT_BGR8;
    desc->frame.mirror = true;
    desc->batch_size = 2;
    desc->roi = (vks_rect){4, 2, 180, 156};
    desc->padding = (vks_size){8, 24};
    desc->memory_budget = 1 << 20;
    desc->stride = (vks_size){8, 16};
    desc->scale = 1.1;
    desc->max_levels = 3;
    desc->min_height = 100;
    desc->max_height = 170;
    desc->trim = desc->model_range = desc->drop_nested = desc->clip = false;
    desc->thresholds[1] = 3;
    desc->max_hits = 12;
    desc->nms_overlap = 0.7f;
    desc->vertex_count = 6;
    desc->part_count = 2;
    vks_job *job = run_hog("detect with every field", desc, colour_pixels);
    const vks_port *port = vks_job_get_output_port(job, 0);
    show_content(port, (const uint8_t *)vks_job_get_output(job, 0, 0) + port->item_size);
    finish_job(job);
}

static void group_by_meanshift(void) {
    DESCRIBE_HOG(desc, vks_hog_opencv_defaults, NULL);
    desc->frame = colour_frame;
    desc->grouping = VKS_GROUP_NONE;
    desc->clip = false;
    vks_job *job = run_hog("mean shift", desc, colour_pixels[0]);
    const vks_box_list *hits = vks_job_get_output(job, 0, 0);
    const size_t size = sizeof *hits + hits->count * sizeof(vks_box);
    vks_box_list *modes = GUARDED_BYTES(size);
    CALL(vks_hog_meanshift(vks_job_get_plan(job, 0), hits, 2, modes, size, guarded_error()));
    show_content(vks_job_get_output_port(job, 0), modes);
    finish_job(job);
}

static void score_camera_frame(const vks_model *model) {
    DESCRIBE_HOG(desc, vks_hog_scores_defaults, model);
    desc->frame = (vks_frame){.width = 64,
                              .height = 48,
                              .format = VKS_FORMAT_NV21,
                              .row_stride = WIDTH,
                              .rotation = 90,
                              .chroma_offset = 60 * WIDTH,
                              .chroma_stride = 2 * WIDTH,
                              .ycbcr = VKS_YCBCR_BT601_LIMITED};
    finish_job(run_hog("scores of a camera frame", desc, grey_pixels[0]));
}

static void describe_rows(const vks_model *model) {
    DESCRIBE_HOG(desc, vks_hog_describe_defaults, model);
    desc->frame = colour_frame;
    desc->first_row = 3;
    desc->row_count = 2;
    finish_job(run_hog("describe rows", desc, colour_pixels[0]));
}

static void describe_location(void) {
    vks_hog_location *location = GUARDED(vks_hog_location);
    *location = (vks_hog_location){.x = 8, .y = 4, .scale = 1.125, .mirror = true};
    DESCRIBE_HOG(desc, vks_hog_describe_defaults, NULL);
    desc->frame = colour_frame;
    desc->locations = location;
    desc->location_count = 1;
    desc->blocks_by_row = true;
    finish_job(run_hog("describe a location", desc, colour_pixels[0]));
}

static void take_gradients(void) {
    DESCRIBE_HOG(desc, vks_hog_gradients_defaults, NULL);
    desc->frame = colour_frame;
    finish_job(run_hog("gradients", desc, colour_pixels[0]));
}

void use_hog(void) {
    detect();
    detect_as_opencv();
    detect_with_every_field();
    group_by_meanshift();
    vks_model *small = create_small_model();
    score_camera_frame(small);
    describe_rows(small);
    vks_model_destroy(small);
    describe_location();
    take_gradients();
}
