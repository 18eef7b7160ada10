/* Kernels are broken by changing the function table of a runner's context. */
#include "gpu/recipe.h"
#include "support/gpu.h"
#include "support/matrices.h"

#include <stdio.h>
#include <stdlib.h>
#include <vksight/selftest.h>

static const char *const shader_names[] = {
#include "shader_names.inc"
};

static char report[1 << 17];
static vks_functions real;

static void add_line(void *user, const char *line) {
    (void)user;
    const size_t used = strlen(report);
    assert_in_range(snprintf(report + used, sizeof report - used, "%s \n", line), 1,
                    sizeof report - used - 1);
}

static vks_status run(vks_runner *runner, const char *only) {
    vks_selftest_desc desc;
    vks_selftest_defaults(&desc, sizeof desc);
    desc.only = only;
    desc.print = add_line;
    return vks_selftest_run(runner, &desc, &test_error);
}

static void assert_reported(const char *words) {
    if (!strstr(report, words))
        FAIL("the report lacks \"%s\":\n%s", words, report);
}

static const char *find_kernel(const char *text, const char *shader) {
    char word[64];
    (void)snprintf(word, sizeof word, " %s ", shader);
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word)) {
        const char *line = at;
        while (line[-1] != '\n')
            line--;
        if (*line == ' ')
            return at;
    }
    return NULL;
}

static vks_runner *new_runner(bool floor) {
    vks_runner_desc desc = gpu_runner_desc();
    desc.portable_floor = floor;
    vks_runner *runner = NULL;
    ASSERT_OK(vks_runner_create(&desc, &runner, &test_error));
    real = vks_runner_get_context(runner)->vk;
    return runner;
}

static vks_limits limits_of(bool floor) {
    vks_runner *runner = new_runner(floor);
    const vks_limits limits = vks_runner_get_context(runner)->limits;
    vks_runner_destroy(runner);
    return limits;
}

static void passes_and_describes_the_device(void **state) {
    (void)state;
    report[0] = 0;
    const vks_status status = run(gpu_runner(), NULL);
    (void)fputs(report, stdout);
    ASSERT_OK(status);
    assert_reported(vks_runner_get_device(gpu_runner())->properties.deviceName);
    assert_reported(vks_runner_get_device(gpu_runner())->driver);
    assert_reported("\nlimits ");
    assert_reported("\nok       hog.scores_colour ");
    assert_reported("\nPASSED ");
    assert_null(strstr(report, "FAILED"));
}

static void run_fast_paths(void) {
    vks_runner_desc desc = gpu_runner_desc();
    desc.portable_floor = false;
    desc.fast_paths_on = VKS_FAST_DOT_PRODUCT;
    vks_runner *runner = NULL;
    ASSERT_OK(vks_runner_create(&desc, &runner, &test_error));
    vks_runner_get_context(runner)->limits.cpu = false;
    use_matrices(runner);
    vks_status status = run(runner, "hog.detect");
    if (status == VKS_OK)
        status = run(runner, "refine.grey");
    vks_runner_destroy(runner);
    ASSERT_OK(status);
}

/* The variants for a software device, a GPU and the floor, which share most of their pipelines. */
static void every_shader_is_in_a_case(void **state) {
    (void)state;
    vks_limits *limits = &vks_runner_get_context(gpu_runner())->limits;
    const vks_limits own = *limits;
    vks_limits variants[] = {limits_of(false), limits_of(false), limits_of(true)};
    variants[1].cpu = variants[1].matrices = false;
    report[0] = 0;
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        *limits = variants[i];
        const vks_status status = run(gpu_runner(), NULL);
        *limits = own;
        ASSERT_OK(status);
    }
    run_fast_paths();
    if (!variants[0].cpu) {
        print_message("this device cannot run the kernels for software devices\n");
        skip();
    }
    int missing = 0;
    for (size_t i = 0; i < COUNT_OF(shader_names); i++) {
        if (!find_kernel(report, shader_names[i])) {
            print_error("no self-test case runs the shader %s\n", shader_names[i]);
            missing++;
        }
    }
    assert_int_equal(missing, 0);
}

