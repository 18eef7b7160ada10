#include "draw/canvas.h"
#include "draw/figures.h"
#include "io/paths.h"

#include <math.h>
#include <string.h>

enum { TILE = 160, GAP = 8, CAPTION = 34, HEADING = 32, COLUMNS = 6, MOST_TILES = 2 * COLUMNS };
enum { PAPER = 0x202020, INK = 0xFFFFFF, WRONG = 0xFF5040, MISSED = 0xFFD020, LABEL = 0x30C0FF };

typedef struct section {
    const char *title;
    uint32_t colour;
    const vks_outcome *mistakes; /* The first MOST_TILES are shown. */
    size_t total;
} section;

/* The square of a picture that a tile shows. */
typedef struct view {
    double left, top, step;
} view;

static int32_t tile_count(const section *part) {
    return part->total < MOST_TILES ? (int32_t)part->total : MOST_TILES;
}

static int32_t section_height(const section *part) {
    return HEADING + (tile_count(part) + COLUMNS - 1) / COLUMNS * (TILE + CAPTION + GAP);
}

static void copy_view(const cli_image *tile, const cli_image *image, view from) {
    for (int32_t y = 0; y < TILE; y++)
        for (int32_t x = 0; x < TILE; x++) {
            const double column = from.left + (x + 0.5) * from.step;
            const double row = from.top + (y + 0.5) * from.step;
            if (column < 0 || row < 0 || column >= image->width || row >= image->height)
                continue;
            const uint8_t *pixel = cli_image_at(image, (int32_t)column, (int32_t)row);
            for (int i = 0; i < 3; i++)
                cli_image_at(tile, x, y)[i] = pixel[image->channels == 1 ? 0 : i];
        }
}

static void outline(const cli_image *tile, view from, vks_rect rect, int32_t width,
                    uint32_t colour) {
    cli_outline(tile,
                (vks_rect){(int32_t)lround((rect.x - from.left) / from.step),
                           (int32_t)lround((rect.y - from.top) / from.step),
                           (int32_t)lround(rect.width / from.step),
                           (int32_t)lround(rect.height / from.step)},
                width, colour);
}

/* The font has only ASCII. The end of a long name tells more than its start. */
static void draw_caption(const cli_image *tile, const char *path, float score, uint32_t colour) {
    char text[64] = "not found";
    cli_fill(tile, (vks_rect){0, TILE, TILE, CAPTION}, PAPER);
    if (isfinite(score))
        (void)snprintf(text, sizeof text, "%.2f", (double)score);
    cli_draw_text(tile, 0, TILE + 4, text, 2, colour);
    const char *name = cli_base_name(path);
    const size_t length = strlen(name);
    (void)snprintf(text, sizeof text, "%s",
                   name + (length < sizeof text ? 0 : length - sizeof text + 1));
    for (char *at = text; *at; at++)
        if (*at < ' ' || *at > '~')
            *at = '?';
    const char *tail = text;
    while (cli_text_size(tail, 1).width > TILE)
        tail++;
    cli_draw_text(tile, 0, TILE + 23, tail, 1, INK);
}

static cli_exit draw_tile(const cli_image *tile, const cli_picture *picture,
                          const vks_evaluation *evaluation, const vks_outcome *mistake,
                          uint32_t colour) {
    cli_image image;
    CLI_TRY(cli_image_load(picture->path, &image));
    const vks_rect rect = mistake->rect;
    const double side = 1.4 * fmax(rect.width, rect.height);
    const view from = {rect.x + (rect.width - side) / 2, rect.y + (rect.height - side) / 2,
                       side / TILE};
    memset(tile->pixels, 0, cli_image_bytes(tile));
    copy_view(tile, &image, from);
    cli_image_free(&image);
    uint32_t count = 0;
    const vks_label *label = vks_evaluation_get_labels(evaluation, mistake->picture, &count);
    for (; count > 0; count--, label++)
        outline(tile, from,
                (vks_rect){(int32_t)label->x, (int32_t)label->y, (int32_t)label->width,
                           (int32_t)label->height},
                1, LABEL);
    outline(tile, from, rect, 2, colour);
    draw_caption(tile, picture->path, mistake->score, colour);
    return CLI_OK;
}

static cli_exit draw_section(const cli_image *sheet, int32_t top, const section *part,
                             const cli_dataset *dataset, const vks_evaluation *evaluation) {
    char title[128];
    (void)snprintf(title, sizeof title, "%s: %zu%s", part->title, part->total,
                   part->total ? ", the worst first. Labels are blue." : "");
    cli_draw_text(sheet, GAP, top + GAP, title, 2, part->colour);
    uint8_t pixels[TILE * (TILE + CAPTION) * 3];
    const cli_image tile = {TILE, TILE + CAPTION, 3, pixels, .lent = true};
    for (int32_t i = 0; i < tile_count(part); i++) {
        const vks_outcome *mistake = &part->mistakes[i];
        CLI_TRY(draw_tile(&tile, &dataset->pictures[mistake->picture], evaluation, mistake,
                          part->colour));
        const int32_t x = GAP + i % COLUMNS * (TILE + GAP);
        const int32_t y = top + HEADING + i / COLUMNS * (tile.height + GAP);
        for (int32_t row = 0; row < tile.height; row++)
            memcpy(cli_image_at(sheet, x, y + row), cli_image_at(&tile, 0, row), TILE * 3);
    }
    return CLI_OK;
}

cli_exit cli_draw_mistakes(const cli_dataset *dataset, const vks_evaluation *evaluation,
                           const char *path) {
    const section wrong = {"False detections", WRONG, evaluation->false_detections,
                           evaluation->false_count};
    const section missed = {"Missed objects", MISSED, evaluation->missed_objects,
                            evaluation->missed_count};
    cli_image sheet;
    vks_error error;
    if (cli_image_create(&sheet, GAP + COLUMNS * (TILE + GAP),
                         section_height(&wrong) + section_height(&missed), 3, &error) != VKS_OK)
        return cli_fail(path, &error);
    cli_fill(&sheet, (vks_rect){0, 0, sheet.width, sheet.height}, PAPER);
    cli_exit status = draw_section(&sheet, 0, &wrong, dataset, evaluation);
    if (status == CLI_OK)
        status = draw_section(&sheet, section_height(&wrong), &missed, dataset, evaluation);
    if (status == CLI_OK)
        status = cli_image_save(&sheet, path);
    cli_image_free(&sheet);
    return status;
}
