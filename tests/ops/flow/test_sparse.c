#include "ops/flow/scene.h"
#include "support/gpu.h"

#include <stdlib.h>
#include <string.h>
#include <vksight/vksight.h>

enum { GRID = 5, POINTS = GRID * GRID };
static const vks_image image = {203, 181, VKS_TYPE_U8, 1, 205};

static vks_sparse_flow_desc describe(void) {
    vks_sparse_flow_desc desc;
    vks_sparse_flow_defaults(&desc, sizeof desc);
    desc.input = image;
    desc.max_points = POINTS;
    return desc;
}

static vks_keypoint *write_grid(void *port, float dx, float dy) {
    vks_keypoint_list *list = port;
    vks_keypoint *points = (vks_keypoint *)(list + 1);
    *list = (vks_keypoint_list){POINTS, POINTS, 0, 0};
    for (uint32_t i = 0; i < POINTS; i++) {
        const uint32_t column = i % GRID, row = i / GRID;
        points[i] = (vks_keypoint){.x = 60 + 15.3F * (float)column + dx,
                                   .y = 60 + 14.1F * (float)row + dy,
                                   .size = 31,
                                   .angle = 45,
                                   .response = 2,
                                   .level = i};
    }
    return points;
}

static vks_job *shifted_job(const vks_sparse_flow_desc *desc, float dx, float dy) {
    vks_job *job = gpu_job(&desc->base);
    scene_paint(vks_job_get_input(job, 0, 0), desc->input, 0, 0);
    scene_paint(vks_job_get_input(job, 0, 1), desc->input, dx, dy);
    write_grid(vks_job_get_input(job, 0, 2), 0, 0);
    return job;
}

static const vks_flow *run(vks_job *job) {
    ASSERT_OK(vks_job_submit(job, 0, &test_error));
    ASSERT_OK(vks_job_wait(job, 0, &test_error));
    return vks_flows(vks_job_get_output(job, 0, 1));
}

/* How many of the grid's points were followed to within `tolerance`. */
static int count_found(vks_job *job, float dx, float dy, float tolerance) {
    const vks_flow *flows = run(job);
    const vks_keypoint *from = vks_keypoints(vks_job_get_input(job, 0, 2));
    const vks_keypoint *to = vks_keypoints(vks_job_get_output(job, 0, 0));
    int found = 0;
    for (int i = 0; i < POINTS; i++) {
        found += flows[i].tracked && flows[i].error < 2 &&
                 hypotf(to[i].x - from[i].x - dx, to[i].y - from[i].y - dy) <= tolerance;
        assert_memory_equal(&to[i].size, &from[i].size, sizeof *to - offsetof(vks_keypoint, size));
    }
    return found;
}

static void recovers_shifts_with_any_window(void **state) {
    (void)state;
    static const vks_size windows[] = {{21, 21}, {51, 51}, {15, 15}, {31, 31}, {12, 50}, {43, 9}};
    for (size_t i = 0; i < (gpu_long_sweeps() ? COUNT_OF(windows) : 2); i++) {
        vks_sparse_flow_desc desc = describe();
        desc.search.window = windows[i];
        vks_job *job = shifted_job(&desc, 6.3F, -4.6F);
        assert_int_equal(count_found(job, 6.3F, -4.6F, 0.1F), POINTS);
        const size_t size = (size_t)vks_job_get_output_port(job, 0)->size;
        void *first = duplicate(vks_job_get_output(job, 0, 0), size);
        run(job);
        assert_memory_equal(first, vks_job_get_output(job, 0, 0), size);
        free(first);
        vks_job_destroy(job);
    }
}

static void a_guess_reaches_what_the_search_cannot(void **state) {
    (void)state;
    vks_sparse_flow_desc desc = describe();
    desc.search.max_levels = 1;
    desc.guessed = true;
    vks_job *job = shifted_job(&desc, 41.5F, -30);
    vks_keypoint_list *guesses = vks_job_get_input(job, 0, 3);
    vks_keypoint *guess = write_grid(guesses, 40, -29);
    assert_int_equal(count_found(job, 41.5F, -30, 0.1F), POINTS);
    guesses->count = 10;
    guess[0].x = NAN;
    guess[1].y = 1e30F;
    assert_int_equal(count_found(job, 41.5F, -30, 0.1F), 8);
    assert_false(run(job)[0].tracked || run(job)[1].tracked);
    vks_job_destroy(job);
}

static void flags_points_outside_and_blank_images(void **state) {
    (void)state;
    static const float places[][2] = {{-1, 50},      {203, 50}, {50, -0.6F},
                                      {50, 181},     {NAN, 5},  {5, INFINITY},
                                      {-3e9F, 3e9F}, {0, 0},    {202, 180}};
    const vks_sparse_flow_desc desc = describe();
    vks_job *job = shifted_job(&desc, 0, 0);
    vks_keypoint *points = write_grid(vks_job_get_input(job, 0, 2), 0, 0);
    for (size_t i = 0; i < COUNT_OF(places); i++)
        points[i] = (vks_keypoint){.x = places[i][0], .y = places[i][1]};
    const vks_flow *flows = run(job);
    for (int i = 0; i < POINTS; i++)
        assert_true(flows[i].tracked == (i >= 7) && flows[i].error == 0);
    memset(vks_job_get_input(job, 0, 0), 77, (size_t)vks_job_get_input_port(job, 0)->size);
    flows = run(job);
    for (int i = 0; i < POINTS; i++)
        assert_true(!flows[i].tracked && flows[i].error == 0);
    vks_job_destroy(job);
}

