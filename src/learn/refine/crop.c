#include "learn/refine/crop.h"

#include <math.h>
#include <string.h>

enum {
    CELL = VKS_REFINER_CELL,
    BINS = VKS_REFINER_BINS,
    CHANNELS = VKS_REFINER_CHANNELS,
    SUM = BINS, /* The channels after the bins. */
    COLOURS = BINS + 1,
    WEIGHT_BITS = 7
};

/* The pixels that the two bilinear samples of one column or row read, and their weights. */
typedef struct taps {
    int32_t at[4];
    float weights[4];
} taps;

/* `count` includes the border, and `centre` counts from the picture's edge. */
static taps find_taps(double centre, double step, int32_t index, int32_t count, int32_t side) {
    taps found;
    for (int32_t i = 0; i < 2; i++) {
        const double position = centre - 0.5 + step * (2 * index + i - count + 0.5);
        const double whole = floor(position);
        const double share = floor((position - whole) * (1 << WEIGHT_BITS)) / (1 << WEIGHT_BITS);
        for (int32_t j = 0; j < 2; j++) {
            const double at = whole + j;
            found.at[2 * i + j] = at < 0 ? 0 : at < side ? (int32_t)at : side - 1;
            found.weights[2 * i + j] = (float)(j ? share : 1 - share) / 2;
        }
    }
    return found;
}

/* Blends four rows from byte `first` up to `end`. Whole numbers keep this quick. */
static void blend_rows(const vks_rgba *picture, const taps *down, size_t first, size_t end,
                       float *restrict row) {
    const uint8_t *rows[4];
    uint16_t weights[4];
    for (size_t i = 0; i < 4; i++) {
        rows[i] = picture->pixels + 4 * (size_t)down->at[i] * (size_t)picture->size.width;
        weights[i] = (uint16_t)(256 * down->weights[i]);
    }
    for (size_t at = first; at < end; at++)
        row[at] = (uint16_t)(rows[0][at] * weights[0] + rows[1][at] * weights[1] +
                             rows[2][at] * weights[2] + rows[3][at] * weights[3]);
}

void vks_sample_crop(const vks_rgba *picture, vks_crop_place place, vks_size size, float *row,
                     vks_crop *crop) {
    const int32_t width = crop->width = size.width + 2, height = crop->height = size.height + 2;
    taps across[VKS_CROP_PITCH];
    int32_t first = picture->size.width, last = 0;
    for (int32_t x = 0; x < width; x++) {
        across[x] = find_taps(place.x, place.step_x, x, width, picture->size.width);
        for (size_t i = 0; i < 4; i++) {
            first = across[x].at[i] < first ? across[x].at[i] : first;
            last = across[x].at[i] > last ? across[x].at[i] : last;
            across[x].weights[i] /= 256;
        }
    }
    for (int32_t y = 0; y < height; y++) {
        const taps down = find_taps(place.y, place.step_y, y, height, picture->size.height);
        blend_rows(picture, &down, 4 * (size_t)first, 4 * (size_t)last + 4, row);
        for (int32_t x = 0; x < width; x++) {
            float pixel[4] = {0};
            for (size_t i = 0; i < 4; i++)
                for (size_t c = 0; c < 4; c++)
                    pixel[c] += across[x].weights[i] * row[4 * (size_t)across[x].at[i] + c];
            for (size_t c = 0; c < 3; c++)
                crop->planes[c][y * width + x] = pixel[c];
        }
    }
}

/* The three colours' gradients are added as vectors of doubled angle (Di Zenzo, 1986). Unlike the
 * choice of the strongest colour, that never jumps with the last bit of a pixel. */
static void find_gradients(const vks_crop *crop, int32_t y, float *restrict magnitudes,
                           float *restrict positions) {
    const int32_t width = crop->width - 2;
    float cosines[VKS_CROP_PITCH] = {0}, sines[VKS_CROP_PITCH] = {0};
    for (size_t c = 0; c < 3; c++) {
        const float *at = &crop->planes[c][(y + 1) * crop->width + 1];
        for (int32_t x = 0; x < width; x++) {
            const float dx = at[x + 1] - at[x - 1], dy = at[x + crop->width] - at[x - crop->width];
            cosines[x] += dx * dx - dy * dy;
            sines[x] += 2 * dx * dy;
        }
    }
    for (int32_t x = 0; x < width; x++) {
        const float a = cosines[x], b = sines[x];
        magnitudes[x] = sqrtf(sqrtf(a * a + b * b));
        /* The angle is measured along a diamond, from 0 to BINS, which needs no arctangent. */
        positions[x] = 4 - copysignf(2 + 2 * a / (fabsf(a) + fabsf(b) + 1e-12f), b);
    }
}

static void add_row(const vks_crop *crop, int32_t y, float *cells) {
    float magnitudes[VKS_CROP_PITCH], positions[VKS_CROP_PITCH];
    find_gradients(crop, y, magnitudes, positions);
    for (int32_t first = 0; first < crop->width - 2; first += CELL, cells += CHANNELS) {
        for (int32_t x = first; x < first + CELL; x++) {
            const uint32_t bin = (uint32_t)positions[x];
            const float upper = (positions[x] - (float)bin) * magnitudes[x];
            cells[bin % BINS] += magnitudes[x] - upper;
            cells[(bin + 1) % BINS] += upper;
        }
        cells[SUM] += (magnitudes[first] + magnitudes[first + 1]) +
                      (magnitudes[first + 2] + magnitudes[first + 3]);
        for (size_t c = 0; c < 3; c++) {
            const float *at = &crop->planes[c][(y + 1) * crop->width + first + 1];
            cells[COLOURS + c] += (at[0] + at[1]) + (at[2] + at[3]);
        }
    }
}

/* The gains bring all channels to about one size. */
static void finish_cell(float *cell) {
    for (size_t bin = 0; bin < BINS; bin++)
        cell[bin] *= 0.75f;
    cell[SUM] *= 0.25f;
    const float red = cell[COLOURS] / (CELL * CELL), green = cell[COLOURS + 1] / (CELL * CELL);
    const float blue = cell[COLOURS + 2] / (CELL * CELL), grey = (red + green + blue) / 3;
    cell[COLOURS] = 2 * (grey - 0.6f);
    cell[COLOURS + 1] = 6 * (red - green);
    cell[COLOURS + 2] = 6 * (grey - blue);
}

void vks_describe_crop(vks_crop *crop, float *channels) {
    const ptrdiff_t columns = (crop->width - 2) / CELL, rows = (crop->height - 2) / CELL;
    const int32_t pixels = crop->width * crop->height;
    for (size_t c = 0; c < 3; c++)
        for (int32_t i = 0; i < pixels; i++)
            crop->planes[c][i] = sqrtf((crop->planes[c][i] + 1) / 256);
    memset(channels, 0, (size_t)(columns * rows) * CHANNELS * sizeof *channels);
    for (int32_t y = 0; y < crop->height - 2; y++)
        add_row(crop, y, channels + y / CELL * columns * CHANNELS);
    for (ptrdiff_t i = 0; i < columns * rows; i++)
        finish_cell(channels + i * CHANNELS);
}
