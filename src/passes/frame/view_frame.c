/* Lets a slot's view hold another frame than its plan's. Only the pass that copies the view
 * changes, so all later passes keep their size. */
#include "gpu/plan.h"
#include "passes/frame/input.h"

static vks_status find_copy(const vks_plan *plan, uint32_t input, vks_pass *copy,
                            vks_error *error) {
    VKS_TRY(vks_check_range("input", input, 0, plan->info.input_count - 1LL, error));
    for (uint32_t i = 0; i < plan->info.pass_count; i++) {
        *copy = plan->steps[i].pass;
        if (copy->bindings[0].kind == VKS_VIEW && copy->bindings[0].index == input)
            return VKS_OK;
    }
    return VKS_INVALID(error, "the %s is a buffer; only an image view can change its frame",
                       plan->info.inputs[input].name);
}

static vks_status check_kind(const vks_pass *copy, bool grey, const vks_frame *frame,
                             const vks_frame_layout *layout, vks_error *error) {
    if (frame->format != VKS_FORMAT_IMAGE_VIEW)
        return VKS_INVALID(error, "frame.format is %d; it must be VKS_FORMAT_IMAGE_VIEW",
                           frame->format);
    if (frame->ycbcr_sampler != copy->bindings[0].sampler)
        return VKS_INVALID(error, "frame.ycbcr_sampler must be the one given at creation");
    if (layout->grey != grey)
        return VKS_INVALID(error, "frame.view_format is VkFormat %d; it must be %s, as at creation",
                           frame->view_format, grey ? "grey" : "in colour");
    return VKS_OK;
}

static vks_status check_scale(const vks_frame_upright_push *push, vks_error *error) {
    if (push->texels_per_pixel > VKS_PLAN_MAX_REDUCTION)
        return VKS_FAIL(error, VKS_UNSUPPORTED,
                        "%u x %u pixels would have to fit %u x %u; they can be reduced at most %d "
                        "times",
                        push->region_width, push->region_height, push->width, push->height,
                        VKS_PLAN_MAX_REDUCTION);
    return VKS_OK;
}

static vks_status adjust(vks_pass *copy, const vks_frame *frame, vks_rect region,
                         vks_error *error) {
    vks_frame_upright_constants constants;
    vks_frame_upright_push push;
    memcpy(&constants, &copy->constants, sizeof constants);
    memcpy(&push, &copy->push, sizeof push);
    vks_size size;
    vks_frame_layout layout;
    VKS_TRY(vks_check_frame(frame, &size, error));
    VKS_TRY(vks_lay_out_frame(frame, &layout, error));
    VKS_TRY(check_kind(copy, constants.grey, frame, &layout, error));
    if (vks_rect_is_unset(region))
        region = (vks_rect){0, 0, size.width, size.height};
    VKS_TRY(vks_check_inside("region", region, "frame", size, error));
    vks_aim_at_region(frame, &layout, region, &push);
    copy->push = VKS_PUSH_FROM(push);
    copy->constants = VKS_CONSTANTS(vks_frame_upright_constants, .grey = constants.grey,
                                    .adjustable = true, .rows = constants.rows);
    return check_scale(&push, error);
}

static vks_status set_view_frame(vks_plan *plan, uint32_t slot, uint32_t input,
                                 const vks_frame *frame, vks_rect region, vks_error *error) {
    VKS_TRY(vks_plan_check_slot(plan, slot, error));
    VKS_REQUIRE(error, frame);
    vks_pass copy;
    VKS_TRY(find_copy(plan, input, &copy, error));
    VKS_TRY(adjust(&copy, frame, region, error));
    VKS_TRY(vks_get_pipeline(plan->context, &copy, &plan->slots[slot].view_pipeline, error));
    plan->slots[slot].view_push = copy.push;
    return VKS_OK;
}

vks_status vks_plan_set_view_frame(vks_plan *plan, uint32_t slot, uint32_t input,
                                   const vks_frame *frame, vks_rect region, vks_error *error) {
    VKS_REQUIRE(error, plan);
    vks_error failure;
    return vks_report(plan->context, set_view_frame(plan, slot, input, frame, region, &failure),
                      &failure, error);
}
