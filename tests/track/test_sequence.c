/* The tracker with sparse flow, on a generated sequence whose tracks are known. */
#include "ops/flow/scene.h"
#include "support/gpu.h"
#include "track/boxes.h"

#include <stdlib.h>
#include <string.h>
#include <vksight/flow.h>

enum { WIDTH = 320, HEIGHT = 250, FRAMES = 60, EVERY = 5, OBJECTS = 3, TEXTURE_WIDTH = 500 };
static const vks_image image = {WIDTH, HEIGHT, VKS_TYPE_U8, 1, WIDTH};

/* The first passes in front of the second. The third turns round while it goes undetected, which
 * only flow can follow. */
static vks_rect place_of(int object, int32_t frame) {
    const vks_rect places[] = {{20 + 4 * frame, 15, 40, 100},
                               {230 - 3 * frame, 20, 40, 100},
                               {130 + (int32_t)lrint(80 * sin(frame / 16.0)), 140, 40, 100}};
    return places[object];
}

static bool is_detected(int object, int32_t frame) {
    const bool hidden = object == 1 && abs(place_of(0, frame).x - place_of(1, frame).x) < 40;
    return !hidden && !(object == 2 && frame >= 25 && frame <= 45) && !(object == 0 && frame == 10);
}

/* The background is the left of this, and the objects are cut from its right. */
static uint8_t texture[HEIGHT][TEXTURE_WIDTH];

static void paint(uint8_t *pixels, int32_t frame, int32_t pan) {
    for (size_t y = 0; y < HEIGHT; y++)
        memcpy(pixels + y * WIDTH, &texture[y][(ptrdiff_t)pan * frame], WIDTH);
    for (int object = OBJECTS; object--;) {
        const vks_rect place = place_of(object, frame);
        for (int32_t y = 0; y < place.height; y++)
            for (int32_t x = 0; x < place.width; x++)
                pixels[(place.y + y) * WIDTH + place.x + x] =
                    texture[y + 70 * object][TEXTURE_WIDTH - 1 - x];
    }
}

static void step(vks_tracker *tracker, vks_job *job, int32_t frame) {
    memcpy(vks_job_get_input(job, 0, 2), vks_tracker_get_points(tracker),
           (size_t)vks_job_get_input_port(job, 2)->size);
    ASSERT_OK(vks_job_submit(job, 0, &test_error));
    ASSERT_OK(vks_job_wait(job, 0, &test_error));
    few_boxes few = {0};
    for (int object = 0; object < OBJECTS; object++)
        if (is_detected(object, frame))
            add_box(&few, place_of(object, frame).x, place_of(object, frame).y);
    ASSERT_OK(vks_tracker_step(tracker, vks_job_get_output(job, 0, 0),
                               vks_job_get_output(job, 0, 1), frame % EVERY ? NULL : &few.list,
                               NULL, &test_error));
}

static void follow(int32_t pan) {
    scene_paint(texture, (vks_image){TEXTURE_WIDTH, HEIGHT, VKS_TYPE_U8, 1, TEXTURE_WIDTH}, 0, 0);
    vks_tracker_desc desc = tracker_desc(WIDTH, HEIGHT);
    desc.max_tracks = OBJECTS + 1;
    vks_tracker *tracker = create_tracker(desc);
    vks_sparse_flow_desc flow;
    vks_sparse_flow_defaults(&flow, sizeof flow);
    flow.input = image;
    flow.search.window = (vks_size){11, 11};
    flow.max_points = desc.max_tracks * VKS_TRACKER_POINTS;
    vks_job *job = gpu_job(&flow.base);
    paint(vks_job_get_input(job, 0, 1), 0, pan);
    int32_t worst = 0;
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        memcpy(vks_job_get_input(job, 0, 0), vks_job_get_input(job, 0, 1), (size_t)WIDTH * HEIGHT);
        paint(vks_job_get_input(job, 0, 1), frame, pan);
        step(tracker, job, frame);
        assert_int_equal(vks_tracker_get_tracks(tracker)->count, OBJECTS);
        for (int object = 0; object < OBJECTS; object++) {
            const vks_box box = track_with(tracker, (uint32_t)object + 1)->box;
            const vks_rect place = place_of(object, frame);
            const int32_t off = abs(box.x - place.x) + abs(box.y - place.y);
            worst = off > worst ? off : worst;
        }
    }
    print_message("no box was more than %d px out\n", worst);
    assert_in_range(worst, 0, 10);
    vks_job_destroy(job);
    vks_tracker_destroy(tracker);
}

static void identities_hold_before_a_still_camera(void **state) {
    (void)state;
    follow(0);
}

static void identities_hold_while_it_pans(void **state) {
    (void)state;
    follow(1);
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(identities_hold_before_a_still_camera),
                                       GPU_TEST(identities_hold_while_it_pans)};
    return RUN_GPU_TESTS(tests);
}
