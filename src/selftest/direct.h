/* A job takes no image view and runs no single part, so some cases make their own Vulkan calls. */
#ifndef VKS_SELFTEST_DIRECT_H
#define VKS_SELFTEST_DIRECT_H

#include "runner/runner.h"
#include "selftest/trial.h"

#include <vksight/buffer.h>

#define VKS_DIRECT_FUNCTION(runner, name)                                                          \
    ((PFN_vk##name)(runner)->instance.GetDeviceProcAddr((runner)->device, "vk" #name))

/* One run of one plan. Start with only `runner` set, and always end with vks_direct_free. */
typedef struct vks_direct {
    vks_runner *runner;
    vks_plan *plan;
    vks_buffer *input, *output;
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
    VkImageLayout layout;
    VkBufferImageCopy whole; /* Copies all of the image. */
    VkCommandPool pool;
    VkCommandBuffer commands;
} vks_direct;

/* Creates the plan, and begins the commands. */
vks_status vks_direct_begin(vks_direct *run, vks_trial *trial, const vks_plan_desc *desc,
                            vks_error *error);

/* The input holds the trial's picture, as `image`, which must have its row_stride. */
vks_status vks_direct_add_input(vks_direct *run, vks_image image, vks_error *error);
vks_status vks_direct_add_output(vks_direct *run, VkDeviceSize size, vks_error *error);
vks_status vks_direct_add_image(vks_direct *run, vks_size size, VkFormat format,
                                VkImageUsageFlags usage, vks_error *error);

/* Records a barrier between all earlier and all later uses of the image. */
void vks_direct_change_layout(vks_direct *run, VkImageLayout layout);

/* Runs the commands. The host may then read the output. */
vks_status vks_direct_finish(vks_direct *run, vks_error *error);

void vks_direct_free(vks_direct *run);

#endif
