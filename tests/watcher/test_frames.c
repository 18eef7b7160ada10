/* A watcher's results against those of a plan on the same pixels in a buffer. */
#include "watcher/stream.h"

#include <stdlib.h>

enum { ZOOMS = 3 };

/* The size changes in every frame, at 64 frames a second. */
static void check_timing(vks_context *context, uint32_t family, uint32_t slots, uint32_t parts) {
    vks_hog_desc search;
    vks_watcher_desc desc = stream_desc(&search);
    desc.slot_count = slots;
    desc.part_count = parts;
    const host_plan twin = host_plan_create(context, &search.base, host.photo.pixels);
    const vks_box_list *plain = host_plan_run(&twin, 0);
    shot shots[ZOOMS];
    for (int32_t i = 0; i < ZOOMS; i++)
        shots[i] = shot_of_whole_photo(i + 1);
    stream frames = stream_create(context, &desc);
    frames.family = family;
    spy.created = 0;
    spy.watch_heap = true;
    const uint32_t delay = parts - 1 + slots;
    for (uint32_t frame = 0; frame <= delay + 2 * parts; frame++) {
        stream_run(&frames, frame % slots, &shots[frame % ZOOMS], frame / 64.0);
        const vks_detections *found = vks_watcher_get_detections(frames.watcher);
        const bool arrives = frame >= delay && (frame - delay) % parts == 0;
        assert_ptr_equal(frames.tracking->detections, arrives ? found : NULL);
        assert_int_equal(frames.tracking->frame_size.width, shots[frame % ZOOMS].frame.width);
        assert_int_equal(found != NULL, frame >= delay);
        if (!found)
            continue;
        const uint32_t taken = (frame - delay) / parts * parts;
        assert_true(found->time == taken / 64.0);
        assert_int_equal(found->frame_size.height, shots[taken % ZOOMS].frame.height);
        assert_int_equal(found->reduced_size.height, taken % ZOOMS ? host.photo.height : 0);
        assert_boxes(found, plain, (int32_t)(taken % ZOOMS) + 1, 0, 0);
        assert_true(frames.tracking->count > 0);
    }
    assert_int_equal(spy.created, 0);
    spy.watch_heap = false;
    stream_destroy(&frames);
    for (int32_t i = 0; i < ZOOMS; i++)
        picture_destroy(&shots[i].picture);
    host_plan_destroy(&twin);
}

static void boxes_come_with_their_picture_and_no_frame_allocates(void **state) {
    (void)state;
    check_timing(host.context, host.family, 1, 1);
    check_timing(host.context, host.family, 2, 1);
    check_timing(host.context, host.family, 3, 2);
    check_timing(host.context,
                 host.compute_only_family == NO_FAMILY ? host.family : host.compute_only_family, 2,
                 4);
}

/* The memory is also not coherent. */
static void the_first_frame_compiles_nothing(void **state) {
    (void)state;
    disguise.memory[0].flags = LOCAL;
    disguise.memory[1].flags = VISIBLE | CACHED;
    const vks_context_desc settings = host_context_desc();
    vks_context *context = host_context(&settings);
    check_timing(context, host.family, 2, 2);
    vks_context_destroy(context);
}

static void the_region_moves_in_every_frame(void **state) {
    (void)state;
    static const struct {
        int32_t zoom, x, y;
    } places[] = {{1, 0, 0}, {1, 301, 77}, {2, 13, 50}, {1, 90, 260}};
    vks_hog_desc search;
    const vks_watcher_desc desc = stream_desc(&search);
    vks_box_list *plain = host_result(&search, host.photo.pixels);
    stream frames = stream_create(host.context, &desc);
    shot shots[COUNT_OF(places)];
    for (uint32_t frame = 0; frame < COUNT_OF(places) + 2; frame++) {
        const size_t now = frame % COUNT_OF(places);
        if (frame == now)
            shots[now] =
                shot_of_photo(places[now].zoom, (vks_rect){places[now].x, places[now].y, 520, 480});
        const vks_rect region = {places[now].x, places[now].y, places[now].zoom * host.photo.width,
                                 places[now].zoom * host.photo.height};
        ASSERT_OK(vks_watcher_set_region(frames.watcher, region, &test_error));
        stream_run(&frames, frame % 2, &shots[now], frame);
        if (frame >= 2)
            assert_boxes(frames.tracking->detections, plain, places[frame - 2].zoom,
                         places[frame - 2].x, places[frame - 2].y);
    }
    stream_destroy(&frames);
    for (size_t i = 0; i < COUNT_OF(places); i++)
        picture_destroy(&shots[i].picture);
    free(plain);
}

/* The region reaches out of the frame, and what is left of it is narrower than the searched size.
 */