static void counts_empty_and_overfull_lists_in_one_pixel(void **state) {
    (void)state;
    vks_sparse_flow_desc desc = describe();
    desc.input = (vks_image){1, 1, VKS_TYPE_U8, 1, 1};
    vks_job *job = shifted_job(&desc, 0, 0);
    vks_keypoint_list *list = vks_job_get_input(job, 0, 2);
    write_grid(list, -60, -60);
    static const vks_keypoint_list expected[] = {{0}, {POINTS, 1000, 1, 0}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        *list = (vks_keypoint_list){.count = expected[i].found};
        const vks_flow *flows = run(job);
        assert_memory_equal(vks_job_get_output(job, 0, 0), &expected[i], sizeof *expected);
        assert_int_equal(((const vks_flow_list *)vks_job_get_output(job, 0, 1))->count,
                         expected[i].count);
        assert_true(!expected[i].count || !flows[0].tracked);
    }
    vks_job_destroy(job);
}

/* `finder` gets an image that is black but for two dots. */
static void follow_from_device(const vks_plan_desc *finder, vks_flow_points points) {
    vks_sparse_flow_desc desc = describe();
    desc.points = points;
    const vks_job_desc chain = {.struct_size = sizeof chain,
                                .plans = {finder, &desc.base},
                                .links = &(vks_link){.to_plan = 1, .input = 2},
                                .link_count = 1};
    vks_job *job = NULL;
    ASSERT_OK(vks_job_create_chain(gpu_runner(), &chain, &job, &test_error));
    uint8_t *dots = vks_job_get_input(job, 0, 0);
    memset(dots, 0, (size_t)vks_job_get_input_port(job, 0)->size);
    dots[70 * image.row_stride + 90] = dots[110 * image.row_stride + 50] = 255;
    scene_paint(vks_job_get_input(job, 0, 1), image, 0, 0);
    scene_paint(vks_job_get_input(job, 0, 2), image, -3, 5);
    run(job);
    const vks_keypoint_list *list = vks_job_get_output(job, 0, 0);
    const vks_keypoint *moved = vks_keypoints(list);
    assert_int_equal(list->count, 2);
    assert_floats_close("moved", (const float[]){moved[0].x, moved[0].y, moved[1].x, moved[1].y},
                        (const float[]){87, 75, 47, 115}, 4, 0.01);
    vks_job_destroy(job);
}

static void takes_corners_and_pixels_on_the_device(void **state) {
    (void)state;
    vks_fast_desc fast;
    vks_fast_defaults(&fast, sizeof fast);
    fast.input = image;
    fast.max_keypoints = POINTS;
    follow_from_device(&fast.base, VKS_FLOW_KEYPOINTS);
    vks_nonzero_desc nonzero;
    vks_nonzero_defaults(&nonzero, sizeof nonzero);
    nonzero.input = image;
    nonzero.max_points = POINTS;
    follow_from_device(&nonzero.base, VKS_FLOW_POINTS);
}

#define REFUSED(field, value)                                                                      \
    do {                                                                                           \
        vks_sparse_flow_desc desc = describe();                                                    \
        desc.field = value;                                                                        \
        ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, #field);                       \
    } while (0)

static void refuses_bad_descriptions(void **state) {
    (void)state;
    REFUSED(max_points, 0);
    REFUSED(max_points, VKS_SPARSE_FLOW_MAX_POINTS + 1);
    REFUSED(points, (vks_flow_points)2);
    REFUSED(input.channels, 3);
    REFUSED(input.type, VKS_TYPE_F32);
    REFUSED(search.window, ((vks_size){2, 21}));
    REFUSED(search.window, ((vks_size){21, VKS_SPARSE_FLOW_MAX_WINDOW + 1}));
    REFUSED(search.max_levels, VKS_FLOW_MAX_LEVELS + 1);
    REFUSED(search.max_iterations, 0);
    REFUSED(search.epsilon, NAN);
    REFUSED(search.min_eigenvalue, -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(recovers_shifts_with_any_window),
                                       GPU_TEST(a_guess_reaches_what_the_search_cannot),
                                       GPU_TEST(flags_points_outside_and_blank_images),
                                       GPU_TEST(counts_empty_and_overfull_lists_in_one_pixel),
                                       GPU_TEST(takes_corners_and_pixels_on_the_device),
                                       GPU_TEST(refuses_bad_descriptions)};
    return RUN_GPU_TESTS(tests);
}
