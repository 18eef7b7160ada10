#include "program.h"

enum { KEYPOINTS = 40 };

/* The next run of the job would overwrite its output. */
static const void *keep_output(const vks_job *job, uint32_t output) {
    const size_t size = (size_t)vks_job_get_output_port(job, output)->data_size;
    return memcpy(GUARDED_BYTES(size), vks_job_get_output(job, 0, output), size);
}

static void find_corners(void) {
    DESCRIBE(vks_fast_desc, fast, vks_fast_defaults);
    fast->input = grey_image;
    fast->threshold = 20;
    fast->suppress = false;
    fast->max_keypoints = 50;
    vks_job *job = create_job("fast", &fast->base);
    show_content(vks_job_get_output_port(job, 0), RUN(job, grey_pixels));
    CALL(vks_fast_set_threshold(vks_job_get_plan(job, 0), 0, 60, guarded_error()));
    RUN(job, grey_pixels);
    finish_job(job);
}

static void match_best(const void *queries, const void *train) {
    DESCRIBE(vks_match_desc, match, vks_match_defaults);
    match->max_queries = match->max_train = KEYPOINTS;
    match->ratio = 0.875f;
    match->cross_check = true;
    vks_job *job = create_job("match", &match->base);
    show_content(vks_job_get_output_port(job, 0), RUN(job, queries, train));
    CALL(vks_match_set_thresholds(vks_job_get_plan(job, 0), 0, 12, 0, guarded_error()));
    RUN(job, queries, train);
    finish_job(job);
}

static void match_within_radius(const void *queries, const void *train) {
    uint8_t mask[KEYPOINTS * KEYPOINTS];
    for (size_t i = 0; i < sizeof mask; i++)
        mask[i] = i % 3 != 0;
    DESCRIBE(vks_match_desc, match, vks_match_defaults);
    match->max_queries = match->max_train = KEYPOINTS;
    match->mode = VKS_MATCH_RADIUS;
    match->k = 3;
    match->max_distance = 70;
    match->mask = (vks_image){KEYPOINTS, KEYPOINTS, VKS_TYPE_U8, 1, 0};
    vks_job *job = create_job("match within a radius", &match->base);
    RUN(job, queries, train, mask);
    finish_job(job);
}

static void follow_points(const void *keypoints) {
    DESCRIBE(vks_sparse_flow_desc, flow, vks_sparse_flow_defaults);
    flow->input = grey_image;
    flow->search = (vks_flow_search){.window = {15, 11},
                                     .max_levels = 2,
                                     .max_iterations = 10,
                                     .epsilon = 0,
                                     .min_eigenvalue = 1e-3f};
    flow->max_points = KEYPOINTS;
    flow->guessed = true;
    vks_job *job = create_job("sparse flow", &flow->base);
    RUN(job, grey_pixels[0], grey_pixels[1], keypoints, keypoints);
    finish_job(job);
}

static void match_and_follow_keypoints(void) {
    DESCRIBE(vks_orb_desc, orb, vks_orb_defaults);
    orb->input = grey_image;
    orb->max_keypoints = KEYPOINTS;
    orb->scale = 1.5;
    orb->max_levels = 2;
    orb->margin = 20;
    orb->threshold = 30;
    vks_job *job = create_job("orb", &orb->base);
    show_content(vks_job_get_output_port(job, 0), RUN(job, grey_pixels[0]));
    const void *keypoints = keep_output(job, 0), *queries = keep_output(job, 1);
    CALL(vks_orb_set_threshold(vks_job_get_plan(job, 0), 0, 15, guarded_error()));
    RUN(job, grey_pixels[1]);
    const void *train = keep_output(job, 1);
    finish_job(job);

    match_best(queries, train);
    match_within_radius(queries, train);
    follow_points(keypoints);
}

/* The part shows the head and shoulders of the first figure. */
static void follow_pixels(void) {
    const size_t corner = 24 * WIDTH + 28;
    DESCRIBE(vks_dense_flow_desc, flow, vks_dense_flow_defaults);
    flow->input = (vks_image){32, 32, VKS_TYPE_U8, 1, WIDTH};
    flow->search.max_iterations = 3;
    flow->search.epsilon = 0;
    vks_job *job = create_job("dense flow", &flow->base);
    RUN(job, grey_pixels[0] + corner, grey_pixels[1] + corner);
    const void *field = keep_output(job, 0);
    DESCRIBE(vks_needles_desc, needles, vks_needles_defaults);
    needles->input = vks_job_get_output_port(job, 0)->image;
    finish_job(job);

    needles->scale = 4;
    needles->width = 2;
    job = create_job("needles", &needles->base);
    RUN(job, field);
    finish_job(job);
}

void use_feature_operators(void) {
    find_corners();
    match_and_follow_keypoints();
    follow_pixels();
}
