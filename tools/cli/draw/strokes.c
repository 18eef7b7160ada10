#include "draw/strokes.h"

#include <math.h>

static void blend(const cli_image *canvas, double x, double y, double cover, uint32_t colour) {
    if (!(x >= 0 && x < canvas->width && y >= 0 && y < canvas->height))
        return;
    uint8_t *pixel = cli_image_at(canvas, (int32_t)x, (int32_t)y);
    for (int i = 0; i < 3; i++)
        pixel[i] =
            (uint8_t)lrint(pixel[i] + cover * ((uint8_t)(colour >> (16 - 8 * i)) - pixel[i]));
}

/* Shares a point between two pixels. `along` is a whole column, or if `steep` a whole row. */
static void plot(const cli_image *canvas, bool steep, double along, double across,
                 uint32_t colour) {
    for (int i = 0; i < 2; i++) {
        const double at = floor(across) + i;
        blend(canvas, steep ? at : along, steep ? along : at, 1 - fabs(across - at), colour);
    }
}

/* The first or last column or row from `position` that is on the canvas, or one just off it. */
static int32_t on_canvas(const cli_image *canvas, bool steep, double position) {
    return (int32_t)lrint(fmin(fmax(position, -1), steep ? canvas->height : canvas->width));
}

void cli_draw_segment(const cli_image *canvas, double x0, double y0, double x1, double y1,
                      uint32_t colour) {
    if (!isfinite(x0 + y0 + x1 + y1))
        return;
    const bool steep = fabs(y1 - y0) > fabs(x1 - x0);
    const double from = steep ? y0 : x0, to = steep ? y1 : x1, start = steep ? x0 : y0;
    const double slope = from == to ? 0 : ((steep ? x1 : y1) - start) / (to - from);
    const int32_t last = on_canvas(canvas, steep, fmax(from, to));
    for (int32_t at = on_canvas(canvas, steep, fmin(from, to)); at <= last; at++)
        plot(canvas, steep, at, start + slope * (at - from), colour);
}

void cli_draw_ring(const cli_image *canvas, double x, double y, double radius, uint32_t colour) {
    const double reach = radius * M_SQRT1_2;
    for (int steep = 0; steep < 2; steep++) {
        const double along = steep ? y : x, across = steep ? x : y;
        const int32_t last = on_canvas(canvas, steep, along + reach);
        for (int32_t at = on_canvas(canvas, steep, along - reach); at <= last; at++) {
            const double half = sqrt(fmax(radius * radius - (at - along) * (at - along), 0));
            plot(canvas, steep, at, across - half, colour);
            plot(canvas, steep, at, across + half, colour);
        }
    }
}

uint32_t cli_distinct_colour(uint32_t number) {
    static const uint32_t colours[] = {0x30ff30, 0xffe020, 0x30e0ff, 0xff50ff,
                                       0xff8020, 0x6080ff, 0xff4040, 0xffffff};
    return colours[number % CLI_COUNT(colours)];
}
