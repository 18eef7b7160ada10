/* For the cases whose output 0 is a list of keypoints. */
#ifndef VKS_SELFTEST_KEYPOINTS_H
#define VKS_SELFTEST_KEYPOINTS_H

#include "selftest/trial.h"

#include <vksight/points.h>

/* Runs the plan on the picture, and takes every field of every keypoint. */
static inline vks_status vks_trial_run_keypoints(vks_trial *trial, const vks_plan_desc *desc,
                                                 double response_gain, vks_error *error) {
    VKS_TRY(vks_trial_create(trial, desc, error));
    VKS_TRY(vks_trial_run(trial, error));
    const vks_keypoint_list *list = vks_trial_output(trial, 0);
    const VkDeviceSize room = vks_job_get_output_port(trial->job, 0)->size / sizeof(vks_keypoint);
    for (uint32_t i = 0; i < list->count && i < room; i++) {
        const vks_keypoint *point = vks_keypoints(list) + i;
        const double fields[] = {
            point->x,    point->y, point->size, point->angle, point->response * response_gain,
            point->level};
        for (size_t field = 0; field < VKS_COUNT(fields); field++)
            vks_trial_take(trial, fields[field]);
    }
    return VKS_OK;
}

#endif