/* These families have shapes of their own for 128 registers, and for 64 with more shared memory
 * than the floor's. */
static void the_tunings_for_amd_and_mali_pass(void **state) {
    (void)state;
    static const struct {
        uint32_t registers;
        const char *only;
    } tunings[] = {{128, "convolution"}, {128, "refine.colour"}, {64, "hog.scores_colour"}};
    vks_limits *limits = &vks_runner_get_context(gpu_runner())->limits;
    const vks_limits own = *limits;
    for (size_t i = 0; i < COUNT_OF(tunings); i++) {
        report[0] = 0;
        limits->cpu = false;
        limits->registers = tunings[i].registers;
        limits->few_registers = tunings[i].registers == 64;
        const vks_status status = run(gpu_runner(), tunings[i].only);
        *limits = own;
        ASSERT_OK(status);
    }
}

extern const vks_shader vks_shader_hog_normalise;

/* hog_normalise with each float multiplication turned into an addition. */
static VKAPI_ATTR VkResult VKAPI_CALL create_broken(VkDevice device,
                                                    const VkShaderModuleCreateInfo *info,
                                                    const VkAllocationCallbacks *allocator,
                                                    VkShaderModule *module) {
    enum { HEADER_WORDS = 5, FLOAT_ADD = 5 << 16 | 129, FLOAT_MULTIPLY = 5 << 16 | 133 };
    uint32_t *words = duplicate(info->pCode, info->codeSize);
    if (info->pCode == vks_shader_hog_normalise.words)
        for (size_t at = HEADER_WORDS; at < info->codeSize / 4; at += words[at] >> 16)
            if (words[at] == FLOAT_MULTIPLY)
                words[at] = FLOAT_ADD;
    VkShaderModuleCreateInfo broken = *info;
    broken.pCode = words;
    const VkResult result = real.CreateShaderModule(device, &broken, allocator, module);
    free(words);
    return result;
}

static void a_broken_kernel_fails_its_case_alone(void **state) {
    (void)state;
    vks_runner *runner = new_runner(false);
    vks_runner_get_context(runner)->vk.CreateShaderModule = create_broken;
    report[0] = 0;
    const vks_status status = run(runner, "hog.describe");
    vks_runner_destroy(runner);
    ASSERT_REFUSED(status, VKS_UNSUPPORTED, "hog.describe_general: largest error");
    assert_reported("\nok       hog.describe_grey ");
    assert_reported("\nFAILED   hog.describe_general ");
    assert_reported("\nFAILED   1 of 2 cases passed");
}

static void a_lost_device_stops_the_run(void **state) {
    (void)state;
    vks_runner *runner = new_runner(false);
    vks_context_mark_lost(vks_runner_get_context(runner));
    report[0] = 0;
    const vks_status status = run(runner, "hog.gradients");
    vks_runner_destroy(runner);
    ASSERT_REFUSED(status, VKS_DEVICE_LOST, "hog.gradients_grey");
    assert_null(strstr(report, "hog.gradients_colour"));
    assert_reported("\nFAILED   0 of 2 cases passed");
}

static void mistakes_are_refused(void **state) {
    (void)state;
    ASSERT_REFUSED(run(NULL, NULL), VKS_INVALID_ARGUMENT, "runner is NULL");
    ASSERT_REFUSED(run(gpu_runner(), "hogs"), VKS_INVALID_ARGUMENT, "only is 'hogs'");
    ASSERT_REFUSED(vks_selftest_run(gpu_runner(), &(vks_selftest_desc){0}, &test_error),
                   VKS_INVALID_ARGUMENT, "struct_size");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(passes_and_describes_the_device),   GPU_TEST(every_shader_is_in_a_case),
        GPU_TEST(the_tunings_for_amd_and_mali_pass), GPU_TEST(a_broken_kernel_fails_its_case_alone),
        GPU_TEST(a_lost_device_stops_the_run),       GPU_TEST(mistakes_are_refused)};
    return RUN_GPU_TESTS(tests);
}
