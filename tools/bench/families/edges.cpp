#include "compare.hpp"

#include <opencv2/imgproc.hpp>

namespace {

vks_image shape_of(const cv::Mat &grey) {
    return {grey.cols, grey.rows, VKS_TYPE_U8, 1, 0};
}

cv::Mat canny(const cv::Mat &grey, bool l2_gradient) {
    vks_canny_desc desc;
    vks_canny_defaults(&desc, sizeof desc);
    desc.input = shape_of(grey);
    desc.l2_gradient = l2_gradient;
    Job job({&desc.base}, {grey.data});
    const double ours = job.device_ms();

    cv::Mat edges;
    cv::UMat resident, result;
    grey.copyTo(resident);
    const double cpu =
        time_ms([&] { cv::Canny(grey, edges, desc.low, desc.high, 3, l2_gradient); });
    const double opencl =
        opencl_ms([&] { cv::Canny(resident, result, desc.low, desc.high, 3, l2_gradient); });
    report(with_size(l2_gradient ? "Canny, L2" : "Canny, L1", grey.size()), ours, cpu, opencl,
           cv::norm(job.image(), edges, cv::NORM_INF) == 0);
    return edges;
}

/* OpenCV has no OpenCL version. */
void nonzero(const cv::Mat &edges) {
    vks_nonzero_desc desc;
    vks_nonzero_defaults(&desc, sizeof desc);
    desc.input = shape_of(edges);
    desc.max_points = static_cast<uint32_t>(cv::countNonZero(edges));
    Job job({&desc.base}, {edges.data});
    const double ours = job.device_ms();

    std::vector<cv::Point> points, listed;
    const double cpu = time_ms([&] { cv::findNonZero(edges, points); });
    const auto *list = static_cast<const vks_point_list *>(job.output());
    for (uint32_t i = 0; i < list->count; i++)
        listed.emplace_back(vks_points(list)[i].x, vks_points(list)[i].y);
    report(with_size("Non-zero points", edges.size()), ours, cpu, NAN, listed == points);
}

void hough(const cv::Mat &edges) {
    const int threshold = edges.rows / 6;
    vks_hough_desc desc;
    vks_hough_defaults(&desc, sizeof desc);
    desc.input = shape_of(edges);
    desc.threshold = static_cast<uint32_t>(threshold);
    Job job({&desc.base}, {edges.data});
    const double ours = job.device_ms();

    std::vector<cv::Vec3f> lines, listed;
    cv::UMat resident, result;
    edges.copyTo(resident);
    const double cpu = time_ms([&] { cv::HoughLines(edges, lines, 1, desc.theta, threshold); });
    const double opencl =
        opencl_ms([&] { cv::HoughLines(resident, result, 1, desc.theta, threshold); });
    const auto *list = static_cast<const vks_line_list *>(job.output());
    for (const vks_line *line = vks_lines(list); line < vks_lines(list) + list->count; line++)
        listed.emplace_back(line->rho, line->theta, static_cast<float>(line->votes));
    lines.resize(std::min<size_t>(lines.size(), desc.max_lines));
    report(with_size("Hough lines", edges.size()), ours, cpu, opencl, listed == lines);
}

void run(const cv::Mat &picture) {
    for (const cv::Size size : sizes_or({{1920, 1080}})) {
        const cv::Mat grey = resized(picture, size, cv::COLOR_BGR2GRAY), edges = canny(grey, false);
        canny(grey, true);
        nonzero(edges);
        hough(edges);
    }
}

const Family family("edges", run);

} // namespace
