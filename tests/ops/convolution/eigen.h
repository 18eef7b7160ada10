/* Eigen's Tensor::convolve, in double precision. */
#ifndef TESTS_CONVOLUTION_EIGEN_H
#define TESTS_CONVOLUTION_EIGEN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define EIGEN_RANK 8

/* Pad a tensor of lower rank with sizes of 1. Returns the number of results. */
size_t eigen_convolve(const double *tensor, const uint32_t sizes[EIGEN_RANK], const double *kernel,
                      const uint32_t *kernel_sizes, const uint32_t *axes, uint32_t axis_count,
                      double *result);

#ifdef __cplusplus
}
#endif
#endif
