#include "support/check.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

vks_error test_error;

void fail_at(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void check_status(const char *file, int line, vks_status actual, vks_status expected,
                  const char *words) {
    const vks_error error = test_error;
    test_error = (vks_error){0};
    if (actual != expected)
        fail_at(file, line, "the status is \"%s\", not \"%s\": %s", vks_status_name(actual),
                vks_status_name(expected), error.message);
    if (actual != VKS_OK && (error.status != actual || !strstr(error.message, words)))
        fail_at(file, line, "the error (%s) must mention \"%s\": %s", vks_status_name(error.status),
                words, error.message);
}

double assert_floats_close(const char *what, const float *actual, const float *expected,
                           size_t count, double tolerance) {
    double largest = 0;
    size_t wrong = 0, first = 0;
    for (size_t i = 0; i < count; i++) {
        const double difference = fabs((double)actual[i] - (double)expected[i]);
        largest = fmax(largest, difference);
        if (!(difference <= tolerance) && wrong++ == 0)
            first = i;
    }
    if (wrong)
        FAIL("%s: %zu of %zu values are off by more than %g (up to %g); [%zu] is %.9g, not %.9g",
             what, wrong, count, tolerance, largest, first, (double)actual[first],
             (double)expected[first]);
    return largest;
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        FAIL("out of memory for %zu items of %zu bytes", count, size);
    return memory;
}

void *duplicate(const void *bytes, size_t size) {
    return memcpy(allocate(size, 1), bytes, size);
}

void *read_whole_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file)
        FAIL("cannot open %s; tests run from the repository root", path);
    const long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (length < 0 || fseek(file, 0, SEEK_SET) != 0)
        FAIL("cannot measure %s", path);
    *size = (size_t)length;
    void *bytes = allocate(*size + 1, 1);
    assert_int_equal(fread(bytes, 1, *size, file), *size);
    assert_int_equal(fclose(file), 0);
    return bytes;
}

int environment_number(const char *name, int fallback) {
    const char *text = getenv(name);
    if (!text)
        return fallback;
    char *end;
    const long number = strtol(text, &end, 10);
    if (end == text || *end || number < 0 || number > INT_MAX)
        FAIL("%s is \"%s\"; it must be a whole number", name, text);
    return (int)number;
}
