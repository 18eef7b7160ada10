/* For the benchmarks whose input other operators make from the picture. */
#ifndef CLI_BENCH_PREPARED_H
#define CLI_BENCH_PREPARED_H

#include "commands/bench/bench.h"

typedef enum bench_input { BENCH_GREY, BENCH_EDGES } bench_input;

/* bench_measure on the grey picture or on its edges. It sets `image`, the input in the work's
 * description. */
cli_exit bench_measure_prepared(const bench_setup *setup, bench_work *work, bench_input kind,
                                vks_image *image, bench_result *result);

#endif
