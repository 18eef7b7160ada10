#include "compare.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <opencv2/features2d.hpp>
#include <opencv2/imgproc.hpp>

namespace {

using Points = std::vector<cv::KeyPoint>;

/* Whether OpenCV has each of our keypoints, with its descriptor, and more only where it keeps ties.
 */
bool same_points(const Job &job, const Points &theirs, const cv::Mat &descriptors) {
    const auto *list = static_cast<const vks_keypoint_list *>(job.output());
    for (uint32_t i = 0; i < list->count; i++) {
        const vks_keypoint &ours = vks_keypoints(list)[i];
        const auto twin = std::find_if(theirs.begin(), theirs.end(), [&](const cv::KeyPoint &at) {
            return at.pt.x == ours.x && at.pt.y == ours.y && at.size == ours.size;
        });
        if (twin == theirs.end())
            return false;
        const auto *own = static_cast<const vks_descriptor_list *>(job.output(1));
        const cv::Mat row(1, VKS_ORB_DESCRIPTOR_SIZE, CV_8U);
        std::memcpy(row.data, static_cast<const uchar *>(vks_descriptors(own)) + i * row.total(),
                    row.total());
        if (cv::norm(row, descriptors.row(int(twin - theirs.begin())), cv::NORM_HAMMING) > 4)
            return false;
    }
    return list->count >= 0.9 * double(theirs.size());
}

void find_corners(const cv::Mat &grey) {
    vks_fast_desc desc;
    vks_fast_defaults(&desc, sizeof desc);
    desc.input = {grey.cols, grey.rows, VKS_TYPE_U8, 1, 0};
    desc.max_keypoints = uint32_t(grey.total() / 4 + 1);
    Job job({&desc.base}, {grey.data});
    Points points, opencl_points;
    cv::UMat resident;
    grey.copyTo(resident);
    const double cpu = time_ms([&] { cv::FAST(grey, points, 10); });
    const double opencl = opencl_ms([&] { cv::FAST(resident, opencl_points, 10); });
    const auto *list = static_cast<const vks_keypoint_list *>(job.output());
    const bool agree = std::equal(
        points.begin(), points.end(), vks_keypoints(list), vks_keypoints(list) + list->count,
        [](const cv::KeyPoint &a, const vks_keypoint &b) {
            return a.pt.x == b.x && a.pt.y == b.y && a.response == b.response;
        });
    report(with_size("FAST", grey.size()), job.device_ms(), cpu, opencl, agree);
}

void find_features(const cv::Mat &grey) {
    vks_orb_desc desc;
    vks_orb_defaults(&desc, sizeof desc);
    desc.input = {grey.cols, grey.rows, VKS_TYPE_U8, 1, 0};
    desc.max_keypoints = 2000;
    Job job({&desc.base}, {grey.data});
    const cv::Ptr<cv::ORB> orb = cv::ORB::create(int(desc.max_keypoints));
    Points points, opencl_points;
    cv::Mat descriptors;
    cv::UMat resident, opencl_descriptors;
    grey.copyTo(resident);
    const double cpu =
        time_ms([&] { orb->detectAndCompute(grey, cv::noArray(), points, descriptors); });
    const double opencl = opencl_ms(
        [&] { orb->detectAndCompute(resident, cv::noArray(), opencl_points, opencl_descriptors); });
    const bool agree = same_points(job, points, descriptors);
    report(with_size("ORB, 2000 keypoints", grey.size()), job.device_ms(), cpu, opencl, agree);
}

/* Fills `rows` with random whole numbers, which keep sums exact, and returns them as a list. */
std::vector<uchar> random_list(cv::Mat &rows, int count, int length, int type) {
    cv::Mat bytes(count, length, CV_8U);
    cv::randu(bytes, 0, type == CV_8U ? 256 : 64);
    bytes.convertTo(rows, type);
    const vks_descriptor_list header = {uint32_t(count), {}};
    std::vector<uchar> list(sizeof header);
    std::memcpy(list.data(), &header, sizeof header);
    list.insert(list.end(), rows.datastart, rows.dataend);
    return list;
}

void match(int count, bool bits) {
    cv::Mat queries, train;
    const int length = bits ? VKS_ORB_DESCRIPTOR_SIZE : 128, type = bits ? CV_8U : CV_32F;
    const std::vector<uchar> lists[] = {random_list(queries, count, length, type),
                                        random_list(train, count, length, type)};
    vks_match_desc desc;
    vks_match_defaults(&desc, sizeof desc);
    desc.norm = bits ? VKS_NORM_HAMMING : VKS_NORM_L2;
    desc.descriptor_size = uint32_t(train.step[0]);
    desc.max_queries = desc.max_train = uint32_t(count);
    desc.mode = VKS_MATCH_K_NEAREST;
    Job job({&desc.base}, {lists[0].data(), lists[1].data()});

    const cv::BFMatcher matcher(desc.norm);
    std::vector<std::vector<cv::DMatch>> rows, opencl_rows;
    cv::UMat resident[2];
    queries.copyTo(resident[0]);
    train.copyTo(resident[1]);
    const double cpu = time_ms([&] {
        rows.clear();
        matcher.knnMatch(queries, train, rows, 2);
    });
    const double opencl = opencl_ms([&] {
        opencl_rows.clear();
        matcher.knnMatch(resident[0], resident[1], opencl_rows, 2);
    });
    const auto *list = static_cast<const vks_match_list *>(job.output());
    bool agree = list->count == 2 * rows.size();
    for (uint32_t i = 0; agree && i < list->count; i++) {
        const vks_match &ours = vks_matches(list)[i];
        const cv::DMatch &theirs = rows[i / 2][i % 2];
        agree = int(ours.train) == theirs.trainIdx &&
                std::abs(ours.distance - theirs.distance) <= 1e-6f * theirs.distance;
    }
    report(with_size(bits ? "2 nearest, Hamming" : "2 nearest, L2 of 128", {count, count}),
           job.device_ms(), cpu, opencl, agree);
}

void run(const cv::Mat &picture) {
    for (const cv::Size size : sizes_or({{1920, 1080}})) {
        const cv::Mat grey = repeated_grey(picture, size);
        find_corners(grey);
        find_features(grey);
    }
    for (const cv::Size size : sizes_or({{10000, 10000}})) {
        match(std::max(size.height, 2), true);
        match(std::max(size.height, 2), false);
    }
}

const Family family("features", run);

} // namespace
