/* The importers on odd and damaged files. test_convert.py checks them against the real trainers. */
#include "learn/import/file.h"
#include "model/files.h"

#include <string.h>

#define SVM DATA "svm.yml"
#define LIBLINEAR DATA "liblinear.txt"
#define LIST DATA "weights.txt"

static vks_status try_import(const char *bytes, size_t size, size_t limit, vks_error *error) {
    vks_import import;
    const vks_status status = vks_import_bytes(bytes, size, limit, &import, error);
    vks_import_free(&import);
    return status;
}

static void expect_import(const char *file, const float *weights, size_t count, float bias) {
    vks_import import;
    vks_error error;
    if (vks_import_bytes(file, strlen(file), VKS_IMPORT_MAX_BYTES, &import, &error) != VKS_OK)
        fail_msg("%s, in:\n%s", error.message, file);
    assert_int_equal(import.count, count);
    assert_memory_equal(import.weights, weights, count * sizeof *weights);
    assert_true(import.bias == bias);
    vks_import_free(&import);
}

static void reads_lists_as_people_write_them(void **state) {
    (void)state;
    const char *const lists[] = {"1.5\n-2\n.25",
                                 "\xef\xbb\xbf# by savetxt\r\n1.5e+00\r\n-2\r\n2.5E-1\r\n\r\n",
                                 "1.5,-2,0.25,,\n,,\n",
                                 "\"1.5\";\"-2\";\"0.25\"",
                                 "[[ 1.5 ]\n [-2. ]\n [ +0.25]]",
                                 "/* C */ {1.5f, -2.f, // two\n0.25f, };"};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        expect_import(lists[i], (const float[]){1.5f, -2, 0.25f}, 3, 0);
}

static void folds_several_support_vectors(void **state) {
    (void)state;
    const text file = {0, "m: { svmType: EPS_SVR, kernel: { type: LINEAR }, var_count: 2,\n"
                          "sv_total: 3, support_vectors: [ [ 1, 2 ], [ 10, 20 ], [ 100, 300 ] ],\n"
                          "decision_functions: [ { sv_count: 2, rho: 4, alpha: [ 2, -1 ],\n"
                          "index: [ 2, 0 ] } ] }"};
    const text in_order = edited(&file, "index", "x");
    expect_import(file.bytes, (const float[]){199, 598}, 2, -4);
    expect_import(in_order.bytes, (const float[]){-8, -16}, 2, -4);
}

static void names_the_cause_of_a_refusal(void **state) {
    (void)state;
    static const char *const edits[][4] = {
        {SVM, "LINEAR", "RBF", "line 7: the kernel is RBF"},
        {SVM, "type: LINEAR", "x: 1", "the key kernel.type is missing"},
        {SVM, "C_SVC", "OTHER", "line 5: svmType is OTHER"},
        {SVM, "class_count: 2", "class_count: 3", "class_count is 3"},
        {SVM, "var_count: 12", "var_count: 13", "support_vectors has 12 values; it needs 13"},
        {SVM, "var_count: 12", "var_count: 2000000000", "from 1 to 131072"},
        {SVM, " sv_total: 1", " sv_total: 2000000000", "sv_total holds 2000000000"},
        {SVM, "index: [ 0 ]", "index: [ 1 ]", "index holds 1"},
        {SVM, "index: [ 0 ]", "index: [ -1 ]", "index holds -1"},
        {SVM, "alpha: [ 1. ]", "alpha: [ ]", "alpha has 0 values"},
        {SVM, "rho", "x", "rho is missing"},
        {LIBLINEAR, "nr_class 2", "nr_class 3", "line 2: nr_class is 3"},
        {LIBLINEAR, "label 1 0\n", "", "the key label is missing"},
        {LIBLINEAR, "bias 1\n", "", "the key bias is missing"},
        {LIBLINEAR, "bias 1\n", "bias 1\nrho 1\n", "line 6: 'rho' is not a LIBLINEAR key"},
        {LIBLINEAR, "nr_feature 12", "nr_feature 13", "is it cut short?"},
        {LIBLINEAR, "nr_feature 12", "nr_feature 11", "line 19: expected no more weights"},
        {LIBLINEAR, "nr_feature 12", "nr_feature 131073", "from 1 to 131072"},
        {LIBLINEAR, "w\n", "w\nnan\n", "line 7: expected a finite weight, but found 'nan'"},
        {LIST, "-2\n", "weight\n", "line 1: 'weight' is not a finite number"},
        {LIST, "-1\n", "#N/A\n", "line 4: '#N/A'"},
        {LIST, "-1\n", "(1)\n", "line 4: '(1)'"},
        {LIST, "-1\n", "1,,2\n", "line 4: a weight is missing before '2'"}};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        const text original = text_of_file(edits[i][0]);
        const text file = edited(&original, edits[i][1], edits[i][2]);
        vks_error error = {0};
        const vks_status status = try_import(file.bytes, file.size, VKS_IMPORT_MAX_BYTES, &error);
        expect_message(&error, edits[i][3]);
        assert_int_equal(status, VKS_BAD_FILE);
    }
}

static void refuses_a_list_beyond_the_limit(void **state) {
    (void)state;
    static char list[2 * (VKS_MODEL_MAX_DESCRIPTOR_LENGTH + 2)];
    for (size_t i = 0; i < sizeof list; i++)
        list[i] = i % 2 ? ' ' : '1';
    vks_error error;
    assert_int_equal(try_import(list, sizeof list - 2, sizeof list, &error), VKS_OK);
    assert_int_equal(try_import(list, sizeof list, sizeof list, &error), VKS_BAD_FILE);
    expect_message(&error, "more weights than the limit");
}

static void unpacks_only_whole_gzip_within_the_limit(void **state) {
    (void)state;
    text file = text_of_file(DATA "hog.xml.gz");
    const text plain = text_of_file(DATA "hog.xml");
    vks_error error;
    assert_int_equal(try_import(file.bytes, file.size, plain.size, &error), VKS_OK);
    assert_int_equal(try_import(file.bytes, file.size, plain.size - 1, &error), VKS_UNSUPPORTED);
    expect_message(&error, "unpacks to more than the limit");
    for (size_t size = 2; size < file.size; size++) {
        assert_int_equal(try_import(file.bytes, size, plain.size, &error), VKS_BAD_FILE);
        expect_message(&error, "cut short");
    }
    file.bytes[file.size - 8] ^= 1; /* In the checksum. */
    assert_int_equal(try_import(file.bytes, file.size, plain.size, &error), VKS_BAD_FILE);
    expect_message(&error, "damaged");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(reads_lists_as_people_write_them),
                                       cmocka_unit_test(folds_several_support_vectors),
                                       cmocka_unit_test(names_the_cause_of_a_refusal),
                                       cmocka_unit_test(refuses_a_list_beyond_the_limit),
                                       cmocka_unit_test(unpacks_only_whole_gzip_within_the_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
