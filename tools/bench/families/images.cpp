/* The operators of pixels.h, reduce.h, histogram.h and pyramid.h, on bytes. */
#include "compare.hpp"

#include <opencv2/imgproc.hpp>

namespace {

template <typename Desc> Desc describe(void (*defaults)(Desc *, size_t), const cv::Mat &input) {
    Desc desc;
    defaults(&desc, sizeof desc);
    desc.input = {input.cols, input.rows, VKS_TYPE_U8, static_cast<uint32_t>(input.channels()), 0};
    return desc;
}

using Theirs = std::function<void(cv::InputArray, cv::OutputArray)>;
using Agrees = std::function<bool(const Job &, const cv::Mat &)>;

bool same_image(const Job &job, const cv::Mat &expected) {
    cv::Mat ours;
    job.image().convertTo(ours, expected.depth());
    return cv::norm(ours.reshape(1, expected.rows), expected.reshape(1), cv::NORM_INF) == 0;
}

template <typename Desc>
void compare(const char *name, void (*defaults)(Desc *, size_t), const cv::Mat &input,
             const Theirs &theirs, const Agrees &agrees = same_image) {
    const Desc desc = describe(defaults, input);
    Job job({&desc.base}, {input.data});
    const double ours = job.device_ms();
    cv::Mat result;
    cv::UMat resident, resident_result;
    input.copyTo(resident);
    const double opencl = opencl_ms([&] { theirs(resident, resident_result); });
    const double cpu = time_ms([&] { theirs(input, result); });
    report(with_size(name, input.size()), ours, cpu, opencl, agrees(job, result));
}

/* The CPU runs last, so its results are the ones that are left. */
void compare_reductions(const cv::Mat &grey) {
    double sum = 0, least = 0, most = 0;
    cv::Point low, high;
    compare(
        "sum", vks_sum_defaults, grey,
        [&](cv::InputArray in, cv::OutputArray) { sum = cv::sum(in)[0]; },
        [&](const Job &job, const cv::Mat &) {
            return static_cast<double>(*static_cast<const uint64_t *>(job.output())) == sum;
        });
    compare(
        "minmax", vks_minmax_defaults, grey,
        [&](cv::InputArray in, cv::OutputArray) { cv::minMaxLoc(in, &least, &most, &low, &high); },
        [&](const Job &job, const cv::Mat &) {
            const vks_extremes &ours = *static_cast<const vks_extremes *>(job.output());
            return static_cast<double>(ours.min) == least &&
                   static_cast<double>(ours.max) == most &&
                   cv::Point(ours.min_x, ours.min_y) == low &&
                   cv::Point(ours.max_x, ours.max_y) == high;
        });
}

template <vks_reduce_to to> void mean_defaults(vks_reduce_desc *desc, size_t size) {
    vks_mean_defaults(desc, size);
    desc->to = to;
}

bool same_means(const Job &job, const cv::Mat &expected) {
    return cv::norm(job.image(), expected, cv::NORM_INF | cv::NORM_RELATIVE) < 1e-6;
}

void compare_means(const cv::Mat &grey) {
    compare(
        "mean to a row", mean_defaults<VKS_REDUCE_TO_ROW>, grey,
        [](auto &in, auto &out) { cv::reduce(in, out, 0, cv::REDUCE_AVG, CV_32F); }, same_means);
    compare(
        "mean to a column", mean_defaults<VKS_REDUCE_TO_COLUMN>, grey,
        [](auto &in, auto &out) { cv::reduce(in, out, 1, cv::REDUCE_AVG, CV_32F); }, same_means);
}

/* Of OpenCV's means with a mask, only meanStdDev has an OpenCL path. */
void compare_masked_mean(const cv::Mat &grey) {
    const cv::Mat mask = grey > cv::mean(grey)[0];
    vks_reduce_desc desc = describe(vks_mean_defaults, grey);
    desc.mask = desc.input;
    Job job({&desc.base}, {grey.data, mask.data});
    const double ours = job.device_ms();
    cv::UMat resident, resident_mask;
    grey.copyTo(resident);
    mask.copyTo(resident_mask);
    cv::Scalar mean, deviation;
    const double opencl =
        opencl_ms([&] { cv::meanStdDev(resident, mean, deviation, resident_mask); });
    const double cpu = time_ms([&] { mean = cv::mean(grey, mask); });
    report(with_size("masked mean", grey.size()), ours, cpu, opencl,
           same_means(job, cv::Mat(1, 1, CV_32F, mean)));
}

/* Only this overload has an OpenCL path. */
void count_values(cv::InputArray in, cv::OutputArray out) {
    if (in.isUMat())
        cv::calcHist(std::vector<cv::UMat>{in.getUMat()}, {0}, cv::noArray(), out, {256}, {0, 256});
    else
        cv::calcHist(std::vector<cv::Mat>{in.getMat()}, {0}, cv::noArray(), out, {256}, {0, 256});
}

void run(const cv::Mat &picture) {
    const cv::Ptr<cv::CLAHE> clahe = cv::createCLAHE();
    for (const cv::Size size : sizes_or({{3840, 2160}})) {
        const cv::Mat grey = resized(picture, size, cv::COLOR_BGR2GRAY);
        compare("grey", vks_grey_defaults, resized(picture, size, cv::COLOR_BGR2RGBA),
                [](auto &in, auto &out) { cv::cvtColor(in, out, cv::COLOR_RGBA2GRAY); });
        compare("transpose", vks_transpose_defaults, grey, cv::transpose);
        compare("integral", vks_integral_defaults, grey,
                [](auto &in, auto &out) { cv::integral(in, out, CV_32S); });
        compare_reductions(grey);
        compare_means(grey);
        compare_masked_mean(grey);
        compare("histogram", vks_histogram_defaults, grey, count_values);
        compare("equalize", vks_equalize_defaults, grey, cv::equalizeHist);
        compare("CLAHE", vks_clahe_defaults, grey,
                [&](auto &in, auto &out) { clahe->apply(in, out); });
        compare("pyrdown", vks_pyrdown_defaults, grey,
                [](auto &in, auto &out) { cv::pyrDown(in, out); });
        compare("pyrup", vks_pyrup_defaults, grey, [](auto &in, auto &out) { cv::pyrUp(in, out); });
    }
}

const Family family("images", run);

} // namespace
