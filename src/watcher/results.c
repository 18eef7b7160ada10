/* Brings finished searches from the device to the host and its tracker. */
#include "watcher/watcher.h"

#include "base/numbers.h"

#include <math.h>

/* The device writes a vertex_count that is not 0. */
vks_status vks_reset_result(const vks_result *result, vks_error *error) {
    *(vks_box_list *)vks_buffer_get_mapped(result->list) = (vks_box_list){0};
    return vks_buffer_flush(result->list, 0, sizeof(vks_box_list), error);
}

static int32_t place_in_region(double searched, double scale, int32_t side) {
    return (int32_t)lround(fmin(fmax(searched * scale, 0), side));
}

/* From searched pixels to the picture's. What lies outside the region is cut off. */
static vks_box box_in_picture(vks_box box, const vks_picture *picture) {
    const vks_rect region = picture->region;
    const int32_t left = place_in_region(box.x, picture->scale, region.width);
    const int32_t top = place_in_region(box.y, picture->scale, region.height);
    box.width = place_in_region((double)box.x + box.width, picture->scale, region.width) - left;
    box.height = place_in_region((double)box.y + box.height, picture->scale, region.height) - top;
    box.x = region.x + left;
    box.y = region.y + top;
    return box;
}

/* Returns the number of all boxes, the weak ones included. */
static uint32_t copy_boxes(vks_findings *findings, const vks_box_list *found,
                           const vks_picture *picture) {
    vks_box *strong = (vks_box *)(findings->list + 1);
    uint32_t count = 0;
    *findings->list = *found;
    findings->list->count = 0;
    /* A device that was lost unnoticed may have left anything in the list. */
    for (uint32_t i = 0; i < vks_min(found->count, findings->capacity); i++) {
        const vks_box box = box_in_picture(vks_boxes(found)[i], picture);
        if (box.width <= 0 || box.height <= 0 || box.model >= VKS_HOG_MAX_MODELS)
            continue;
        findings->all_boxes[count++] = vks_box_for_tracker(&findings->scale, box);
        if (box.score >= findings->scale.thresholds[box.model])
            strong[findings->list->count++] = box;
    }
    return count;
}

static void describe_detections(vks_watcher *watcher, const vks_picture *picture) {
    vks_detections *detections = &watcher->findings.detections;
    const vks_size reduced = {(int32_t)lround(picture->region.width / picture->scale),
                              (int32_t)lround(picture->region.height / picture->scale)};
    detections->list = watcher->findings.list;
    detections->boxes = vks_boxes(detections->list);
    detections->count = detections->list->count;
    detections->frame_size = picture->size;
    detections->reduced_size = picture->scale > 1 ? reduced : (vks_size){0};
    detections->height_cap = (int32_t)lround(watcher->height_cap * picture->scale);
    detections->time = picture->time;
}

vks_status vks_collect_result(vks_watcher *watcher, const vks_result *result, bool *is_news,
                              vks_error *error) {
    vks_findings *findings = &watcher->findings;
    const vks_picture *picture = &result->picture;
    const vks_box_list *found = vks_buffer_get_mapped(result->list);
    VKS_TRY(vks_buffer_invalidate(result->list, error));
    const bool ran = found->vertex_count != 0;
    /* If the next search lost its first part too, its later parts will finish this one's picture.
     */
    if (!ran && vks_plan_get_info(watcher->plan)->part_count > 1)
        findings->last_number = vks_max64(findings->last_number, picture->number + 1);
    *is_news = ran && picture->number > findings->last_number;
    if (!*is_news)
        return VKS_OK;
    const uint32_t count = copy_boxes(findings, found, picture);
    describe_detections(watcher, picture);
    findings->has_detections = true;
    findings->last_number = picture->number;
    return vks_timed_tracker_update(findings->tracker, picture->time, picture->size,
                                    findings->all_boxes, count, NULL, error);
}

vks_status vks_predict_tracks(vks_watcher *watcher, const vks_picture *picture, vks_error *error) {
    const vks_findings *findings = &watcher->findings;
    const vks_tracking *predicted = NULL;
    VKS_TRY(vks_timed_tracker_predict(findings->tracker, picture->time, picture->size, &predicted,
                                      error));
    vks_copy_tracks(&findings->scale, predicted, findings->tracks);
    watcher->tracking = *predicted;
    watcher->tracking.tracks = findings->tracks;
    return VKS_OK;
}

const vks_detections *vks_watcher_get_detections(const vks_watcher *watcher) {
    return watcher && watcher->findings.has_detections ? &watcher->findings.detections : NULL;
}
