#include "passes/frame/input.h"

extern const vks_shader vks_shader_frame_from_buffer, vks_shader_frame_from_view,
    vks_shader_frame_from_sampler;

enum {
    LANES = 128,
    /* Images are stored in tiles, so a lane that reads down a column uses all that it loads. */
    VIEW_ROWS = 4
};

typedef struct point {
    int32_t x, y;
} point;

typedef struct ycbcr_matrix {
    int32_t black, luma_gain, red_cr, green_cb, green_cr, blue_cb;
} ycbcr_matrix;

/* The standards' factors times 2^20. Those for limited BT.601 are OpenCV's three-digit ones. */
static const ycbcr_matrix matrices[] = {
    [VKS_YCBCR_BT601_FULL] = {0, 1048576, 1470104, -360853, -748826, 1858077},
    [VKS_YCBCR_BT601_LIMITED] = {16, 1220542, 1673527, -409993, -852492, 2116026},
    [VKS_YCBCR_BT709_FULL] = {0, 1048576, 1651297, -196424, -490864, 1945738},
    [VKS_YCBCR_BT709_LIMITED] = {16, 1220945, 1879825, -223607, -558796, 2215014}};

void vks_aim_at_region(const vks_frame *frame, const vks_frame_layout *layout, vks_rect region,
                       vks_frame_upright_push *push) {
    const int32_t last_x = frame->width - 1, last_y = frame->height - 1;
    const point corners[] = {{0, 0}, {0, last_y}, {last_x, last_y}, {last_x, 0}};
    static const point steps[] = {{1, 0}, {0, -1}, {-1, 0}, {0, 1}};
    const uint32_t turns = frame->rotation / 90;
    const point origin = corners[(turns + (frame->mirror ? 3 : 0)) % 4];
    const point right = steps[(turns + (frame->mirror ? 2 : 0)) % 4], down = steps[(turns + 3) % 4];
    push->origin_x = origin.x + region.x * right.x + region.y * down.x;
    push->origin_y = origin.y + region.x * right.y + region.y * down.y;
    push->right_x = right.x;
    push->right_y = right.y;
    push->down_x = down.x;
    push->down_y = down.y;
    push->region_width = (uint32_t)region.width;
    push->region_height = (uint32_t)region.height;
    push->texels_per_pixel =
        (float)vks_region_scale(region, (vks_size){(int32_t)push->width, (int32_t)push->height});
    push->exposure = layout->exposure;
    push->is_linear = layout->linear_light;
    push->red_blue_steps = layout->red_blue_steps;
    push->green_steps = layout->green_steps;
}

static const vks_shader *upright_shader(const vks_frame *frame) {
    if (frame->format != VKS_FORMAT_IMAGE_VIEW)
        return &vks_shader_frame_from_buffer;
    return frame->ycbcr_sampler ? &vks_shader_frame_from_sampler : &vks_shader_frame_from_view;
}

