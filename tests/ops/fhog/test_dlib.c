/* Compares with live dlib: the score and box of every window, and the boxes after suppression.
 * Further photographs may be given as arguments. */
#include "ops/fhog/harness.h"

#include <live_dlib.h>
#include <math.h>
#include <stdlib.h>

#define TOLERANCE 1e-4
/* dlib blends a level's last four columns in double precision, which shaders lack. */
#define RIGHT_EDGE_TOLERANCE 0.03

typedef struct pair {
    live_dlib *theirs;
    vks_model *ours;
} pair;

static char **further_photos;
static double worst[2]; /* Inside, and at the right edge. */
static size_t window_total, box_total;

static pair pair_of(live_dlib *detector) {
    pair both = {detector, NULL};
    size_t size = 0;
    const void *bytes = live_dlib_save(detector, &size);
    ASSERT_OK(vks_model_parse(bytes, size, &both.ours, &test_error));
    return both;
}

static pair load_pair(const char *path) {
    size_t size = 0;
    void *bytes = read_whole_file(path, &size);
    pair both = {live_dlib_open(bytes, size), NULL};
    assert_non_null(both.theirs);
    ASSERT_OK(vks_model_load(path, &both.ours, &test_error));
    free(bytes);
    return both;
}

static void free_pair(pair both) {
    live_dlib_close(both.theirs);
    vks_model_destroy(both.ours);
}

static live_dlib_box as_dlibs(const vks_box *box) {
    return (live_dlib_box){box->x, box->y, box->width, box->height, box->score, box->members - 1};
}

static int compare_places(const live_dlib_box *a, const live_dlib_box *b) {
    const int differences[] = {(int)a->filter - (int)b->filter, a->x - b->x, a->y - b->y,
                               a->width - b->width, a->height - b->height};
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        if (differences[i])
            return differences[i];
    return 0;
}

static int by_place(const void *first, const void *second) {
    const live_dlib_box *a = first, *b = second;
    const int order = compare_places(a, b);
    return order ? order : (a->score > b->score) - (a->score < b->score);
}

/* Whether the window's features see the level's last columns. Its box ends at a cell's centre. Then
 * come its padding, a cell that normalises the last, and one more that shares pixels with that. */
static bool is_at_right_edge(const vks_model *model, const live_dlib_box *box, int32_t width) {
    const vks_model_desc *desc = vks_model_get_desc(model);
    const double cell = desc->cell.width, scale = box->width / (desc->window.width - 2 * cell);
    return box->x + box->width + ((desc->fhog->padding + 2) * cell + 6) * scale >= width;
}

static void compare_boxes(const vks_model *model, const live_dlib_search *search,
                          const vks_box_list *ours, const live_dlib_box *expected, size_t count) {
    assert_int_equal(ours->count, count);
    live_dlib_box *theirs = allocate(count + 1, sizeof *theirs);
    live_dlib_box *found = allocate(count + 1, sizeof *found);
    for (size_t i = 0; i < count; i++) {
        theirs[i] = expected[i];
        found[i] = as_dlibs(vks_boxes(ours) + i);
    }
    qsort(theirs, count, sizeof *theirs, by_place);
    qsort(found, count, sizeof *found, by_place);
    for (size_t i = 0; i < count; i++) {
        const live_dlib_box *a = &found[i], *b = &theirs[i];
        const bool edge = is_at_right_edge(model, b, search->width);
        const double error = fabs(a->score - b->score);
        if (compare_places(a, b) || !(error <= (edge ? RIGHT_EDGE_TOLERANCE : TOLERANCE)))
            FAIL("%d x %d x %d, upsampled %u times: filter %u gives (%d, %d, %d, %d) %.6f; dlib's "
                 "filter %u gives (%d, %d, %d, %d) %.6f",
                 search->width, search->height, search->channels, search->upsample, a->filter, a->x,
                 a->y, a->width, a->height, a->score, b->filter, b->x, b->y, b->width, b->height,
                 b->score);
        worst[edge] = fmax(worst[edge], error);
    }
    *(search->every_hit ? &window_total : &box_total) += count;
    free(theirs);
    free(found);
}

/* Returns the number of boxes. */
static size_t compare(live_dlib *detector, const vks_hog_desc *desc, const test_image *image) {
    const live_dlib_search search = {.pixels = image->pixels,
                                     .width = image->width,
                                     .height = image->height,
                                     .channels = image->channels,
                                     .upsample = desc->upsample[0],
                                     .adjust_threshold = desc->thresholds[0],
                                     .every_hit = desc->grouping == VKS_GROUP_NONE};
    size_t count = 0;
    const live_dlib_box *expected = live_dlib_run(detector, &search, &count);
    vks_box_list *ours = find_boxes(desc, image->pixels);
    assert_false(ours->truncated);
    compare_boxes(desc->models[0], &search, ours, expected, count);
    free(ours);
    return count;
}

static void compare_windows(live_dlib *detector, const vks_model *model, const test_image *image,
                            uint8_t upsample) {
    const vks_hog_desc desc = every_window_in(image, model, upsample);
    assert_true(compare(detector, &desc, image) > 0);
}

