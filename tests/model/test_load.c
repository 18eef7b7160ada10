#include "model/files.h"

#include <stdlib.h>
#include <string.h>

#define XML DATA "hog.xml"
#define YAML DATA "hog.yml"
#define JSON DATA "hog.json"
#define OURS DATA "version1.yml"

typedef struct edit {
    const char *path, *old, *replacement, *message;
} edit;

static text apply(edit change) {
    const text original = text_of_file(change.path);
    return edited(&original, change.old, change.replacement);
}

static vks_model *load_edited(const char *path, const char *old, const char *replacement) {
    const text file = apply((edit){path, old, replacement, NULL});
    return parsed(&file);
}

static void expect_refusal(const char *bytes, size_t size, vks_status status, const char *part) {
    vks_error error = {0};
    vks_model *model = (vks_model *)&error;
    const vks_status result = vks_model_parse(bytes, size, &model, &error);
    expect_message(&error, part);
    assert_int_equal(result, status);
    assert_null(model);
}

/* Files in the wild look like data/version1.yml for good: never write it again. */
static void reads_version_1(void **state) {
    (void)state;
    vks_model *model = NULL;
    assert_int_equal(vks_model_load(OURS, &model, NULL), VKS_OK);
    expect_version_1(model);
    vks_model_destroy(model);
}

static void reads_other_spellings_the_same(void **state) {
    (void)state;
    static const struct {
        const char *path, *old, *replacement;
    } edits[] = {
        {XML, "\n", "\n"},
        {XML, "\n", "\r\n"},
        {XML, "\n", " <!-- <nbins>4</nbins> -->\n"},
        {XML, "<?xml", "\xef\xbb\xbf<?xml"},
        {XML, "<nbins>3</nbins>", "<note a='>'/><nbins >\t+3 </nbins >"},
        {XML, "16 8", "<_>16</_><_>8</_>"},
        {XML, "</hog>", "</hog><second><nbins>4</nbins></second>"},
        {YAML, "\n", "\n"},
        {YAML, "\n", "\r\n"},
        {YAML, "\n", "\r"},
        {YAML, "\n", " # nbins: [\n\n# 4\n"},
        {YAML, "%YAML", "\xef\xbb\xbf%YAML"},
        {YAML, "%YAML:1.0\n---\n", ""},
        {YAML, " !!opencv-object-detector-hog", ""},
        {YAML, "nbins: 3", "'nbins':3"},
        {YAML, "[ 16, 8 ]", "\n   - 16\n   - 8"},
        {YAML, "---\n", "---\nthreshold: another program's\n"},
        {YAML, "   nbins", "   notes:\n      - { nbins:4, url: a#b }\n      - nbins: 5\n   nbins"},
        {YAML, "gammaCorrection: 0", "gammaCorrection: false"},
        {YAML, "signedGradient: 1", "signedGradient: True"},
        {YAML, "derivAperture: 1", "derivAperture: 5"},
        {JSON, "\n", "\n"},
        {JSON, "\n", "\r\n"},
        {JSON, "\n", ""},
        {JSON, "\n", "/* , */ // ]\n"},
        {JSON, "{\n    \"hog", "\xef\xbb\xbf{\n    \"hog"},
        {JSON, "\"signedGradient\": 1", "\"signedGradient\": 1.0"}};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        vks_model *model = load_edited(edits[i].path, edits[i].old, edits[i].replacement);
        expect_fixture(model);
        vks_model_destroy(model);
    }
}

static void reads_keys_in_any_order(void **state) {
    (void)state;
    static const char *const moves[][4] = {
        {XML, "<nbins>3</nbins>", "</SVMDetector>", "</SVMDetector><nbins>3</nbins>"},
        {JSON, "\"nbins\": 3,", "2.0 ]", "2.0 ], \"nbins\": 3"},
        {OURS, "vksightVersion: 1", "2.00000000 ]", "2.00000000 ]\n   vksightVersion: 1"}};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        const text without = apply((edit){moves[i][0], moves[i][1], "", NULL});
        const text moved = edited(&without, moves[i][2], moves[i][3]);
        vks_model *model = parsed(&moved);
        expect_fixture(model);
        vks_model_destroy(model);
    }
}

