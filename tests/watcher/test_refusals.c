/* Mistakes and failures, after which a watcher is usable or safe to destroy. */
#include "watcher/stream.h"

#include <math.h>
#include <stdlib.h>

static void refuse_frames(vks_watcher *watcher, VkCommandBuffer commands, const shot *good) {
    const vks_frame *frame = &good->frame;
    VkImageView view = good->picture.view;
    vks_frame depth = *frame, empty = *frame;
    depth.view_format = VK_FORMAT_D32_SFLOAT;
    empty.width = 0;
    ASSERT_REFUSED(vks_watcher_record(watcher, 0, commands, &depth, view, 9, NULL, &test_error),
                   VKS_UNSUPPORTED, "frame.view_format is VkFormat 126");
    ASSERT_INVALID(vks_watcher_record, "slot is 3; it must be from 0 to 2", watcher, 3, commands,
                   frame, view, 9, NULL);
    ASSERT_INVALID(vks_watcher_record, "seconds is 4.5, but the last frame's was 5", watcher, 0,
                   commands, frame, view, 4.5, NULL);
    ASSERT_INVALID(vks_watcher_record, "seconds is nan", watcher, 0, commands, frame, view, NAN,
                   NULL);
    ASSERT_INVALID(vks_watcher_record, "the frame is 0 x", watcher, 0, commands, &empty, view, 9,
                   NULL);
    ASSERT_INVALID(vks_watcher_record, "frame is NULL", watcher, 0, commands, NULL, view, 9, NULL);
    ASSERT_INVALID(vks_watcher_record, "view is NULL", watcher, 0, commands, frame, VK_NULL_HANDLE,
                   9, NULL);
    ASSERT_INVALID(vks_watcher_record, "commands is NULL", watcher, 0, NULL, frame, view, 9, NULL);
    ASSERT_INVALID(vks_watcher_record, "watcher is NULL", NULL, 0, commands, frame, view, 9, NULL);
    const vks_rect flat = {0, 0, 10, 0}, far = {INT32_MAX, 0, INT32_MAX, 10};
    ASSERT_INVALID(vks_watcher_set_region, "region is 10 x 0", watcher, flat);
    ASSERT_OK(vks_watcher_set_region(watcher, far, &test_error));
    ASSERT_INVALID(vks_watcher_record, "some of it must lie inside", watcher, 0, commands, frame,
                   view, 9, NULL);
    ASSERT_OK(vks_watcher_set_region(watcher, (vks_rect){0}, &test_error));
}

/* The refusals come between the parts of a search, and while its result waits. */
static void a_refused_frame_records_nothing_and_changes_nothing(void **state) {
    (void)state;
    vks_hog_desc search;
    vks_watcher_desc desc = stream_desc(&search);
    desc.part_count = 2;
    vks_box_list *plain = host_result(&search, host.photo.pixels);
    const shot photo = shot_of_whole_photo(1);
    stream frames = stream_create(host.context, &desc);
    for (int frame = 0; frame < 2; frame++) {
        stream_run(&frames, 0, &photo, 5);
        spy.stages = 0;
        refuse_frames(frames.watcher, stream_begin(&frames, 0), &photo);
        assert_int_equal(spy.stages, 0);
    }
    stream_run(&frames, 0, &photo, 5);
    assert_boxes(frames.tracking->detections, plain, 1, 0, 0);
    stream_destroy(&frames);
    picture_destroy(&photo.picture);
    free(plain);
}

#define ASSERT_BAD(status, words, change)                                                          \
    do {                                                                                           \
        vks_watcher_desc desc = stream_desc(&search);                                              \
        change;                                                                                    \
        ASSERT_REFUSED(vks_watcher_create(host.context, &desc, &watcher, &test_error), status,     \
                       words);                                                                     \
        assert_null(watcher);                                                                      \
    } while (0)

static void bad_descriptions_are_refused(void **state) {
    (void)state;
    vks_hog_desc search;
    vks_watcher *watcher = NULL;
    const vks_timed_tracker_desc no_room = {.struct_size = sizeof no_room};
    ASSERT_BAD(VKS_UNSUPPORTED, "view_format", desc.frame.view_format = VK_FORMAT_R8G8_UNORM);
    ASSERT_BAD(VKS_INVALID_ARGUMENT, "frame.format is 0", desc.frame = (vks_frame){0});
    ASSERT_BAD(VKS_INVALID_ARGUMENT, "model and search are both NULL", desc.search = NULL);
    ASSERT_BAD(VKS_INVALID_ARGUMENT, "slot_count is 17", desc.slot_count = 17);
    ASSERT_BAD(VKS_INVALID_ARGUMENT, "part_count is 0", desc.part_count = 0);
    ASSERT_BAD(VKS_INVALID_ARGUMENT, "layout is 0", desc.layout = VK_IMAGE_LAYOUT_UNDEFINED);
    ASSERT_BAD(VKS_INVALID_ARGUMENT, "reserved is 1", desc.reserved = 1);
    ASSERT_BAD(VKS_INVALID_ARGUMENT, "max_tracks is 0", desc.tracker = &no_room);
    ASSERT_BAD(VKS_INVALID_ARGUMENT, "vks_watcher_set_region", search.roi.width = 5);
    ASSERT_BAD(VKS_INVALID_ARGUMENT, "threshold", search.thresholds[0] = NAN);
    ASSERT_BAD(VKS_INVALID_ARGUMENT, "not a detection", search = host_gradients(desc.frame));
    assert_int_equal(spy.alive, 0);
}

