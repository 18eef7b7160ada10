/* Makes all that a watcher will ever need. */
#include "watcher/watcher.h"

#include "base/desc_types.h"
#include "gpu/plan.h"
#include "ops/hog/search.h"
#include "tasks/height_cap.h"
#include "track/timed/memory.h"

void vks_watcher_defaults(vks_watcher_desc *desc, size_t size, const vks_model *model) {
    const vks_watcher_desc defaults = {.model = model,
                                       .slot_count = 3,
                                       .part_count = 1,
                                       .layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

static vks_status read_desc(const vks_watcher_desc *given, vks_watcher_desc *desc,
                            vks_error *error) {
    static const vks_desc_type type = VKS_DESC_TYPE(vks_watcher_desc, reserved);
    VKS_TRY(vks_read_desc(&type, given, desc, error));
    if (desc->reserved)
        return VKS_INVALID(error, "reserved is %u; it must be 0", desc->reserved);
    if (desc->frame.format != VKS_FORMAT_IMAGE_VIEW)
        return VKS_INVALID(
            error, "frame.format is %d; it must be VKS_FORMAT_IMAGE_VIEW, as from vks_view_frame",
            desc->frame.format);
    return vks_check_view_layout(desc->layout, error);
}

static vks_status read_search(const vks_watcher_desc *desc, vks_hog_desc *search,
                              vks_error *error) {
    if (desc->search)
        VKS_TRY(vks_read_desc(&(vks_desc_type)VKS_HOG_DESC_TYPE, desc->search, search, error));
    else if (desc->model)
        *search = vks_default_search(desc->model);
    else
        return VKS_INVALID(error, "model and search are both NULL; give one of them");
    if (search->base.op != &vks_hog_detect_operator)
        return VKS_INVALID(error,
                           "search is not a detection; fill it with vks_hog_detect_defaults");
    VKS_REQUIRE(error, search->models[0]);
    if (!vks_rect_is_unset(search->roi))
        return VKS_INVALID(error, "search->roi is set; use vks_watcher_set_region instead");
    search->frame = desc->frame;
    search->batch_size = 1;
    search->base.slot_count = desc->slot_count;
    search->part_count = desc->part_count;
    search->vertex_count = VKS_OUTLINE_VERTICES;
    return VKS_OK;
}

static vks_status create_tracker(vks_watcher *watcher, const vks_timed_tracker_desc *given,
                                 vks_hog_desc *search, vks_error *error) {
    vks_findings *findings = &watcher->findings;
    const vks_timed_tracker_desc defaults = vks_tracker_for_model(search, 0);
    vks_timed_tracker_desc desc;
    size_t size = 0;
    VKS_TRY(vks_measure_timed_tracker(given ? given : &defaults, &desc, &size, error));
    const vks_context_desc *host = &watcher->context->host;
    findings->tracker = vks_host_allocate(host, size);
    findings->tracks = vks_host_allocate(host, desc.max_tracks * sizeof(vks_timed_track));
    if (!findings->tracker || !findings->tracks)
        return VKS_NO_HOST_MEMORY(error);
    vks_start_timed_tracker(findings->tracker, &desc);
    return vks_admit_weak_boxes(&desc, search, &findings->scale, error);
}

static vks_status create_lists(vks_watcher *watcher, vks_error *error) {
    const vks_plan_info *info = vks_plan_get_info(watcher->plan);
    const vks_buffer_desc desc = {.struct_size = sizeof desc,
                                  .name = "boxes",
                                  .size = info->outputs[0].size,
                                  .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                           VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                                           VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
                                  .placement = VKS_HOST_READ};
    for (uint32_t i = 0; i < info->slot_count; i++)
        VKS_TRY(vks_buffer_create(watcher->context, &desc, &watcher->results[i].list, error));
    vks_findings *findings = &watcher->findings;
    findings->capacity = (uint32_t)((desc.size - sizeof(vks_box_list)) / sizeof(vks_box));
    findings->all_boxes = vks_host_allocate(&watcher->context->host, (size_t)desc.size);
    findings->list = vks_host_allocate(&watcher->context->host, (size_t)desc.size);
    return findings->all_boxes && findings->list ? VKS_OK : VKS_NO_HOST_MEMORY(error);
}

static vks_status build(vks_watcher *watcher, const vks_watcher_desc *given, vks_error *error) {
    vks_watcher_desc desc;
    vks_hog_desc search;
    VKS_TRY(read_desc(given, &desc, error));
    VKS_TRY(read_search(&desc, &search, error));
    VKS_TRY(vks_check_frame(&desc.frame, &watcher->searched_size, error));
    VKS_TRY(create_tracker(watcher, desc.tracker, &search, error));
    VKS_TRY(vks_plan_create(watcher->context, &search.base, &watcher->plan, error));
    /* This compiles the pass that scales, which the first frame would otherwise wait for. */
    VKS_TRY(vks_plan_set_view_frame(watcher->plan, 0, 0, &desc.frame, (vks_rect){0}, error));
    watcher->layout = desc.layout;
    watcher->height_cap = vks_height_cap(&search, watcher->searched_size);
    watcher->begins_scene = true;
    watcher->findings.detections =
        (vks_detections){.struct_size = sizeof(vks_detections),
                         .hit_limit = search.max_hits,
                         .level_cap_reached = vks_hog_get_layout(watcher->plan)->level_cap_reached};
    return create_lists(watcher, error);
}

vks_status vks_watcher_create(vks_context *context, const vks_watcher_desc *desc,
                              vks_watcher **watcher, vks_error *error) {
    VKS_REQUIRE(error, watcher);
    *watcher = NULL;
    VKS_TRY(vks_context_check(context, error));
    vks_watcher *created = vks_host_allocate(&context->host, sizeof *created);
    if (!created)
        return VKS_NO_HOST_MEMORY(error);
    created->context = context;
    const vks_status status = build(created, desc, error);
    if (status == VKS_OK)
        *watcher = created;
    else
        vks_watcher_destroy(created);
    return status;
}

void vks_watcher_destroy(vks_watcher *watcher) {
    if (!watcher)
        return;
    const vks_context_desc *host = &watcher->context->host;
    vks_plan_destroy(watcher->plan);
    for (uint32_t i = 0; i < VKS_PLAN_MAX_SLOTS; i++)
        vks_buffer_destroy(watcher->results[i].list);
    vks_host_free(host, watcher->findings.tracker);
    vks_host_free(host, watcher->findings.all_boxes);
    vks_host_free(host, watcher->findings.list);
    vks_host_free(host, watcher->findings.tracks);
    vks_host_free(host, watcher);
}
