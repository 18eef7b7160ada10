/* What the tests of models share: the files in data/, edits of them, and scratch folders. */
#ifndef TESTS_MODEL_FILES_H
#define TESTS_MODEL_FILES_H

#include <vksight/model.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define DATA "tests/model/data/"
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Terminated, and small enough to pass by value. */
typedef struct text {
    size_t size;
    char bytes[8192];
} text;

text text_of_file(const char *path);
void write_text(const char *path, const char *content);

/* Replaces every `old`, of which there must be one. */
text edited(const text *original, const char *old, const char *replacement);

vks_model *parsed(const text *file);
void expect_message(const vks_error *error, const char *part);

/* What make_data.py gave to OpenCV, and what data/version1.yml adds to that. */
void expect_fixture(const vks_model *model);
void expect_version_1(const vks_model *model);

/* A cmocka set-up and tear-down. The state is a `scratch`. */
typedef struct scratch {
    char folder[512], path[600], other[600];
} scratch;

int make_scratch(void **state);
int remove_scratch(void **state);
int count_files(const scratch *place);

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, make_scratch, remove_scratch)

#endif
