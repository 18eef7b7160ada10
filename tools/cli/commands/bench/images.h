/* For the benchmarks of operators whose speed is that of the device's memory. */
#ifndef CLI_BENCH_IMAGES_H
#define CLI_BENCH_IMAGES_H

#include "commands/bench/bench.h"

#include <vksight/pixels.h>

/* An image of up to 128 MiB, which no cache holds. With --size or a picture, and on a software
 * device, it has the picture's size. */
bool bench_is_large(const bench_setup *setup);
vks_image bench_large_image(const bench_setup *setup, vks_type type, uint32_t channels);

/* A large image of the kind that a case's name asks for: -f32 for floats, -rgb or -rgba for colour,
 * and otherwise grey bytes. */
vks_image bench_named_image(const bench_setup *setup, const char *name);

/* The same with a quarter of the pixels, for a result that has four times the input's bytes. */
vks_image bench_quarter_image(const bench_setup *setup, const char *name);

/* Times a plan whose one input has the shape `input`, on repeats of the picture; floats are 0 to
 * 255. It reports the bytes of the plan's ports as "gb_per_s", and as "of_copy", the fraction of
 * the copy bandwidth. */
cli_exit bench_image_plan(const bench_setup *setup, const char *name, vks_plan_desc *desc,
                          vks_image input);

/* Describes the copy of 128 MiB (on a software device, 8 MiB), and returns its input's shape. */
vks_image bench_describe_copy(const bench_setup *setup, vks_copy_desc *desc);

/* The GB/s, read and written, of that copy. It is measured once. */
cli_exit bench_copy_bandwidth(const bench_setup *setup, double *gb_per_s);

#endif
