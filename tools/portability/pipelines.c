/* Compiles the pipelines of the built-in detectors, of every self-test case, and of a few extreme
 * plans, without running any. Prints a JSON object for each: its shader, its specialization
 * constants, and the statistics of the driver's compiler if it has any. */
#include "dry_device.h"
#include "gpu/pipeline.h"
#include "runner/runner.h"
#include "selftest/families.h"

#include <stdio.h>
#include <stdlib.h>
#include <vksight/hog.h>

enum { MOST_STATISTICS = 64 };

#define LOAD(runner, name)                                                                         \
    ((PFN_vk##name)(runner)->instance.GetDeviceProcAddr((runner)->device, "vk" #name))

static struct {
    vks_runner *runner;
    char **shaders; /* The starts of the wanted names, up to a NULL. None: all. */
    bool in_detector;
} task;

static vks_status compile_plan(vks_runner *runner, const vks_hog_desc *desc, vks_error *error) {
    vks_plan *plan = NULL;
    const vks_status status = vks_plan_create(runner->context, &desc->base, &plan, error);
    vks_plan_destroy(plan);
    return status;
}

/* The built-in models with their defaults, and the people model also with OpenCV's. */
static vks_status compile_detectors(vks_runner *runner, vks_error *error) {
    vks_hog_desc descs[4];
    vks_hog_opencv_defaults(&descs[0], sizeof descs[0], vks_model_people());
    vks_hog_detect_defaults(&descs[1], sizeof descs[1], vks_model_people());
    vks_hog_detect_defaults(&descs[2], sizeof descs[2], vks_model_pedestrians());
    vks_hog_detect_defaults(&descs[3], sizeof descs[3], vks_model_faces());
    for (size_t i = 0; i < 2 * VKS_COUNT(descs); i++) {
        vks_hog_desc *desc = &descs[i / 2];
        desc->frame = (vks_frame){
            .width = 1280, .height = 720, .format = i % 2 ? VKS_FORMAT_GREY8 : VKS_FORMAT_RGBA8};
        VKS_TRY(compile_plan(runner, desc, error));
    }
    return VKS_OK;
}

static vks_status compile_cases(vks_runner *runner, vks_error *error) {
    for (uint32_t i = 0; vks_find_case(NULL, i); i++) {
        vks_trial trial = {.runner = runner};
        const vks_status status = vks_find_case(NULL, i)->run(&trial, error);
        vks_job_destroy(trial.job);
        VKS_TRY(status);
    }
    return VKS_OK;
}

static vks_status compile_model(vks_runner *runner, int32_t height, uint32_t bins,
                                vks_error *error) {
    static const float weights[VKS_MODEL_MAX_DESCRIPTOR_LENGTH];
    vks_model_desc geometry;
    vks_model_defaults(&geometry, sizeof geometry);
    geometry.window = (vks_size){16, height};
    geometry.bins = bins;
    geometry.weights = weights;
    geometry.weight_count = (size_t)(height / 8 - 1) * 4 * (size_t)bins;
    vks_model *model = NULL;
    VKS_TRY(vks_model_create(&geometry, &model, error));
    vks_hog_desc desc;
    vks_hog_detect_defaults(&desc, sizeof desc, model);
    desc.frame = (vks_frame){.width = 16, .height = height, .format = VKS_FORMAT_RGBA8};
    const vks_status status = compile_plan(runner, &desc, error);
    vks_model_destroy(model);
    return status;
}

/* The geometries that need the most shared memory. */
static vks_status compile_extremes(vks_runner *runner, vks_error *error) {
    for (uint32_t bins = 2; bins <= 33; bins++)
        VKS_TRY(compile_model(runner, 16, bins, error));
    return compile_model(runner, VKS_MODEL_MAX_WINDOW_SIDE, VKS_MODEL_MAX_BINS, error);
}

static double value_of(const VkPipelineExecutableStatisticKHR *statistic) {
    switch (statistic->format) {
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR:
        return statistic->value.b32;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_FLOAT64_KHR:
        return statistic->value.f64;
    default:
        return (double)statistic->value.u64;
    }
}

static void print_statistics(const vks_runner *runner, VkPipeline pipeline) {
    const VkPipelineInfoKHR info = {VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, NULL, pipeline};
    VkPipelineExecutablePropertiesKHR executable = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR};
    uint32_t count = 1;
    (void)LOAD(runner, GetPipelineExecutablePropertiesKHR)(runner->device, &info, &count,
                                                           &executable);
    printf("\"Subgroup size\": %u", executable.subgroupSize);

    const VkPipelineExecutableInfoKHR first = {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, NULL,
                                               pipeline, 0};
    static VkPipelineExecutableStatisticKHR statistics[MOST_STATISTICS];
    for (count = 0; count < MOST_STATISTICS; count++)
        statistics[count].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR;
    if (LOAD(runner, GetPipelineExecutableStatisticsKHR)(runner->device, &first, &count,
                                                         statistics) < 0)
        return;
    for (uint32_t i = 0; i < count; i++)
        printf(", \"%s\": %.0f", statistics[i].name, value_of(&statistics[i]));
}

static bool is_wanted(const char *shader) {
    for (char **start = task.shaders; *start; start++)
        if (strncmp(shader, *start, strlen(*start)) == 0)
            return true;
    return !task.shaders[0];
}

/* Mali's compiler writes its figures to stderr, so each line must follow its compilation at once.
 */
static void print_pipeline(const vks_pipeline *pipeline) {
    printf("{\"shader\": \"%s\", \"detector\": %s, \"constants\": [", pipeline->shader->name,
           task.in_detector ? "true" : "false");
    for (uint32_t id = 0; id < VKS_MAX_CONSTANTS; id++)
        printf("%s%u", id ? ", " : "", pipeline->constants.by_id[id]);
    printf("], \"statistics\": {");
    if (dry_has_statistics())
        print_statistics(task.runner, pipeline->handle);
    printf("}}\n");
    (void)fflush(stdout);
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
typedef vks_status pipeline_getter(vks_context *, const vks_pass *, const vks_pipeline **,
                                   vks_error *);
pipeline_getter __real_vks_get_pipeline, __wrap_vks_get_pipeline;

vks_status __wrap_vks_get_pipeline(vks_context *context, const vks_pass *pass,
                                   const vks_pipeline **pipeline, vks_error *error) {
    const vks_pipeline *newest = atomic_load(&context->pipelines);
    const bool wanted = is_wanted(pass->shader->name);
    dry_skip_compiling(!wanted);
    VKS_TRY(__real_vks_get_pipeline(context, pass, pipeline, error));
    if (wanted && atomic_load(&context->pipelines) != newest)
        print_pipeline(*pipeline);
    return VKS_OK;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static vks_status compile_all(vks_runner *runner, bool detectors_only, vks_error *error) {
    dry_invent_memory(runner->context);
    runner->memory.properties = runner->context->memory;
    task.in_detector = true;
    VKS_TRY(compile_detectors(runner, error));
    task.in_detector = false;
    if (detectors_only)
        return VKS_OK;
    VKS_TRY(compile_cases(runner, error));
    return runner->context->info.portable_floor ? compile_extremes(runner, error) : VKS_OK;
}

int main(int argc, char **argv) {
    (void)argc;
    vks_runner_desc desc;
    vks_runner_defaults(&desc, sizeof desc);
    bool detectors_only = false;
    for (task.shaders = argv + 1; *task.shaders && **task.shaders == '-'; task.shaders++) {
        if (strcmp(*task.shaders, "--portable-floor") == 0) {
            desc.portable_floor = true;
        } else if (strcmp(*task.shaders, "--detectors") == 0) {
            detectors_only = true;
        } else {
            (void)fputs("Usage: vksight-pipelines [--portable-floor] [--detectors] [SHADER...]\n",
                        stderr);
            return EXIT_FAILURE;
        }
    }
    vks_error error;
    vks_status status = vks_runner_create(&desc, &task.runner, &error);
    if (status == VKS_OK)
        status = compile_all(task.runner, detectors_only, &error);
    vks_runner_destroy(task.runner);
    if (status != VKS_OK)
        (void)fprintf(stderr, "vksight-pipelines: %s\n", error.message);
    return status == VKS_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