static size_t compare_final(live_dlib *detector, const vks_model *model, const test_image *image,
                            uint8_t upsample, float adjust_threshold) {
    vks_hog_desc desc = search_in(image, model, upsample);
    desc.thresholds[0] = adjust_threshold;
    desc.max_hits = 16384;
    return compare(detector, &desc, image);
}

/* In colour and in grey. Returns the number of boxes at dlib's own threshold. */
static size_t compare_photo(live_dlib *detector, const vks_model *model, const char *path,
                            uint8_t most_upsampling) {
    test_image images[2] = {image_load(path)};
    images[1] = grey_of(&images[0]);
    size_t count = 0;
    for (const test_image *image = images; image < images + 2; image++) {
        for (uint8_t upsample = 0; upsample <= most_upsampling; upsample++) {
            /* More pixels have more windows than a list of boxes holds. */
            if (image->width * image->height << 2 * upsample < 4000000)
                compare_windows(detector, model, image, upsample);
            count += compare_final(detector, model, image, upsample, 0);
            compare_final(detector, model, image, upsample, -1);
        }
    }
    image_free(&images[0]);
    image_free(&images[1]);
    return count;
}

static void faces_are_dlibs(void **state) {
    (void)state;
    live_dlib *faces = live_dlib_open(NULL, 0);
    assert_true(compare_photo(faces, vks_model_faces(), FACES_PHOTO, 2) >= 12);
    compare_photo(faces, vks_model_faces(), COLOUR_PHOTO, 1);
    for (char **path = further_photos; *path; path++)
        compare_photo(faces, vks_model_faces(), *path, 2);
    live_dlib_close(faces);
}

/* One of full rank that Python saved, and one whose small singular values dlib drops. */
static void trained_detectors_are_dlibs(void **state) {
    (void)state;
    static const char *const paths[] = {"tests/data/dlib/python.svm",
                                        "tests/data/dlib/low_rank.svm"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const pair both = load_pair(paths[i]);
        assert_true(compare_photo(both.theirs, both.ours, SIGNS_PHOTO, gpu_long_sweeps() ? 2 : 1) >=
                    4);
        free_pair(both);
    }
}

static void compare_shapes(const test_image *image) {
    static const live_dlib_shape shapes[] = {
        /* Odd cells, and more filters than one bank holds. */
        {40, 25, 5, 0, 30, 1000, 7, 0.25, 0.5},
        /* A filter of several blocks each way, and a cap on levels. */
        {90, 76, 4, 1, 20, 3, 1, 0, 1},
        /* The largest cells, on levels down to three of them. */
        {64, 96, 32, 2, 1, 1000, 1, 1, 0.9},
        /* The smallest. */
        {9, 6, 2, 0, 100, 2, 1, 0.4, 1}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const pair both = pair_of(live_dlib_invent(&shapes[i]));
        compare_windows(both.theirs, both.ours, image, 0);
        assert_true(compare_final(both.theirs, both.ours, image, 0, -1) > 0);
        free_pair(both);
    }
}

static void other_shapes_are_dlibs(void **state) {
    (void)state;
    test_image image = image_load_part(FACES_PHOTO, (vks_rect){40, 30, 143, 131});
    compare_shapes(&image);
    image_free(&image);
}

static void the_kernels_for_gpus_agree_too(void **state) {
    (void)state;
    use_gpu_kernels(true);
    live_dlib *faces = live_dlib_open(NULL, 0);
    test_image colour = image_load(FACES_PHOTO);
    test_image part = image_crop(&colour, (vks_rect){40, 30, 143, 131}), grey = grey_of(&part);
    compare_windows(faces, vks_model_faces(), &colour, 0);
    compare_windows(faces, vks_model_faces(), &grey, 1);
    compare_shapes(&part);
    image_free(&grey);
    image_free(&part);
    image_free(&colour);
    live_dlib_close(faces);
    use_gpu_kernels(false);
}

/* The sample positions drift furthest in a wide level. Noise shows any wrong one. */
static void a_wide_picture_is_dlibs(void **state) {
    (void)state;
    live_dlib *faces = live_dlib_open(NULL, 0);
    test_image image = image_noise(gpu_long_sweeps() ? 8191 : 2731, 47, 3, 1);
    compare_windows(faces, vks_model_faces(), &image, 1);
    image_free(&image);
    live_dlib_close(faces);
}

int main(int argc, char **argv) {
    further_photos = argv + (argc > 0);
    const struct CMUnitTest tests[] = {
        GPU_TEST(faces_are_dlibs), GPU_TEST(trained_detectors_are_dlibs),
        GPU_TEST(other_shapes_are_dlibs), GPU_TEST(a_wide_picture_is_dlibs),
        GPU_TEST(the_kernels_for_gpus_agree_too)};
    const int status = RUN_GPU_TESTS(tests);
    print_message(
        "%zu windows and %zu final boxes; largest error %.2g, and %.2g at the right edge\n",
        window_total, box_total, worst[0], worst[1]);
    return status;
}
