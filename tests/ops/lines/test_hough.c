/* Hough lines against plain C. tests/cli/test_apply_edges.py compares with OpenCV itself. */
#include "ops/edges/reference.h"
#include "support/gpu.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <vksight/edges.h>
#include <vksight/lines.h>
#include <vksight/pixels.h>

/* A row of counters for each angle, with a margin on all sides. */
typedef struct ballot {
    int32_t angles, distances, pitch;
    uint32_t *votes;
} ballot;

static uint32_t *counter(const ballot *box, int32_t angle, int32_t distance) {
    return box->votes + (ptrdiff_t)(angle + 1) * box->pitch + distance + 2;
}

static int32_t count_angles(const vks_hough_desc *desc) {
    int32_t count = 1;
    while (desc->min_theta + count * desc->theta <= desc->max_theta + 1e-7)
        count++;
    const bool ends_half_a_turn_on = fabs((count - 1) * desc->theta - acos(-1)) < desc->theta / 2;
    return count - ends_half_a_turn_on;
}

static ballot count_votes(const vks_hough_desc *desc, const test_image *edges) {
    const float rho = (float)desc->rho, step = (float)desc->theta;
    ballot box = {.angles = count_angles(desc),
                  .distances =
                      (int32_t)lrintf((float)(2 * (edges->width + edges->height) + 1) / rho)};
    box.pitch = box.distances + 4;
    box.votes = allocate((size_t)(box.angles + 2) * (size_t)box.pitch, sizeof *box.votes);
    float theta = (float)desc->min_theta;
    for (int32_t angle = 0; angle < box.angles; angle++) {
        const float cosine = (float)(cos((double)theta) * (1 / rho));
        const float sine = (float)(sin((double)theta) * (1 / rho));
        uint32_t *origin = counter(&box, angle, (box.distances - 1) / 2);
        for (int32_t y = 0; y < edges->height; y++)
            for (int32_t x = 0; x < edges->width; x++)
                if (*image_at(edges, x, y))
                    origin[lrintf((float)x * cosine + (float)y * sine)]++;
        theta += step;
    }
    return box;
}

static int strongest_first(const void *left, const void *right) {
    const vks_line *a = left, *b = right;
    if (a->votes != b->votes)
        return a->votes > b->votes ? -1 : 1;
    if (a->theta != b->theta)
        return a->theta < b->theta ? -1 : 1;
    return (a->rho > b->rho) - (a->rho < b->rho);
}

static vks_line *find_lines(const vks_hough_desc *desc, const test_image *edges, uint32_t *count) {
    const ballot box = count_votes(desc, edges);
    vks_line *lines = allocate((size_t)box.angles * (size_t)box.pitch / 2, sizeof *lines);
    *count = 0;
    for (int32_t angle = 0; angle < box.angles; angle++) {
        for (int32_t distance = 0; distance < box.distances; distance++) {
            const uint32_t *own = counter(&box, angle, distance);
            if (*own > desc->threshold && *own > own[-1] && *own >= own[1] &&
                *own > own[-box.pitch] && *own >= own[box.pitch])
                lines[(*count)++] = (vks_line){
                    ((float)distance - (float)(box.distances - 1) / 2) * (float)desc->rho,
                    (float)desc->min_theta + (float)angle * (float)desc->theta, *own};
        }
    }
    qsort(lines, *count, sizeof *lines, strongest_first);
    free(box.votes);
    return lines;
}

/* Returns the number of lines, kept or not. */
static uint32_t compare(const vks_line_list *list, const vks_hough_desc *desc,
                        const test_image *edges) {
    uint32_t found = 0;
    vks_line *expected = find_lines(desc, edges, &found);
    assert_int_equal(list->found, found);
    assert_int_equal(list->count, found < desc->max_lines ? found : desc->max_lines);
    assert_int_equal(list->truncated, found > desc->max_lines);
    for (uint32_t i = 0; i < list->count; i++) {
        const vks_line line = vks_lines(list)[i];
        if (strongest_first(&line, &expected[i]) != 0)
            FAIL("%dx%d: line %u is %.9g, %.9g, %u, not %.9g, %.9g, %u", edges->width,
                 edges->height, i, line.rho, line.theta, line.votes, expected[i].rho,
                 expected[i].theta, expected[i].votes);
    }
    free(expected);
    return found;
}

static vks_hough_desc describe(int32_t width, int32_t height, uint32_t threshold) {
    vks_hough_desc desc;
    vks_hough_defaults(&desc, sizeof desc);
    desc.input = (vks_image){width, height, VKS_TYPE_U8, 1, (uint32_t)width};
    desc.threshold = threshold;
    return desc;
}

/* On noise of which about `level` pixels in 256 are set. */
static uint32_t check_noise(const vks_hough_desc *desc, int level, uint64_t seed) {
    test_image edges = image_noise(desc->input.width, desc->input.height, 1, seed);
    for (size_t i = 0; i < image_bytes(&edges); i++)
        edges.pixels[i] = edges.pixels[i] < level ? edges.pixels[i] | 1 : 0;
    uint8_t *input = spread_rows(&edges, desc->input.row_stride);
    vks_job *job = gpu_job(&desc->base);
    const uint32_t found = compare(gpu_run(job, input), desc, &edges);
    vks_job_destroy(job);
    free(input);
    image_free(&edges);
    return found;
}

