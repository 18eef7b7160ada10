/* The fast path of cooperative matrices on any device. */
#ifndef TESTS_SUPPORT_MATRICES_H
#define TESTS_SUPPORT_MATRICES_H

#include <vksight/runner.h>

/* Turns it on. On a device that lacks it, the same shader then runs on the plain arithmetic of
 * emulated/, which tests all but the matrix instructions themselves. */
void use_matrices(vks_runner *runner);

#endif
