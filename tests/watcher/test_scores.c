/* Which scores a watcher's tracker gets, and from which it begins a track. */
#include "watcher/stream.h"

#include <stdlib.h>

/* It lists a box at once. */
static vks_timed_tracker_desc eager_tracker(float threshold) {
    vks_timed_tracker_desc tracker;
    vks_timed_tracker_defaults(&tracker, sizeof tracker, vks_model_people());
    tracker.threshold = threshold;
    tracker.sure_margin = 0.05f;
    return tracker;
}

static void the_tracker_gets_boxes_that_are_too_weak_for_the_detections(void **state) {
    (void)state;
    vks_hog_desc search;
    vks_watcher_desc desc = stream_desc(&search);
    vks_box_list *plain = host_result(&search, host.photo.pixels);
    const float best = vks_boxes(plain)[0].score;
    search.thresholds[0] = best + 0.1f;
    const vks_timed_tracker_desc tracker = eager_tracker(best - 0.1f);
    desc.tracker = &tracker;
    const shot photo = shot_of_whole_photo(1);
    stream frames = stream_create(host.context, &desc);
    stream_run(&frames, 0, &photo, 0);
    stream_run(&frames, 0, &photo, 0.01);
    assert_int_equal(frames.tracking->detections->count, 0);
    assert_int_equal(frames.tracking->count, 1);
    assert_memory_equal(&frames.tracking->tracks[0].box, vks_boxes(plain), sizeof(vks_box));
    stream_destroy(&frames);
    picture_destroy(&photo.picture);
    free(plain);
}

/* The second model is the first with all its scores and its threshold raised. */
static void each_model_is_tracked_by_its_own_threshold(void **state) {
    (void)state;
    vks_model_desc fields = *vks_model_get_desc(vks_model_people());
    float *weights = duplicate(fields.weights, fields.weight_count * sizeof *weights);
    weights[fields.weight_count - 1] += 64;
    fields.weights = weights;
    vks_model *raised = NULL;
    ASSERT_OK(vks_model_create(&fields, &raised, &test_error));
    vks_hog_desc search;
    vks_watcher_desc desc = stream_desc(&search);
    vks_box_list *plain = host_result(&search, host.photo.pixels);
    ASSERT_OK(vks_hog_add_model(&search, raised, &test_error));
    search.thresholds[0] = vks_boxes(plain)[0].score - 0.1f;
    const vks_timed_tracker_desc tracker = eager_tracker(search.thresholds[0]);
    desc.tracker = &tracker;
    search.thresholds[1] = search.thresholds[0] + 64;
    const shot photo = shot_of_whole_photo(1);
    stream frames = stream_create(host.context, &desc);
    for (int frame = 0; frame < 2; frame++)
        stream_run(&frames, 0, &photo, frame / 60.0);
    assert_int_equal(frames.tracking->count, 2);
    const vks_box first = frames.tracking->tracks[0].box, second = frames.tracking->tracks[1].box;
    assert_int_equal(first.model + second.model, 1);
    assert_float_equal(first.score - second.score, first.model ? 64 : -64, 1e-4);
    stream_destroy(&frames);
    picture_destroy(&photo.picture);
    vks_model_destroy(raised);
    free(weights);
    free(plain);
}

static vks_hog_desc default_search(const vks_model *model) {
    vks_hog_desc search;
    vks_hog_detect_defaults(&search, sizeof search, model);
    search.frame = image_frame(&host.photo);
    search.min_height = 120; /* Less would only slow the test. */
    return search;
}

typedef struct counts {
    uint32_t hits, detections, tracks;
} counts;

/* The first result, with the default tracker. */
static counts watch(const vks_hog_desc *search) {
    vks_watcher_desc desc = stream_desc(&(vks_hog_desc){0});
    desc.search = search;
    const shot photo = shot_of_whole_photo(1);
    stream frames = stream_create(host.context, &desc);
    for (int frame = 0; frame < 2; frame++)
        stream_run(&frames, 0, &photo, frame / 60.0);
    const vks_detections *found = frames.tracking->detections;
    const counts seen = {found->list->hit_count, found->count, frames.tracking->count};
    stream_destroy(&frames);
    picture_destroy(&photo.picture);
    return seen;
}

static void a_track_begins_below_a_refiners_threshold_unless_that_was_changed(void **state) {
    (void)state;
    vks_hog_desc search = default_search(vks_model_pedestrians());
    search.thresholds[0] = -100;
    vks_box_list *plain = host_result(&search, host.photo.pixels);
    vks_model_desc fields = *vks_model_get_desc(vks_model_pedestrians());
    fields.threshold = vks_boxes(plain)[0].score + 0.5F;
    vks_model *strict = NULL;
    ASSERT_OK(vks_model_create(&fields, &strict, &test_error));
    for (int changed = 0; changed < 2; changed++) {
        search = default_search(strict);
        search.thresholds[0] -= changed ? 0.25F : 0;
        vks_timed_tracker_desc tracker;
        vks_task_tracker_defaults(&tracker, sizeof tracker, &search);
        assert_true(tracker.threshold == fields.threshold - (changed ? 0.25F : 0.75F));
        const counts seen = watch(&search);
        assert_int_equal(seen.detections, 0);
        assert_int_equal(seen.tracks, !changed);
    }
    vks_model_destroy(strict);
    free(plain);
}

static void a_refiners_margin_does_not_lower_another_models_threshold(void **state) {
    (void)state;
    vks_hog_desc both = default_search(vks_model_pedestrians());
    const uint32_t of_pedestrians = watch(&both).hits;
    ASSERT_OK(vks_hog_add_model(&both, vks_model_faces(), &test_error));
    const vks_hog_desc faces = default_search(vks_model_faces());
    assert_int_equal(watch(&both).hits, of_pedestrians + watch(&faces).hits);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(the_tracker_gets_boxes_that_are_too_weak_for_the_detections),
        HOST_TEST(each_model_is_tracked_by_its_own_threshold),
        HOST_TEST(a_track_begins_below_a_refiners_threshold_unless_that_was_changed),
        HOST_TEST(a_refiners_margin_does_not_lower_another_models_threshold)};
    host_open(false);
    return RUN_HOST_TESTS(tests);
}
