/* A sheet is a rectangular grid of blocks on one level, with the windows that use them. Every
 * request becomes sheets: a level gives one for each phase of the stride, and a location gives its
 * own. The kernels know of nothing else.
 *
 * A sheet's features are planes of vec4, each of rows x columns. Value (bin * cells + cell) of a
 * block is component (value % 4) of plane (value / 4).
 *
 * Sheets that do not fit the working memory together are cut into bands and run in rounds. */
#ifndef VKS_HOG_SHEETS_H
#define VKS_HOG_SHEETS_H

#include "ops/hog/taps.h"

/* Window (column, row) has the id first_id + row * id_stride + column * across.phases. */
typedef struct vks_sheet_windows {
    uint32_t columns, rows;
    uint32_t first_id, id_stride;
} vks_sheet_windows;

typedef struct vks_sheet {
    vks_taps taps;
    uint32_t columns, rows; /* Of blocks. */
    vks_sheet_windows windows[VKS_HOG_MAX_MODELS];
    uint32_t round;
    uint32_t features;  /* Its place in the working memory, in vec4. */
    uint32_t gradients; /* The same in words, for the general pipeline. */
} vks_sheet;

/* The sheets that are in the working memory together. */
typedef struct vks_round {
    const vks_sheet *sheets;
    uint32_t sheet_count;
    uint32_t window_count;
    uint32_t part;
} vks_round;

typedef struct vks_schedule {
    const vks_round *rounds; /* At least one, even if it is empty. */
    uint32_t round_count;
    uint32_t most_windows; /* In a round. */
    vks_resource work;
    uint32_t work_size; /* For each item of the batch, in vec4. */
} vks_schedule;

static inline uint32_t vks_plane_count(const vks_search *search) {
    return vks_divide_up((uint32_t)vks_block_length(search->models[0]), 4);
}

/* The pixels that a sheet's blocks cover. */
vks_size vks_sheet_pixels(const vks_sheet *sheet, vks_size block, vks_size block_stride);

/* Sets a sheet's columns and rows to the least that its windows need. */
void vks_fit_blocks(const vks_search *search, vks_sheet *sheet);

/* Adds the sheets of all grids, for window rows from `first_row` up to `end_row`. */
void vks_add_grid_sheets(vks_search *search, uint32_t first_row, uint32_t end_row);
vks_status vks_add_location_sheets(vks_search *search, vks_error *error);

/* Adds the passes that follow from a schedule. It may be called again, for a smaller one. */
typedef void (*vks_pass_writer)(vks_search *search, const vks_schedule *schedule, void *user);

/* Schedules the sheets within the memory budget, and finishes the recipe through `writer`. */
vks_status vks_write_rounds(vks_search *search, vks_pass_writer writer, void *user,
                            vks_error *error);

/* A directory tells each workgroup of a pass its record. Add entries, then end it: that sets the
 * pass's groups, its binding 0 and its first two push constants. */
void vks_add_sheet_entry(vks_search *search, vks_array *directory, const vks_sheet *sheet,
                         uint32_t strip_rows, uint64_t groups);
void vks_add_windows_entry(vks_search *search, vks_array *directory, const vks_sheet *sheet,
                           uint32_t model, uint64_t groups);
void vks_end_directory(vks_search *search, const vks_array *directory, vks_pass *pass);

#endif
