/* Model format 2: a scale step, a share of the height, and a refiner. */
#include "support/check.h"
#include "support/refiner.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *saved_text(const vks_model *model) {
    char path[] = "/tmp/vksight-model-XXXXXX";
    assert_non_null(mkdtemp(path));
    char name[sizeof path + 8];
    (void)snprintf(name, sizeof name, "%s/m.yml", path);
    ASSERT_OK(vks_model_save(model, name, &test_error));
    size_t size = 0;
    char *text = read_whole_file(name, &size);
    assert_true(remove(name) == 0 && remove(path) == 0);
    return text;
}

static vks_status parse(const char *text, size_t size) {
    vks_model *model = NULL;
    const vks_status status = vks_model_parse(text, size, &model, &test_error);
    vks_model_destroy(model);
    return status;
}

static void a_refined_model_comes_back_whole(void **state) {
    (void)state;
    vks_model *model = refined_model(1), *loaded = NULL;
    char *text = saved_text(model);
    assert_non_null(strstr(text, "vksightVersion: 2"));
    ASSERT_OK(vks_model_parse(text, strlen(text), &loaded, &test_error));
    const vks_model_desc *before = vks_model_get_desc(model), *after = vks_model_get_desc(loaded);
    assert_true(after->scale == before->scale && after->height_share == before->height_share);
    vks_refiner refiner = *after->refiner;
    assert_memory_equal(refiner.weights, before->refiner->weights, 2 * refiner.weight_count);
    refiner.weights = before->refiner->weights;
    assert_memory_equal(&refiner, before->refiner, offsetof(vks_refiner, reserved));
    free(text);
    vks_model_destroy(loaded);
    vks_model_destroy(model);
}

static void a_model_is_saved_in_the_lowest_format(void **state) {
    (void)state;
    vks_model_desc desc = *vks_model_get_desc(vks_model_people());
    for (int version = 1; version <= 2; version++) {
        if (version == 2)
            desc.scale = 1.2;
        vks_model *model = NULL;
        ASSERT_OK(vks_model_create(&desc, &model, &test_error));
        char *text = saved_text(model);
        assert_int_equal(strstr(text, "vksightVersion: ")[16], '0' + version);
        free(text);
        vks_model_destroy(model);
    }
}

/* Each replacement has the length of what it replaces. */
static void damage_is_named(void **state) {
    (void)state;
    static const char *const changes[][3] = {
        {"crop: [ 32", "crop: [ 33", "crop width is 33"},
        {"channels: [ 8", "channels: [-8", "number of channels"},
        {"strides: [ 1", "strides: [ 3", "stride is 3"},
        {"strides: [ 1", "strides: [ 2", "its layers need"},
        {"hidden: 16", "hidden: 17", "hidden units is 17"},
        {"hidden: 16", "hidde_: 16", "refiner.hidden is missing"},
        {"context: 1.", "context: 9.", "context is 9"},
        {"halfWeights: [\n        ", "halfWeights: [  65536,  ", "holds 65536"},
        {"scaleStep: 1.", "scaleStep: 0.", "scale is 0."}};
    vks_model *model = refined_model(1);
    char *text = saved_text(model);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        char *damaged = duplicate(text, strlen(text) + 1), *at = strstr(damaged, changes[i][0]);
        assert_non_null(at);
        memcpy(at, changes[i][1], strlen(changes[i][0]));
        ASSERT_REFUSED(parse(damaged, strlen(damaged)), VKS_BAD_FILE, changes[i][2]);
        free(damaged);
    }
    const size_t start = (size_t)(strstr(text, "refiner:") - text) + 20;
    for (size_t size = start; size < strlen(text) - 2; size += 97)
        ASSERT_REFUSED(parse(text, size), VKS_BAD_FILE, "");
    free(text);
    vks_model_destroy(model);
}

static void a_weight_that_is_not_finite_is_refused(void **state) {
    (void)state;
    vks_model *model = refined_model(1), *other = NULL;
    vks_model_desc desc = *vks_model_get_desc(model);
    vks_refiner refiner = *desc.refiner;
    uint16_t *weights = duplicate(refiner.weights, 2 * refiner.weight_count);
    weights[7] = 0xfe00;
    refiner.weights = weights;
    desc.refiner = &refiner;
    ASSERT_REFUSED(vks_model_create(&desc, &other, &test_error), VKS_INVALID_ARGUMENT,
                   "weight 7 is not finite");
    free(weights);
    vks_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_refined_model_comes_back_whole),
                                       cmocka_unit_test(a_model_is_saved_in_the_lowest_format),
                                       cmocka_unit_test(damage_is_named),
                                       cmocka_unit_test(a_weight_that_is_not_finite_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
