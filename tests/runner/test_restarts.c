/* A program of its own, since any other Vulkan instance would keep the driver loaded. */
#include "support/gpu.h"

/* NVIDIA's driver 580 fails to load for the 31st time. */
static void runners_can_come_and_go_many_times(void **state) {
    (void)state;
    vks_runner_desc desc = gpu_runner_desc();
    desc.validate = false;
    for (int round = 0; round < 35; round++) {
        vks_runner *runner = NULL;
        ASSERT_OK(vks_runner_create(&desc, &runner, &test_error));
        vks_runner_destroy(runner);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(runners_can_come_and_go_many_times)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
