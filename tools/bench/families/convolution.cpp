#include "compare.hpp"

#include <opencv2/imgproc.hpp>

namespace {

/* Binomial weights keep the sums exact, so the results must be equal. */
void filter(const cv::Mat &image, const cv::Mat &factor, bool separable) {
    const cv::Mat kernel = factor * factor.t();
    const bool bytes = image.depth() == CV_8U;
    vks_filter_desc desc;
    vks_filter_defaults(&desc, sizeof desc);
    desc.input = {image.cols, image.rows, bytes ? VKS_TYPE_U8 : VKS_TYPE_F32, 1, 0};
    desc.kernel_size = {factor.rows, factor.rows};
    if (separable)
        desc.kernel_x = desc.kernel_y = factor.ptr<float>();
    else
        desc.kernel = kernel.ptr<float>();
    Job job({&desc.base}, {image.data});
    const double ours = job.device_ms();

    const auto apply = [&](cv::InputArray from, cv::OutputArray to) {
        if (separable)
            cv::sepFilter2D(from, to, -1, factor, factor);
        else
            cv::filter2D(from, to, -1, kernel);
    };
    cv::Mat filtered;
    cv::UMat resident, result;
    image.copyTo(resident);
    const double cpu = time_ms([&] { apply(image, filtered); });
    const double opencl = opencl_ms([&] { apply(resident, result); });
    const std::string name = cv::format("%s %dx%d, %s", separable ? "Separable filter" : "Filter",
                                        factor.rows, factor.rows, bytes ? "U8" : "F32");
    report(with_size(name, image.size()), ours, cpu, opencl,
           cv::norm(job.image(), filtered, cv::NORM_INF) == 0);
}

void run(const cv::Mat &picture) {
    const cv::Mat three = cv::Mat_<float>({1, 2, 1}) / 4;
    const cv::Mat seven = cv::Mat_<float>({1, 6, 15, 20, 15, 6, 1}) / 64;
    for (const cv::Size size : sizes_or({{3840, 2160}})) {
        const cv::Mat grey = resized(picture, size, cv::COLOR_BGR2GRAY);
        cv::Mat floats;
        grey.convertTo(floats, CV_32F);
        filter(grey, three, false);
        filter(floats, three, false);
        filter(floats, seven, true);
    }
}

const Family family("convolution", run);

} // namespace
