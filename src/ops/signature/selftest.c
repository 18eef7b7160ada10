/* The boxes are of all sizes, and some reach past the picture's edges. */
#include "selftest/families.h"

#include <vksight/signature.h>

#include "expected.inc"

enum { WIDTH = 101, HEIGHT = 67, BOXES = 12 };

static vks_status run_signature(vks_trial *trial, vks_error *error) {
    vks_signature_desc desc;
    vks_signature_defaults(&desc, sizeof desc);
    desc.frame = (vks_frame){.width = WIDTH, .height = HEIGHT, .format = VKS_FORMAT_RGB8};
    VKS_TRY(vks_trial_create(trial, &desc.base, error));
    vks_trial_paint(vks_trial_input(trial, 0),
                    (vks_image){WIDTH, HEIGHT, VKS_TYPE_U8, 3, 3 * WIDTH}, 0, 0);
    vks_box_list *list = vks_trial_input(trial, 1);
    *list = (vks_box_list){.count = BOXES};
    for (int32_t i = 0; i < BOXES; i++)
        ((vks_box *)(list + 1))[i] =
            (vks_box){.x = 9 * i - 5, .y = 3 * i - 9, .width = 40 - 3 * i, .height = 20 + 5 * i};
    VKS_TRY(vks_trial_run(trial, error));
    const vks_descriptor_list *signatures = vks_trial_output(trial, 0);
    vks_trial_take(trial, signatures->count);
    for (int i = 0; i < BOXES * VKS_SIGNATURE_SIZE; i++)
        vks_trial_take(trial, ((const uint8_t *)vks_descriptors(signatures))[i]);
    return VKS_OK;
}

const vks_case vks_signature_cases[] = {{"track.signature", run_signature, &expected_signature, 0},
                                        {0}};
