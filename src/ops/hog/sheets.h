/* Turns a request into sheets, and those into bands and rounds; docs/internals.md defines the
 * words. A level gives a sheet for each phase of the stride, and a location gives its own. The
 * kernels see only bands, and know nothing of levels or locations.
 *
 * A band's features are planes of vec4, each of rows x columns. Value (bin * cells + cell) of a
 * block is component (value % 4) of plane (value / 4). */
#ifndef VKS_HOG_SHEETS_H
#define VKS_HOG_SHEETS_H

#include "ops/hog/taps.h"

/* Window (column, row) has the id first_id + row * id_stride + column * across.phases. */
typedef struct vks_sheet_windows {
    uint32_t columns, rows;
    uint32_t first_id, id_stride;
} vks_sheet_windows;

/* A whole sheet, or a band of one. */
typedef struct vks_sheet {
    vks_taps taps;
    uint32_t columns, rows; /* Of blocks. */
    vks_sheet_windows windows[VKS_HOG_MAX_MODELS];
    /* Only a band has these. */
    uint32_t round;
    uint32_t features;  /* Its place in the working memory, in vec4. */
    uint32_t gradients; /* The same in words, for the general pipeline. */
} vks_sheet;

/* The bands that are in the working memory together. */
typedef struct vks_round {
    const vks_sheet *bands;
    uint32_t band_count;
    uint32_t window_count;
    uint32_t part;
} vks_round;

typedef struct vks_schedule {
    const vks_round *rounds; /* At least one, even if it is empty. */
    uint32_t round_count;
    uint32_t most_windows; /* In a round. */
    vks_resource work;
    uint32_t work_size; /* For each item of the batch, in vec4. */
    /* Only if the search screens: a word for each vec4 of `work`, and then the suspects. */
    vks_resource coarse;
    uint32_t coarse_size, most_suspects;
} vks_schedule;

static inline uint32_t vks_plane_count(const vks_search *search) {
    return vks_divide_up((uint32_t)vks_block_length(search->models[0]), 4);
}

static inline uint64_t vks_count_blocks(const vks_round *round) {
    uint64_t blocks = 0;
    for (uint32_t i = 0; i < round->band_count; i++)
        blocks += (uint64_t)round->bands[i].columns * round->bands[i].rows;
    return blocks;
}

/* The instructions that score one of a model's windows. */
static inline uint64_t vks_window_work(const vks_search *search, uint32_t model) {
    return 2 * vks_model_get_descriptor_length(search->desc->models[search->places[model]]);
}

/* The pixels that a sheet's blocks cover. */
vks_size vks_sheet_pixels(const vks_sheet *sheet, vks_size block, vks_size block_stride);

/* Sets a sheet's columns and rows to the least that its windows need. */
void vks_fit_blocks(const vks_search *search, vks_sheet *sheet);

/* Adds the sheets of all grids, for window rows from `first_row` up to `end_row`. */
void vks_add_grid_sheets(vks_search *search, uint32_t first_row, uint32_t end_row);

/* Checks the number of locations, and makes it the layout's window_count. */
vks_status vks_count_locations(vks_search *search, vks_error *error);
vks_status vks_add_location_sheets(vks_search *search, vks_error *error);

/* Adds the passes that follow from a schedule. It may be called again, for a smaller one. */
typedef void (*vks_pass_writer)(vks_search *search, const vks_schedule *schedule, void *user);

/* Schedules the sheets within the memory budget, and finishes the recipe through `writer`. */
vks_status vks_write_rounds(vks_search *search, vks_pass_writer writer, void *user,
                            vks_error *error);

/* A directory has a vks_hog_entry for each workgroup of a pass. */
typedef struct vks_directory {
    uint32_t groups;
    uint32_t first_word; /* In the tables. */
} vks_directory;

/* Add a record to the tables, and an entry to `entries` for each of its `groups` workgroups. */
void vks_add_band_entry(vks_search *search, vks_array *entries, const vks_sheet *band,
                        uint32_t strip_rows, uint64_t groups);
void vks_add_windows_entry(vks_search *search, vks_array *entries, const vks_sheet *band,
                           uint32_t model, uint64_t groups);

/* Moves the entries into the tables. */
vks_directory vks_end_directory(vks_search *search, const vks_array *entries);

#endif