static vks_overlay_desc overlay_desc(void) {
    vks_overlay_desc desc;
    vks_overlay_defaults(&desc, sizeof desc);
    desc.colour_format = VK_FORMAT_R8G8B8A8_UNORM;
    return desc;
}

static void bad_overlays_are_refused(void **state) {
    (void)state;
    vks_hog_desc search;
    const vks_watcher_desc settings = stream_desc(&search);
    stream frames = stream_create(host.context, &settings);
    vks_overlay *overlay = NULL;
    ASSERT_INVALID(vks_overlay_open, "either render_pass", frames.watcher, VK_NULL_HANDLE,
                   &overlay);
    vks_overlay_desc desc = overlay_desc();
    ASSERT_INVALID(vks_overlay_create, "watcher is NULL", NULL, &desc, &overlay);
    desc.line_width = -1;
    ASSERT_INVALID(vks_overlay_create, "line_width is -1", frames.watcher, &desc, &overlay);
    desc.colour[2] = NAN;
    ASSERT_INVALID(vks_overlay_create, "colour is nan", frames.watcher, &desc, &overlay);
    desc.samples = (VkSampleCountFlagBits)5;
    ASSERT_INVALID(vks_overlay_create, "samples is 5", frames.watcher, &desc, &overlay);

    desc = overlay_desc();
    spy.hidden = "vkCmdDraw";
    ASSERT_REFUSED(vks_overlay_create(frames.watcher, &desc, &overlay, &test_error),
                   VKS_UNSUPPORTED, "vkCmdDraw");
    spy.hidden = NULL;
    ASSERT_OK(vks_overlay_create(frames.watcher, &desc, &overlay, &test_error));
    VkCommandBuffer commands = stream_begin(&frames, 0);
    const VkRect2D good = {{0, 0}, {8, 8}}, empty = {{0, 0}, {0, 8}}, above = {{0, -1}, {8, 8}};
    ASSERT_INVALID(vks_overlay_draw, "content is 2", overlay, commands, (vks_overlay_content)2,
                   good);
    ASSERT_INVALID(vks_overlay_draw, "width is 0", overlay, commands, VKS_OVERLAY_TRACKS, empty);
    ASSERT_INVALID(vks_overlay_draw, "offset.y is -1", overlay, commands, VKS_OVERLAY_TRACKS,
                   above);
    ASSERT_INVALID(vks_overlay_draw, "commands is NULL", overlay, NULL, VKS_OVERLAY_TRACKS, good);
    vks_overlay_destroy(overlay);
    stream_destroy(&frames);
}

static void after_a_lost_device_all_can_be_destroyed(void **state) {
    (void)state;
    const vks_context_desc settings = host_context_desc();
    vks_context *context = host_context(&settings);
    vks_hog_desc search;
    const vks_watcher_desc desc = stream_desc(&search);
    const vks_overlay_desc lines = overlay_desc();
    const shot photo = shot_of_whole_photo(1);
    stream frames = stream_create(context, &desc);
    vks_overlay *overlay = NULL, *second_overlay = NULL;
    vks_watcher *second = NULL;
    ASSERT_OK(vks_overlay_create(frames.watcher, &lines, &overlay, &test_error));
    stream_run(&frames, 0, &photo, 0);
    vks_context_mark_lost(context);

    VkCommandBuffer commands = stream_begin(&frames, 0);
    const VkRect2D area = {{0, 0}, {8, 8}};
    ASSERT_REFUSED(vks_watcher_record(frames.watcher, 0, commands, &photo.frame, photo.picture.view,
                                      1, NULL, &test_error),
                   VKS_DEVICE_LOST, "the device is lost");
    ASSERT_REFUSED(vks_overlay_draw(overlay, commands, VKS_OVERLAY_BOXES, area, &test_error),
                   VKS_DEVICE_LOST, "lost");
    ASSERT_REFUSED(vks_watcher_create(context, &desc, &second, &test_error), VKS_DEVICE_LOST,
                   "lost");
    ASSERT_REFUSED(vks_overlay_create(frames.watcher, &lines, &second_overlay, &test_error),
                   VKS_DEVICE_LOST, "lost");
    vks_overlay_destroy(overlay);
    stream_destroy(&frames);
    vks_context_destroy(context);
    picture_destroy(&photo.picture);
    assert_int_equal(spy.alive, 0);
}

/* The context keeps its pipelines, so these are compiled beforehand. */
static vks_status create_and_destroy(void) {
    vks_hog_desc search;
    const vks_watcher_desc desc = stream_desc(&search);
    const vks_overlay_desc lines = overlay_desc();
    vks_watcher *watcher = NULL;
    vks_overlay *overlay = NULL;
    vks_status status = vks_watcher_create(host.context, &desc, &watcher, &test_error);
    if (status == VKS_OK)
        status = vks_overlay_create(watcher, &lines, &overlay, &test_error);
    vks_overlay_destroy(overlay);
    vks_watcher_destroy(watcher);
    return status;
}

static void every_failure_of_creation_is_reported_and_leaks_nothing(void **state) {
    (void)state;
    ASSERT_OK(create_and_destroy());
    spy.watch_heap = true;
    spy_fail_each_call(create_and_destroy, 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_refused_frame_records_nothing_and_changes_nothing),
        HOST_TEST(bad_descriptions_are_refused), HOST_TEST(bad_overlays_are_refused),
        HOST_TEST(after_a_lost_device_all_can_be_destroyed),
        HOST_TEST(every_failure_of_creation_is_reported_and_leaks_nothing)};
    host_open_for_drawing();
    return RUN_HOST_TESTS(tests);
}
