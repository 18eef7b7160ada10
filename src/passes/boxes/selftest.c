/* A window of one block gives thousands of hits in a small frame. The generator checks that no
 * result depends on the last digits of a score. */
#include "selftest/direct.h"
#include "selftest/families.h"
#include "selftest/hog_trial.h"

#include "expected.inc"

enum { BLOCK_LENGTH = 36, WEIGHT_SEED = 11 };

static void describe_search(vks_hog_desc *desc, const vks_model *model) {
    vks_hog_detect_defaults(desc, sizeof *desc, model);
    desc->frame = (vks_frame){.width = 144, .height = 108, .format = VKS_FORMAT_GREY8};
    desc->scale = 1.5;
    desc->max_levels = 3;
    desc->stride = (vks_size){4, 4};
}

/* More hits than are kept, and more kept than one pass sorts or suppresses. */
static void describe_crowd(vks_hog_desc *desc, const vks_model *model) {
    describe_search(desc, model);
    desc->stride = (vks_size){2, 2};
    desc->thresholds[0] = -100;
    desc->max_hits = 4400;
}

static void describe_clusters(vks_hog_desc *desc, const vks_model *model) {
    describe_search(desc, model);
    desc->stride = (vks_size){2, 2};
    desc->grouping = VKS_GROUP_OPENCV;
    desc->group_threshold = 1;
}

static vks_model_desc one_block(float weights[BLOCK_LENGTH]) {
    vks_trial_weights(weights, BLOCK_LENGTH, WEIGHT_SEED);
    vks_model_desc model;
    vks_model_defaults(&model, sizeof model);
    model.window = model.block;
    model.weights = weights;
    model.weight_count = BLOCK_LENGTH;
    return model;
}

static vks_status search(vks_trial *trial, void (*describe)(vks_hog_desc *, const vks_model *),
                         vks_error *error) {
    float weights[BLOCK_LENGTH];
    const vks_model_desc model = one_block(weights);
    VKS_TRY(vks_trial_run_model(trial, &model, describe, error));
    vks_trial_take_boxes(trial);
    return VKS_OK;
}

static vks_status run_suppress(vks_trial *trial, vks_error *error) {
    return search(trial, describe_search, error);
}

static vks_status run_crowd(vks_trial *trial, vks_error *error) {
    return search(trial, describe_crowd, error);
}

static vks_status run_clusters(vks_trial *trial, vks_error *error) {
    return search(trial, describe_clusters, error);
}

/* A whole sequence writes slot 0's list, and then one that lacks its first part writes slot 1's. */
static vks_status search_in_parts(vks_direct *run, vks_trial *trial, const vks_model *model,
                                  vks_error *error) {
    vks_hog_desc desc;
    describe_search(&desc, model);
    desc.part_count = 3;
    desc.base.slot_count = 2;
    VKS_TRY(vks_direct_begin(run, trial, &desc.base, error));
    const vks_plan_info *info = vks_plan_get_info(run->plan);
    const VkDeviceSize size = (info->outputs[0].size / 256 + 1) * 256;
    VKS_TRY(vks_direct_add_input(run, info->inputs[0].image, error));
    VKS_TRY(vks_direct_add_output(run, 2 * size, error));
    for (uint32_t slot = 0; slot < 2; slot++) {
        const VkDescriptorBufferInfo list = {vks_buffer_get_range(run->output)->buffer, slot * size,
                                             size};
        VKS_TRY(vks_plan_bind_input(run->plan, slot, 0, vks_buffer_get_range(run->input), error));
        VKS_TRY(vks_plan_bind_output(run->plan, slot, 0, &list, error));
        for (uint32_t part = slot; part < desc.part_count; part++)
            VKS_TRY(vks_plan_record_part(run->plan, slot, part, run->commands, error));
    }
    VKS_TRY(vks_direct_finish(run, error));
    const char *lists = vks_buffer_get_mapped(run->output);
    vks_trial_take_list(trial, (const void *)lists, size);
    vks_trial_take_list(trial, (const void *)(lists + size), size);
    return VKS_OK;
}

static vks_status run_parts(vks_trial *trial, vks_error *error) {
    float weights[BLOCK_LENGTH];
    const vks_model_desc geometry = one_block(weights);
    vks_model *model = NULL;
    VKS_TRY(vks_model_create(&geometry, &model, error));
    vks_direct run = {.runner = trial->runner};
    const vks_status status = search_in_parts(&run, trial, model, error);
    vks_direct_free(&run);
    vks_model_destroy(model);
    return status;
}

const vks_case vks_boxes_cases[] = {{"boxes.suppress", run_suppress, &expected_suppress, 2e-4},
                                    {"boxes.crowd", run_crowd, &expected_crowd, 2e-4},
                                    {"boxes.clusters", run_clusters, &expected_clusters, 2e-4},
                                    {"boxes.parts", run_parts, &expected_parts, 2e-4},
                                    {0}};
