#include "io/results.h"
#include "support/check.h"

#include <stdlib.h>

static void expect_output(cli_result_format format, bool with_model, const char *path,
                          uint32_t count, const char *expected) {
    const struct {
        vks_box_list list;
        vks_box boxes[2];
    } found = {{.count = count, .truncated = count == 2},
               {{1, 2, 3, 4, 1.5f, 1, 0, 1}, {5, 6, 7, 8, -0.25f, 0, 0, 1}}};
    char *text = NULL;
    size_t size = 0;
    const cli_results results = {open_memstream(&text, &size), format, .with_model = with_model};
    assert_non_null(results.stream);
    cli_results_begin(&results);
    cli_results_write(&results, path, CLI_STILL, (vks_size){640, 480}, &found.list);
    assert_int_equal(fclose(results.stream), 0);
    assert_string_equal(text, expected);
    free(text);
}

static void json_lines(void **state) {
    (void)state;
    expect_output(CLI_JSON_LINES, false, "a.png", 1,
                  "{\"image\": \"a.png\", \"width\": 640, \"height\": 480, \"truncated\": false, "
                  "\"detections\": [{\"x\": 1, \"y\": 2, \"w\": 3, \"h\": 4, "
                  "\"score\": 1.500000}]}\n");
    expect_output(CLI_JSON_LINES, true, "\"\\\n\xE5\x86\x99\xFF.png", 2,
                  "{\"image\": \"\\\"\\\\\\u000a\xE5\x86\x99\xEF\xBF\xBD.png\", \"width\": 640, "
                  "\"height\": 480, \"truncated\": true, \"detections\": ["
                  "{\"x\": 1, \"y\": 2, \"w\": 3, \"h\": 4, \"score\": 1.500000, \"model\": 1}, "
                  "{\"x\": 5, \"y\": 6, \"w\": 7, \"h\": 8, \"score\": -0.250000, \"model\": 0}"
                  "]}\n");
}

static void csv(void **state) {
    (void)state;
    expect_output(CLI_CSV, false, "a.png", 0, "image,x,y,w,h,score\n");
    expect_output(CLI_CSV, true, "a.png", 2,
                  "image,x,y,w,h,score,model\n"
                  "a.png,1,2,3,4,1.500000,1\n"
                  "a.png,5,6,7,8,-0.250000,0\n");
}

static void csv_names_stay_text(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"a b.png", "a b.png"},
                                           {"a,\"b\"\n.png", "\"a,\"\"b\"\"\n.png\""},
                                           {"a;=1+1.png", "\"a;=1+1.png\""},
                                           {"=1+1.png", "./=1+1.png"},
                                           {"+a.png", "./+a.png"},
                                           {"-a.png", "./-a.png"},
                                           {"@a.png", "./@a.png"},
                                           {"\t=a.png", "\"./\t=a.png\""},
                                           {"0012", "./0012"},
                                           {"2024-01-02", "./2024-01-02"},
                                           {"0012.png", "0012.png"},
                                           {"/1/2", "/1/2"},
                                           {"-", "-"},
                                           {"\xE9.png", "\xEF\xBF\xBD.png"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char expected[128];
        (void)snprintf(expected, sizeof expected, "image,x,y,w,h,score\n%s,1,2,3,4,1.500000\n",
                       cases[i][1]);
        expect_output(CLI_CSV, false, cases[i][0], 1, expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(json_lines), cmocka_unit_test(csv),
                                       cmocka_unit_test(csv_names_stay_text)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
