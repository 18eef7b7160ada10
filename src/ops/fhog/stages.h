/* What the files of this folder share. */
#ifndef VKS_FHOG_STAGES_H
#define VKS_FHOG_STAGES_H

#include "ops/fhog/fhog.h"

/* Appends a record or an array to a table of words, and returns the number of its first quad. */
static inline uint32_t vks_add_quads(vks_recipe *recipe, vks_array *table, const void *data,
                                     size_t size) {
    return vks_array_add_words(recipe, table, data, size) / 4;
}

/* dlib rounds a level's side to whole cells. */
static inline uint32_t vks_count_cells(const vks_fhog_search *search, int32_t side) {
    return (uint32_t)((2 * side + search->model->cell.width) / (2 * search->model->cell.width));
}

/* Fills the axes of every level but the frame. */
void vks_add_fhog_taps(vks_fhog_search *search);

/* The columns or rows that can be made from so many of the level before. */
uint32_t vks_count_ready(const vks_fhog_axis *axis, uint32_t before);

/* Turns the filters into banks. */
void vks_add_fhog_banks(vks_fhog_search *search);

/* The rows of each level that are done. */
typedef struct vks_fhog_progress {
    uint32_t pixels[VKS_FHOG_MOST_LEVELS], cells[VKS_FHOG_MOST_LEVELS];
    uint32_t windows[VKS_FHOG_MOST_LEVELS];
} vks_fhog_progress;

/* One round, while its passes are written. */
typedef struct vks_fhog_round {
    const vks_fhog_search *search;
    vks_fhog_progress before, after;
    vks_array *table;
    vks_resource tables, pyramid, cells, features;
} vks_fhog_round;

vks_fhog_progress vks_progress_after(const vks_fhog_search *search, uint32_t rounds);

/* The band of a level that a round searches, if it has rows. `features` is its place. */
vks_fhog_band vks_find_band(const vks_fhog_round *round, uint32_t level, uint32_t features);

/* Returns whether the last of its passes has work. */
bool vks_add_fhog_resizing(const vks_fhog_round *round);

/* What a pass needs to read the frame's pixels, or else the pyramid's. */
typedef struct vks_fhog_source {
    vks_resource buffer;
    uint32_t size; /* For each item of the batch. */
    bool bytes;    /* It needs the shader for a grey frame. */
    bool unaligned;
    uint32_t next_column, last_quad;
} vks_fhog_source;

vks_fhog_source vks_find_source(const vks_fhog_round *round, bool frame);

/* The same memory, to be read in this format where the kernels read texels. */
static inline vks_resource vks_as_texels(const vks_fhog_round *round, vks_resource memory,
                                         VkFormat format) {
    memory.texel_format = round->search->tuning.texels ? format : VK_FORMAT_UNDEFINED;
    return memory;
}

/* The instructions that make a cell's histogram, and the most that score its windows. */
static inline uint64_t vks_fhog_cell_work(const vks_fhog_search *search) {
    return 100 * (uint64_t)search->model->cell.width * (uint64_t)search->model->cell.height;
}

static inline uint64_t vks_fhog_score_work(const vks_fhog_search *search) {
    return (uint64_t)vks_fhog_filter_length(search->model) * search->model->fhog->filter_count;
}

#endif
