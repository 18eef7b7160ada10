/* A job takes no image view, so these cases make their own Vulkan calls. */
#ifndef VKS_SELFTEST_VIEW_TRIAL_H
#define VKS_SELFTEST_VIEW_TRIAL_H

#include "selftest/trial.h"

#include <vksight/frame.h>

/* Takes the gradients of the picture, held in an image of the frame's view_format, which has four
 * bytes to a texel. `sampled` reads it through a sampler, as a camera's image is read. */
vks_status vks_trial_run_view(vks_trial *trial, vks_frame frame, bool sampled, vks_error *error);

#endif
