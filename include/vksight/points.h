/* The layouts of the lists of points, keypoints, descriptors and flow. Each is a 16-byte header
 * and straight after it the records; what lies past the last record is undefined. A port for N
 * records has 16 + N * the record's size bytes. Needs no Vulkan. */
#ifndef VKSIGHT_POINTS_H
#define VKSIGHT_POINTS_H

#include <vksight/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vks_point {
    int32_t x, y;
} vks_point;

typedef struct vks_point_list {
    uint32_t count;     /* The number of points that follow. */
    uint32_t found;     /* Non-zero pixels, kept or not. */
    uint32_t truncated; /* 1 if `found` exceeded max_points, so that only the first were kept. */
    uint32_t reserved;
} vks_point_list;

/* The `count` points that follow `list`. */
static inline const vks_point *vks_points(const vks_point_list *list) {
    return (const vks_point *)(list + 1);
}

/* The fields of cv::KeyPoint. */
typedef struct vks_keypoint {
    float x, y;     /* In pixels of the input image. The first pixel's centre is 0, 0. */
    float size;     /* The diameter of its neighbourhood. */
    float angle;    /* In degrees from 0 to 360, clockwise from the x axis; -1 if it has none. */
    float response; /* Higher is stronger. */
    uint32_t level; /* The pyramid level that it was found in: OpenCV's octave. */
    uint32_t reserved[2];
} vks_keypoint;

typedef struct vks_keypoint_list {
    uint32_t count;     /* The number of keypoints that follow. */
    uint32_t found;     /* Keypoints that qualified, kept or not. */
    uint32_t truncated; /* 1 if some of those were left out for lack of room. */
    uint32_t reserved;
} vks_keypoint_list;

/* The `count` keypoints that follow `list`. */
static inline const vks_keypoint *vks_keypoints(const vks_keypoint_list *list) {
    return (const vks_keypoint *)(list + 1);
}

#define VKS_SIGNATURE_SIZE 144 /* The bytes in a descriptor of signature.h. */

/* Descriptors are all of one size, a multiple of 4 bytes, and have no gaps between them. */
typedef struct vks_descriptor_list {
    uint32_t count; /* The number of descriptors that follow. */
    uint32_t reserved[3];
} vks_descriptor_list;

/* The `count` descriptors that follow `list`. */
static inline const void *vks_descriptors(const vks_descriptor_list *list) {
    return list + 1;
}

/* How a point fared in sparse flow. */
typedef struct vks_flow {
    /* OpenCV's status. 0 if the window had too little texture or left the image, or if the point
     * began outside the image. The moved point then means nothing. */
    uint32_t tracked;
    float error; /* The mean difference of the two windows, in grey levels. 0 if not tracked. */
} vks_flow;

typedef struct vks_flow_list {
    uint32_t count; /* The number of records that follow. */
    uint32_t reserved[3];
} vks_flow_list;

/* The `count` records that follow `list`. */
static inline const vks_flow *vks_flows(const vks_flow_list *list) {
    return (const vks_flow *)(list + 1);
}

#ifdef __cplusplus
}
#endif
#endif
