#include "compare.hpp"

#include <algorithm>
#include <live_dlib.h>
#include <memory>
#include <opencv2/imgproc.hpp>

namespace {

bool same_box(const vks_box &ours, const live_dlib_box &theirs) {
    return ours.x == theirs.x && ours.y == theirs.y && ours.width == theirs.width &&
           ours.height == theirs.height && ours.members == theirs.filter + 1;
}

/* The CPU's time is dlib's, which uses one thread. */
void detect(live_dlib *faces, const cv::Mat &picture, cv::Size size, uint8_t upsample) {
    const cv::Mat rgb = resized(picture, size, cv::COLOR_BGR2RGB);
    const cv::Mat input = resized(picture, size, cv::COLOR_BGR2RGBA);
    vks_hog_desc desc;
    vks_hog_detect_defaults(&desc, sizeof desc, vks_model_faces());
    desc.frame.width = size.width;
    desc.frame.height = size.height;
    desc.frame.format = VKS_FORMAT_RGBA8;
    desc.upsample[0] = upsample;
    desc.clip = false;
    Job job({&desc.base}, {input.data});

    const live_dlib_search search = {rgb.data, size.width, size.height, 3, upsample, 0, false};
    const live_dlib_box *theirs = nullptr;
    size_t count = 0;
    const double cpu = time_ms([&] { theirs = live_dlib_run(faces, &search, &count); });
    const auto *ours = static_cast<const vks_box_list *>(job.output());
    const bool agree = std::equal(vks_boxes(ours), vks_boxes(ours) + ours->count, theirs,
                                  theirs + count, same_box);
    report(with_size(upsample ? "Faces, upsampled, beside dlib" : "Faces, beside dlib", size),
           job.device_ms(), cpu, NAN, agree);
}

void run(const cv::Mat &picture) {
    const std::unique_ptr<live_dlib, void (*)(live_dlib *)> faces(live_dlib_open(nullptr, 0),
                                                                  live_dlib_close);
    for (const cv::Size size : sizes_or({{640, 480}, {1920, 1080}})) {
        detect(faces.get(), picture, size, 0);
        detect(faces.get(), picture, size, 1);
    }
}

const Family family("faces", run);

} // namespace
