/* Random geometries, sizes, strides and padding, against the reference.
 *
 *   VKSIGHT_TEST_DRAWS  how many geometries; each compiles its own pipelines. 6 by default
 *   VKSIGHT_TEST_SEED   the seed of the first; each later one takes the next. 1 by default */
#include "ops/hog/harness.h"
#include "support/random.h"

enum { PICTURES_PER_GEOMETRY = 3 };

typedef struct axis {
    int32_t cell, block, block_stride, window;
} axis;

/* `common` means two cells to a block and a block at each cell. */
static axis draw_axis(test_random *random, int32_t cell, bool common) {
    axis drawn = {.cell = cell, .block = cell * (common ? 2 : random_between(random, 1, 3))};
    drawn.block_stride = common ? cell : random_between(random, 2, drawn.block + 3);
    drawn.window = drawn.block + drawn.block_stride * random_between(random, 0, common ? 9 : 4);
    return drawn;
}

static bool toss(test_random *random) {
    return random_bits(random) & 1;
}

static vks_model *draw_model(test_random *random) {
    const bool common = toss(random);
    const int32_t common_cell = toss(random) ? 8 : 2 * random_between(random, 2, 8);
    const axis x = draw_axis(random, common ? common_cell : random_between(random, 1, 10), common);
    const axis y = draw_axis(random, common ? common_cell : random_between(random, 1, 10), common);
    vks_model_desc desc;
    vks_model_defaults(&desc, sizeof desc);
    desc.window = (vks_size){x.window, y.window};
    desc.block = (vks_size){x.block, y.block};
    desc.block_stride = (vks_size){x.block_stride, y.block_stride};
    desc.cell = (vks_size){x.cell, y.cell};
    const bool one_cell = x.block == x.cell && y.block == y.cell;
    desc.bins = common && toss(random) ? 9 : (uint32_t)random_between(random, one_cell ? 4 : 2, 18);
    desc.signed_gradients = toss(random);
    desc.gamma = toss(random);
    desc.sigma = toss(random) ? -1 : random_between(random, 4, 40) / 4.0;
    desc.l2hys_threshold = toss(random) ? 0.2 : random_between(random, 5, 60) / 100.0;
    print_message("window %d x %d, block %d x %d, stride %d x %d, cell %d x %d, %d bins\n",
                  x.window, y.window, x.block, y.block, x.block_stride, y.block_stride, x.cell,
                  y.cell, desc.bins);
    return random_model(desc, random_bits(random));
}

static test_image draw_picture(test_random *random, vks_size window) {
    vks_rect part;
    part.x = random_between(random, 0, 100);
    part.y = random_between(random, 0, 60);
    part.width = random_between(random, window.width * 3 / 4 + 1, window.width + 130);
    part.height = random_between(random, window.height * 3 / 4 + 1, window.height + 70);
    return image_crop(random_between(random, 0, 2) ? &colour : &grey, part);
}

static vks_size draw_size(test_random *random, int32_t least, int32_t most) {
    const int32_t width = random_between(random, least, most);
    return (vks_size){width, random_between(random, least, most)};
}

static vks_size draw_stride(test_random *random, vks_size block_stride) {
    const int32_t kind = random_between(random, 0, 2);
    if (kind == 0)
        return draw_size(random, 3, 20);
    const vks_size times = kind == 1 ? draw_size(random, 1, 3) : (vks_size){0, 0};
    return (vks_size){times.width * block_stride.width, times.height * block_stride.height};
}

static size_t check_picture(test_random *random, const vks_model *model) {
    const vks_model_desc *shape = vks_model_get_desc(model);
    test_image image = draw_picture(random, shape->window);
    vks_hog_desc scores = hog_desc(vks_hog_scores_defaults, model, &image);
    scores.stride = draw_stride(random, shape->block_stride);
    scores.padding = toss(random) ? draw_size(random, 0, 20) : (vks_size){0, 0};
    scores.scale = random_between(random, 105, 170) / 100.0;
    scores.max_levels = (uint32_t)random_between(random, 1, 5);
    print_message("  %d x %d x %d, stride %d x %d, padding %d x %d, scale %g\n", image.width,
                  image.height, image.channels, scores.stride.width, scores.stride.height,
                  scores.padding.width, scores.padding.height, scores.scale);
    vks_hog_desc describe = hog_desc(vks_hog_describe_defaults, model, &image);
    describe.stride = scores.stride;
    describe.padding = scores.padding;
    describe.blocks_by_row = toss(random);
    const size_t windows = check_scores(&scores, &image) + check_descriptors(&describe, &image);
    image_free(&image);
    return windows;
}

static void random_settings_match_the_reference(void **state) {
    (void)state;
    const int first = environment_number("VKSIGHT_TEST_SEED", 1);
    const int count = environment_number("VKSIGHT_TEST_DRAWS", 6);
    size_t windows = 0;
    for (int i = 0; i < count; i++) {
        test_random random = {(uint64_t)first + (uint64_t)i};
        print_message("seed %llu: ", (unsigned long long)random.state);
        vks_model *model = draw_model(&random);
        for (int picture = 0; picture < PICTURES_PER_GEOMETRY; picture++)
            windows += check_picture(&random, model);
        vks_model_destroy(model);
    }
    assert_true(windows > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(random_settings_match_the_reference)};
    return RUN_HOG_TESTS(tests);
}
