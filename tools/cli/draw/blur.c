/* A Gaussian blur can be partly undone. Here a region is reduced to a few averages, and smoothly
 * enlarged again, so that nothing else of it is left. */
#include "draw/blur.h"

#include <math.h>
#include <stdlib.h>

/* Of the box's shorter side. A face's box lacks the forehead and the ears. */
static const double margin_share = 0.35;

/* Across the shorter side, margin included. More would look more natural, and show more. */
enum { CELLS_ACROSS = 4, MAX_CELLS = 12 };

/* For a detection that is no track. Longer hides a flickering face, and smears false boxes. */
enum { DETECTION_FRAMES = 10 };

typedef struct mosaic {
    vks_rect area; /* Inside the picture. */
    int32_t columns, rows;
    float colours[MAX_CELLS][MAX_CELLS][3];
} mosaic;

static int32_t clamp(double value, int32_t least, int32_t most) {
    return (int32_t)fmin(fmax(value, least), most);
}

static mosaic lay_out(const cli_image *canvas, const vks_box *box) {
    const double side = fmin(box->width, box->height), margin = ceil(side * margin_share);
    const double cell = (side + 2 * margin) / CELLS_ACROSS;
    mosaic result = {.area = {.x = clamp(box->x - margin, 0, canvas->width),
                              .y = clamp(box->y - margin, 0, canvas->height)}};
    vks_rect *area = &result.area;
    area->width = clamp((double)box->x + box->width + margin, 0, canvas->width) - area->x;
    area->height = clamp((double)box->y + box->height + margin, 0, canvas->height) - area->y;
    result.columns = clamp(fmin(round(area->width / cell), area->width / 2.0), 1, MAX_CELLS);
    result.rows = clamp(fmin(round(area->height / cell), area->height / 2.0), 1, MAX_CELLS);
    return result;
}

static void average_cell(const cli_image *canvas, mosaic *cells, int32_t column, int32_t row) {
    const vks_rect area = cells->area;
    const int32_t left = column * area.width / cells->columns,
                  right = (column + 1) * area.width / cells->columns,
                  top = row * area.height / cells->rows,
                  bottom = (row + 1) * area.height / cells->rows;
    uint64_t sums[3] = {0};
    for (int32_t y = top; y < bottom; y++)
        for (int32_t x = left; x < right; x++)
            for (int i = 0; i < 3; i++)
                sums[i] += cli_image_at(canvas, area.x + x, area.y + y)[i];
    for (int i = 0; i < 3; i++)
        cells->colours[row][column][i] = (float)sums[i] / (float)((right - left) * (bottom - top));
}

/* The two cells whose centres lie around a pixel, and the second one's share. */
typedef struct between {
    int32_t first, second;
    float share;
} between;

static between locate(int32_t at, int32_t side, int32_t count) {
    const double place = fmin(fmax((at + 0.5) * count / side - 0.5, 0), count - 1);
    const int32_t first = (int32_t)place;
    return (between){first, first + (first < count - 1), (float)(place - first)};
}

static float mix(float first, float second, float share) {
    return first + (second - first) * share;
}

static void paint_row(const cli_image *canvas, const mosaic *cells, int32_t y) {
    const between down = locate(y, cells->area.height, cells->rows);
    const float(*above)[3] = cells->colours[down.first], (*below)[3] = cells->colours[down.second];
    uint8_t *pixel = cli_image_at(canvas, cells->area.x, cells->area.y + y);
    for (int32_t x = 0; x < cells->area.width; x++) {
        const between at = locate(x, cells->area.width, cells->columns);
        for (int i = 0; i < 3; i++)
            *pixel++ =
                (uint8_t)(mix(mix(above[at.first][i], above[at.second][i], at.share),
                              mix(below[at.first][i], below[at.second][i], at.share), down.share) +
                          0.5f);
    }
}

void cli_blur_box(const cli_image *canvas, const vks_box *box) {
    mosaic cells = lay_out(canvas, box);
    if (cells.area.width <= 0 || cells.area.height <= 0)
        return;
    for (int32_t row = 0; row < cells.rows; row++)
        for (int32_t column = 0; column < cells.columns; column++)
            average_cell(canvas, &cells, column, row);
    for (int32_t y = 0; y < cells.area.height; y++)
        paint_row(canvas, &cells, y);
}

typedef struct cli_lingering_box lingering_box;

/* Whether blurring `outer` hides `inner`, with half of the margin to spare. */
static bool covers(const vks_box *outer, const vks_box *inner) {
    const double reach = fmin(outer->width, outer->height) * margin_share / 2;
    return inner->x >= outer->x - reach && inner->y >= outer->y - reach &&
           inner->x + inner->width <= outer->x + outer->width + reach &&
           inner->y + inner->height <= outer->y + outer->height + reach;
}

/* Whether a shown track goes on from this box. */
static bool is_taken_over(const lingering_box *old, const vks_tracking *tracking) {
    for (const vks_timed_track *at = tracking->tracks; at < tracking->tracks + tracking->count;
         at++)
        if (old->id ? at->id == old->id : covers(&at->box, &old->box))
            return true;
    return false;
}

static cli_exit make_room(cli_lingering *lingering, size_t more) {
    if (lingering->count + more <= lingering->room)
        return CLI_OK;
    const size_t room = 2 * (lingering->count + more);
    lingering_box *grown = realloc(lingering->boxes, room * sizeof *grown);
    if (!grown)
        return cli_out_of_memory();
    lingering->boxes = grown;
    lingering->room = room;
    return CLI_OK;
}

cli_exit cli_linger(cli_lingering *lingering, const vks_tracking *tracking, uint32_t frames) {
    const uint32_t found = tracking->detections ? tracking->detections->count : 0;
    CLI_TRY(make_room(lingering, (size_t)found + tracking->count));
    lingering_box *boxes = lingering->boxes;
    size_t count = 0;
    for (size_t i = 0; i < lingering->count; i++) {
        const bool stays = boxes[i].frames_left > 0 || (!boxes[i].id && !tracking->detections);
        boxes[i].frames_left -= boxes[i].frames_left > 0;
        boxes[i].shown = false;
        if (stays && !is_taken_over(&boxes[i], tracking))
            boxes[count++] = boxes[i];
    }
    for (uint32_t i = 0; i < found; i++) {
        boxes[count] =
            (lingering_box){.box = tracking->detections->boxes[i], .frames_left = DETECTION_FRAMES};
        count += !is_taken_over(&boxes[count], tracking);
    }
    for (const vks_timed_track *at = tracking->tracks; at < tracking->tracks + tracking->count;
         at++)
        boxes[count++] = (lingering_box){at->box, at->id, frames, .shown = true};
    lingering->count = count;
    return CLI_OK;
}

void cli_blur_lingering(const cli_image *canvas, const cli_lingering *lingering) {
    for (size_t i = 0; i < lingering->count; i++)
        if (!lingering->boxes[i].shown)
            cli_blur_box(canvas, &lingering->boxes[i].box);
}

void cli_lingering_free(cli_lingering *lingering) {
    free(lingering->boxes);
    *lingering = (cli_lingering){0};
}