static void names_the_key_and_line_of_a_fault(void **state) {
    (void)state;
    static const edit edits[] = {
        {YAML, "L2HysThreshold", "x", "the key L2HysThreshold is missing"},
        {YAML, "gammaCorrection", "x", "the key gammaCorrection is missing"},
        {YAML, "nlevels", "x", "the key nlevels is missing"},
        {YAML, "winSize", "x", "the key winSize is missing"},
        {YAML, "2.5000000000000000e-01", "-1", "line 12: L2HysThreshold is -1"},
        {YAML, "gammaCorrection: 0", "gammaCorrection: no", "line 13: gammaCorrection is 'no'"},
        {YAML, "histogramNormType: 0", "histogramNormType: 7", "line 11: histogramNormType is 7"},
        {YAML, "nbins: 3", "nbins: 0", "line 8: nbins holds 0; it must be from 2 to 128"},
        {YAML, "nbins: 3", "nbins: 8", "there are 13 weights; this geometry needs 32"},
        {YAML, "nbins: 3", "nbins: 3.5", "line 8: nbins holds 3.5"},
        {YAML, "nbins: 3", "nbins: 4294967299", "not a 32-bit integer"},
        {YAML, "nbins: 3", "nbins: 3\n   nbins: 3", "line 9: nbins was already given on line 8"},
        {YAML, "   nbins: 3", "     nbins: 3", "line 8: expected an entry in line"},
        {YAML, "[ 16, 8 ]", "[ -16, 8 ]", "line 4: winSize holds -16"},
        {YAML, "[ 16, 8 ]", "16", "line 4: winSize has 1 value; it needs 2"},
        {YAML, "[ 16, 8 ]", "[ 16,, 8 ]", "line 4: expected a value"},
        {YAML, "-2.,", ".Nan,", "line 16: SVMDetector holds '.Nan'"},
        {YAML, "-2.,", "-.Inf,", "line 16: SVMDetector holds '-.Inf'"},
        {YAML, "-2.,", "two,", "line 16: SVMDetector holds 'two'"},
        {YAML, "-2.,", "1e999,", "line 16: SVMDetector holds '1e999'"},
        {YAML, "-2.,", "1e39,", "weights[0] is inf"},
        {XML, "-2.", "-2,0", "SVMDetector holds '-2,0'"},
        {XML, "</nbins>", "</bins>", "line 12: </bins> does not match <nbins>"},
        {XML, "opencv_storage", "html", "line 2: the root element is <html>"},
        {JSON, "\"nbins\": 3,", "\"nbins\": 3", "line 9: expected ',' or '}'"},
        {OURS, "signedGradient", "x", "the key signedGradient is missing"},
        {OURS, "vksightVersion: 1", "vksightVersion: 0", "versions begin at 1"},
        {OURS, "[ 1, 2, 12, 5 ]", "[ 1, 2, 16, 5 ]", "trim is 16 x 5"},
        {OURS, "ß", "\\u00df", "line 5: name has an escape"},
        {OURS, "ß", "\xdf", "printable UTF-8"}};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        const text file = apply(edits[i]);
        expect_refusal(file.bytes, file.size, VKS_BAD_FILE, edits[i].message);
        const text crlf = edited(&file, "\n", "\r\n");
        expect_refusal(crlf.bytes, crlf.size, VKS_BAD_FILE, edits[i].message);
    }
}

static void refuses_a_setting_that_is_not_indented(void **state) {
    (void)state;
    const text without = apply((edit){OURS, "threshold: -0.75", "", NULL});
    const text file = edited(&without, "2.00000000 ]", "2.00000000 ]\nthreshold: 1");
    expect_refusal(file.bytes, file.size, VKS_BAD_FILE, "line 27: threshold stands outside");
}

static void shows_what_a_file_lacks(void **state) {
    (void)state;
    vks_model *models[] = {
        load_edited(YAML, "SVMDetector", "SVMDetecter"),
        load_edited(OURS, ",\n       2.00000000", ""), load_edited(YAML, "winSigma", "x"),
        load_edited(YAML, "signedGradient", "x"), load_edited(YAML, "[ 16, 8 ]", "[ 8, 12 ]")};
    assert_int_equal(vks_model_get_desc(models[0])->weight_count, 0);
    assert_int_equal(vks_model_get_desc(models[1])->weight_count, 12);
    assert_int_equal(vks_model_get_descriptor_length(models[1]), 12);
    assert_true(vks_model_get_desc(models[2])->sigma == 2);
    assert_false(vks_model_get_desc(models[3])->signed_gradients);
    assert_int_equal(vks_model_get_desc(models[4])->window.height, 12);
    for (size_t i = 0; i < COUNT_OF(models); i++)
        vks_model_destroy(models[i]);
}