/* Replaces `pixels` with an upright copy. */
static void add_copy(vks_recipe *recipe, const vks_frame *frame, const vks_frame_layout *layout,
                     vks_size size, vks_pixels *pixels) {
    const uint32_t colour_gap = layout->ycbcr ? 1 : 2;
    const ycbcr_matrix *matrix = &matrices[layout->ycbcr ? frame->ycbcr : 0];
    vks_frame_upright_push push = {.width = (uint32_t)size.width,
                                   .height = (uint32_t)size.height,
                                   .row_words =
                                       vks_divide_up((uint32_t)size.width, layout->grey ? 4 : 1),
                                   .item_size = pixels->item_size,
                                   .row_stride = layout->row_stride,
                                   .pixel_size = layout->pixel_size,
                                   .red_at = layout->blue_first ? colour_gap : 0,
                                   .blue_at = layout->blue_first ? 0 : colour_gap,
                                   .chroma_offset = (uint32_t)layout->chroma_offset,
                                   .chroma_stride = layout->chroma_stride,
                                   .black = matrix->black,
                                   .luma_gain = matrix->luma_gain,
                                   .red_cr = matrix->red_cr,
                                   .green_cb = matrix->green_cb,
                                   .green_cr = matrix->green_cr,
                                   .blue_cb = matrix->blue_cb};
    vks_aim_at_region(frame, layout, (vks_rect){0, 0, size.width, size.height}, &push);
    const bool adjustable = layout->exposure != 1;
    const uint32_t rows = frame->format == VKS_FORMAT_IMAGE_VIEW && !layout->grey ? VIEW_ROWS : 1;
    const uint32_t words = push.row_words * (uint32_t)size.height;
    /* Rounded up, for the kernels that read four pixels as one texel. */
    const vks_resource copy = vks_recipe_scratch(
        recipe, "converted frame", vks_round_up(4ULL * words * recipe->batch_size, 16));
    const vks_pass pass = {
        .shader = upright_shader(frame),
        .constants = VKS_CONSTANTS(
            vks_frame_upright_constants, .grey = layout->grey, .ycbcr = layout->ycbcr,
            .linear_light = layout->linear_light && !adjustable, .adjustable = adjustable,
            .whole_words = frame->format != VKS_FORMAT_IMAGE_VIEW && layout->pixel_size == 4 &&
                           !pixels->unaligned,
            .rows = rows),
        .bindings = {pixels->buffer, copy},
        .push = VKS_PUSH_FROM(push),
        .groups = vks_divide_up(push.row_words * vks_divide_up(push.height, rows), LANES)};
    vks_recipe_pass(recipe, &pass);
    *pixels = (vks_pixels){.buffer = copy,
                           .pixel_size = layout->grey ? 1 : 4,
                           .row_stride = 4 * push.row_words,
                           .item_size = 4 * words};
}

uint64_t vks_frame_copy_size(const vks_frame *frame) {
    vks_size size = {0};
    vks_frame_layout layout = {0};
    (void)vks_check_frame(frame, &size, NULL);
    (void)vks_lay_out_frame(frame, &layout, NULL);
    return 4ULL * vks_divide_up((uint32_t)size.width, layout.grey ? 4 : 1) * (uint32_t)size.height;
}

vks_status vks_add_frame_input(vks_recipe *recipe, const vks_frame *frame, bool snapshot,
                               uint64_t spare_bytes, vks_pixels *pixels, vks_error *error) {
    vks_size size;
    vks_frame_layout layout;
    VKS_TRY(vks_check_frame(frame, &size, error));
    VKS_TRY(vks_lay_out_frame(frame, &layout, error));
    const bool view = frame->format == VKS_FORMAT_IMAGE_VIEW;
    if (view && recipe->batch_size != 1)
        return VKS_INVALID(error, "batch_size is %u; an image view holds one frame",
                           recipe->batch_size);
    const uint32_t most = recipe->limits.binding_bytes;
    if (layout.size > most)
        return VKS_FAIL(error, VKS_UNSUPPORTED,
                        "the frame would take %llu bytes; this device binds at most %u, so reduce "
                        "it from %d x %d to at most %u megapixels",
                        (unsigned long long)layout.size, most, size.width, size.height,
                        most / (layout.grey ? 1 : 4) / 1000000);
    *pixels = (vks_pixels){
        .buffer = view ? vks_recipe_view(recipe, "frame", frame->ycbcr_sampler)
                       : vks_recipe_input(recipe, "frame", VKS_CONTENT_IMAGE, layout.size),
        .pixel_size = layout.pixel_size,
        .row_stride = layout.row_stride,
        .item_size = (uint32_t)vks_round_up(layout.size, 4),
        .blue_first = layout.blue_first,
        .unaligned = layout.pixel_size == 3 || (layout.pixel_size == 4 && layout.row_stride % 4)};
    if (!view && !layout.ycbcr && recipe->batch_size == 1)
        recipe->info.inputs[pixels->buffer.index].image = (vks_image){
            frame->width, frame->height, VKS_TYPE_U8, layout.pixel_size, layout.row_stride};
    const uint64_t copy_size = vks_frame_copy_size(frame) * recipe->batch_size;
    const bool needed = snapshot || view || layout.ycbcr || frame->rotation || frame->mirror;
    const bool affordable = copy_size <= vks_min64(spare_bytes, recipe->limits.binding_bytes);
    if (needed || (pixels->unaligned && affordable))
        add_copy(recipe, frame, &layout, size, pixels);
    return vks_recipe_check(recipe, error);
}
