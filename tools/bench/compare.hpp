/* Times vksight beside OpenCV's CPU and OpenCL paths, in one run, and checks that they agree. Each
 * operator family has a file in families/ that defines a Family object. */
#ifndef BENCH_COMPARE_HPP
#define BENCH_COMPARE_HPP

#include <vksight/vksight.h>

#include <functional>
#include <opencv2/core.hpp>
#include <optional>
#include <string>
#include <vector>

/* A chain of plans on the runner, run once. Failures throw. */
class Job {
  public:
    /* `inputs` has the data of each of the job's inputs. */
    Job(const std::vector<const vks_plan_desc *> &plans, const std::vector<const void *> &inputs,
        const std::vector<vks_link> &links = {});
    Job(const Job &) = delete;
    Job &operator=(const Job &) = delete;
    ~Job();

    const void *output(uint32_t index = 0) const;
    /* For an output that is an image of 8-bit, float or 32-bit integer elements. */
    cv::Mat image(uint32_t index = 0) const;
    /* The median, with the inputs on the device. */
    double device_ms();

  private:
    vks_job *job = nullptr;
};

/* The median wall time. It waits for OpenCL after each call. */
double time_ms(const std::function<void()> &work);

/* The same, or NaN if OpenCV has no OpenCL device. `work` should use cv::UMat. */
double opencl_ms(const std::function<void()> &work);

/* Prints a row of the table. A disagreement makes the program fail. Two models have no agreement to
 * check. */
void report(const std::string &name, double ours, double cpu, double opencl,
            std::optional<bool> agree);

struct Family {
    /* `picture` is BGR, at its file's own size. */
    using Run = void (*)(const cv::Mat &picture);
    Family(const char *name, Run run);
};

/* The sizes of --size, or else `usual`. */
std::vector<cv::Size> sizes_or(const std::vector<cv::Size> &usual);

/* Resized with INTER_CUBIC, and then converted with a cv::COLOR_BGR2* code unless that is -1. */
cv::Mat resized(const cv::Mat &picture, cv::Size size, int conversion = -1);

/* Repeated, since an enlarged picture has few corners. */
cv::Mat repeated_grey(const cv::Mat &picture, cv::Size size);

std::string with_size(const std::string &name, cv::Size size);

#endif
