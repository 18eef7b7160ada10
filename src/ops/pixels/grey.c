#include "gpu/image.h"
#include "ops/pixels/interface.h"
#include "passes/frame/input.h"

#include <vksight/pixels.h>

extern const vks_shader vks_shader_grey;

/* Each of 128 lanes writes four words. */
enum { GROUP_WORDS = 128 * 4 };

/* Describes the frame's upright pixels as an image. */
static vks_status add_frame(const vks_grey_desc *desc, vks_recipe *recipe, vks_image *image,
                            vks_pixels *pixels, vks_error *error) {
    if (desc->input.width || desc->input.height)
        return VKS_INVALID(error, "both input and frame are described; give only one");
    vks_size size;
    VKS_TRY(vks_check_frame(&desc->frame, &size, error));
    VKS_TRY(vks_add_frame_input(recipe, &desc->frame, false, 0, pixels, error));
    *image =
        (vks_image){size.width, size.height, VKS_TYPE_U8, pixels->pixel_size, pixels->row_stride};
    return VKS_OK;
}

static vks_status add_image(const vks_grey_desc *desc, vks_recipe *recipe, vks_image *image,
                            vks_pixels *pixels, vks_error *error) {
    *image = desc->input;
    VKS_TRY(vks_check_image("input", image, VKS_U8_OR_F32, 4, error));
    if (image->channels == 2)
        return VKS_INVALID(error, "input.channels is 2; it must be 1, 3 or 4");
    *pixels = (vks_pixels){.buffer = vks_recipe_image_input(recipe, "image", *image),
                           .blue_first = desc->blue_first};
    return VKS_OK;
}

static vks_status describe(const vks_plan_desc *base, vks_recipe *recipe, vks_error *error) {
    const vks_grey_desc *desc = (const vks_grey_desc *)base;
    const bool framed = desc->frame.format || desc->frame.width || desc->frame.height;
    vks_image input;
    vks_pixels pixels;
    VKS_TRY((framed ? add_frame : add_image)(desc, recipe, &input, &pixels, error));
    vks_image grey = {input.width, input.height, input.type, 1, 0};
    const vks_resource output = vks_recipe_image_output(recipe, "grey image", &grey);
    const uint32_t row_words = grey.row_stride / 4, words = row_words * (uint32_t)grey.height;
    const vks_grey_push push = {.words = words,
                                .row_words = row_words,
                                .source_stride = input.row_stride,
                                .blue_first = pixels.blue_first};
    const vks_grey_constants constants = {.channels = input.channels,
                                          .floats = input.type == VKS_TYPE_F32};
    vks_recipe_pass(recipe, &(vks_pass){.shader = &vks_shader_grey,
                                        .constants = VKS_CONSTANTS_FROM(constants),
                                        .bindings = {pixels.buffer, output},
                                        .push = VKS_PUSH_FROM(push),
                                        .groups = vks_divide_up(words, GROUP_WORDS)});
    return VKS_OK;
}

void vks_grey_defaults(vks_grey_desc *desc, size_t size) {
    static const vks_operator op = {"vksight grey", VKS_DESC_TYPE(vks_grey_desc, frame), describe};
    vks_write_desc(desc, size, &(vks_grey_desc){.base = {.op = &op, .slot_count = 1}},
                   sizeof *desc);
}
