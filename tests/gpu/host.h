/* A small program with a Vulkan device of its own, as a game would have. It obeys the variables of
 * support/gpu.h. Its own calls go straight to Vulkan; those of its contexts pass the spy. */
#ifndef TESTS_GPU_HOST_H
#define TESTS_GPU_HOST_H

#include "gpu/disguise.h"
#include "gpu/spy.h"
#include "support/gpu.h"
#include "support/image.h"

#include <vksight/hog.h>

#define NO_FAMILY UINT32_MAX

typedef struct test_host {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical_device;
    VkPhysicalDeviceProperties properties;
    VkDevice device;
    uint32_t family, compute_only_family; /* The second may be NO_FAMILY. */
    bool ycbcr;                           /* The feature was asked for, and exists. */
    vks_context *context;                 /* Shared by the tests, with its pipelines. */
    test_image photo;                     /* GREY_PHOTO. */
} test_host;

extern test_host host;

#define HOST_TEST(test) cmocka_unit_test_setup_teardown(test, host_test_setup, gpu_test_teardown)
#define RUN_HOST_TESTS(tests) host_run_tests(__FILE__, tests, COUNT_OF(tests))

#define ASSERT_INVALID(function, words, ...)                                                       \
    ASSERT_REFUSED(function(__VA_ARGS__, &test_error), VKS_INVALID_ARGUMENT, words)

/* Vulkan 1.0 with no feature, or 1.1 with YCbCr conversion. */
void host_open(bool want_ycbcr);
/* Vulkan 1.3 with dynamic rendering. */
void host_open_for_drawing(void);
int host_test_setup(void **state);

/* Closes the host afterwards, and returns the program's exit status. */
int host_run_tests(const char *name, const struct CMUnitTest *tests, size_t count);
void host_close(void);

vks_context_desc host_context_desc(void);
vks_context *host_context(const vks_context_desc *desc);

/* Coherent and mapped. */
typedef struct host_buffer {
    VkDescriptorBufferInfo range;
    VkDeviceMemory memory;
    void *bytes;
} host_buffer;

/* It starts as garbage. */
host_buffer host_buffer_create(VkDeviceSize size);
void host_buffer_destroy(const host_buffer *buffer);

/* A command buffer with a pool of its own, so that any thread may use one. */
typedef struct host_commands {
    VkCommandPool pool;
    VkCommandBuffer buffer;
    uint32_t family;
} host_commands;

host_commands host_begin_on(uint32_t family, VkCommandBufferLevel level);
host_commands host_begin(void);

/* Adds the barrier that reading on the host needs, and ends the commands. */
void host_end(const host_commands *commands);
void host_submit_and_wait(const host_commands *commands);
void host_commands_destroy(const host_commands *commands);

/* The three above in a row. */
void host_finish(const host_commands *commands);

/* A plan with a buffer for port 0 of each kind in each slot. A view is left for the test to bind.
 */
typedef struct host_plan {
    vks_plan *plan;
    const vks_plan_info *info;
    host_buffer inputs[VKS_PLAN_MAX_SLOTS], outputs[VKS_PLAN_MAX_SLOTS];
} host_plan;

/* Every slot's input holds `pixels`, unless that is NULL. */
host_plan host_plan_create(vks_context *context, const vks_plan_desc *desc, const void *pixels);
const void *host_plan_run(const host_plan *plan, uint32_t slot);
void host_plan_destroy(const host_plan *plan);

/* A copy of what a plain run on the shared context gives. */
void *host_result(const vks_hog_desc *desc, const void *pixels);

/* A quick search of several levels that finds several boxes in the photograph. */
vks_hog_desc host_detection(void);
vks_hog_desc host_gradients(vks_frame frame);

bool same_box_lists(const vks_box_list *actual, const vks_box_list *expected);

#endif
