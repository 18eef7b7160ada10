/* The non-zero points of an image, and the straight lines through them, with the results of
 * cv::findNonZero and cv::HoughLines on the CPU.
 *
 *   operator    input 0                    output 0
 *   nonzero     U8 or F32, one channel     a vks_point_list and its points, row by row
 *   hough       U8, one channel            a vks_line_list and its lines, most votes first, then by
 *                                          theta, then by rho
 *
 * Threads: as for any plan. */
#ifndef VKSIGHT_LINES_H
#define VKSIGHT_LINES_H

#include <vksight/plan.h>
#include <vksight/points.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VKS_HOUGH_MAX_LINES 65536
#define VKS_HOUGH_MAX_ANGLES 65536
#define VKS_HOUGH_MAX_DISTANCES 2097152 /* There are (2 * (width + height) + 1) / rho. */

typedef struct vks_nonzero_desc {
    vks_plan_desc base;
    vks_image input;     /* No default. Of floats, only 0 and -0 are zero. */
    uint32_t max_points; /* Default 0: room for every pixel. */
} vks_nonzero_desc;

VKS_API void vks_nonzero_defaults(vks_nonzero_desc *desc, size_t size);

/* The points with x cos(theta) + y sin(theta) = rho. */
typedef struct vks_line {
    float rho, theta;
    uint32_t votes;
} vks_line;

typedef struct vks_line_list {
    uint32_t count;     /* The number of lines that follow. */
    uint32_t found;     /* Lines above the threshold, kept or not. */
    uint32_t truncated; /* 1 if `found` exceeded max_lines, so that only the first were kept. */
    uint32_t reserved;
} vks_line_list;

/* The `count` lines that follow `list`. */
static inline const vks_line *vks_lines(const vks_line_list *list) {
    return (const vks_line *)(list + 1);
}

typedef struct vks_hough_desc {
    vks_plan_desc base;
    vks_image input;             /* No default. Each non-zero pixel votes. */
    double rho;                  /* The step between distances, in pixels. Default 1. */
    double theta;                /* The step between angles, in radians. Default pi / 180. */
    double min_theta, max_theta; /* Both count. From -2 pi to 2 pi. Defaults 0 and pi. */
    uint32_t threshold;          /* A line has more votes than this. Default 100. */
    uint32_t max_lines;          /* Default 4096. */
} vks_hough_desc;

VKS_API void vks_hough_defaults(vks_hough_desc *desc, size_t size);

/* Sets the `threshold` for a `slot` that is not in flight. Recorded commands stay valid.
 * Fails: VKS_INVALID_ARGUMENT or a device error. */
VKS_API vks_status vks_hough_set_threshold(vks_plan *plan, uint32_t slot, uint32_t threshold,
                                           vks_error *error);

#ifdef __cplusplus
}
#endif
#endif
