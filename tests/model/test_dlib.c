/* dlib's files and models: reading, saving and refusing. tests/ops/fhog/ checks what they find. */
#include "support/check.h"

#include <live_dlib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vksight/model.h>

#define FROM_PYTHON "tests/data/dlib/python.svm"

typedef struct file {
    char *bytes;
    size_t size;
} file;

static vks_status parse(const void *bytes, size_t size) {
    /* A copy of the exact size, so that the sanitizer sees a read past the end. */
    void *copy = duplicate(bytes, size);
    vks_model *model = NULL;
    const vks_status status = vks_model_parse(copy, size, &model, &test_error);
    vks_model_destroy(model);
    free(copy);
    return status;
}

static file file_of(live_dlib *detector) {
    file made = {0};
    const void *bytes = live_dlib_save(detector, &made.size);
    made.bytes = duplicate(bytes, made.size);
    live_dlib_close(detector);
    return made;
}

static file invented(uint32_t window, uint32_t cell) {
    return file_of(live_dlib_invent(&(live_dlib_shape){window, window, cell, 0, 32, 9, 1, 0.5, 1}));
}

static void assert_same_model(const vks_model *a, const vks_model *b, double tolerance) {
    const vks_model_desc *first = vks_model_get_desc(a), *second = vks_model_get_desc(b);
    assert_memory_equal(&first->window, &second->window, 4 * sizeof(vks_size));
    assert_memory_equal(&first->trim, &second->trim, sizeof first->trim);
    assert_memory_equal(first->fhog, second->fhog, sizeof *first->fhog);
    assert_int_equal(first->max_levels, second->max_levels);
    assert_int_equal(first->weight_count, second->weight_count);
    assert_floats_close("weights", first->weights, second->weights, first->weight_count, tolerance);
}

static void the_built_in_model_is_dlibs(void **state) {
    (void)state;
    const file faces = file_of(live_dlib_open(NULL, 0));
    vks_model *model = NULL;
    ASSERT_OK(vks_model_parse(faces.bytes, faces.size, &model, &test_error));
    /* The reader rebuilds the weights from their singular values, which may move a last bit. */
    assert_same_model(model, vks_model_faces(), 1e-7);
    assert_int_equal(vks_model_get_descriptor_length(model), 3100);
    vks_model_destroy(model);
    free(faces.bytes);
}

static void a_file_from_python_comes_back_whole_from_format_2(void **state) {
    (void)state;
    vks_model *model = NULL, *loaded = NULL;
    ASSERT_OK(vks_model_load(FROM_PYTHON, &model, &test_error));
    const vks_model_desc *desc = vks_model_get_desc(model);
    assert_true(desc->window.width == 104 && desc->window.height == 52);
    assert_true(desc->fhog->upsample == 1 && desc->fhog->padding == 1);

    char path[] = "/tmp/vksight-model-XXXXXX";
    assert_int_equal(close(mkstemp(path)), 0);
    ASSERT_OK(vks_model_save(model, path, &test_error));
    size_t size = 0;
    char *text = read_whole_file(path, &size);
    assert_int_equal(remove(path), 0);
    assert_non_null(strstr(text, "vksightVersion: 2"));
    ASSERT_OK(vks_model_parse(text, size, &loaded, &test_error));
    assert_same_model(loaded, model, 0);

    ASSERT_REFUSED(parse(text, size - 40), VKS_BAD_FILE, "cut short");
    strstr(text, "filters: 1")[9] = '2';
    ASSERT_REFUSED(parse(text, size), VKS_BAD_FILE, "a bias for each filter");
    strstr(text, "coverLimit")[0] = 'x';
    ASSERT_REFUSED(parse(text, size), VKS_BAD_FILE, "fhog.coverLimit is missing");
    free(text);
    vks_model_destroy(loaded);
    vks_model_destroy(model);
}

/* Version 1 has the limits of overlap last, and no number of filters. */
static void the_first_version_of_the_file_is_read(void **state) {
    (void)state;
    const file new = invented(8, 8);
    /* 31 weights and a threshold in one column, after the count. Before those, 0.5 and 1. */
    const char *count = memmem(new.bytes, new.size, "\1\1\x81\x20\x81\1", 6);
    const char *limits = (const char *)memmem(new.bytes, new.size, "\1\x1f", 2) + 2;
    assert_true(count && limits < count);
    const size_t head = (size_t)(limits - new.bytes), middle = (size_t)(count - limits);
    const size_t tail = new.size - head - middle - 2, size = new.size - 2;
    char *old = duplicate(new.bytes, new.size);
    old[1] = 1;
    memcpy(old + head, count + 2, tail);
    memcpy(old + head + tail, limits, middle);

    const file by_dlib = file_of(live_dlib_open(old, size));
    assert_memory_equal(by_dlib.bytes, new.bytes, new.size);
    vks_model *from_old = NULL, *from_new = NULL;
    ASSERT_OK(vks_model_parse(old, size, &from_old, &test_error));
    ASSERT_OK(vks_model_parse(new.bytes, new.size, &from_new, &test_error));
    assert_same_model(from_old, from_new, 0);
    vks_model_destroy(from_old);
    vks_model_destroy(from_new);
    free(by_dlib.bytes);
    free(old);
    free(new.bytes);
}

