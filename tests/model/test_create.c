/* Geometries and weights on which OpenCV crashes, or is silently wrong. */
#include "model/files.h"

#include <math.h>
#include <string.h>

static float weights[3782];

static vks_model_desc defaults(void) {
    vks_model_desc desc;
    vks_model_defaults(&desc, sizeof desc);
    desc.weights = weights;
    return desc;
}

static void expect_invalid(const vks_model_desc *desc, const char *part) {
    vks_error error;
    vks_model *model = (vks_model *)&error;
    assert_int_equal(vks_model_create(desc, &model, &error), VKS_INVALID_ARGUMENT);
    assert_null(model);
    expect_message(&error, part);
}

#define EXPECT_INVALID(field, value, part)                                                         \
    do {                                                                                           \
        vks_model_desc changed = defaults();                                                       \
        changed.field = (value);                                                                   \
        expect_invalid(&changed, part);                                                            \
    } while (0)

static void refuses_bad_geometry(void **state) {
    (void)state;
    EXPECT_INVALID(bins, 0, "bins is 0; it must be from 2 to 128");
    EXPECT_INVALID(bins, 129, "bins is 129");
    EXPECT_INVALID(bins, 300, "bins is 300");
    EXPECT_INVALID(block_stride.width, 0, "block_stride is 0 x 8");
    EXPECT_INVALID(cell.height, 0, "cell is 8 x 0");
    EXPECT_INVALID(cell.width, 5, "whole cells");
    EXPECT_INVALID(block.width, 72, "must fit the window");
    EXPECT_INVALID(window.width, 65, "tile it exactly");
    EXPECT_INVALID(window.height, INT32_MAX, "from 1 to 1024");
    EXPECT_INVALID(window, ((vks_size){1024, 1024}), "the descriptor length");
    EXPECT_INVALID(max_levels, 0, "max_levels is 0");
    EXPECT_INVALID(max_levels, UINT32_MAX, "max_levels is 4294967295");
    EXPECT_INVALID(sigma, NAN, "sigma");
    EXPECT_INVALID(l2hys_threshold, -1, "l2hys_threshold is -1");

    vks_model_desc two_values = defaults();
    two_values.block = two_values.cell;
    two_values.bins = 2;
    expect_invalid(&two_values, "the block length (cells times bins) is 2");
}

static void refuses_bad_weights(void **state) {
    (void)state;
    EXPECT_INVALID(weight_count, 100, "there are 100 weights; this geometry needs 3780, or 3781");
    EXPECT_INVALID(weight_count, 3779, "3779 weights");
    EXPECT_INVALID(weight_count, 3782, "3782 weights");
    const float bad[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        weights[3780] = bad[i];
        EXPECT_INVALID(weight_count, 3781, "weights[3780]");
    }
    weights[3780] = 0;
}

static void refuses_bad_settings(void **state) {
    (void)state;
    EXPECT_INVALID(threshold, NAN, "threshold");
    EXPECT_INVALID(padding.width, -8, "padding is -8 x 0");
    EXPECT_INVALID(padding.width, 1000, "from 0 to 128");
    EXPECT_INVALID(trim, ((vks_rect){30, 0, 40, 100}), "inside the window");
    const char *const names[] = {"a\nb",     "Stra\xdf",     "\x80",
                                 "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        EXPECT_INVALID(name, names[i], "printable UTF-8");
    char long_name[257] = {0};
    EXPECT_INVALID(name, memset(long_name, 'a', 256), "the limit is 255");
}

static void keeps_its_own_copy_and_shows_a_missing_bias(void **state) {
    (void)state;
    vks_model_desc desc = defaults();
    vks_model *model = NULL;
    desc.weight_count = 3780;
    weights[5] = 2;
    assert_int_equal(vks_model_create(&desc, &model, NULL), VKS_OK);
    weights[5] = 0;
    EXPECT_INVALID(weight_count, 100, "100 weights");
    assert_true(vks_model_get_desc(model)->weights[5] == 2);
    assert_int_equal(vks_model_get_desc(model)->weight_count, 3780);
    assert_int_equal(vks_model_get_descriptor_length(model), 3780);
    vks_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refuses_bad_geometry), cmocka_unit_test(refuses_bad_weights),
        cmocka_unit_test(refuses_bad_settings),
        cmocka_unit_test(keeps_its_own_copy_and_shows_a_missing_bias)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
