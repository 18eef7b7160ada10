/* A watcher's frame: its checks, the results that its slot brings back, and its commands. */
#include "watcher/watcher.h"

#include "passes/frame/input.h"

vks_status vks_watcher_set_region(vks_watcher *watcher, vks_rect region, vks_error *error) {
    VKS_REQUIRE(error, watcher);
    if (!vks_rect_is_unset(region))
        VKS_TRY(
            vks_check_size("region", (vks_size){region.width, region.height}, 1, INT32_MAX, error));
    watcher->region = region;
    return VKS_OK;
}

void vks_watcher_cut(vks_watcher *watcher) {
    if (watcher)
        watcher->begins_scene = true;
}

static vks_status check_time(const vks_watcher *watcher, double seconds, vks_error *error) {
    if (!isfinite(seconds))
        return VKS_INVALID(error, "seconds is %g; it must be finite", seconds);
    if (seconds < watcher->time && !watcher->begins_scene)
        return VKS_INVALID(error,
                           "seconds is %.15g, but the last frame's was %.15g; time cannot run "
                           "backwards without vks_watcher_cut",
                           seconds, watcher->time);
    return VKS_OK;
}

static int32_t nearest_inside(int64_t place, int32_t side) {
    return place < 0 ? 0 : place < side ? (int32_t)place : side;
}

static vks_status clip_region(vks_rect given, vks_size size, vks_rect *region, vks_error *error) {
    if (vks_rect_is_unset(given))
        given = (vks_rect){0, 0, size.width, size.height};
    region->x = nearest_inside(given.x, size.width);
    region->y = nearest_inside(given.y, size.height);
    region->width = nearest_inside((int64_t)given.x + given.width, size.width) - region->x;
    region->height = nearest_inside((int64_t)given.y + given.height, size.height) - region->y;
    if (region->width == 0 || region->height == 0)
        return VKS_INVALID(
            error,
            "the region is %d x %d at (%d, %d); some of it must lie inside the frame of %d x %d",
            given.width, given.height, given.x, given.y, size.width, size.height);
    return VKS_OK;
}

static vks_status describe_picture(const vks_watcher *watcher, const vks_frame *frame,
                                   double seconds, vks_picture *picture, vks_error *error) {
    VKS_REQUIRE(error, frame);
    VKS_TRY(check_time(watcher, seconds, error));
    *picture = (vks_picture){.number = watcher->searching.number + 1, .time = seconds};
    VKS_TRY(vks_check_frame(frame, &picture->size, error));
    VKS_TRY(clip_region(watcher->region, picture->size, &picture->region, error));
    picture->scale = vks_region_scale(picture->region, watcher->searched_size);
    return VKS_OK;
}

static vks_status begin_scene(vks_watcher *watcher, double seconds, vks_error *error) {
    watcher->begins_scene = false;
    watcher->next_part = 0;
    watcher->newest = NULL;
    watcher->findings.has_detections = false;
    watcher->findings.last_number = watcher->searching.number;
    return vks_timed_tracker_cut(watcher->findings.tracker, seconds, error);
}

/* Frees the slot, and gives the tracks for the new picture. */
static vks_status catch_up(vks_watcher *watcher, uint32_t slot, const vks_picture *picture,
                           vks_error *error) {
    const vks_watcher_slot finished = watcher->slots[slot];
    bool is_news = false;
    watcher->slots[slot].writes_result = false;
    watcher->time = picture->time;
    if (watcher->begins_scene)
        VKS_TRY(begin_scene(watcher, picture->time, error));
    if (finished.writes_result)
        VKS_TRY(vks_collect_result(watcher, finished.result, &is_news, error));
    VKS_TRY(vks_predict_tracks(watcher, picture, error));
    watcher->tracking.detections = is_news ? &watcher->findings.detections : NULL;
    return VKS_OK;
}

/* One that no frame in flight writes or draws from. There are as many results as slots. */
static vks_result *find_free_result(vks_watcher *watcher, uint32_t slot) {
    for (vks_result *result = watcher->results;; result++) {
        bool used = false;
        for (uint32_t other = 0; other < VKS_PLAN_MAX_SLOTS; other++)
            used = used || (other != slot && watcher->slots[other].result == result);
        if (!used)
            return result;
    }
}

/* The two barriers name all stages, so that they suit any queue, and the host needs none. */
static void wait_for_picture(const vks_watcher *watcher, VkCommandBuffer commands) {
    const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_SHADER_READ_BIT};
    watcher->context->vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                            VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 1, &barrier, 0,
                                            NULL, 0, NULL);
}

static void release_picture_and_result(const vks_watcher *watcher, VkCommandBuffer commands) {
    const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                     .dstAccessMask =
                                         VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_HOST_READ_BIT};
    watcher->context->vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                                            VK_PIPELINE_STAGE_ALL_COMMANDS_BIT |
                                                VK_PIPELINE_STAGE_HOST_BIT,
                                            0, 1, &barrier, 0, NULL, 0, NULL);
}

static vks_status record_part(vks_watcher *watcher, uint32_t slot, VkCommandBuffer commands,
                              const vks_picture *picture, vks_error *error) {
    const uint32_t part = watcher->next_part;
    const bool first = part == 0, last = part + 1 == vks_plan_get_info(watcher->plan)->part_count;
    vks_result *result = find_free_result(watcher, slot);
    VKS_TRY(
        vks_plan_bind_output(watcher->plan, slot, 0, vks_buffer_get_range(result->list), error));
    if (last)
        VKS_TRY(vks_reset_result(result, error));
    if (first) {
        watcher->searching = *picture;
        wait_for_picture(watcher, commands);
    }
    VKS_TRY(vks_plan_record_part(watcher->plan, slot, part, commands, error));
    if (first || last)
        release_picture_and_result(watcher, commands);
    if (last) {
        result->picture = watcher->searching;
        watcher->newest = result;
    }
    watcher->slots[slot] = (vks_watcher_slot){watcher->newest, last};
    watcher->next_part = last ? 0 : part + 1;
    return VKS_OK;
}

vks_status vks_watcher_record(vks_watcher *watcher, uint32_t slot, VkCommandBuffer commands,
                              const vks_frame *frame, VkImageView view, double seconds,
                              const vks_tracking **tracking, vks_error *error) {
    VKS_REQUIRE(error, watcher);
    VKS_TRY(vks_context_check(watcher->context, error));
    VKS_REQUIRE(error, commands);
    vks_picture picture;
    VKS_TRY(describe_picture(watcher, frame, seconds, &picture, error));
    VKS_TRY(vks_plan_set_view_frame(watcher->plan, slot, 0, frame, picture.region, error));
    VKS_TRY(vks_plan_bind_view(watcher->plan, slot, 0, view, watcher->layout, error));
    VKS_TRY(catch_up(watcher, slot, &picture, error));
    VKS_TRY(record_part(watcher, slot, commands, &picture, error));
    if (tracking)
        *tracking = &watcher->tracking;
    return VKS_OK;
}
