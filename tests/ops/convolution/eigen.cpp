#include "ops/convolution/eigen.h"

#define EIGEN_DONT_VECTORIZE
#include <unsupported/Eigen/CXX11/Tensor>

namespace {

template <int Rank> Eigen::array<Eigen::Index, Rank> indices(const uint32_t *values) {
    Eigen::array<Eigen::Index, Rank> array;
    std::copy_n(values, Rank, array.begin());
    return array;
}

template <int Rank> using View = Eigen::TensorMap<const Eigen::Tensor<double, Rank>>;

template <int Axes>
Eigen::Tensor<double, EIGEN_RANK> convolve(const View<EIGEN_RANK> &tensor, const double *kernel,
                                           const uint32_t *kernel_sizes, const uint32_t *axes) {
    return tensor.convolve(View<Axes>(kernel, indices<Axes>(kernel_sizes)), indices<Axes>(axes));
}

} // namespace

size_t eigen_convolve(const double *tensor, const uint32_t sizes[EIGEN_RANK], const double *kernel,
                      const uint32_t *kernel_sizes, const uint32_t *axes, uint32_t axis_count,
                      double *result) {
    const auto along = axis_count == 1 ? convolve<1> : axis_count == 2 ? convolve<2> : convolve<3>;
    const auto made = along({tensor, indices<EIGEN_RANK>(sizes)}, kernel, kernel_sizes, axes);
    std::copy_n(made.data(), made.size(), result);
    return static_cast<size_t>(made.size());
}
