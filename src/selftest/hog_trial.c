#include "selftest/hog_trial.h"

static vks_image stored_bytes(vks_frame frame) {
    vks_image image = {frame.width, frame.height, VKS_TYPE_U8, 1, 0};
    if (frame.format == VKS_FORMAT_NV12 || frame.format == VKS_FORMAT_NV21)
        image.height += frame.height / 2;
    else if (frame.format == VKS_FORMAT_RGB8 || frame.format == VKS_FORMAT_BGR8)
        image.channels = 3;
    else if (frame.format != VKS_FORMAT_GREY8)
        image.channels = 4;
    return image;
}

vks_status vks_trial_run_hog(vks_trial *trial, const vks_hog_desc *desc, vks_error *error) {
    VKS_TRY(vks_trial_create(trial, &desc->base, error));
    vks_trial_paint(vks_trial_input(trial, 0), stored_bytes(desc->frame), 0, 0);
    return vks_trial_run(trial, error);
}

void vks_trial_weights(float *weights, uint32_t count, uint32_t seed) {
    for (uint32_t i = 0; i < count; i++)
        weights[i] = (float)(vks_trial_noise(seed * count + i) % 256) / 128 - 1;
}

vks_status vks_trial_run_model(vks_trial *trial, const vks_model_desc *geometry,
                               void (*describe)(vks_hog_desc *desc, const vks_model *model),
                               vks_error *error) {
    vks_model *model = NULL;
    VKS_TRY(vks_model_create(geometry, &model, error));
    vks_hog_desc desc;
    describe(&desc, model);
    const vks_status status = vks_trial_run_hog(trial, &desc, error);
    vks_model_destroy(model);
    return status;
}

/* At a bin's centre, either neighbour may get the vote of zero. Neither value here depends on it.
 */
void vks_trial_take_gradients(vks_trial *trial, const vks_hog_gradient *gradients,
                              vks_frame frame) {
    for (int32_t i = 0; i < frame.width * frame.height; i++) {
        const float *votes = gradients[i].votes;
        const uint16_t *bins = gradients[i].bins;
        vks_trial_take(trial, (double)votes[0] + votes[1]);
        vks_trial_take(trial, (double)votes[0] * bins[0] + (double)votes[1] * bins[1]);
    }
}

vks_status vks_trial_run_gradients(vks_trial *trial, vks_frame frame, vks_error *error) {
    vks_hog_desc desc;
    vks_hog_gradients_defaults(&desc, sizeof desc, NULL);
    desc.frame = frame;
    VKS_TRY(vks_trial_run_hog(trial, &desc, error));
    vks_trial_take_gradients(trial, vks_trial_output(trial, 0), frame);
    return VKS_OK;
}

void vks_trial_take_boxes(vks_trial *trial) {
    vks_trial_take_list(trial, vks_trial_output(trial, 0),
                        vks_job_get_output_port(trial->job, 0)->size);
}

void vks_trial_take_list(vks_trial *trial, const vks_box_list *list, VkDeviceSize size) {
    const VkDeviceSize room = size - sizeof *list;
    for (uint32_t i = 0; i < list->count && i < room / sizeof(vks_box); i++) {
        const vks_box box = vks_boxes(list)[i];
        const double values[] = {box.x, box.y, box.width, box.height, box.score};
        for (size_t j = 0; j < VKS_COUNT(values); j++)
            vks_trial_take(trial, values[j]);
    }
    vks_trial_take(trial, list->hit_count);
}
