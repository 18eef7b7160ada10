/* Compiles the pipelines of every self-test case, and of a few extreme plans, without running any.
 * Prints a JSON object for each: its shader, its specialization constants, and the statistics of
 * the driver's compiler if it has any. */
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
    vks_plan *plan = NULL;
    const vks_status status = vks_plan_create(runner->context, &desc.base, &plan, error);
    vks_plan_destroy(plan);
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

static void print_pipelines(const vks_runner *runner) {
    const vks_pipeline *pipeline = atomic_load(&runner->context->pipelines);
    for (; pipeline; pipeline = pipeline->next) {
        printf("{\"shader\": \"%s\", \"constants\": [", pipeline->shader->name);
        for (uint32_t id = 0; id < VKS_MAX_CONSTANTS; id++)
            printf("%s%u", id ? ", " : "", pipeline->constants.by_id[id]);
        printf("], \"statistics\": {");
        if (dry_has_statistics())
            print_statistics(runner, pipeline->handle);
        printf("}}\n");
    }
}

static vks_status compile_and_print(vks_runner *runner, bool extremes, vks_error *error) {
    dry_invent_memory(runner->context);
    runner->memory.properties = runner->context->memory;
    VKS_TRY(compile_cases(runner, error));
    if (extremes)
        VKS_TRY(compile_extremes(runner, error));
    print_pipelines(runner);
    return VKS_OK;
}

int main(int argc, char **argv) {
    vks_runner_desc desc;
    vks_runner_defaults(&desc, sizeof desc);
    desc.portable_floor = argc == 2 && strcmp(argv[1], "--portable-floor") == 0;
    if (argc > 1 && !desc.portable_floor) {
        (void)fputs("Usage: vksight-pipelines [--portable-floor]\n", stderr);
        return EXIT_FAILURE;
    }
    vks_runner *runner = NULL;
    vks_error error;
    vks_status status = vks_runner_create(&desc, &runner, &error);
    if (status == VKS_OK)
        status = compile_and_print(runner, desc.portable_floor, &error);
    vks_runner_destroy(runner);
    if (status != VKS_OK)
        (void)fprintf(stderr, "vksight-pipelines: %s\n", error.message);
    return status == VKS_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
