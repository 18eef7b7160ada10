/* The lines of the self-test's report. */
#ifndef VKS_SELFTEST_REPORT_H
#define VKS_SELFTEST_REPORT_H

#include "selftest/trial.h"

#include <vksight/selftest.h>

void vks_print_line(const vks_selftest_desc *desc, const char *format, ...) VKS_PRINTF(2);
void vks_print_device(const vks_selftest_desc *desc, const vks_runner *runner);
void vks_print_kernels(const vks_selftest_desc *desc, const vks_trial *trial);

#endif
