#include "support/gpu.h"

#include "gpu/context.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static vks_runner *runner;
static atomic_int message_count;
static int blamed_count; /* Messages that have already failed a test. */

#ifdef TESTS_SANITIZED
#include <dlfcn.h>

#define LAYER_LIBRARY "libVkLayer_khronos_validation.so"

/* The validation layer leaks a little for each job. A Vulkan object that vksight leaks still fails
 * the test, as a validation message. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:" LAYER_LIBRARY;
}

/* LeakSanitizer can name a library only while it is loaded. */
__attribute__((constructor)) static void keep_layer_loaded(void) {
    (void)dlopen(LAYER_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
}
#endif

static void count_validation_message(void *user, vks_log_level level, const char *message) {
    static const char prefix[] = "validation: ";
    (void)user;
    (void)level;
    if (strncmp(message, prefix, sizeof prefix - 1) == 0) {
        print_error("%s\n", message);
        message_count++;
    }
}

vks_runner_desc gpu_runner_desc(void) {
    const char *device = getenv("VKSIGHT_TEST_DEVICE");
    vks_runner_desc desc;
    vks_runner_defaults(&desc, sizeof desc);
    desc.device = device ? device : "llvmpipe";
    desc.portable_floor = environment_number("VKSIGHT_TEST_FLOOR", 0) != 0;
    desc.fast_paths_on = environment_number("VKSIGHT_TEST_AS_GPU", 0) ? VKS_FAST_DOT_PRODUCT : 0;
    desc.validate = environment_number("VKSIGHT_TEST_VALIDATE", 1) != 0;
    desc.log = count_validation_message;
    return desc;
}

static int create_runner(void **state) {
    (void)state;
    const vks_runner_desc desc = gpu_runner_desc();
    ASSERT_OK(vks_runner_create(&desc, &runner, &test_error));
    if (desc.fast_paths_on)
        vks_runner_get_context(runner)->limits.cpu = false;
    print_message("Device: %s%s, %s\n", vks_runner_get_device(runner)->properties.deviceName,
                  desc.portable_floor ? " on the portable floor" : "",
                  desc.validate ? "validated" : "NOT VALIDATED (VKSIGHT_TEST_VALIDATE=0)");
    return 0;
}

int gpu_test_teardown(void **state) {
    (void)state;
    const int fresh = message_count - blamed_count;
    blamed_count += fresh;
    return fresh ? -1 : 0;
}

int gpu_run_tests(const char *name, const struct CMUnitTest *tests, size_t count) {
    const char *filter = getenv("VKSIGHT_TEST_FILTER");
    if (filter)
        cmocka_set_test_filter(filter);
    const int failures = _cmocka_run_group_tests(name, tests, count, create_runner, NULL);
    /* Not a group teardown, whose failure cmocka leaves out of its result. */
    vks_runner_destroy(runner);
    runner = NULL;
    if (message_count)
        print_error("[  FAILED  ] %d validation messages\n", (int)message_count);
    return failures || message_count ? EXIT_FAILURE : EXIT_SUCCESS;
}

vks_runner *gpu_runner(void) {
    return runner;
}

vks_job *gpu_job(const vks_plan_desc *desc) {
    vks_job *job = NULL;
    ASSERT_OK(vks_job_create(runner, desc, &job, &test_error));
    return job;
}

vks_status gpu_query(const vks_plan_desc *desc) {
    vks_plan_info info = {.struct_size = sizeof info};
    return vks_plan_query(vks_runner_get_context(runner), desc, &info, &test_error);
}

bool gpu_long_sweeps(void) {
    const VkPhysicalDeviceType type = vks_runner_get_device(runner)->properties.deviceType;
    return environment_number("VKSIGHT_TEST_LONG", type != VK_PHYSICAL_DEVICE_TYPE_CPU) != 0;
}

const void *gpu_run(vks_job *job, const void *input) {
    const void *output = NULL;
    ASSERT_OK(vks_job_run(job, input, &output, &test_error));
    return output;
}
