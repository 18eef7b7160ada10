/* Drawing on an image of 3 channels. Everything is clipped to it. */
#ifndef CLI_DRAW_CANVAS_H
#define CLI_DRAW_CANVAS_H

#include "io/image/image.h"

#include <vksight/boxes.h>

/* Colours are 0xRRGGBB. */
void cli_fill(const cli_image *canvas, vks_rect rect, uint32_t colour);

/* A frame `width` pixels thick, inside the rectangle. */
void cli_outline(const cli_image *canvas, vks_rect rect, int32_t width, uint32_t colour);

/* A line of printable ASCII, with strokes `scale` pixels wide. The size is that of digits. */
vks_size cli_text_size(const char *text, int32_t scale);
void cli_draw_text(const cli_image *canvas, int32_t x, int32_t y, const char *text, int32_t scale,
                   uint32_t colour);

/* Each box in its model's colour, with its score. */
void cli_draw_boxes(const cli_image *canvas, const vks_box_list *boxes);

/* Each box in its id's colour, with its id. With NULL `ids`, as cli_draw_boxes. */
void cli_draw_tracks(const cli_image *canvas, const vks_box_list *boxes, const uint32_t *ids);

#endif
