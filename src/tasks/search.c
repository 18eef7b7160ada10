#include "tasks/search.h"

#include "base/desc_types.h"
#include "base/numbers.h"

#include <math.h>
#include <string.h>

/* Reads `given`, or if that is NULL takes the defaults for `model`. */
static vks_status read_search(const vks_hog_desc *given, const vks_model *model, vks_hog_desc *desc,
                              vks_error *error) {
    vks_hog_detect_defaults(desc, sizeof *desc, model);
    if (!given)
        return VKS_OK;
    const vks_operator *detect = desc->base.op;
    VKS_TRY(vks_read_desc(&(vks_desc_type)VKS_HOG_DESC_TYPE, given, desc, error));
    if (desc->base.op != detect)
        return VKS_INVALID(error, "search is not a detection; fill it with vks_hog_detect_defaults "
                                  "or vks_hog_opencv_defaults");
    VKS_REQUIRE(error, desc->models[0]);
    desc->frame = (vks_frame){0};
    desc->base.slot_count = desc->batch_size = desc->part_count = 1;
    return VKS_OK;
}

vks_status vks_read_detector_desc(const vks_detector_desc *given, vks_detector_desc *desc,
                                  vks_hog_desc *search, vks_error *error) {
    static const vks_desc_type type = VKS_DESC_TYPE(vks_detector_desc, max_plans);
    VKS_TRY(vks_read_desc(&type, given, desc, error));
    VKS_TRY(vks_check_range("frames_in_flight", desc->frames_in_flight, 1, VKS_DETECTOR_MAX_FRAMES,
                            error));
    VKS_TRY(vks_check_range("max_plans", desc->max_plans, 1, VKS_DETECTOR_MAX_PLANS, error));
    VKS_TRY(vks_check_between("meanshift_threshold", desc->meanshift_threshold, -INFINITY, INFINITY,
                              error));
    VKS_TRY(read_search(desc->search, desc->model, search, error));
    for (uint32_t i = 0; i < VKS_HOG_MAX_MODELS && search->models[i]; i++)
        if (desc->meanshift && vks_model_get_desc(search->models[i])->fhog)
            return VKS_INVALID(error, "meanshift does not apply to a dlib model");
    if (desc->meanshift) {
        search->grouping = VKS_GROUP_NONE;
        search->clip = false;
    }
    desc->search = search;
    desc->retry_hits = vks_min(desc->retry_hits, vks_most_hits(search));
    return VKS_OK;
}

vks_status vks_keep_search(const vks_hog_desc *desc, vks_kept_search *search, vks_error *error) {
    *search = (vks_kept_search){.desc = *desc};
    for (uint32_t i = 0; i < VKS_HOG_MAX_MODELS && desc->models[i]; i++) {
        VKS_TRY(vks_model_create(vks_model_get_desc(desc->models[i]), &search->models[i], error));
        search->desc.models[i] = search->models[i];
    }
    return VKS_OK;
}

void vks_free_search(vks_kept_search *search) {
    for (uint32_t i = 0; i < VKS_HOG_MAX_MODELS; i++)
        vks_model_destroy(search->models[i]);
}

vks_status vks_check_search(vks_context *context, const vks_hog_desc *desc, vks_error *error) {
    vks_hog_desc probe = *desc;
    probe.frame = (vks_frame){.width = 1, .height = 1, .format = VKS_FORMAT_GREY8};
    probe.roi = (vks_rect){0};
    vks_plan_info info = {.struct_size = sizeof info};
    return vks_plan_query(context, &probe.base, &info, error);
}

uint32_t vks_most_hits(const vks_hog_desc *desc) {
    const bool ungrouped = desc->grouping == VKS_GROUP_NONE ||
                           (desc->grouping == VKS_GROUP_OPENCV && desc->group_threshold == 0);
    return ungrouped ? VKS_HOG_MAX_HITS : VKS_HOG_MAX_GROUPED_HITS;
}

/* Not memcmp of the whole, which would read the padding after `mirror`. */
bool vks_same_frame(const vks_frame *a, const vks_frame *b) {
    return a->width == b->width && a->height == b->height && a->format == b->format &&
           a->row_stride == b->row_stride && a->rotation == b->rotation && a->mirror == b->mirror &&
           a->chroma_offset == b->chroma_offset && a->chroma_stride == b->chroma_stride &&
           a->ycbcr == b->ycbcr && a->view_format == b->view_format &&
           a->ycbcr_sampler == b->ycbcr_sampler && a->encoding == b->encoding &&
           a->exposure == b->exposure && memcmp(a->reserved, b->reserved, sizeof a->reserved) == 0;
}

vks_size vks_upright_size(const vks_frame *frame) {
    return frame->rotation % 180 ? (vks_size){frame->height, frame->width}
                                 : (vks_size){frame->width, frame->height};
}
