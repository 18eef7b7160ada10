/* What the cases that run HOG plans share. */
#ifndef VKS_SELFTEST_HOG_TRIAL_H
#define VKS_SELFTEST_HOG_TRIAL_H

#include "selftest/trial.h"

#include <vksight/hog.h>

/* The largest error allowed in a sum of gradients, which reach 200. */
#define VKS_GRADIENT_TOLERANCE 5e-3

/* Runs a plan on the picture, painted as its frame's bytes. The frame has no gaps between rows. */
vks_status vks_trial_run_hog(vks_trial *trial, const vks_hog_desc *desc, vks_error *error);

/* Weights from -1 to 1: the twin of weights() in tests/ops/hog/expected.py. */
void vks_trial_weights(float *weights, uint32_t count, uint32_t seed);

/* As vks_trial_run_hog, with a model of `geometry`, whose description `describe` fills. */
vks_status vks_trial_run_model(vks_trial *trial, const vks_model_desc *geometry,
                               void (*describe)(vks_hog_desc *desc, const vks_model *model),
                               vks_error *error);

/* Runs the gradients operator, and takes its output. */
vks_status vks_trial_run_gradients(vks_trial *trial, vks_frame frame, vks_error *error);
void vks_trial_take_gradients(vks_trial *trial, const vks_hog_gradient *gradients, vks_frame frame);

/* Takes each box's place and score, and then the number of hits. */
void vks_trial_take_boxes(vks_trial *trial);
void vks_trial_take_list(vks_trial *trial, const vks_box_list *list, VkDeviceSize size);

#endif
