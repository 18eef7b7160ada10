#include "reference/blocks.h"

#include "support/check.h"

#include <stdlib.h>
#include <string.h>

/* A pixel's weights for the two nearest cells on one axis. */
typedef struct spread {
    int32_t first_cell;
    double weights[2];
} spread;

static spread spread_pixel(int32_t pixel, int32_t block, int32_t cell, double sigma) {
    const double offset = pixel - block / 2.0, place = (pixel + 0.5) / cell - 0.5;
    const double gaussian = exp(-offset * offset / (2 * sigma * sigma));
    const double first = floor(place);
    return (spread){(int32_t)first, {gaussian * (1 - (place - first)), gaussian * (place - first)}};
}

static void add_votes(const ref_features *features, vks_hog_gradient gradient, spread across,
                      spread down, double *histogram) {
    for (int32_t i = 0; i < 2; i++)
        for (int32_t j = 0; j < 2; j++) {
            const int32_t p = across.first_cell + i, q = down.first_cell + j;
            if (p < 0 || p >= features->cells.width || q < 0 || q >= features->cells.height)
                continue;
            const int32_t cell = (p * features->cells.height + q) * (int32_t)features->model->bins;
            const double weight = across.weights[i] * down.weights[j];
            histogram[cell + gradient.bins[0]] += weight * gradient.votes[0];
            histogram[cell + gradient.bins[1]] += weight * gradient.votes[1];
        }
}

static double norm(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i] * values[i];
    return sqrt(sum);
}

static float *normalise(double *histogram, size_t length, double threshold) {
    const double first_norm = norm(histogram, length) + 0.1 * (double)length;
    for (size_t i = 0; i < length; i++)
        histogram[i] = fmin(histogram[i] / first_norm, threshold);
    const double second_norm = norm(histogram, length) + 0.001;
    float *block = allocate(length, sizeof *block);
    for (size_t i = 0; i < length; i++)
        block[i] = (float)(histogram[i] / second_norm);
    return block;
}

static float *compute_block(const ref_features *features, int32_t x, int32_t y) {
    const vks_model_desc *model = features->model;
    const ref_gradients *gradients = &features->gradients;
    double *histogram = allocate(features->block_length, sizeof *histogram);
    spread *across = allocate((size_t)model->block.width, sizeof *across);
    for (int32_t i = 0; i < model->block.width; i++)
        across[i] = spread_pixel(i, model->block.width, model->cell.width, model->sigma);
    for (int32_t j = 0; j < model->block.height; j++) {
        const spread down = spread_pixel(j, model->block.height, model->cell.height, model->sigma);
        for (int32_t i = 0; i < model->block.width; i++)
            add_votes(features, gradients->pixels[(y + j) * gradients->size.width + x + i],
                      across[i], down, histogram);
    }
    float *block = normalise(histogram, features->block_length, model->l2hys_threshold);
    free(across);
    free(histogram);
    return block;
}

static size_t area(vks_size size) {
    return (size_t)size.width * (size_t)size.height;
}

ref_features ref_features_create(const vks_model_desc *model, const test_image *image,
                                 vks_size padding) {
    ref_features features = {
        .model = model,
        .gradients = ref_compute_gradients(model, image, padding),
        .cells = {model->block.width / model->cell.width, model->block.height / model->cell.height},
        .window_blocks = {
            (model->window.width - model->block.width) / model->block_stride.width + 1,
            (model->window.height - model->block.height) / model->block_stride.height + 1}};
    features.blocks = (float **)allocate(area(features.gradients.size), sizeof(float *));
    features.block_length = area(features.cells) * (size_t)model->bins;
    features.descriptor_length = features.block_length * area(features.window_blocks);
    return features;
}

void ref_features_window(ref_features *features, int32_t x, int32_t y, bool blocks_by_row,
                         float *descriptor) {
    const vks_size count = features->window_blocks, step = features->model->block_stride;
    for (int32_t column = 0; column < count.width; column++)
        for (int32_t row = 0; row < count.height; row++) {
            const int32_t left = x + column * step.width, top = y + row * step.height;
            float **block = &features->blocks[top * features->gradients.size.width + left];
            if (!*block)
                *block = compute_block(features, left, top);
            const int32_t place =
                blocks_by_row ? row * count.width + column : column * count.height + row;
            memcpy(descriptor + (size_t)place * features->block_length, *block,
                   features->block_length * sizeof(float));
        }
}

void ref_features_free(ref_features *features) {
    for (size_t i = 0; i < area(features->gradients.size); i++)
        free(features->blocks[i]);
    free((void *)features->blocks);
    free(features->gradients.pixels);
}
