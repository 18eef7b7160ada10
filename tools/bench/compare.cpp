#include "compare.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <map>
#include <memory>
#include <opencv2/core/ocl.hpp>
#include <opencv2/imgproc.hpp>
#include <stb_image.h>
#include <stdexcept>

namespace {

const char *const usage =
    "Usage: vksight-compare [--size WxH]... [--only FAMILY]... [--device N|NAME] IMAGE\n";

vks_runner *runner;
vks_error last_error;
std::vector<cv::Size> chosen_sizes;
bool all_agree = true;

std::map<std::string, Family::Run> &families() {
    static std::map<std::string, Family::Run> all;
    return all;
}

void check(vks_status status) {
    if (status != VKS_OK)
        throw std::runtime_error(last_error.message);
}

double now_ms() {
    const auto since = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double, std::milli>(since).count();
}

/* Of at least three samples after a first, and of as many as fit a tenth of a second. */
double median_of(const std::function<double()> &sample) {
    sample();
    std::vector<double> times;
    for (const double start = now_ms(); times.size() < 3 || now_ms() - start < 100;)
        times.push_back(sample());
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

cv::Mat load(const char *path) {
    int width = 0, height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void *)> pixels(
        stbi_load(path, &width, &height, nullptr, 3), stbi_image_free);
    if (!pixels)
        throw std::runtime_error(std::string(path) + ": " + stbi_failure_reason());
    cv::Mat picture;
    cv::cvtColor(cv::Mat(height, width, CV_8UC3, pixels.get()), picture, cv::COLOR_RGB2BGR);
    return picture;
}

void compare(const char *path, const char *device, const std::vector<std::string> &only) {
    const cv::Mat picture = load(path);
    vks_runner_desc desc;
    vks_runner_defaults(&desc, sizeof desc);
    desc.device = device;
    check(vks_runner_create(&desc, &runner, &last_error));
    std::printf("vksight: %s\nOpenCV %s: %d threads; OpenCL: %s\n\n",
                vks_runner_get_device(runner)->properties.deviceName, CV_VERSION,
                cv::getNumThreads(),
                cv::ocl::useOpenCL() ? cv::ocl::Device::getDefault().name().c_str() : "none");
    std::printf("| Work | vksight, ms | OpenCV CPU, ms | OpenCV OpenCL, ms | Results |\n"
                "|---|---|---|---|---|\n");
    for (const auto &[name, run] : families())
        if (only.empty() || std::count(only.begin(), only.end(), name))
            run(picture);
}

bool add_size(const char *text) {
    cv::Size size;
    char extra = 0;
    if (std::sscanf(text, "%5dx%5d%c", &size.width, &size.height, &extra) != 2 || size.empty())
        return false;
    chosen_sizes.push_back(size);
    return true;
}

} // namespace

Job::Job(const std::vector<const vks_plan_desc *> &plans, const std::vector<const void *> &inputs,
         const std::vector<vks_link> &links) {
    vks_job_desc desc;
    vks_job_defaults(&desc, sizeof desc);
    std::copy(plans.begin(), plans.end(), desc.plans);
    desc.links = links.empty() ? nullptr : links.data();
    desc.link_count = static_cast<uint32_t>(links.size());
    desc.timing = VKS_TIMING_TOTAL;
    check(vks_job_create_chain(runner, &desc, &job, &last_error));
    for (uint32_t i = 0; i < inputs.size(); i++)
        std::memcpy(vks_job_get_input(job, 0, i), inputs[i],
                    vks_job_get_input_port(job, i)->data_size);
    check(vks_job_submit(job, 0, &last_error));
    check(vks_job_wait(job, 0, &last_error));
}

Job::~Job() {
    vks_job_destroy(job);
}

const void *Job::output(uint32_t index) const {
    return vks_job_get_output(job, 0, index);
}

cv::Mat Job::image(uint32_t index) const {
    const vks_image shape = vks_job_get_output_port(job, index)->image;
    const int depth = shape.type == VKS_TYPE_U8    ? CV_8U
                      : shape.type == VKS_TYPE_F32 ? CV_32F
                                                   : CV_32S;
    return cv::Mat(shape.height, shape.width, CV_MAKETYPE(depth, static_cast<int>(shape.channels)),
                   const_cast<void *>(output(index)), shape.row_stride)
        .clone();
}

double Job::device_ms() {
    return median_of([this] {
        double time = 0;
        check(vks_job_resubmit(job, 0, &last_error));
        check(vks_job_wait(job, 0, &last_error));
        check(vks_job_get_times(job, 0, &time, nullptr, &last_error));
        return time;
    });
}

double time_ms(const std::function<void()> &work) {
    return median_of([&work] {
        const double start = now_ms();
        work();
        if (cv::ocl::useOpenCL())
            cv::ocl::finish();
        return now_ms() - start;
    });
}

double opencl_ms(const std::function<void()> &work) {
    return cv::ocl::useOpenCL() ? time_ms(work) : NAN;
}

void report(const std::string &name, double ours, double cpu, double opencl,
            std::optional<bool> agree) {
    std::printf("| %s | %.3f | %.3f | %s | %s |\n", name.c_str(), ours, cpu,
                std::isnan(opencl) ? "none" : cv::format("%.3f", opencl).c_str(),
                !agree   ? "another model"
                : *agree ? "agree"
                         : "DIFFER");
    (void)std::fflush(stdout);
    all_agree = all_agree && agree.value_or(true);
}

Family::Family(const char *name, Run run) {
    families()[name] = run;
}

std::vector<cv::Size> sizes_or(const std::vector<cv::Size> &usual) {
    return chosen_sizes.empty() ? usual : chosen_sizes;
}

cv::Mat resized(const cv::Mat &picture, cv::Size size, int conversion) {
    cv::Mat result;
    cv::resize(picture, result, size, 0, 0, cv::INTER_CUBIC);
    if (conversion >= 0)
        cv::cvtColor(result, result, conversion);
    return result;
}

cv::Mat repeated_grey(const cv::Mat &picture, cv::Size size) {
    const cv::Mat grey = resized(picture, picture.size(), cv::COLOR_BGR2GRAY);
    const cv::Mat all = cv::repeat(grey, size.height / grey.rows + 1, size.width / grey.cols + 1);
    return all(cv::Rect({0, 0}, size)).clone();
}

std::string with_size(const std::string &name, cv::Size size) {
    return cv::format("%s, %d x %d", name.c_str(), size.width, size.height);
}

int main(int argc, char **argv) {
    const char *device = nullptr;
    std::vector<std::string> only;
    int next = 1;
    for (; next + 2 < argc; next += 2) {
        const std::string option = argv[next];
        if (option == "--device")
            device = argv[next + 1];
        else if (option == "--only" && families().count(argv[next + 1]))
            only.emplace_back(argv[next + 1]);
        else if (option != "--size" || !add_size(argv[next + 1]))
            break;
    }
    if (next + 1 != argc || argv[next][0] == '-') {
        (void)std::fprintf(stderr, "%sThe families are:", usage);
        for (const auto &family : families())
            (void)std::fprintf(stderr, " %s", family.first.c_str());
        (void)std::fputc('\n', stderr);
        return 2;
    }
    try {
        compare(argv[next], device, only);
    } catch (const std::exception &failure) {
        (void)std::fprintf(stderr, "vksight-compare: %s\n", failure.what());
        all_agree = false;
    }
    vks_runner_destroy(runner);
    return all_agree ? 0 : 1;
}