/* YAML has no closing mark, so a cut just before the weights leaves a model with none. */
static void never_takes_weights_from_a_file_cut_short(void **state) {
    (void)state;
    const char *const paths[] = {XML, JSON, YAML, OURS};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const text file = text_of_file(paths[i]);
        const size_t weights_at = (size_t)(strstr(file.bytes, "SVMDetector") - file.bytes);
        expect_refusal(file.bytes, 0, VKS_BAD_FILE, "the file is empty");
        for (size_t size = 1; size < file.size - 1; size++) {
            char *exact = malloc(size); /* Lets AddressSanitizer see a read past the end. */
            assert_non_null(exact);
            memcpy(exact, file.bytes, size);
            vks_model *model = NULL;
            if (i < 2 || size > weights_at + strlen("SVMDetector"))
                expect_refusal(exact, size, VKS_BAD_FILE, size > 1 ? "line " : "");
            else if (vks_model_parse(exact, size, &model, NULL) == VKS_OK)
                assert_int_equal(vks_model_get_desc(model)->weight_count, 0);
            vks_model_destroy(model);
            free(exact);
        }
    }
}

static void refuses_a_newer_version_whatever_it_holds(void **state) {
    (void)state;
    const text newer = apply((edit){OURS, "vksightVersion: 1", "vksightVersion: 3", NULL});
    const text files[] = {newer, edited(&newer, "nbins: 3", "nbins: many"),
                          edited(&newer, "nbins: 3", "nbins: |\n      3")};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_refusal(files[i].bytes, files[i].size, VKS_UNSUPPORTED, "use a newer vksight");
}

static void says_what_a_file_is_instead(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {DATA "hog.xml.gz", "gzipped; run `vksight convert`"},
        {DATA "svm.xml", "SVM model, which has no geometry; run `vksight convert`"},
        {DATA "svm.yml", "SVM model"},
        {DATA "svm.json", "SVM model"},
        {DATA "liblinear.txt", "LIBLINEAR model, which has no geometry; run `vksight convert`"},
        {DATA "weights.txt", "list of numbers, which has no geometry; run `vksight convert`"},
        {DATA "absent.yml", "cannot open the file"},
        {DATA, "cannot read the file"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vks_model *model = NULL;
        vks_error error;
        assert_int_equal(vks_model_load(cases[i][0], &model, &error), VKS_BAD_FILE);
        expect_message(&error, cases[i][0]);
        expect_message(&error, cases[i][1]);
    }
    expect_refusal("\xff\xfe%\0Y\0", 6, VKS_BAD_FILE, "not UTF-8 text");
    expect_refusal("svm_type c_svc", 14, VKS_BAD_FILE, "LIBSVM");
}

static void keeps_to_its_limits(void **state) {
    (void)state;
    static const char *const nests[][2] = {
        {"<opencv_storage>", "<a>"}, {"a: ", "["}, {"", "{\"a\":"}, {"a:\n", "- "}};
    const text many = {1, "****************************************"};
    for (size_t i = 0; i < COUNT_OF(nests); i++) {
        const text frame = {2, "^$"}, start = edited(&frame, "^", nests[i][0]);
        const text nest = edited(&many, "*", nests[i][1]), file = edited(&start, "$", nest.bytes);
        expect_refusal(file.bytes, file.size, VKS_UNSUPPORTED, "deeper than the limit of 32");
    }
    expect_refusal(many.bytes, (size_t)VKS_MODEL_MAX_FILE_BYTES + 1, VKS_UNSUPPORTED,
                   "limit is 16777216");
    vks_model *model = NULL;
    vks_error error;
    assert_int_equal(vks_model_load("/dev/zero", &model, &error), VKS_UNSUPPORTED);
    expect_message(&error, "larger than the limit");
    assert_int_equal(vks_model_load(NULL, &model, NULL), VKS_INVALID_ARGUMENT);
    assert_int_equal(vks_model_parse(NULL, 1, &model, NULL), VKS_INVALID_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(reads_version_1),
                                       cmocka_unit_test(reads_other_spellings_the_same),
                                       cmocka_unit_test(reads_keys_in_any_order),
                                       cmocka_unit_test(names_the_key_and_line_of_a_fault),
                                       cmocka_unit_test(refuses_a_setting_that_is_not_indented),
                                       cmocka_unit_test(shows_what_a_file_lacks),
                                       cmocka_unit_test(never_takes_weights_from_a_file_cut_short),
                                       cmocka_unit_test(refuses_a_newer_version_whatever_it_holds),
                                       cmocka_unit_test(says_what_a_file_is_instead),
                                       cmocka_unit_test(keeps_to_its_limits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
