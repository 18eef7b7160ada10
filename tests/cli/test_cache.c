/* The files of the pipeline cache, with two made-up devices. test_usage.py runs it for real. */
#include "io/pipeline_cache.h"
#include "support/check.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const VkPhysicalDeviceProperties first = {.vendorID = 1, .deviceName = "first"};
static const VkPhysicalDeviceProperties second = {.vendorID = 1, .deviceName = "second"};

static int make_home(void **state) {
    char folder[] = "/tmp/vksight-test-XXXXXX";
    if (!mkdtemp(folder))
        return -1;
    *state = duplicate(folder, sizeof folder);
    return setenv("HOME", folder, 1) | setenv("XDG_CACHE_HOME", "relative/so/ignored", 1);
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    return remove(path);
}

static int remove_home(void **state) {
    const int result = nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

/* One run of the command, which must be offered `expected` and then saves `compiled`. */
static void run(const VkPhysicalDeviceProperties *device, const char *expected,
                const char *compiled) {
    cli_pipeline_cache cache;
    cli_cache_open(&cache, device);
    assert_string_equal(cache.bytes ? cache.bytes : "", expected);
    cli_cache_save(&cache, compiled, strlen(compiled));
    cli_cache_close(&cache);
}

static void each_device_keeps_its_file(void **state) {
    (void)state;
    run(&first, "", "a");
    run(&second, "", "b");
    run(&first, "a", "aa");
    run(&second, "b", "b");
    run(&first, "aa", "aa");
}

static void a_folder_that_cannot_be_made_is_no_cache(void **state) {
    (void)state;
    assert_int_equal(setenv("XDG_CACHE_HOME", "/dev/null", 1), 0);
    run(&first, "", "a");
    run(&first, "", "a");
    assert_int_equal(unsetenv("XDG_CACHE_HOME") | unsetenv("HOME"), 0);
    run(&first, "", "a");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(each_device_keeps_its_file, make_home, remove_home),
        cmocka_unit_test(a_folder_that_cannot_be_made_is_no_cache)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
