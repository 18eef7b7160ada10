/* The next image is the picture, shifted. Each search takes one step on each level, because
 * whether to take another can hang on a float's last digit. */
#include "selftest/families.h"

#include <vksight/flow.h>

#include "expected.inc"

enum { WIDTH = 101, HEIGHT = 67, COLUMNS = 8, POINTS = COLUMNS * 6, SHIFT_X = 2, SHIFT_Y = -1 };
static const vks_image image = {WIDTH, HEIGHT, VKS_TYPE_U8, 1, 0};

static vks_status create_on_pair(vks_trial *trial, const vks_plan_desc *desc, vks_error *error) {
    VKS_TRY(vks_trial_create(trial, desc, error));
    vks_trial_paint(vks_trial_input(trial, 1), image, -SHIFT_X, -SHIFT_Y);
    return VKS_OK;
}

static void write_grid(vks_keypoint_list *list, float shift) {
    *list = (vks_keypoint_list){.count = POINTS};
    vks_keypoint *point = (vks_keypoint *)(list + 1);
    for (int row = 0; row < POINTS / COLUMNS; row++)
        for (int column = 0; column < COLUMNS; column++)
            *point++ = (vks_keypoint){.x = 13.75F * (float)column + shift, .y = 12.5F * (float)row};
}

static vks_status run_sparse(vks_trial *trial, vks_error *error) {
    vks_sparse_flow_desc desc;
    vks_sparse_flow_defaults(&desc, sizeof desc);
    desc.input = image;
    desc.search.max_iterations = 1;
    desc.max_points = POINTS;
    desc.guessed = true;
    VKS_TRY(create_on_pair(trial, &desc.base, error));
    write_grid(vks_trial_input(trial, 2), 1);
    write_grid(vks_trial_input(trial, 3), 2);
    VKS_TRY(vks_trial_run(trial, error));
    const vks_keypoint *moved = vks_keypoints(vks_trial_output(trial, 0));
    const vks_flow *flows = vks_flows(vks_trial_output(trial, 1));
    for (int i = 0; i < POINTS; i++) {
        vks_trial_take(trial, moved[i].x);
        vks_trial_take(trial, moved[i].y);
        vks_trial_take(trial, flows[i].tracked);
        vks_trial_take(trial, flows[i].error);
    }
    return VKS_OK;
}

static vks_status run_dense(vks_trial *trial, vks_error *error) {
    vks_dense_flow_desc desc;
    vks_dense_flow_defaults(&desc, sizeof desc);
    desc.input = image;
    desc.search.max_levels = 2;
    desc.search.max_iterations = 1;
    VKS_TRY(create_on_pair(trial, &desc.base, error));
    VKS_TRY(vks_trial_run(trial, error));
    vks_trial_take_image(trial, 0);
    return VKS_OK;
}

static vks_status run_needles(vks_trial *trial, vks_error *error) {
    vks_needles_desc desc;
    vks_needles_defaults(&desc, sizeof desc);
    desc.input = (vks_image){151, 37, VKS_TYPE_F32, 2, 0};
    desc.scale = 0.125F;
    VKS_TRY(vks_trial_create(trial, &desc.base, error));
    VKS_TRY(vks_trial_run(trial, error));
    const vks_needle_list *list = vks_trial_output(trial, 0);
    const size_t bytes = (size_t)vks_job_get_output_port(trial->job, 0)->size - sizeof *list;
    vks_trial_take(trial, list->count);
    for (size_t i = 0; i < bytes / sizeof(float); i++)
        vks_trial_take(trial, ((const float *)vks_needle_vertices(list))[i]);
    return VKS_OK;
}

const vks_case vks_flow_cases[] = {{"flow.sparse", run_sparse, &expected_sparse, 0.02},
                                   {"flow.dense", run_dense, &expected_dense, 0.1},
                                   {"flow.needles", run_needles, &expected_needles, 0.002},
                                   {0}};