static void boxes_stay_inside_a_region_of_another_shape(void **state) {
    (void)state;
    vks_hog_desc search;
    const vks_watcher_desc desc = stream_desc(&search);
    vks_box_list *plain = host_result(&search, host.photo.pixels);
    const shot photo = shot_of_whole_photo(1);
    stream frames = stream_create(host.context, &desc);
    ASSERT_OK(vks_watcher_set_region(frames.watcher, (vks_rect){-50, -9, 170, 1000}, &test_error));
    stream_run(&frames, 0, &photo, 0);
    stream_run(&frames, 0, &photo, 1);
    const vks_detections *found = frames.tracking->detections;
    assert_true(found->count > 1);
    assert_memory_equal(found->boxes, vks_boxes(plain), sizeof(vks_rect));
    for (uint32_t i = 0; i < found->count; i++)
        assert_true(found->boxes[i].width > 0 && found->boxes[i].x + found->boxes[i].width <= 120);
    stream_destroy(&frames);
    picture_destroy(&photo.picture);
    free(plain);
}

/* As when the slot is the index of a swapchain's image. Slot 1 brings frame 1 back after frame 2.
 */
static void a_result_that_was_overtaken_is_dropped(void **state) {
    (void)state;
    static const uint32_t slots[] = {0, 1, 2, 0, 2, 1, 0};
    static const double newest[] = {-1, -1, -1, 0, 2, 2, 3};
    vks_hog_desc search;
    const vks_watcher_desc desc = stream_desc(&search);
    const shot photo = shot_of_whole_photo(1);
    stream frames = stream_create(host.context, &desc);
    for (uint32_t frame = 0; frame < COUNT_OF(slots); frame++) {
        stream_run(&frames, slots[frame], &photo, frame);
        const vks_detections *found = vks_watcher_get_detections(frames.watcher);
        assert_true((found ? found->time : -1) == newest[frame]);
    }
    stream_destroy(&frames);
    picture_destroy(&photo.picture);
}

static void a_frame_that_is_never_submitted_gives_no_stale_boxes(void **state) {
    (void)state;
    vks_hog_desc search;
    vks_watcher_desc desc = stream_desc(&search);
    desc.part_count = 2;
    vks_box_list *plain = host_result(&search, host.photo.pixels);
    const shot photo = shot_of_whole_photo(1);
    stream frames = stream_create(host.context, &desc);
    const vks_detections *arrived[9];
    uint32_t counts[9] = {0};
    for (uint32_t frame = 0; frame < 9; frame++) {
        stream_record(&frames, 0, &photo, frame);
        if (frame != 3 && frame != 4)
            stream_submit(&frames, 0);
        arrived[frame] = frames.tracking->detections;
        counts[frame] = arrived[frame] ? arrived[frame]->count : 0;
    }
    assert_int_equal(counts[2], plain->count);
    assert_null(arrived[4]);
    assert_null(arrived[6]);
    assert_boxes(arrived[8], plain, 1, 0, 0);
    stream_destroy(&frames);
    picture_destroy(&photo.picture);
    free(plain);
}

static void a_cut_ends_the_tracks_and_may_set_the_clock_back(void **state) {
    (void)state;
    vks_hog_desc search;
    vks_watcher_desc desc = stream_desc(&search);
    desc.part_count = 2;
    const shot photo = shot_of_whole_photo(1);
    stream frames = stream_create(host.context, &desc);
    for (uint32_t frame = 0; frame < 5; frame++)
        stream_run(&frames, frame % 2, &photo, 100 + frame / 60.0);
    assert_true(frames.tracking->count > 0);
    const uint32_t last_id = frames.tracking->tracks[frames.tracking->count - 1].id;
    vks_watcher_cut(frames.watcher);
    for (uint32_t frame = 0; frame < 3; frame++) {
        stream_run(&frames, (frame + 1) % 2, &photo, frame / 60.0);
        assert_int_equal(frames.tracking->count, 0);
        assert_null(vks_watcher_get_detections(frames.watcher));
    }
    stream_run(&frames, 0, &photo, 3 / 60.0);
    assert_true(frames.tracking->detections->time == 0);
    assert_true(frames.tracking->count > 0 && frames.tracking->tracks[0].id > last_id);
    stream_destroy(&frames);
    picture_destroy(&photo.picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(boxes_come_with_their_picture_and_no_frame_allocates),
        HOST_TEST(the_first_frame_compiles_nothing),
        HOST_TEST(the_region_moves_in_every_frame),
        HOST_TEST(boxes_stay_inside_a_region_of_another_shape),
        HOST_TEST(a_result_that_was_overtaken_is_dropped),
        HOST_TEST(a_frame_that_is_never_submitted_gives_no_stale_boxes),
        HOST_TEST(a_cut_ends_the_tracks_and_may_set_the_clock_back)};
    host_open(false);
    return RUN_HOST_TESTS(tests);
}
