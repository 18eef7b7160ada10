/* Cases whose frame is an image view. */
#ifndef VKS_SELFTEST_VIEW_TRIAL_H
#define VKS_SELFTEST_VIEW_TRIAL_H

#include "selftest/trial.h"

#include <vksight/frame.h>

typedef struct vks_view_case {
    vks_frame frame; /* Its view_format has four bytes to a texel. */
    bool sampled;    /* It is read through a sampler, as a camera's image is. */
    vks_rect region; /* If set, only this is taken, and scaled to `size`. */
    vks_size size;
} vks_view_case;

/* Takes the gradients of the picture, held in an image. */
vks_status vks_trial_run_view(vks_trial *trial, vks_view_case view, vks_error *error);

#endif
