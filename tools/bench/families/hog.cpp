#include "compare.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <opencv2/objdetect.hpp>

namespace {

bool same_boxes(const vks_box_list *ours, const std::vector<cv::Rect> &theirs) {
    std::vector<cv::Rect> rects;
    for (const vks_box *box = vks_boxes(ours); box < vks_boxes(ours) + ours->count; box++)
        rects.emplace_back(box->x, box->y, box->width, box->height);
    return std::is_permutation(rects.begin(), rects.end(), theirs.begin(), theirs.end());
}

/* OpenCV's OpenCL path takes grey frames only. */
void detect(const cv::Mat &picture, cv::Size size, bool grey) {
    const cv::Mat frame = resized(picture, size, grey ? cv::COLOR_BGR2GRAY : -1);
    const cv::Mat input = grey ? frame : resized(picture, size, cv::COLOR_BGR2RGBA);
    vks_hog_desc desc;
    vks_hog_opencv_defaults(&desc, sizeof desc, vks_model_people());
    desc.frame.width = size.width;
    desc.frame.height = size.height;
    desc.frame.format = grey ? VKS_FORMAT_GREY8 : VKS_FORMAT_RGBA8;
    Job job({&desc.base}, {input.data});

    cv::HOGDescriptor hog;
    hog.setSVMDetector(cv::HOGDescriptor::getDefaultPeopleDetector());
    std::vector<cv::Rect> boxes, opencl_boxes;
    cv::UMat resident;
    frame.copyTo(resident);
    const double cpu = time_ms([&] { hog.detectMultiScale(frame, boxes); });
    const double opencl =
        grey ? opencl_ms([&] { hog.detectMultiScale(resident, opencl_boxes); }) : NAN;
    report(with_size(grey ? "HOG, grey" : "HOG, colour", size), job.device_ms(), cpu, opencl,
           same_boxes(static_cast<const vks_box_list *>(job.output()), boxes));
    if (grey)
        return;
    vks_hog_desc refined;
    vks_hog_detect_defaults(&refined, sizeof refined, vks_model_pedestrians());
    refined.frame = desc.frame;
    report(with_size("Pedestrians, beside HOG", size),
           Job({&refined.base}, {input.data}).device_ms(), cpu, NAN, std::nullopt);
}

void run(const cv::Mat &picture) {
    for (const cv::Size size : sizes_or({{640, 480}, {1920, 1080}, {3840, 2160}})) {
        if (size.width < 64 || size.height < 128)
            throw std::runtime_error("OpenCV's HOG needs a size of at least 64x128");
        detect(picture, size, false);
        detect(picture, size, true);
    }
}

const Family family("hog", run);

} // namespace
