/* What the host hands to shaders/passes/refine/. `hits_size` is the words of the model's own list
 * for each item of the batch. `ranked`, `judged` and `survivors` are word offsets in that list. */
#ifndef VKS_REFINE_INTERFACE_H
#define VKS_REFINE_INTERFACE_H

#include <vksight/base.h>

typedef struct vks_refine_begin_push {
    uint32_t hits_size, first_bits, bit_words;
    float threshold;
} vks_refine_begin_push;

typedef struct vks_refine_thin_push {
    uint32_t hits_size, ranked, survivors, judged, grid_count;
    float overlap_limit;
} vks_refine_thin_push;

typedef struct vks_refine_thin_constants {
    uint32_t local_size_x, team;
} vks_refine_thin_constants;

typedef struct vks_refine_cells_push {
    uint32_t hits_size, ranked, survivors, most_boxes;
    uint32_t frame_size, first_pixel, row_stride, pixel_stride;
    int32_t area_width, area_height;
    int32_t of_width, of_height, step_factor;
    uint32_t maps_size, mirrored;
} vks_refine_cells_push;

typedef struct vks_refine_cells_constants {
    uint32_t blue_first, unaligned, local_size_x, survivor_quads, columns, rows;
} vks_refine_cells_constants;

/* Sizes of maps are in vec4, for each item of the batch. */
typedef struct vks_refine_convolve_push {
    uint32_t hits_size, most_boxes;
    uint32_t in_size, out_size;
    uint32_t first_weight, first_bias, first_group;
} vks_refine_convolve_push;

typedef struct vks_refine_convolve_constants {
    uint32_t local_size_x, slices, run, planes, stride, normalises, held, lean;
    uint32_t in_width, in_height, in_planes, out_planes;
} vks_refine_convolve_constants;

#define VKS_MOST_TAIL_LAYERS 2

typedef struct vks_refine_judge_push {
    uint32_t hits_size, ranked, survivors, most_boxes, judged, is_last, mirrored;
    uint32_t maps_size, first_bias;
    int32_t area_width, area_height, of_width, of_height;
    float aspect, svm_weight;
    uint32_t results_size, first_listed, model;
    uint32_t tail_weights[VKS_MOST_TAIL_LAYERS];
} vks_refine_judge_push;

typedef struct vks_refine_judge_constants {
    uint32_t local_size_x, tail, turns, survivor_quads, hidden;
    uint32_t in_width, in_height, in_planes;
    uint32_t first_stride, first_octets, second_stride, second_octets;
} vks_refine_judge_constants;

typedef vks_refine_judge_push vks_refine_network_push;

typedef struct vks_refine_network_constants {
    uint32_t local_size_x, room, steps, survivor_quads, in_width, in_height, pitch, hidden;
} vks_refine_network_constants;

/* What a lane of network.comp does in one step. Places count uvec4. */
typedef struct vks_refine_orders {
    /* The place of eight sums, and from bit 16 their place in the step's input. ~0 is no move. */
    uint32_t first_move, second_move;
    /* Where its subgroup's weights lie, and from bit 16 its inputs, or 0xffff if it is idle. */
    uint32_t task;
    /* The cells from the first tap to the next column, from bit 10 to the next row, and from bit 20
     * to the third row. From bit 28, the slices of the step before. */
    uint32_t shape;
} vks_refine_orders;

#endif
