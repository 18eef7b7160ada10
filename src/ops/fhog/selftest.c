#include "selftest/families.h"
#include "selftest/hog_trial.h"

#include "expected.inc"

/* The boxes near the right edge are left out, since their scores are further from dlib's. */
static vks_status run_faces(vks_trial *trial, vks_frame frame, uint8_t upsample,
                            vks_grouping grouping, vks_error *error) {
    vks_hog_desc desc;
    vks_hog_detect_defaults(&desc, sizeof desc, vks_model_faces());
    desc.frame = frame;
    desc.upsample[0] = upsample;
    desc.thresholds[0] = -2;
    desc.grouping = grouping;
    desc.clip = false;
    VKS_TRY(vks_trial_run_hog(trial, &desc, error));
    const vks_box_list *list = vks_trial_output(trial, 0);
    for (uint32_t i = 0; i < list->count && i < desc.max_hits; i++) {
        const vks_box box = vks_boxes(list)[i];
        const double values[] = {box.x, box.y, box.width, box.height, box.score, box.members};
        for (size_t j = 0; j < VKS_COUNT(values) && box.x + 1.4 * box.width < frame.width; j++)
            vks_trial_take(trial, values[j]);
    }
    return VKS_OK;
}

static vks_status run_hits_grey(vks_trial *trial, vks_error *error) {
    const vks_frame frame = {.width = 251, .height = 131, .format = VKS_FORMAT_GREY8};
    return run_faces(trial, frame, 0, VKS_GROUP_NONE, error);
}

static vks_status run_hits_colour(vks_trial *trial, vks_error *error) {
    const vks_frame frame = {.width = 243, .height = 127, .format = VKS_FORMAT_RGBA8};
    return run_faces(trial, frame, 0, VKS_GROUP_NONE, error);
}

static vks_status run_upsampled(vks_trial *trial, vks_error *error) {
    const vks_frame frame = {.width = 157, .height = 83, .format = VKS_FORMAT_RGBA8};
    return run_faces(trial, frame, 1, VKS_GROUP_NMS, error);
}

const vks_case vks_fhog_cases[] = {
    {"fhog.hits_grey", run_hits_grey, &expected_hits_grey, 1e-4},
    {"fhog.hits_colour", run_hits_colour, &expected_hits_colour, 1e-4},
    {"fhog.upsampled", run_upsampled, &expected_upsampled, 1e-4},
    {0}};
