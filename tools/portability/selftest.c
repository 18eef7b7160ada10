/* The self-test with no other dependency than the runner, to carry to a phone or an emulator. */
#include <stdio.h>
#include <string.h>
#include <vksight/selftest.h>

static void print_line(void *user, const char *line) {
    (void)user;
    (void)puts(line);
    (void)fflush(stdout);
}

static bool parse(int argc, char **argv, vks_runner_desc *device, vks_selftest_desc *test) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--portable-floor") == 0)
            device->portable_floor = true;
        else if (strcmp(argv[i], "--device") == 0 && i + 1 < argc)
            device->device = argv[++i];
        else if (strcmp(argv[i], "--only") == 0 && i + 1 < argc)
            test->only = argv[++i];
        else
            return false;
    }
    return true;
}

int main(int argc, char **argv) {
    vks_runner_desc device;
    vks_runner_defaults(&device, sizeof device);
    vks_selftest_desc test;
    vks_selftest_defaults(&test, sizeof test);
    test.print = print_line;
    if (!parse(argc, argv, &device, &test)) {
        (void)fputs("Usage: vksight-selftest [--device N|NAME] [--portable-floor] [--only NAME]\n",
                    stderr);
        return 2;
    }
    vks_runner *runner = NULL;
    vks_error error;
    vks_status status = vks_runner_create(&device, &runner, &error);
    if (status == VKS_OK)
        status = vks_selftest_run(runner, &test, &error);
    vks_runner_destroy(runner);
    if (status == VKS_OK)
        return 0;
    (void)fprintf(stderr, "vksight-selftest: %s\n", error.message);
    return status == VKS_INVALID_ARGUMENT ? 2 : 3;
}
