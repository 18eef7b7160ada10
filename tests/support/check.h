/* cmocka, and the assertions that it lacks. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <vksight/base.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* As fail_msg, but analysers know that it does not return. */
#define FAIL(...) fail_at(__FILE__, __LINE__, __VA_ARGS__)

/* The error to pass to the calls inside ASSERT_OK and ASSERT_REFUSED. */
extern vks_error test_error;

#define ASSERT_OK(call) check_status(__FILE__, __LINE__, (call), VKS_OK, "")

/* The call must fail with `status` and a message that contains `words`. */
#define ASSERT_REFUSED(call, status, words) check_status(__FILE__, __LINE__, (call), status, words)

_Noreturn void fail_at(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

void check_status(const char *file, int line, vks_status actual, vks_status expected,
                  const char *words);

/* Fails on a NaN too. Returns the largest difference. */
double assert_floats_close(const char *what, const float *actual, const float *expected,
                           size_t count, double tolerance);

/* Zeroed memory, never NULL. Release it with free. */
void *allocate(size_t count, size_t size);
void *duplicate(const void *bytes, size_t size);

/* The whole of a file, followed by a zero byte that `size` does not count. */
void *read_whole_file(const char *path, size_t *size);

/* The whole number in an environment variable, or `fallback` if it is not set. */
int environment_number(const char *name, int fallback);

#endif
