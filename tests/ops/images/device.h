/* Runs a case on the group's runner. */
#ifndef TESTS_IMAGES_DEVICE_H
#define TESTS_IMAGES_DEVICE_H

#include "ops/images/cases.h"
#include "support/gpu.h"

typedef union any_desc {
    vks_plan_desc base;
    vks_grey_desc grey;
    vks_convert_desc convert;
    vks_transpose_desc transpose;
    vks_integral_desc integral;
    vks_reduce_desc reduce;
    vks_histogram_desc histogram;
    vks_equalize_desc equalize;
    vks_clahe_desc clahe;
    vks_pyramid_desc pyramid;
} any_desc;

any_desc describe_case(const image_case *item);

/* Fails unless output 0 of the job's slot 0 is the case's reference. */
void check_output(const image_case *item, const vks_job *job);

/* Runs the case twice, so that it also meets its own leftovers. */
void check_case(const image_case *item);

#endif
