/* Brute-force matching of descriptors, with the results of cv::BFMatcher on the CPU.
 *
 *   operator   inputs                                            output 0
 *   match      0: the queries, a vks_descriptor_list             a vks_match_list and its matches,
 *              1: the train set, a vks_descriptor_list           by query, then nearest first, then
 *              2: the mask, if there is one                      by train index
 *
 * A list whose count exceeds its capacity is read up to the capacity. A pair whose distance is
 * infinite or NaN is no match.
 *
 * Threads: as for any plan. */
#ifndef VKSIGHT_MATCH_H
#define VKSIGHT_MATCH_H

#include <vksight/plan.h>
#include <vksight/points.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VKS_MATCH_MAX_DESCRIPTORS 1048576
#define VKS_MATCH_MAX_DESCRIPTOR_SIZE 1024 /* Bytes. */
#define VKS_MATCH_MAX_K 256

/* The values are those of cv::NormTypes. */
typedef enum vks_norm {
    VKS_NORM_L1 = 2,     /* Of floats. */
    VKS_NORM_L2 = 4,     /* Of floats. */
    VKS_NORM_HAMMING = 6 /* Of bits. */
} vks_norm;

typedef enum vks_match_mode {
    VKS_MATCH_BEST = 0,      /* Each query's nearest, if it passes `ratio` and `cross_check`. */
    VKS_MATCH_K_NEAREST = 1, /* Its k nearest. */
    VKS_MATCH_RADIUS = 2     /* All within max_distance. The list has room for the k nearest. */
} vks_match_mode;

typedef struct vks_match {
    uint32_t query, train; /* Places in the two lists. */
    float distance;
    uint32_t reserved;
} vks_match;

typedef struct vks_match_list {
    uint32_t count;     /* The number of matches that follow. */
    uint32_t found;     /* Matches, kept or not, up to UINT32_MAX. */
    uint32_t truncated; /* 1 if a query had more than k in VKS_MATCH_RADIUS. */
    uint32_t reserved;
} vks_match_list;

/* The `count` matches that follow `list`. */
static inline const vks_match *vks_matches(const vks_match_list *list) {
    return (const vks_match *)(list + 1);
}

typedef struct vks_match_desc {
    vks_plan_desc base;
    vks_norm norm;                   /* Default VKS_NORM_HAMMING. */
    uint32_t descriptor_size;        /* In bytes, a multiple of 4. Default 32, as ORB's. */
    uint32_t max_queries, max_train; /* The inputs' capacities. Default 500, as ORB's. */
    vks_match_mode mode;             /* Default VKS_MATCH_BEST. */
    uint32_t k;                      /* Default 2. VKS_MATCH_BEST ignores it. */
    float max_distance;              /* In every mode, no match is farther. Default INFINITY. */
    /* U8, 1 channel, max_train x max_queries: a pair counts where it is not 0. All 0: none. */
    vks_image mask;

    /* ---- Only for VKS_MATCH_BEST ---- */
    /* Keep a match whose distance is below `ratio` times the second nearest's, or that has no
     * second. From 0 to 1. Default 0: no test. */
    float ratio;
    bool cross_check; /* Keep a match only if its query is also its train descriptor's nearest. */
} vks_match_desc;

VKS_API void vks_match_defaults(vks_match_desc *desc, size_t size);

/* Sets `max_distance` and `ratio` for a `slot` that is not in flight. Recorded commands stay valid.
 * Fails: VKS_INVALID_ARGUMENT or a device error. */
VKS_API vks_status vks_match_set_thresholds(vks_plan *plan, uint32_t slot, float max_distance,
                                            float ratio, vks_error *error);

#ifdef __cplusplus
}
#endif
#endif
