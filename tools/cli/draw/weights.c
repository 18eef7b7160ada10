#include "draw/canvas.h"
#include "draw/figures.h"
#include "draw/glyphs.h"

#include <math.h>
#include <string.h>

enum { GAP = 8, HEADING = 28, LEAST_WIDTH = 80, SMALL_PICTURE = 512 };
enum { PAPER = 0x303030, INK = 0xFFFFFF, TRIM = 0x2080C0 };

static vks_status draw_side(const vks_model_desc *desc, float sign, cli_image *picture,
                            vks_error *error) {
    cli_glyphs glyphs;
    CLI_CHECK(cli_glyphs_create(&glyphs, desc, desc->window, error));
    const vks_size blocks = {
        (desc->window.width - desc->block.width) / desc->block_stride.width + 1,
        (desc->window.height - desc->block.height) / desc->block_stride.height + 1};
    const int32_t block_length = desc->block.width / desc->cell.width *
                                 (desc->block.height / desc->cell.height) * (int32_t)desc->bins;
    const float *weight = desc->weights;
    for (int32_t x = 0; x < blocks.width; x++)
        for (int32_t y = 0; y < blocks.height; y++) {
            float block[VKS_MODEL_MAX_BLOCK_LENGTH];
            /* The glyphs square their values, which suits descriptors but would hide most weights.
             */
            for (int32_t i = 0; i < block_length; i++)
                block[i] = powf(fmaxf(sign * *weight++, 0), 0.75f);
            cli_glyphs_add_block(&glyphs, x * desc->block_stride.width / desc->cell.width,
                                 y * desc->block_stride.height / desc->cell.height, block);
        }
    const vks_status status = cli_glyphs_draw(&glyphs, picture, error);
    if (status == VKS_OK) {
        const int32_t zoom = picture->width / (glyphs.columns * desc->cell.width);
        const vks_rect trim = desc->trim;
        cli_outline(picture,
                    (vks_rect){trim.x * zoom, trim.y * zoom, trim.width * zoom, trim.height * zoom},
                    1, TRIM);
    }
    cli_glyphs_free(&glyphs);
    return status;
}

static vks_status draw_sheet(const vks_model_desc *desc, cli_image sides[2], cli_image *sheet,
                             vks_error *error) {
    CLI_CHECK(draw_side(desc, 1, &sides[0], error));
    CLI_CHECK(draw_side(desc, -1, &sides[1], error));
    const int32_t zoom = sides->width + sides->height <= SMALL_PICTURE ? 2 : 1;
    const vks_size side = {zoom * sides->width, zoom * sides->height};
    const int32_t pitch = GAP + (side.width > LEAST_WIDTH ? side.width : LEAST_WIDTH);
    CLI_CHECK(cli_image_create(sheet, GAP + 2 * pitch, HEADING + side.height + GAP, 3, error));
    cli_fill(sheet, (vks_rect){0, 0, sheet->width, sheet->height}, PAPER);
    for (int32_t i = 0; i < 2; i++) {
        cli_draw_text(sheet, GAP + i * pitch, 6, i ? "Against" : "For", 2, INK);
        for (int32_t y = 0; y < side.height; y++)
            for (int32_t x = 0; x < side.width; x++)
                memcpy(cli_image_at(sheet, GAP + i * pitch + x, HEADING + y),
                       cli_image_at(&sides[i], x / zoom, y / zoom), 3);
    }
    return VKS_OK;
}

cli_exit cli_draw_weights(const vks_model *model, const char *path) {
    cli_image sides[2] = {0}, sheet = {0};
    vks_error error;
    const cli_exit status = draw_sheet(vks_model_get_desc(model), sides, &sheet, &error) == VKS_OK
                                ? cli_image_save(&sheet, path)
                                : cli_fail(path, &error);
    cli_image_free(&sides[0]);
    cli_image_free(&sides[1]);
    cli_image_free(&sheet);
    return status;
}
