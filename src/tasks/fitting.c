#include "tasks/fitting.h"

#include "base/error.h"
#include "passes/frame/layout.h"
#include "tasks/search.h"

#include <math.h>

/* Resizing to even sides leaves many videos a little off square. A model does not notice this much,
 * which is less than half of a usual pyramid step. */
static const double negligible_aspect = 1.02;

static vks_frame resized(const vks_frame *frame, double across, double down) {
    vks_frame result = *frame;
    result.width = (int32_t)fmax(floor(frame->width * across + 1e-6), 1);
    result.height = (int32_t)fmax(floor(frame->height * down + 1e-6), 1);
    result.row_stride = result.chroma_offset = result.chroma_stride = 0;
    return result;
}

static bool is_refused(vks_context *context, const vks_hog_desc *search,
                       const vks_fitting *fitting) {
    const vks_hog_desc desc = vks_fit_search(fitting, search);
    vks_plan_info info = {.struct_size = sizeof info};
    return vks_plan_query(context, &desc.base, &info, NULL) == VKS_UNSUPPORTED;
}

vks_status vks_fit_frame(vks_context *context, const vks_hog_desc *search, const vks_frame *given,
                         double pixel_aspect, vks_fitting *fitting, vks_error *error) {
    *fitting = (vks_fitting){.frame = *given};
    VKS_TRY(vks_check_frame(given, &fitting->given_size, error));
    if (given->format == VKS_FORMAT_IMAGE_VIEW)
        return VKS_INVALID(error, "the frame is an image view; a detector takes pixels in memory");
    if (!vks_rect_is_unset(search->roi))
        VKS_TRY(vks_check_inside("roi", search->roi, "frame", fitting->given_size, error));

    /* The short side of a pixel is kept, so that no detail is lost. */
    const double across = pixel_aspect > negligible_aspect ? pixel_aspect : 1,
                 down = 1 / pixel_aspect > negligible_aspect ? 1 / pixel_aspect : 1;
    const double width = given->width * across, height = given->height * down;
    /* A plan's own copy of a frame has whole words in a row, and one for each colour pixel. */
    const double copy_bytes = (given->format == VKS_FORMAT_GREY8 ? width + 3 : width * 4) * height;
    const double side_share = VKS_FRAME_MAX_SIDE / fmax(width, height),
                 share = sqrt(vks_context_get_info(context)->binding_bytes / copy_bytes);
    if (across != down)
        fitting->frame = resized(given, across, down);
    fitting->reduced = side_share < 1 || (share < 1 && is_refused(context, search, fitting));
    if (fitting->reduced) {
        const double least = fmin(side_share, share);
        fitting->frame = resized(given, across * least, down * least);
    }
    return VKS_OK;
}

bool vks_same_fitting(const vks_fitting *a, const vks_fitting *b) {
    return vks_same_frame(&a->frame, &b->frame) && a->given_size.width == b->given_size.width &&
           a->given_size.height == b->given_size.height && a->reduced == b->reduced;
}

static int32_t scaled(double value, int32_t from_side, int32_t to_side) {
    return (int32_t)fmin(round(value * to_side / from_side), INT32_MAX);
}

/* It never becomes empty, and stays inside if it was. */
static void scale_span(int32_t *start, int32_t *length, int32_t from_side, int32_t to_side) {
    const int32_t end = scaled((double)*start + *length, from_side, to_side);
    *start = scaled(*start, from_side, to_side);
    if (*start == end && end > 0)
        --*start;
    *length = end > *start ? end - *start : 1;
}

static int32_t scale_bound(int32_t height, int32_t from_side, int32_t to_side) {
    return height > 0 ? (int32_t)fmax(scaled(height, from_side, to_side), 1) : height;
}

vks_hog_desc vks_fit_search(const vks_fitting *fitting, const vks_hog_desc *search) {
    const vks_size from = fitting->given_size, to = vks_upright_size(&fitting->frame);
    vks_hog_desc desc = *search;
    desc.frame = fitting->frame;
    desc.min_height = scale_bound(desc.min_height, from.height, to.height);
    desc.max_height = scale_bound(desc.max_height, from.height, to.height);
    if (!vks_rect_is_unset(desc.roi)) {
        scale_span(&desc.roi.x, &desc.roi.width, from.width, to.width);
        scale_span(&desc.roi.y, &desc.roi.height, from.height, to.height);
    }
    return desc;
}

void vks_unfit_boxes(const vks_fitting *fitting, vks_box *boxes, uint32_t count) {
    const vks_size from = vks_upright_size(&fitting->frame), to = fitting->given_size;
    if (from.width == to.width && from.height == to.height)
        return;
    for (vks_box *box = boxes; box < boxes + count; box++) {
        scale_span(&box->x, &box->width, from.width, to.width);
        scale_span(&box->y, &box->height, from.height, to.height);
    }
}
