#include "compare.hpp"

#include <cstring>
#include <opencv2/features2d.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

namespace {

constexpr uint32_t most_points = 2000;

/* The first record's place holds the list's header, in its second half. */
std::vector<vks_keypoint> as_list(const std::vector<cv::Point2f> &points) {
    std::vector<vks_keypoint> records(most_points + 1);
    for (size_t i = 0; i < points.size(); i++) {
        records[i + 1].x = points[i].x;
        records[i + 1].y = points[i].y;
    }
    const vks_keypoint_list header = {uint32_t(points.size()), 0, 0, 0};
    std::memcpy(reinterpret_cast<char *>(&records[1]) - sizeof header, &header, sizeof header);
    return records;
}

/* Whether we are within 0.1 px on 95% of the points that OpenCV tracks. */
bool same_places(const Job &job, const std::vector<cv::Point2f> &moved,
                 const std::vector<uchar> &status) {
    const auto *ours = vks_keypoints(static_cast<const vks_keypoint_list *>(job.output()));
    const auto *flows = vks_flows(static_cast<const vks_flow_list *>(job.output(1)));
    int near = 0;
    for (size_t i = 0; i < moved.size(); i++)
        near += status[i] && flows[i].tracked &&
                cv::norm(moved[i] - cv::Point2f(ours[i].x, ours[i].y)) <= 0.1;
    return near >= 0.95 * cv::countNonZero(status);
}

/* ORB's points, into the picture zoomed by 1% and shifted. */
void follow(const cv::Mat &previous) {
    const cv::Matx23d motion(1.01, 0, 3.3 - 0.005 * previous.cols, 0, 1.01,
                             -2.1 - 0.005 * previous.rows);
    cv::Mat next;
    cv::warpAffine(previous, next, motion, previous.size(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    std::vector<cv::KeyPoint> keypoints;
    cv::ORB::create(most_points)->detect(previous, keypoints);
    keypoints.resize(std::min<size_t>(keypoints.size(), most_points));
    std::vector<cv::Point2f> points, moved;
    cv::KeyPoint::convert(keypoints, points);
    if (points.empty())
        throw std::runtime_error("the picture has no corners to follow");

    vks_sparse_flow_desc desc;
    vks_sparse_flow_defaults(&desc, sizeof desc);
    desc.input = {previous.cols, previous.rows, VKS_TYPE_U8, 1, 0};
    desc.max_points = most_points;
    const std::vector<vks_keypoint> records = as_list(points);
    const char *list = reinterpret_cast<const char *>(&records[1]) - sizeof(vks_keypoint_list);
    Job job({&desc.base}, {previous.data, next.data, list});

    std::vector<uchar> status;
    std::vector<float> errors;
    cv::UMat from, to, starts, ends, opencl_status, opencl_errors;
    previous.copyTo(from);
    next.copyTo(to);
    cv::Mat(points).reshape(2, 1).copyTo(starts);
    const double cpu =
        time_ms([&] { cv::calcOpticalFlowPyrLK(previous, next, points, moved, status, errors); });
    const double opencl = opencl_ms(
        [&] { cv::calcOpticalFlowPyrLK(from, to, starts, ends, opencl_status, opencl_errors); });
    report(with_size("Sparse flow, " + std::to_string(points.size()) + " points", previous.size()),
           job.device_ms(), cpu, opencl, same_places(job, moved, status));
}

void run(const cv::Mat &picture) {
    for (const cv::Size size : sizes_or({{1920, 1080}}))
        follow(repeated_grey(picture, size));
}

const Family family("flow", run);

} // namespace