static void seeded_sizes_and_steps(void **state) {
    (void)state;
    static const int levels[] = {256, 8, 0, 40, 100};
    static const double rhos[] = {1, 0.5, 2, 1.3};
    test_random random = {1};
    uint32_t found = 0;
    for (int32_t round = 0; round < (gpu_long_sweeps() ? 200 : 20); round++) {
        const int32_t width = round < 4 ? 1 + round / 2 : random_between(&random, 1, 90);
        const int32_t height = round < 4 ? 1 + round % 2 : random_between(&random, 1, 60);
        vks_hough_desc desc = describe(width, height, round < 4 ? 0 : random_bits(&random) % 12);
        desc.input.row_stride += random_bits(&random) % 4;
        desc.rho = rhos[round % 4];
        desc.max_lines = (uint32_t)random_between(&random, 1, 500);
        desc.theta *= random_between(&random, 1, 9);
        if (round % 3 == 2) {
            desc.min_theta = 2 * random_signed(&random);
            desc.max_theta = desc.min_theta + 2 + random_signed(&random);
        }
        found += check_noise(&desc, levels[round % 5], (uint64_t)round);
    }
    assert_true(found > 1000);
}

/* More distances than shared memory holds, and more counters than one round of peaks takes. */
static void fine_steps(void **state) {
    (void)state;
    vks_hough_desc desc = describe(60, 40, 1);
    desc.rho = 0.003;
    desc.max_lines = 100;
    assert_true(check_noise(&desc, 30, 2) > desc.max_lines);
}

static test_image grey_of(const test_image *colour) {
    test_image grey = image_create(colour->width, colour->height, 1);
    for (size_t i = 0; i < image_bytes(&grey); i++) {
        const uint8_t *rgb = colour->pixels + 3 * i;
        grey.pixels[i] = (uint8_t)((9798 * rgb[0] + 19235 * rgb[1] + 3735 * rgb[2] + 16384) >> 15);
    }
    return grey;
}

static vks_image output_of(const vks_plan_desc *desc) {
    vks_plan_info info = {.struct_size = sizeof info};
    ASSERT_OK(vks_plan_query(vks_runner_get_context(gpu_runner()), desc, &info, &test_error));
    return info.outputs[0].image;
}

/* The job records once. Each run then has another picture and other thresholds. */
static void grey_canny_hough_from_one_command_buffer(void **state) {
    (void)state;
    test_image photo = image_load(COLOUR_PHOTO);
    const vks_size size = gpu_long_sweeps() ? (vks_size){1919, 1080} : (vks_size){201, 150};
    vks_grey_desc grey;
    vks_grey_defaults(&grey, sizeof grey);
    grey.input = (vks_image){size.width, size.height, VKS_TYPE_U8, 3, 0};
    vks_canny_desc canny;
    vks_canny_defaults(&canny, sizeof canny);
    canny.input = output_of(&grey.base);
    vks_hough_desc hough = describe(0, 0, 0);
    hough.input = output_of(&canny.base);
    const vks_job_desc chain = {.struct_size = sizeof chain,
                                .plans = {&grey.base, &canny.base, &hough.base}};
    vks_job *job = NULL;
    ASSERT_OK(vks_job_create_chain(gpu_runner(), &chain, &job, &test_error));
    for (int32_t run = 0; run < 3; run++) {
        test_image frame = image_crop(&photo, (vks_rect){7 * run, run, size.width, size.height});
        test_image plain = grey_of(&frame), edges = ref_canny(&plain, 40 + 20 * run, 200, false);
        hough.threshold = (uint32_t)(30 + 10 * run);
        ASSERT_OK(
            vks_canny_set_thresholds(vks_job_get_plan(job, 1), 0, 40 + 20 * run, 200, &test_error));
        ASSERT_OK(
            vks_hough_set_threshold(vks_job_get_plan(job, 2), 0, hough.threshold, &test_error));
        assert_true(compare(gpu_run(job, frame.pixels), &hough, &edges) > 0);
        image_free(&edges);
        image_free(&plain);
        image_free(&frame);
    }
    ASSERT_REFUSED(vks_canny_set_thresholds(vks_job_get_plan(job, 2), 0, 1, 2, &test_error),
                   VKS_INVALID_ARGUMENT, "the plan is vksight Hough lines");
    vks_job_destroy(job);
    image_free(&photo);
}

static void refusals(void **state) {
    (void)state;
    static const char *const words[] = {
        "input.type",     "input.channels is 3", "rho is 0",        "gives 0 distances",
        "theta is nan",   "gives 314159 angles", "min_theta is -7", "max_theta is -1",
        "max_lines is 0", "max_lines is 65537"};
    vks_hough_desc bad[COUNT_OF(words)];
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        bad[i] = describe(9, 9, 1);
    bad[0].input.type = VKS_TYPE_F32;
    bad[1].input.channels = 3;
    bad[2].rho = 0;
    bad[3].rho = 100;
    bad[4].theta = NAN;
    bad[5].theta = 1e-5;
    bad[6].min_theta = -7;
    bad[7].max_theta = -1;
    bad[8].max_lines = 0;
    bad[9].max_lines = VKS_HOUGH_MAX_LINES + 1;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ASSERT_REFUSED(gpu_query(&bad[i].base), VKS_INVALID_ARGUMENT, words[i]);
    vks_hough_desc huge = describe(4000, 4000, 1);
    huge.rho = 0.01;
    huge.theta /= 100;
    ASSERT_REFUSED(gpu_query(&huge.base), VKS_UNSUPPORTED, "votes for each rho and theta");
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(seeded_sizes_and_steps), GPU_TEST(fine_steps),
                                       GPU_TEST(grey_canny_hough_from_one_command_buffer),
                                       GPU_TEST(refusals)};
    return RUN_GPU_TESTS(tests);
}
