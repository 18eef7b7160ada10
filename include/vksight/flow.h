/* Pyramidal Lucas-Kanade optical flow between two U8 images of one channel, and arrows to show it.
 *
 *   operator      inputs                                  outputs
 *   sparse flow   0 the previous image, 1 the next,       0 a vks_keypoint_list: the points, moved
 *                 2 a list of points, 3 with `guessed`,   1 a vks_flow_list: how each one fared
 *                 a vks_keypoint_list of guesses
 *   dense flow    0 the previous image, 1 the next        0 F32, 2 channels: each pixel's dx, dy
 *   needles       0 F32, 2 channels                       0 a vks_needle_list and its vertices
 *
 * Sparse flow has the results of cv::calcOpticalFlowPyrLK on the CPU. Its lists all have room for
 * max_points and keep one order, so output 0 can be the points or the guesses of another run.
 * points.h has their layouts.
 *
 * Threads: as for any plan. */
#ifndef VKSIGHT_FLOW_H
#define VKSIGHT_FLOW_H

#include <vksight/plan.h>
#include <vksight/points.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VKS_FLOW_MAX_LEVELS 8
#define VKS_FLOW_MAX_ITERATIONS 100
#define VKS_SPARSE_FLOW_MAX_WINDOW 51
#define VKS_SPARSE_FLOW_MAX_POINTS 2097152
#define VKS_DENSE_FLOW_MAX_WINDOW 25
#define VKS_NEEDLE_TILE 16
#define VKS_NEEDLE_VERTICES 9 /* For each arrow: two triangles of shaft, then the head. */

typedef struct vks_flow_search {
    vks_size window; /* At least 3 x 3. Default 21 x 21; for dense flow 13 x 13, and odd. */
    /* The images and their halves, while those are larger than the window. Default 4. */
    uint32_t max_levels;
    uint32_t max_iterations; /* For each level. At least 1. Default 30. */
    float epsilon;           /* A step no longer than this is the last. 0 to 10. Default 0.01. */
    /* A window with less texture is not followed. Default 1e-4; for dense flow 1e-3. */
    float min_eigenvalue;
} vks_flow_search;

typedef enum vks_flow_points {
    VKS_FLOW_KEYPOINTS = 0, /* A vks_keypoint_list. All but x and y is only passed on. */
    VKS_FLOW_POINTS = 1     /* A vks_point_list. */
} vks_flow_points;

typedef struct vks_sparse_flow_desc {
    vks_plan_desc base;
    vks_image input; /* Both images. No default. */
    vks_flow_search search;
    vks_flow_points points; /* Default VKS_FLOW_KEYPOINTS. */
    uint32_t max_points;    /* The room in input 2. No default. */
    bool guessed; /* Start each search at its guess, if input 3 has one for it. Default false. */
} vks_sparse_flow_desc;

VKS_API void vks_sparse_flow_defaults(vks_sparse_flow_desc *desc, size_t size);

/* A pixel keeps the flow of the level above, or else 0, if it has too little texture or its search
 * strays by more than half a window. */
typedef struct vks_dense_flow_desc {
    vks_plan_desc base;
    vks_image input; /* Both images. No default. */
    vks_flow_search search;
} vks_dense_flow_desc;

VKS_API void vks_dense_flow_defaults(vks_dense_flow_desc *desc, size_t size);

/* One arrow for each tile, row by row, from the centre of its pixels along their mean flow. Vectors
 * that are not finite do not count. A tile at rest has triangles of no area. */
typedef struct vks_needles_desc {
    vks_plan_desc base;
    vks_image input; /* No default. */
    float scale;     /* An arrow's length for one pixel of flow. Default 1. */
    float width;     /* Of the shaft, in pixels. Default 1. */
} vks_needles_desc;

VKS_API void vks_needles_defaults(vks_needles_desc *desc, size_t size);

typedef struct vks_needle_vertex {
    float x, y;   /* In pixels from the image's top left corner, as in a viewport. */
    float dx, dy; /* The tile's mean flow, to colour by. */
} vks_needle_vertex;

/* A VkDrawIndirectCommand for a triangle list. Bind the vertices at sizeof(vks_needle_list). */
typedef struct vks_needle_list {
    uint32_t count; /* The number of vertices that follow. */
    uint32_t instance_count, first_vertex, first_instance;
} vks_needle_list;

/* The `count` vertices that follow `list`. */
static inline const vks_needle_vertex *vks_needle_vertices(const vks_needle_list *list) {
    return (const vks_needle_vertex *)(list + 1);
}

#ifdef __cplusplus
}
#endif
#endif
