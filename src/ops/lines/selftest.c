/* The points are the picture's brightest pixels. */
#include "selftest/families.h"

#include <math.h>
#include <vksight/lines.h>

#include "expected.inc"

enum { WIDTH = 151, HEIGHT = 83, BRIGHT = 200 };

static vks_status run_on_bright(vks_trial *trial, const vks_plan_desc *desc, vks_type type,
                                vks_error *error) {
    VKS_TRY(vks_trial_create(trial, desc, error));
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const bool bright = vks_trial_pixel(i % WIDTH, i / WIDTH, 0) > BRIGHT;
        if (type == VKS_TYPE_U8)
            ((uint8_t *)vks_trial_input(trial, 0))[i] = bright;
        else
            ((float *)vks_trial_input(trial, 0))[i] = bright;
    }
    return vks_trial_run(trial, error);
}

static vks_status run_nonzero(vks_trial *trial, vks_error *error) {
    vks_nonzero_desc desc;
    vks_nonzero_defaults(&desc, sizeof desc);
    desc.input = (vks_image){WIDTH, HEIGHT, VKS_TYPE_F32, 1, 0};
    VKS_TRY(run_on_bright(trial, &desc.base, desc.input.type, error));
    const vks_point_list *list = vks_trial_output(trial, 0);
    for (uint32_t i = 0; i < list->count && i < WIDTH * HEIGHT; i++) {
        vks_trial_take(trial, vks_points(list)[i].x);
        vks_trial_take(trial, vks_points(list)[i].y);
    }
    return VKS_OK;
}

static vks_status run_hough(vks_trial *trial, vks_error *error) {
    vks_hough_desc desc;
    vks_hough_defaults(&desc, sizeof desc);
    desc.input = (vks_image){WIDTH, HEIGHT, VKS_TYPE_U8, 1, 0};
    desc.threshold = 10;
    desc.max_lines = 200;
    VKS_TRY(run_on_bright(trial, &desc.base, desc.input.type, error));
    const vks_line_list *list = vks_trial_output(trial, 0);
    vks_trial_take(trial, list->found);
    for (uint32_t i = 0; i < list->count && i < desc.max_lines; i++) {
        vks_trial_take(trial, vks_lines(list)[i].rho);
        vks_trial_take(trial, rint(vks_lines(list)[i].theta / desc.theta));
        vks_trial_take(trial, vks_lines(list)[i].votes);
    }
    return VKS_OK;
}

const vks_case vks_lines_cases[] = {{"lines.nonzero", run_nonzero, &expected_nonzero, 0},
                                    {"lines.hough", run_hough, &expected_hough, 0},
                                    {0}};
