#include "ops/flow/scene.h"
#include "support/gpu.h"

#include <stdlib.h>
#include <string.h>
#include <vksight/flow.h>

static vks_dense_flow_desc describe(int32_t width, int32_t height) {
    vks_dense_flow_desc desc;
    vks_dense_flow_defaults(&desc, sizeof desc);
    desc.input = (vks_image){width, height, VKS_TYPE_U8, 1, (uint32_t)width + 2};
    return desc;
}

static const float *run(vks_job *job) {
    ASSERT_OK(vks_job_submit(job, 0, &test_error));
    ASSERT_OK(vks_job_wait(job, 0, &test_error));
    return vks_job_get_output(job, 0, 0);
}

/* Pixels whose window leaves the next image need only be finite. */
static void check_shift(vks_job *job, const vks_dense_flow_desc *desc, float dx, float dy) {
    const vks_image image = desc->input;
    scene_paint(vks_job_get_input(job, 0, 0), image, 0, 0);
    scene_paint(vks_job_get_input(job, 0, 1), image, dx, dy);
    const float *flow = run(job);
    const int32_t margin_x = desc->search.window.width / 2 + (int32_t)ceilf(fabsf(dx));
    const int32_t margin_y = desc->search.window.height / 2 + (int32_t)ceilf(fabsf(dy));
    int inside = 0, near = 0;
    for (int32_t y = 0; y < image.height; y++) {
        for (int32_t x = 0; x < image.width; x++, flow += 2) {
            assert_true(isfinite(flow[0]) && isfinite(flow[1]));
            const bool counts = x >= margin_x && x < image.width - margin_x && y >= margin_y &&
                                y < image.height - margin_y;
            inside += counts;
            near += counts && hypotf(flow[0] - dx, flow[1] - dy) <= 0.1F;
        }
    }
    print_message("shift %g, %g: %d of %d within 0.1 px\n", dx, dy, near, inside);
    assert_true(inside > 0 && near >= 0.99 * inside);
}

static void recovers_shifts(void **state) {
    (void)state;
    static const vks_size windows[] = {{13, 13}, {25, 25}, {11, 19}};
    for (size_t i = 0; i < (gpu_long_sweeps() ? COUNT_OF(windows) : 1); i++) {
        vks_dense_flow_desc desc = describe(141, 115);
        desc.search.window = windows[i];
        vks_job *job = gpu_job(&desc.base);
        check_shift(job, &desc, 0, 0);
        check_shift(job, &desc, 0.4F, -0.7F);
        check_shift(job, &desc, -9.25F, 6.5F);
        const size_t size = (size_t)vks_job_get_output_port(job, 0)->size;
        void *first = duplicate(vks_job_get_output(job, 0, 0), size);
        assert_memory_equal(first, run(job), size);
        free(first);
        vks_job_destroy(job);
    }
}

static void blank_and_tiny_images_are_at_rest(void **state) {
    (void)state;
    static const vks_size sizes[] = {{1, 1}, {2, 40}, {37, 29}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const vks_dense_flow_desc desc = describe(sizes[i].width, sizes[i].height);
        vks_job *job = gpu_job(&desc.base);
        memset(vks_job_get_input(job, 0, 0), 90, (size_t)vks_job_get_input_port(job, 0)->size);
        scene_paint(vks_job_get_input(job, 0, 1), desc.input, 0, 0);
        const float *flow = run(job);
        for (int32_t at = 0; at < 2 * sizes[i].width * sizes[i].height; at++)
            assert_true(flow[at] == 0);
        vks_job_destroy(job);
    }
}

static void a_search_that_strays_is_undone(void **state) {
    (void)state;
    vks_dense_flow_desc desc = describe(48, 40);
    desc.search.max_levels = 1;
    vks_job *job = gpu_job(&desc.base);
    scene_paint(vks_job_get_input(job, 0, 0), desc.input, 0, 0);
    memset(vks_job_get_input(job, 0, 1), 255, (size_t)vks_job_get_input_port(job, 1)->size);
    const float *flow = run(job);
    for (int at = 0; at < 2 * 48 * 40; at++)
        assert_true(fabsf(flow[at]) <= 6.5F);
    vks_job_destroy(job);
}

static float twice_the_area(const vks_needle_vertex *corners) {
    return (corners[1].x - corners[0].x) * (corners[2].y - corners[0].y) -
           (corners[1].y - corners[0].y) * (corners[2].x - corners[0].x);
}

/* One row of tiles: a ramp with a NaN and an infinity, one at rest, and a narrow one of NaN. */
static void needles_average_what_is_finite(void **state) {
    (void)state;
    enum { WIDTH = 35, HEIGHT = 10, STRIDE = 2 * WIDTH + 1 };
    float field[HEIGHT][STRIDE];
    for (int y = 0; y < HEIGHT; y++)
        for (int i = 0; i < STRIDE; i++)
            field[y][i] = i < 32 ? (i % 2 ? 0 : (float)y) : (i < 64 ? 0 : NAN);
    field[0][0] = NAN;
    field[9][1] = -INFINITY;
    vks_needles_desc desc;
    vks_needles_defaults(&desc, sizeof desc);
    desc.input = (vks_image){WIDTH, HEIGHT, VKS_TYPE_F32, 2, sizeof field[0]};
    desc.scale = 4;
    desc.width = 2;
    vks_job *job = gpu_job(&desc.base);
    const vks_needle_list *list = gpu_run(job, field);
    assert_memory_equal(list, (&(VkDrawIndirectCommand){27, 1, 0, 0}), sizeof *list);
    static const float places[][2] = {{8, 6},  {8, 4},  {18, 6}, {8, 4}, {18, 4},
                                      {18, 6}, {18, 9}, {18, 1}, {26, 5}};
    const vks_needle_vertex *vertices = vks_needle_vertices(list);
    for (int i = 0; i < VKS_NEEDLE_VERTICES; i++) {
        assert_floats_close("arrow", (const float *)&vertices[i],
                            (const float[]){places[i][0], places[i][1], 4.5F, 0}, 4, 1e-5);
        assert_floats_close("at rest", (const float *)&vertices[9 + i],
                            (const float[]){24, 5, 0, 0}, 4, 0);
        assert_floats_close("unknown", (const float *)&vertices[18 + i],
                            (const float[]){33.5F, 5, 0, 0}, 4, 0);
    }
    for (int i = 0; i < VKS_NEEDLE_VERTICES; i += 3)
        assert_true(twice_the_area(vertices + i) > 0);
    vks_job_destroy(job);
    desc.scale = NAN;
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, "scale");
    desc.input.channels = 1;
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, "a flow field has 2");
}

static void refuses_bad_windows(void **state) {
    (void)state;
    vks_dense_flow_desc desc = describe(64, 64);
    desc.search.window.height = 12;
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, "must be odd");
    desc.search.window.height = VKS_DENSE_FLOW_MAX_WINDOW + 2;
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, "search.window");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(recovers_shifts), GPU_TEST(blank_and_tiny_images_are_at_rest),
        GPU_TEST(a_search_that_strays_is_undone), GPU_TEST(needles_average_what_is_finite),
        GPU_TEST(refuses_bad_windows)};
    return RUN_GPU_TESTS(tests);
}
