#include "ops/pyramid/pyramid.h"

#include "ops/pyramid/interface.h"

#include <vksight/pyramid.h>

extern const vks_shader vks_shader_pyrdown_u8, vks_shader_pyrdown_f32, vks_shader_pyrup_u8,
    vks_shader_pyrup_f32;

/* A lane that takes more rows reads fewer of them twice, but makes fewer lanes. So lanes get more
 * than LEAST_ROWS only once there are BUSY_LANES of them, which fill a large GPU. */
enum { LANES = 128, BUSY_LANES = 1 << 18, LEAST_ROWS = 2, MOST_ROWS_DOWN = 16, MOST_ROWS_UP = 4 };

/* `small` is the smaller of the two levels, of which each lane takes `pixels` columns. */
static vks_pass step_pass(const vks_shader *shader, const vks_placed_image *from,
                          const vks_placed_image *to, const vks_image *small, uint32_t pixels) {
    const uint32_t columns = vks_divide_up((uint32_t)small->width, pixels);
    const uint32_t height = (uint32_t)small->height;
    const uint32_t most_rows = small == &to->image ? MOST_ROWS_DOWN : MOST_ROWS_UP;
    const uint32_t rows = vks_min(vks_max(columns * height / BUSY_LANES, LEAST_ROWS), most_rows);
    const vks_pyramid_push push = {.width = from->image.width,
                                   .height = from->image.height,
                                   .source_offset = from->offset,
                                   .source_stride = from->image.row_stride,
                                   .target_offset = to->offset,
                                   .target_stride = to->image.row_stride,
                                   .target_row_size = vks_row_size(&to->image),
                                   .chunks_across = columns,
                                   .lane_rows = rows};
    return (vks_pass){.shader = shader,
                      .constants = VKS_CONSTANTS(vks_pyramid_constants, .channels = small->channels,
                                                 .pixels = pixels),
                      .bindings = {from->buffer, to->buffer},
                      .push = VKS_PUSH_FROM(push),
                      .groups = vks_divide_up(columns * vks_divide_up(height, rows), LANES)};
}

/* The pixels that make 8 bytes, or else the fewest that make whole words. */
static uint32_t lane_pixels(const vks_image *image) {
    const uint32_t pixel_size = image->channels * vks_type_size(image->type);
    return pixel_size == 3 ? 4 : vks_max(8 / pixel_size, 1);
}

vks_image vks_pyrdown_image(const vks_image *input) {
    vks_image output = {(input->width + 1) / 2, (input->height + 1) / 2, input->type,
                        input->channels, 0};
    output.row_stride = (uint32_t)vks_round_up(vks_row_size(&output), 4);
    return output;
}

vks_pass vks_pyrdown_pass(const vks_placed_image *from, const vks_placed_image *to) {
    const bool bytes = from->image.type == VKS_TYPE_U8;
    return step_pass(bytes ? &vks_shader_pyrdown_u8 : &vks_shader_pyrdown_f32, from, to, &to->image,
                     lane_pixels(&to->image));
}

static vks_status add_input(const vks_plan_desc *desc, vks_recipe *recipe, vks_placed_image *from,
                            vks_error *error) {
    *from = (vks_placed_image){.image = ((const vks_pyramid_desc *)desc)->input};
    VKS_TRY(vks_check_image("input", &from->image, VKS_U8_OR_F32, 4, error));
    from->buffer = vks_recipe_image_input(recipe, "image", from->image);
    return VKS_OK;
}

static vks_status describe_down(const vks_plan_desc *desc, vks_recipe *recipe, vks_error *error) {
    vks_placed_image from;
    VKS_TRY(add_input(desc, recipe, &from, error));
    vks_placed_image to = {.image = vks_pyrdown_image(&from.image)};
    to.buffer = vks_recipe_image_output(recipe, "smaller image", &to.image);
    const vks_pass pass = vks_pyrdown_pass(&from, &to);
    vks_recipe_pass(recipe, &pass);
    return VKS_OK;
}

static vks_status describe_up(const vks_plan_desc *desc, vks_recipe *recipe, vks_error *error) {
    vks_placed_image from;
    VKS_TRY(add_input(desc, recipe, &from, error));
    const vks_image *input = &from.image;
    VKS_TRY(vks_check_size("input", (vks_size){input->width, input->height}, 1,
                           VKS_IMAGE_MAX_SIDE / 2, error));
    vks_placed_image to = {
        .image = {2 * input->width, 2 * input->height, input->type, input->channels, 0}};
    to.buffer = vks_recipe_image_output(recipe, "larger image", &to.image);
    const vks_pass pass =
        step_pass(input->type == VKS_TYPE_U8 ? &vks_shader_pyrup_u8 : &vks_shader_pyrup_f32, &from,
                  &to, input, lane_pixels(input));
    vks_recipe_pass(recipe, &pass);
    return VKS_OK;
}

void vks_pyrdown_defaults(vks_pyramid_desc *desc, size_t size) {
    static const vks_operator op = {"vksight pyrdown", VKS_DESC_TYPE(vks_pyramid_desc, input),
                                    describe_down};
    vks_write_desc(desc, size, &(vks_pyramid_desc){.base = {.op = &op, .slot_count = 1}},
                   sizeof *desc);
}

void vks_pyrup_defaults(vks_pyramid_desc *desc, size_t size) {
    static const vks_operator op = {"vksight pyrup", VKS_DESC_TYPE(vks_pyramid_desc, input),
                                    describe_up};
    vks_write_desc(desc, size, &(vks_pyramid_desc){.base = {.op = &op, .slot_count = 1}},
                   sizeof *desc);
}
