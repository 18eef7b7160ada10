/* The stages that a dlib model gives the detector: from the frame to hits in its list.
 *
 *     vks_list_fhog_levels, vks_prepare_fhog, vks_add_fhog_rounds
 *
 * Each level is resized from the one before, so a large frame cannot be cut into bands that stand
 * alone. Each round takes further rows of the frame instead, and moves every level on as far as
 * those allow. The pixels and cells that later rounds need stay in rings of rows. */
#ifndef VKS_FHOG_FHOG_H
#define VKS_FHOG_FHOG_H

#include "model/fhog.h"
#include "ops/fhog/interface.h"
#include "ops/fhog/tuning.h"
#include "passes/boxes/hits.h"
#include "passes/frame/input.h"

/* From the largest frame, 45 steps of 5 / 6 leave no window. */
enum { VKS_FHOG_MOST_LEVELS = 48 + VKS_FHOG_MAX_UPSAMPLE };

/* How a level's columns, or its rows, come from those of the level before. */
typedef struct vks_fhog_axis {
    uint32_t size;
    uint32_t taps;          /* In the table. */
    const uint32_t *needed; /* For each, the first of the level before that it or a later needs. */
    const uint32_t *ready;  /* For each, how many of the level before it and all earlier need. */
} vks_fhog_axis;

/* The frame is the first level. Its enlargements follow, and then the rest of dlib's pyramid. */
typedef struct vks_fhog_level {
    vks_size size;
    double scale;              /* Frame pixels for each of its own. */
    int32_t box_height;        /* In frame pixels. Single boxes differ by their rounding. */
    uint32_t columns, rows;    /* Of windows, for each filter. 0 if it is not searched. */
    uint32_t number, first_id; /* The caller sets these. Ids go by filter, row and column. */

    vks_fhog_axis axes[2]; /* Across, and down. */
    vks_fhog_ring pixels, cells;
} vks_fhog_level;

typedef struct vks_fhog_search {
    /* The caller sets these. */
    vks_recipe *recipe;
    const vks_model_desc *model;
    uint32_t model_index;
    vks_rect area;
    uint32_t upsample; /* A min_height may raise it. */
    uint32_t max_levels;
    int32_t min_height, max_height;

    vks_fhog_level levels[VKS_FHOG_MOST_LEVELS];
    uint32_t level_count;
    bool level_cap_reached;

    vks_fhog_tuning tuning;
    vks_pixels frame;
    vks_array table; /* Of words. */
    uint32_t banks, bank_count, bank_filters;
    vks_size last_block;   /* The place in a filter of its last block, in cells. */
    uint32_t part_count;   /* That the rounds are spread over. */
    uint32_t round_count;  /* A multiple of that. */
    uint32_t most_windows; /* In a round, of all filters. */
    uint64_t pyramid_size, cells_size, features_size; /* In words; in vec4; in vec4. */
} vks_fhog_search;

vks_status vks_list_fhog_levels(vks_fhog_search *search, vks_error *error);

/* Where the box of a level's window starts along an axis, and its length. These are pixels of the
 * enlarged frame, in which dlib compares boxes. */
void vks_place_fhog_box(const vks_fhog_search *search, uint32_t level, uint32_t axis,
                        uint32_t window, int32_t start_and_length[2]);

/* Chooses the rounds, to take at most `budget` bytes with their share of the hit list. With
 * `texels`, the frame can be read as a texel buffer. */
vks_status vks_prepare_fhog(vks_fhog_search *search, const vks_pixels *frame, bool texels,
                            uint32_t part_count, uint64_t budget, vks_error *error);

/* Adds the memory and the passes. `windows` is the most hits that the list ever sees. */
void vks_add_fhog_rounds(const vks_fhog_search *search, const vks_hit_list *hits, uint32_t windows);

#endif
