#include "draw/glyphs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { READABLE_CELL = 16, LARGE_PICTURE = 4096 };

static float *cell_at(const cli_glyphs *glyphs, int32_t column, int32_t row) {
    return glyphs->cells +
           (size_t)(row * glyphs->columns + column) * ((size_t)glyphs->geometry->bins + 1);
}

vks_status cli_glyphs_create(cli_glyphs *glyphs, const vks_model_desc *geometry, vks_size picture,
                             vks_error *error) {
    *glyphs = (cli_glyphs){geometry, picture.width / geometry->cell.width,
                           picture.height / geometry->cell.height, NULL};
    if (picture.width < geometry->block.width || picture.height < geometry->block.height)
        return CLI_INVALID(error, "the picture is %d x %d, smaller than one block of %d x %d",
                           picture.width, picture.height, geometry->block.width,
                           geometry->block.height);
    glyphs->cells = calloc((size_t)glyphs->columns * (size_t)glyphs->rows,
                           ((size_t)geometry->bins + 1) * sizeof(float));
    return glyphs->cells ? VKS_OK : CLI_ERROR(error, VKS_OUT_OF_MEMORY, "out of memory");
}

void cli_glyphs_add_block(const cli_glyphs *glyphs, int32_t column, int32_t row,
                          const float *block) {
    const vks_model_desc *geometry = glyphs->geometry;
    for (int32_t x = 0; x < geometry->block.width / geometry->cell.width; x++)
        for (int32_t y = 0; y < geometry->block.height / geometry->cell.height; y++) {
            float *cell = cell_at(glyphs, column + x, row + y);
            for (uint32_t bin = 0; bin < geometry->bins; bin++)
                cell[bin] += *block++;
            cell[geometry->bins] += 1;
        }
}

static float mean(const cli_glyphs *glyphs, int32_t column, int32_t row, uint32_t bin) {
    const float *cell = cell_at(glyphs, column, row);
    return fmaxf(cell[bin], 0) / fmaxf(cell[glyphs->geometry->bins], 1);
}

static float largest_mean(const cli_glyphs *glyphs) {
    float largest = 0;
    for (int32_t row = 0; row < glyphs->rows; row++)
        for (int32_t column = 0; column < glyphs->columns; column++)
            for (uint32_t bin = 0; bin < glyphs->geometry->bins; bin++)
                largest = fmaxf(largest, mean(glyphs, column, row, bin));
    return largest;
}

static int32_t enlargement(const cli_glyphs *glyphs) {
    const vks_size cell = glyphs->geometry->cell;
    int32_t factor = 1;
    while ((cell.width * factor < READABLE_CELL || cell.height * factor < READABLE_CELL) &&
           glyphs->columns * cell.width * (factor + 1) <= LARGE_PICTURE &&
           glyphs->rows * cell.height * (factor + 1) <= LARGE_PICTURE)
        factor++;
    return factor;
}

/* Brightens the pixel at (x, y) of every cell by its share of the bin's line. */
static void draw_point(const cli_glyphs *glyphs, const cli_image *picture, uint32_t bin, int32_t x,
                       int32_t y, float coverage, float white) {
    const vks_size cell = {picture->width / glyphs->columns, picture->height / glyphs->rows};
    for (int32_t row = 0; row < glyphs->rows; row++)
        for (int32_t column = 0; column < glyphs->columns; column++) {
            /* Squared, or the noise that normalisation lifts in flat cells hides the shapes. */
            const float share = fminf(mean(glyphs, column, row, bin) / white, 1);
            const uint8_t level = (uint8_t)(255 * coverage * share * share);
            uint8_t *pixel = cli_image_at(picture, column * cell.width + x, row * cell.height + y);
            if (level > *pixel)
                memset(pixel, level, 3);
        }
}

/* A signed bin gets half of the line, since its opposite has the other half. */
static void draw_bin(const cli_glyphs *glyphs, const cli_image *picture, uint32_t bin,
                     float white) {
    const vks_size cell = {picture->width / glyphs->columns, picture->height / glyphs->rows};
    const bool is_signed = glyphs->geometry->signed_gradients;
    const double angle = (is_signed ? 2 : 1) * M_PI * (bin + 0.5) / glyphs->geometry->bins;
    const double radius = fmin(cell.width, cell.height) / 2;
    for (int32_t y = 0; y < cell.height; y++)
        for (int32_t x = 0; x < cell.width; x++) {
            const double dx = x + 0.5 - cell.width / 2.0, dy = y + 0.5 - cell.height / 2.0;
            const double across = fabs(dx * cos(angle) + dy * sin(angle));
            const double along = dy * cos(angle) - dx * sin(angle);
            const double coverage = fmin(1.2 - across, 1);
            if (coverage > 0 && along <= radius && along >= (is_signed ? 0 : -radius))
                draw_point(glyphs, picture, bin, x, y, (float)coverage, white);
        }
}

vks_status cli_glyphs_draw(const cli_glyphs *glyphs, cli_image *picture, vks_error *error) {
    const vks_size cell = glyphs->geometry->cell;
    const int32_t factor = enlargement(glyphs);
    CLI_CHECK(cli_image_create(picture, glyphs->columns * cell.width * factor,
                               glyphs->rows * cell.height * factor, 3, error));
    /* Few bins come near the fullest, which would leave the rest dim. */
    const float white = 0.75f * largest_mean(glyphs);
    for (uint32_t bin = 0; white > 0 && bin < glyphs->geometry->bins; bin++)
        draw_bin(glyphs, picture, bin, white);
    return VKS_OK;
}

void cli_glyphs_free(cli_glyphs *glyphs) {
    free(glyphs->cells);
    glyphs->cells = NULL;
}
