/* The small public calls of hog.h: defaults, and access to a plan. */
#include "gpu/plan.h"
#include "ops/hog/search.h"
#include "passes/boxes/interface.h"

#include <math.h>

static uint8_t own_upsampling(const vks_model *model) {
    return model->desc.fhog ? (uint8_t)model->desc.fhog->upsample : 0;
}

static vks_hog_desc defaults_for(const vks_operator *op, const vks_model *model) {
    model = model ? model : vks_model_people();
    return (vks_hog_desc){.base = {.op = op, .slot_count = 1},
                          .batch_size = 1,
                          .models = {model},
                          .memory_budget = 256u << 20,
                          .scale = vks_model_scale(&model->desc),
                          .max_levels =
                              model->desc.fhog ? VKS_MODEL_MAX_LEVELS : model->desc.max_levels,
                          .trim = true,
                          .model_range = true,
                          .thresholds = {model->desc.threshold},
                          .max_hits = 4096,
                          .grouping = VKS_GROUP_NMS,
                          .nms_overlap = 0.4f,
                          .drop_nested = true,
                          .group_threshold = 2,
                          .clip = true,
                          .vertex_count = 4,
                          .part_count = 1,
                          .upsample = {own_upsampling(model)}};
}

static void write_padded_defaults(vks_hog_desc *desc, size_t size, const vks_operator *op,
                                  const vks_model *model) {
    vks_hog_desc defaults = defaults_for(op, model);
    defaults.padding = defaults.models[0]->desc.padding;
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

void vks_hog_detect_defaults(vks_hog_desc *desc, size_t size, const vks_model *model) {
    write_padded_defaults(desc, size, &vks_hog_detect_operator, model);
}

void vks_hog_scores_defaults(vks_hog_desc *desc, size_t size, const vks_model *model) {
    write_padded_defaults(desc, size, &vks_hog_scores_operator, model);
}

void vks_hog_opencv_defaults(vks_hog_desc *desc, size_t size, const vks_model *model) {
    vks_hog_desc defaults = defaults_for(&vks_hog_detect_operator, model);
    defaults.thresholds[0] = 0;
    defaults.trim = false;
    defaults.model_range = false;
    defaults.grouping = VKS_GROUP_OPENCV;
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

void vks_hog_describe_defaults(vks_hog_desc *desc, size_t size, const vks_model *model) {
    const vks_hog_desc defaults = defaults_for(&vks_hog_describe_operator, model);
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

void vks_hog_gradients_defaults(vks_hog_desc *desc, size_t size, const vks_model *model) {
    const vks_hog_desc defaults = defaults_for(&vks_hog_gradients_operator, model);
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

/* After dlib models alone, the settings that are still their defaults become this model's. */
static void adopt_settings(vks_hog_desc *desc, const vks_model_desc *model) {
    if (desc->padding.width == 0 && desc->padding.height == 0)
        desc->padding = model->padding;
    if (desc->scale == VKS_DEFAULT_SCALE)
        desc->scale = vks_model_scale(model);
    if (desc->max_levels == VKS_MODEL_MAX_LEVELS)
        desc->max_levels = model->max_levels;
}

vks_status vks_hog_add_model(vks_hog_desc *desc, const vks_model *model, vks_error *error) {
    VKS_TRY(vks_check_desc_size(&vks_hog_detect_operator.desc_type, desc, error));
    model = model ? model : vks_model_people();
    uint32_t count = 0;
    while (count < VKS_HOG_MAX_MODELS && desc->models[count])
        count++;
    if (count == VKS_HOG_MAX_MODELS)
        return VKS_INVALID(error, "there are already %d models, the most that one plan takes",
                           VKS_HOG_MAX_MODELS);
    const vks_model_desc *first = vks_first_with_blocks(desc);
    if (first && !model->desc.fhog)
        VKS_TRY(vks_check_same_blocks(first, &model->desc, error));
    if (count > 0 && !first && !model->desc.fhog)
        adopt_settings(desc, &model->desc);
    if (desc->base.struct_size >= VKS_SIZE_THROUGH(vks_hog_desc, upsample))
        desc->upsample[count] = own_upsampling(model);
    desc->models[count] = model;
    desc->thresholds[count] = model->desc.threshold;
    return VKS_OK;
}

const vks_hog_state *vks_get_hog_state(const vks_plan *plan) {
    const bool is_hog =
        plan && (plan->op == &vks_hog_detect_operator || plan->op == &vks_hog_scores_operator ||
                 plan->op == &vks_hog_describe_operator || plan->op == &vks_hog_gradients_operator);
    return is_hog ? plan->state : NULL;
}

const vks_hog_layout *vks_hog_get_layout(const vks_plan *plan) {
    const vks_hog_state *state = vks_get_hog_state(plan);
    return state ? &state->layout : NULL;
}

static vks_status set_threshold(vks_plan *plan, uint32_t slot, uint32_t model, float threshold,
                                vks_error *error) {
    VKS_TRY(vks_plan_check_operator(plan, &vks_hog_detect_operator, error));
    VKS_TRY(vks_check_range("model", model, 0, vks_get_hog_state(plan)->model_count - 1, error));
    if (isnan(threshold))
        return VKS_INVALID(error, "threshold is NaN; it must be a number");
    const size_t offset = offsetof(vks_hit_values, thresholds) + model * sizeof threshold;
    return vks_plan_set_values(plan, slot, offset, &threshold, sizeof threshold, error);
}

vks_status vks_hog_set_threshold(vks_plan *plan, uint32_t slot, uint32_t model, float threshold,
                                 vks_error *error) {
    VKS_REQUIRE(error, plan);
    vks_error failure;
    return vks_report(plan->context, set_threshold(plan, slot, model, threshold, &failure),
                      &failure, error);
}
