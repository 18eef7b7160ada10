/* For the benchmarks of operators that find or follow keypoints. */
#ifndef CLI_BENCH_KEYPOINTS_H
#define CLI_BENCH_KEYPOINTS_H

#include "commands/bench/bench.h"

/* The green channel, at the setup's size. Enlarged, the sample photograph would have too few
 * corners, so it repeats. */
cli_exit bench_paint_grey(const bench_setup *setup, uint8_t *grey);

/* Times a plan on the image of bench_paint_grey, and reports how many keypoints it found. It sets
 * `input`, the image in the description. */
cli_exit bench_keypoint_plan(const bench_setup *setup, const char *name, vks_plan_desc *desc,
                             vks_image *input);

#endif
