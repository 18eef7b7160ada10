/* Runs the cases and judges them. */
#include "selftest/families.h"
#include "selftest/report.h"

#include <math.h>
#include <string.h>

#define FAMILY(name) extern const vks_case vks_##name##_cases[];
#include "selftest_families.inc"
#undef FAMILY

#define FAMILY(name) vks_##name##_cases,
static const vks_case *const families[] = {
#include "selftest_families.inc"
    NULL};

void vks_selftest_defaults(vks_selftest_desc *desc, size_t size) {
    const vks_selftest_desc defaults = {0};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

static double largest_error(const vks_digest *found, const vks_digest *expected) {
    double largest = 0;
    for (uint32_t i = 0; i < VKS_TRIAL_SUMS; i++) {
        const double difference = fabs(found->sums[i] - expected->sums[i]);
        if (isnan(difference) || difference > largest)
            largest = difference;
    }
    return largest;
}

static vks_status judge(const vks_case *test, const vks_digest *found, vks_error *error) {
    if (found->count != test->expected->count)
        return VKS_FAIL(error, VKS_UNSUPPORTED, "%u values, not %u", found->count,
                        test->expected->count);
    const double largest = largest_error(found, test->expected);
    if (!(largest <= test->tolerance))
        return VKS_FAIL(error, VKS_UNSUPPORTED, "largest error %.2g, allowed %.2g", largest,
                        test->tolerance);
    return VKS_OK;
}

static vks_status run_case(vks_runner *runner, const vks_selftest_desc *desc, const vks_case *test,
                           vks_error *error) {
    vks_trial trial = {.runner = runner};
    vks_status status = test->run(&trial, error);
    vks_job_destroy(trial.job);
    if (status == VKS_OK)
        status = judge(test, &trial.found, error);
    if (status == VKS_OK)
        vks_print_line(desc, "ok       %-28s largest error %.2g, allowed %.2g", test->name,
                       largest_error(&trial.found, test->expected), test->tolerance);
    else
        vks_print_line(desc, "FAILED   %-28s %s", test->name, error->message);
    vks_print_kernels(desc, &trial);
    return status;
}

const vks_case *vks_find_case(const char *only, uint32_t index) {
    for (const vks_case *const *family = families; *family; family++)
        for (const vks_case *test = *family; test->name; test++)
            if ((!only || strncmp(test->name, only, strlen(only)) == 0) && index-- == 0)
                return test;
    return NULL;
}

vks_status vks_selftest_run(vks_runner *runner, const vks_selftest_desc *desc, vks_error *error) {
    VKS_REQUIRE(error, runner);
    static const vks_desc_type type = VKS_DESC_TYPE(vks_selftest_desc, user);
    vks_selftest_desc whole = {0};
    if (desc)
        VKS_TRY(vks_read_desc(&type, desc, &whole, error));
    desc = &whole;
    if (!vks_find_case(desc->only, 0))
        return VKS_INVALID(error, "only is '%s', but no case's name begins so", desc->only);

    vks_print_device(desc, runner);
    vks_print_line(desc, "%s", "");
    vks_status first = VKS_OK, status = VKS_OK;
    uint32_t count = 0, passed = 0;
    for (; vks_find_case(desc->only, count); count++) {
        if (status == VKS_DEVICE_LOST)
            continue;
        const vks_case *test = vks_find_case(desc->only, count);
        vks_error failure = {0};
        status = run_case(runner, desc, test, &failure);
        passed += status == VKS_OK;
        if (status != VKS_OK && first == VKS_OK)
            first = VKS_FAIL(error, status, "self-test case %s: %s", test->name, failure.message);
    }
    vks_print_line(desc, "%s", "");
    vks_print_line(desc, "%s   %u of %u cases passed", first == VKS_OK ? "PASSED" : "FAILED",
                   passed, count);
    return first;
}
