/* Smooth lines and rings, one pixel wide, on an image of 3 channels. Pixel centres are whole
 * numbers, colours are 0xRRGGBB, and everything is clipped to the image. */
#ifndef CLI_DRAW_STROKES_H
#define CLI_DRAW_STROKES_H

#include "io/image/image.h"

/* Draws nothing if an end is not finite. */
void cli_draw_segment(const cli_image *canvas, double x0, double y0, double x1, double y1,
                      uint32_t colour);

void cli_draw_ring(const cli_image *canvas, double x, double y, double radius, uint32_t colour);

/* Bright colours that tell neighbouring numbers apart. */
uint32_t cli_distinct_colour(uint32_t number);

#endif
