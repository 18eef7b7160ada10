/* What the host hands to shaders/ops/flow/. */
#ifndef VKS_FLOW_INTERFACE_H
#define VKS_FLOW_INTERFACE_H

#include <vksight/flow.h>

typedef struct vks_flow_gather_push {
    uint32_t source_stride;                     /* In bytes. */
    uint32_t row_quads, quad_count, first_quad; /* Of the target. A quad is 16 bytes. */
} vks_flow_gather_push;

/* dense.comp and sparse.comp */
typedef struct vks_flow_search_push {
    vks_size full_size;
    uint32_t top_level, max_iterations;
    float epsilon_squared, min_eigenvalue;
    uint32_t next_offset; /* From a level of the previous image to that of the next, in bytes. */
    uint32_t level_offsets[VKS_FLOW_MAX_LEVELS];
    uint32_t dense_level; /* The level that a pass of dense.comp works on. */
    /* For sparse.comp. `guesses` is the first word of their list in the pyramids' buffer, or 0. */
    uint32_t max_points, from_pixels, guesses;
    uint32_t first_group;
} vks_flow_search_push;

typedef struct vks_flow_search_constants {
    uint32_t window_width, window_height;
    /* For sparse.comp. The last two are equal. */
    uint32_t rows, lanes, local_size_x;
} vks_flow_search_constants;

typedef struct vks_flow_needles_push {
    uint32_t size[2];
    uint32_t row_floats;
    float scale, width;
} vks_flow_needles_push;

#endif
