#include "ops/signature/interface.h"
#include "passes/frame/input.h"

#include <vksight/signature.h>

extern const vks_shader vks_shader_signature;

static vks_status describe(const vks_plan_desc *base, vks_recipe *recipe, vks_error *error) {
    const vks_signature_desc *desc = (const vks_signature_desc *)base;
    vks_size size;
    vks_pixels pixels;
    VKS_TRY(vks_check_frame(&desc->frame, &size, error));
    VKS_TRY(vks_check_range("max_boxes", desc->max_boxes, 1, VKS_SIGNATURE_MAX_BOXES, error));
    VKS_TRY(vks_add_frame_input(recipe, &desc->frame, false, 0, &pixels, error));
    const uint64_t room = desc->max_boxes;
    const vks_resource boxes = vks_recipe_input(recipe, "box list", VKS_CONTENT_BOXES,
                                                sizeof(vks_box_list) + room * sizeof(vks_box));
    const vks_resource signatures =
        vks_recipe_output(recipe, "signature list", VKS_CONTENT_DESCRIPTORS,
                          sizeof(vks_descriptor_list) + room * VKS_SIGNATURE_SIZE, true);
    const uint32_t green = pixels.pixel_size > 1, red = pixels.blue_first ? 2 * green : 0;
    const vks_signature_push push = {.frame_size = size,
                                     .row_stride = pixels.row_stride,
                                     .pixel_size = pixels.pixel_size,
                                     .red_at = red,
                                     .green_at = green,
                                     .blue_at = 2 * green - red,
                                     .max_boxes = desc->max_boxes};
    vks_recipe_pass(recipe, &(vks_pass){.shader = &vks_shader_signature,
                                        .bindings = {pixels.buffer, boxes, signatures},
                                        .push = VKS_PUSH_FROM(push),
                                        .groups = desc->max_boxes});
    return VKS_OK;
}

void vks_signature_defaults(vks_signature_desc *desc, size_t size) {
    static const vks_operator op = {"vksight signature",
                                    VKS_DESC_TYPE(vks_signature_desc, max_boxes), describe};
    const vks_signature_desc defaults = {.base = {.op = &op, .slot_count = 1}, .max_boxes = 256};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}
