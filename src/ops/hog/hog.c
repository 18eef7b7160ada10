/* A model's own search, and the calls of hog.h that take a plan. */
#include "gpu/plan.h"
#include "ops/hog/search.h"
#include "passes/boxes/interface.h"

#include <math.h>

uint8_t vks_own_upsampling(const vks_model *model) {
    return model->desc.fhog ? (uint8_t)model->desc.fhog->upsample : 0;
}

vks_hog_desc vks_default_search(const vks_model *model) {
    return (vks_hog_desc){.base = {.struct_size = sizeof(vks_hog_desc),
                                   .op = &vks_hog_detect_operator,
                                   .slot_count = 1},
                          .batch_size = 1,
                          .models = {model},
                          .padding = model->desc.padding,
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
                          .upsample = {vks_own_upsampling(model)}};
}

const vks_hog_state *vks_get_hog_state(const vks_plan *plan) {
    const bool is_hog =
        plan && (plan->op == &vks_hog_detect_operator || plan->op == &vks_hog_scores_operator ||
                 plan->op == &vks_hog_locations_operator ||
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
