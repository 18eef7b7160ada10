/* The usual picture of HOG features: in each cell a star of lines, one for each bin, which runs
 * along the edge that votes for the bin and is as bright as the bin is full. */
#ifndef CLI_DRAW_GLYPHS_H
#define CLI_DRAW_GLYPHS_H

#include "io/image/image.h"

#include <vksight/model.h>

typedef struct cli_glyphs {
    const vks_model_desc *geometry;
    int32_t columns, rows; /* Of cells. */
    float *cells;          /* For each cell, a sum for each bin and then the number of blocks. */
} cli_glyphs;

/* For the whole cells of a picture of this size. `geometry` must outlive the glyphs. */
vks_status cli_glyphs_create(cli_glyphs *glyphs, const vks_model_desc *geometry, vks_size picture,
                             vks_error *error);

/* Adds one block's values, in descriptor order. Its first cell is at (column, row). */
void cli_glyphs_add_block(const cli_glyphs *glyphs, int32_t column, int32_t row,
                          const float *block);

/* Creates a picture of 3 channels, enlarged by a whole factor so that small cells can be read. */
vks_status cli_glyphs_draw(const cli_glyphs *glyphs, cli_image *picture, vks_error *error);

void cli_glyphs_free(cli_glyphs *glyphs);

#endif
