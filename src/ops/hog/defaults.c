/* The calls of hog.h that fill a description. They are apart from the rest, because a NULL model
 * means vks_model_people(), which a program that calls them therefore links. */
#include "ops/hog/search.h"

static vks_hog_desc defaults_for(const vks_operator *op, const vks_model *model) {
    vks_hog_desc defaults = vks_default_search(model ? model : vks_model_people());
    defaults.base.op = op;
    return defaults;
}

static vks_hog_desc unpadded_defaults(const vks_operator *op, const vks_model *model) {
    vks_hog_desc defaults = defaults_for(op, model);
    defaults.padding = (vks_size){0, 0};
    return defaults;
}

void vks_hog_detect_defaults(vks_hog_desc *desc, size_t size, const vks_model *model) {
    const vks_hog_desc defaults = defaults_for(&vks_hog_detect_operator, model);
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

void vks_hog_scores_defaults(vks_hog_desc *desc, size_t size, const vks_model *model) {
    const vks_hog_desc defaults = defaults_for(&vks_hog_scores_operator, model);
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

void vks_hog_opencv_defaults(vks_hog_desc *desc, size_t size, const vks_model *model) {
    vks_hog_desc defaults = unpadded_defaults(&vks_hog_detect_operator, model);
    defaults.thresholds[0] = 0;
    defaults.trim = false;
    defaults.model_range = false;
    defaults.grouping = VKS_GROUP_OPENCV;
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

void vks_hog_locations_defaults(vks_hog_desc *desc, size_t size, const vks_model *model) {
    const vks_hog_desc defaults = unpadded_defaults(&vks_hog_locations_operator, model);
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

void vks_hog_describe_defaults(vks_hog_desc *desc, size_t size, const vks_model *model) {
    const vks_hog_desc defaults = unpadded_defaults(&vks_hog_describe_operator, model);
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

void vks_hog_gradients_defaults(vks_hog_desc *desc, size_t size, const vks_model *model) {
    const vks_hog_desc defaults = unpadded_defaults(&vks_hog_gradients_operator, model);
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
        desc->upsample[count] = vks_own_upsampling(model);
    desc->models[count] = model;
    desc->thresholds[count] = model->desc.threshold;
    return VKS_OK;
}
