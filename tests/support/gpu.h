/* One runner for a group of tests, under the validation layer. Any message fails the program.
 *
 *     const struct CMUnitTest tests[] = {GPU_TEST(first), GPU_TEST(second)};
 *     return RUN_GPU_TESTS(tests);
 *
 *   VKSIGHT_TEST_DEVICE      an index or part of a name; llvmpipe by default
 *   VKSIGHT_TEST_FLOOR=1     clamp the device to the portable floor
 *   VKSIGHT_TEST_AS_GPU=1    give a software device the kernels and fast paths of a large GPU
 *   VKSIGHT_TEST_VALIDATE=0  go without the layer, on a machine that lacks it
 *   VKSIGHT_TEST_VALIDATE=2  check the shaders' accesses instead of synchronization
 *   VKSIGHT_TEST_LONG=1      run the long sweeps, as is the default on a GPU
 *   VKSIGHT_TEST_DRAWS       how many random geometries test_hog_property draws
 *   VKSIGHT_TEST_SEED        and from which seed
 *   VKSIGHT_TEST_REPLAYS     how often test_hog_repeat replays a plan: 1000, or 3 in software
 *   VKSIGHT_TEST_FILTER      run only the tests whose names match, with * and ? */
#ifndef TESTS_SUPPORT_GPU_H
#define TESTS_SUPPORT_GPU_H

#include "support/check.h"

#include <vksight/runner.h>

#define GPU_TEST(test) cmocka_unit_test_teardown(test, gpu_test_teardown)
#define RUN_GPU_TESTS(tests) gpu_run_tests(__FILE__, tests, COUNT_OF(tests))

/* Returns the program's exit status. */
int gpu_run_tests(const char *name, const struct CMUnitTest *tests, size_t count);
int gpu_test_teardown(void **state);

/* The group's runner. */
vks_runner *gpu_runner(void);

/* What it was made from, for tests that need another. That one's messages count too. */
vks_runner_desc gpu_runner_desc(void);

/* A job of one plan on the group's runner. */
vks_job *gpu_job(const vks_plan_desc *desc);

/* vks_plan_query on the group's runner, for ASSERT_REFUSED. */
vks_status gpu_query(const vks_plan_desc *desc);

/* Whether to run the sweeps that a software device is too slow for. */
bool gpu_long_sweeps(void);

/* Runs a job, and returns its output 0. */
const void *gpu_run(vks_job *job, const void *input);

#endif
