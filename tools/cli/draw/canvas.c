#include "draw/canvas.h"

#include <stb_easy_font.h>
#include <stdio.h>

enum { BLACK = 0, DIGIT_HEIGHT = 7, MAX_LINE = 128, PIXELS_PER_STROKE = 360 };

static int32_t clamp(int32_t value, int32_t least, int32_t most) {
    const int32_t capped = value < most ? value : most;
    return capped > least ? capped : least;
}

void cli_fill(const cli_image *canvas, vks_rect rect, uint32_t colour) {
    const int32_t right = clamp(rect.x + rect.width, 0, canvas->width);
    const int32_t bottom = clamp(rect.y + rect.height, 0, canvas->height);
    for (int32_t y = clamp(rect.y, 0, canvas->height); y < bottom; y++)
        for (int32_t x = clamp(rect.x, 0, canvas->width); x < right; x++)
            for (int i = 0; i < 3; i++)
                cli_image_at(canvas, x, y)[i] = (uint8_t)(colour >> (16 - 8 * i));
}

vks_size cli_text_size(const char *text, int32_t scale) {
    char line[MAX_LINE];
    (void)snprintf(line, sizeof line, "%s", text);
    /* The font's width includes the gap after the last character. */
    return (vks_size){(stb_easy_font_width(line) - 1) * scale, DIGIT_HEIGHT * scale};
}

void cli_draw_text(const cli_image *canvas, int32_t x, int32_t y, const char *text, int32_t scale,
                   uint32_t colour) {
    struct {
        float x, y, z, colour;
    } strokes[MAX_LINE * 8][4];
    char line[MAX_LINE];
    (void)snprintf(line, sizeof line, "%s", text);
    const int count = stb_easy_font_print(0, 0, line, NULL, strokes, sizeof strokes);
    for (int i = 0; i < count; i++) {
        const int32_t left = (int32_t)strokes[i][0].x, top = (int32_t)strokes[i][0].y;
        const int32_t right = (int32_t)strokes[i][2].x, bottom = (int32_t)strokes[i][2].y;
        cli_fill(canvas,
                 (vks_rect){x + left * scale, y + top * scale, (right - left) * scale,
                            (bottom - top) * scale},
                 colour);
    }
}

static vks_rect grow(vks_rect rect, int32_t by) {
    return (vks_rect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

void cli_outline(const cli_image *canvas, vks_rect rect, int32_t width, uint32_t colour) {
    cli_fill(canvas, (vks_rect){rect.x, rect.y, rect.width, width}, colour);
    cli_fill(canvas, (vks_rect){rect.x, rect.y + rect.height - width, rect.width, width}, colour);
    cli_fill(canvas, (vks_rect){rect.x, rect.y, width, rect.height}, colour);
    cli_fill(canvas, (vks_rect){rect.x + rect.width - width, rect.y, width, rect.height}, colour);
}

/* All light, to stand out from their black edges and labels. */
static uint32_t box_colour(uint32_t number) {
    static const uint32_t colours[] = {0x30FF30, 0xFFB020, 0x40E0FF, 0xFF90FF,
                                       0xFFFF30, 0xFF8070, 0xB0B0FF, 0xFFFFFF};
    return colours[number % CLI_COUNT(colours)];
}

enum { LABEL_BYTES = 64, MOST_AVOIDED = 128 };

static void write_label(const vks_box_list *boxes, const uint32_t *ids, uint32_t index,
                        char text[LABEL_BYTES]) {
    if (ids)
        (void)snprintf(text, LABEL_BYTES, "%u", ids[index]);
    else
        (void)snprintf(text, LABEL_BYTES, "%.2f", (double)vks_boxes(boxes)[index].score);
}

static bool covers_any(vks_rect label, const vks_rect *others, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (label.x < others[i].x + others[i].width && others[i].x < label.x + label.width &&
            label.y < others[i].y + others[i].height && others[i].y < label.y + label.height)
            return true;
    return false;
}

/* Above the box's corner, or below the box if that is taken; moved in where the picture ends. */
static vks_rect place_label(const cli_image *canvas, const vks_box *box, const char *text,
                            int32_t scale, const vks_rect *taken, uint32_t taken_count) {
    const vks_size size = cli_text_size(text, scale);
    vks_rect label = {.width = size.width + 2 * scale, .height = size.height + 2 * scale};
    label.x = clamp(box->x, 0, canvas->width - label.width);
    label.y = clamp(box->y - label.height, 0, canvas->height - label.height);
    if (covers_any(label, taken, taken_count))
        label.y = clamp(box->y + box->height, 0, canvas->height - label.height);
    return label;
}

static void draw_labels(const cli_image *canvas, const vks_box_list *boxes, const uint32_t *ids,
                        int32_t scale) {
    char text[LABEL_BYTES];
    vks_rect best[MOST_AVOIDED];
    uint32_t placed = 0;
    for (; placed < boxes->count && placed < MOST_AVOIDED; placed++) {
        write_label(boxes, ids, placed, text);
        best[placed] = place_label(canvas, &vks_boxes(boxes)[placed], text, scale, best, placed);
    }
    for (uint32_t i = boxes->count; i--;) {
        const vks_box *box = &vks_boxes(boxes)[i];
        write_label(boxes, ids, i, text);
        const vks_rect label =
            i < placed ? best[i] : place_label(canvas, box, text, scale, best, placed);
        cli_fill(canvas, grow(label, scale / 2), BLACK);
        cli_fill(canvas, label, box_colour(ids ? ids[i] : box->model));
        cli_draw_text(canvas, label.x + scale, label.y + scale, text, scale, BLACK);
    }
}

void cli_draw_tracks(const cli_image *canvas, const vks_box_list *boxes, const uint32_t *ids) {
    const int32_t stroke = clamp((canvas->width + canvas->height) / 2 / PIXELS_PER_STROKE, 2, 64);
    const int32_t edge = stroke / 2;
    /* The best box comes last, and the scores after all lines, so that they stay on top. */
    for (uint32_t i = boxes->count; i--;) {
        const vks_box *box = &vks_boxes(boxes)[i];
        const vks_rect rect = {box->x, box->y, box->width, box->height};
        cli_outline(canvas, grow(rect, edge), stroke + 2 * edge, BLACK);
        cli_outline(canvas, rect, stroke, box_colour(ids ? ids[i] : box->model));
    }
    draw_labels(canvas, boxes, ids, stroke);
}

void cli_draw_boxes(const cli_image *canvas, const vks_box_list *boxes) {
    cli_draw_tracks(canvas, boxes, NULL);
}