static void a_file_cut_anywhere_says_so(void **state) {
    (void)state;
    const file whole = invented(16, 8);
    for (size_t size = 1; size < whole.size; size++)
        ASSERT_REFUSED(parse(whole.bytes, size), VKS_BAD_FILE, "cut off");
    free(whole.bytes);
    size_t size = 0;
    char *python = read_whole_file(FROM_PYTHON, &size);
    for (size_t lost = 1; lost < 4; lost++)
        ASSERT_REFUSED(parse(python, size - lost), VKS_BAD_FILE, "cut off");
    ASSERT_REFUSED(parse(python, size + 1), VKS_BAD_FILE, "5 more bytes follow");
    free(python);
}

static void damage_and_limits_are_named(void **state) {
    (void)state;
    static const struct {
        size_t at;
        char byte;
        const char *words;
    } cases[] = {{9, 1, "the cell size is 1"},       {9, 33, "the cell size is 33"},
                 {11, 32, "filter, in cells"},       {13, 0, "the window is 0"},
                 {13, 80, "the length of a filter"}, {12, 0x31, "byte 12, in the window"},
                 {17, 0, "max_levels is 0"}};
    const file whole = invented(16, 8);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char kept = whole.bytes[cases[i].at];
        whole.bytes[cases[i].at] = cases[i].byte;
        ASSERT_REFUSED(parse(whole.bytes, whole.size), VKS_BAD_FILE, cases[i].words);
        whole.bytes[cases[i].at] = kept;
    }
    /* The threshold's exponent becomes dlib's mark of a NaN. */
    char *nan = allocate(whole.size + 1, 1);
    memcpy(nan, whole.bytes, whole.size);
    memcpy(nan + whole.size - 2, (char[]){2, 2, 0x7d}, 3);
    ASSERT_REFUSED(parse(nan, whole.size + 1), VKS_BAD_FILE, "not finite");
    free(nan);
    free(whole.bytes);
}

static void other_files_of_dlib_are_named(void **state) {
    (void)state;
    static const char *const heads[][2] = {{"\1\1\x81\x88\x81\1\3abc", "shape predictor"},
                                           {"\1\1\x82\x84\1\x81\1\3abc", "shape predictor"},
                                           {"\1\1\1\nloss_mmod_\1\1", "CNN detector"},
                                           {"\1\1\1\rloss_metric_2", "neural network"},
                                           {"BZh91AY&SYabc", "bunzip2"}};
    for (size_t i = 0; i < COUNT_OF(heads); i++)
        ASSERT_REFUSED(parse(heads[i][0], strlen(heads[i][0])), VKS_BAD_FILE, heads[i][1]);
    ASSERT_REFUSED(parse("\1\3\1\2\1\1\1\0\1\0\1\10", 12), VKS_BAD_FILE, "list of dlib detectors");

    /* The usual shape predictor has 99 MB. */
    char path[] = "/tmp/vksight-model-XXXXXX";
    const int handle = mkstemp(path);
    assert_true(write(handle, heads[0][0], 10) == 10 && ftruncate(handle, 99000000) == 0);
    assert_int_equal(close(handle), 0);
    vks_model *model = NULL;
    ASSERT_REFUSED(vks_model_load(path, &model, &test_error), VKS_BAD_FILE, "shape predictor");
    assert_int_equal(remove(path), 0);
}

static vks_status create(const vks_model_desc *desc) {
    vks_model *model = NULL;
    const vks_status status = vks_model_create(desc, &model, &test_error);
    vks_model_destroy(model);
    return status;
}

static void descriptions_are_checked(void **state) {
    (void)state;
    const vks_model_desc faces = *vks_model_get_desc(vks_model_faces());
    ASSERT_OK(create(&faces));
    vks_model_desc desc = faces;
    desc.padding.width = 8;
    ASSERT_REFUSED(create(&desc), VKS_INVALID_ARGUMENT, "padding is set, but does not apply");
    desc = faces;
    desc.cell.height = 4;
    ASSERT_REFUSED(create(&desc), VKS_INVALID_ARGUMENT, "square");
    desc = faces;
    vks_fhog fhog = *faces.fhog;
    desc.fhog = &fhog;
    fhog.overlap_limit = NAN;
    ASSERT_REFUSED(create(&desc), VKS_INVALID_ARGUMENT, "overlap limit");
}

static void a_copy_by_a_program_of_the_first_release_is_refused(void **state) {
    (void)state;
    const vks_model_desc *old = (vks_model_get_desc)(vks_model_faces());
    void *copy = duplicate(old, old->struct_size);
    ASSERT_REFUSED(create(copy), VKS_INVALID_ARGUMENT, "as in a dlib model");
    free(copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_model_is_dlibs),
        cmocka_unit_test(a_file_from_python_comes_back_whole_from_format_2),
        cmocka_unit_test(the_first_version_of_the_file_is_read),
        cmocka_unit_test(a_file_cut_anywhere_says_so),
        cmocka_unit_test(damage_and_limits_are_named),
        cmocka_unit_test(other_files_of_dlib_are_named),
        cmocka_unit_test(descriptions_are_checked),
        cmocka_unit_test(a_copy_by_a_program_of_the_first_release_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
