/* Checks the kernels on a device against built-in values from OpenCV, in seconds and with no files.
 * Run it on a device that is new to you, and put its report in a bug report. Needs vksight::runner.
 *
 * Threads: as for the runner. */
#ifndef VKSIGHT_SELFTEST_H
#define VKSIGHT_SELFTEST_H

#include <vksight/runner.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One line of the report, with no line break. The wording may change between releases. */
typedef void (*vks_selftest_print)(void *user, const char *line);

typedef struct vks_selftest_desc {
    size_t struct_size;
    const char *only;         /* Run the cases whose names begin so, such as "hog". NULL: all. */
    vks_selftest_print print; /* NULL: no report. */
    void *user;
} vks_selftest_desc;

VKS_API void vks_selftest_defaults(vks_selftest_desc *desc, size_t size);

/* Runs the cases on `runner`, and gives the error of the first to fail. Only the loss of the device
 * stops the remaining cases. A NULL description means the defaults.
 * Fails: VKS_INVALID_ARGUMENT if `only` names no case, VKS_UNSUPPORTED for wrong values, or a
 * device error. */
VKS_API vks_status vks_selftest_run(vks_runner *runner, const vks_selftest_desc *desc,
                                    vks_error *error);

#ifdef __cplusplus
}
#endif
#endif
