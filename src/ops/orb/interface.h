/* What the host hands to shaders/ops/orb/. */
#ifndef VKS_ORB_INTERFACE_H
#define VKS_ORB_INTERFACE_H

#include <vksight/orb.h>

typedef struct vks_orb_level {
    vks_size size;
    uint32_t offset, stride; /* In bytes of the work buffer. */
    uint32_t first_corner;   /* In the list of corners and in the shortlist. */
    uint32_t first_chosen;   /* In pairs of words of the work buffer. */
    uint32_t share;          /* The most keypoints that it gives. */
    float scale;
} vks_orb_level;

typedef struct vks_orb_table {
    vks_orb_level levels[VKS_ORB_MAX_LEVELS];
    int8_t pattern[256][4]; /* Each test compares two points: x, y, x, y. */
    /* A level has a tap for each byte of its stride, then for each row. Bits 0 to 8 are the weight
     * of the second of two neighbours, and the rest is the first. */
    uint32_t taps[];
} vks_orb_table;

typedef struct vks_orb_resize_push {
    uint32_t source_offset, source_stride, offset; /* In bytes. */
    uint32_t pitch;                                /* In words. */
    uint32_t height, first_tap;
} vks_orb_resize_push;

/* For the passes over all levels: corners.comp, harris.comp and describe.comp. */
typedef struct vks_orb_levels_push {
    uint32_t group_ends[VKS_ORB_MAX_LEVELS]; /* The workgroup after each level's last. */
    uint32_t margin;
} vks_orb_levels_push;

#endif
