/* What the host hands to shaders/ops/match/. */
#ifndef VKS_MATCH_INTERFACE_H
#define VKS_MATCH_INTERFACE_H

#include <stdint.h>

typedef struct vks_match_values {
    uint32_t farthest_key; /* nearest.glsl says what a key is. */
    float ratio;
    uint32_t padding[2];
} vks_match_values;

/* search.comp and merge.comp */
typedef struct vks_match_search_push {
    uint32_t max_queries, max_train;
    uint32_t segments;          /* Of the train set. A workgroup searches one. */
    uint32_t ranks, first_rank; /* Those wanted in all, and the first of this sweep. */
    uint32_t mask_query_step, mask_train_step; /* In bytes. */
    uint32_t first_group;
} vks_match_search_push;

typedef struct vks_match_search_constants {
    uint32_t k; /* The ranks of one sweep. merge.comp has only this. */
    uint32_t norm, words, batch, tile_rows, masked, counting, resuming;
} vks_match_search_constants;

typedef struct vks_match_judge_push {
    uint32_t max_queries, norm, ranks, k, cross_check;
} vks_match_judge_push;

typedef struct vks_match_list_push {
    uint32_t max_queries, norm;
} vks_match_list_push;

#endif
