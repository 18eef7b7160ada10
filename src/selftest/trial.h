/* What a self-test case is written against. A case creates a job, runs it, and hands the output's
 * values to the trial in the order in which its family's expected.py lists the expected ones.
 *
 * To stay small, both sides fold their values into a few sums with pseudo-random signs. Every value
 * counts, whole numbers stay exact, and one wrong value shows at its full size. */
#ifndef VKS_SELFTEST_TRIAL_H
#define VKS_SELFTEST_TRIAL_H

#include "base/desc.h"

#include <vksight/runner.h>

#define VKS_TRIAL_SUMS 31
#define VKS_TRIAL_KERNELS 64

typedef struct vks_digest {
    uint32_t count; /* Of the values. */
    double sums[VKS_TRIAL_SUMS];
} vks_digest;

typedef struct vks_trial {
    vks_runner *runner;
    vks_job *job; /* The trial destroys it. */
    vks_digest found;
    const char *kernels[VKS_TRIAL_KERNELS]; /* Those that ran, each once. */
    uint32_t kernel_count;
} vks_trial;

typedef struct vks_case {
    const char *name; /* "family.case". */
    vks_status (*run)(vks_trial *trial, vks_error *error);
    const vks_digest *expected;
    double tolerance; /* For each sum. */
} vks_case;

/* The twins of noise() and picture() in tests/selftest/trial.py. The picture has flat patches,
 * edges, corners, ramps and a little noise, and goes on for ever in all directions. */
uint32_t vks_trial_noise(uint32_t index);
uint8_t vks_trial_pixel(int32_t x, int32_t y, uint32_t channel);

/* Writes the part of the picture that starts at (x, y). Every type holds the values 0 to 255. */
void vks_trial_paint(void *pixels, vks_image image, int32_t x, int32_t y);

/* These replace the trial's job, and paint each input that is an image from (0, 0). */
vks_status vks_trial_create(vks_trial *trial, const vks_plan_desc *desc, vks_error *error);
vks_status vks_trial_create_chain(vks_trial *trial, const vks_job_desc *desc, vks_error *error);

static inline void *vks_trial_input(const vks_trial *trial, uint32_t input) {
    return vks_job_get_input(trial->job, 0, input);
}

vks_status vks_trial_run(vks_trial *trial, vks_error *error);

static inline const void *vks_trial_output(const vks_trial *trial, uint32_t output) {
    return vks_job_get_output(trial->job, 0, output);
}

void vks_trial_take(vks_trial *trial, double value);

/* All of an output: an image's elements row by row, without the gaps, or an array of `type`. */
void vks_trial_take_image(vks_trial *trial, uint32_t output);
void vks_trial_take_array(vks_trial *trial, uint32_t output, vks_type type);

/* The whole of a case whose inputs and outputs are all images. */
vks_status vks_trial_run_images(vks_trial *trial, const vks_plan_desc *desc, vks_error *error);

/* For a case that runs a plan without a job. */
void vks_trial_note_kernels(vks_trial *trial, const vks_plan *plan);

#endif
