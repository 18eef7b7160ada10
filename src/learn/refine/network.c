#include "learn/refine/network.h"

#include "base/error.h"
#include "base/numbers.h"

#include <cblas.h>
#include <math.h>
#include <stdlib.h>

#define VARIANCE_FLOOR 1e-5f

/* Patches are multiplied this many at a time or more. Many more would not stay in the cache. */
enum { PATCH_ROWS = 128 };

static void place_layers(vks_network *network) {
    const vks_refiner *shape = &network->shape;
    const uint32_t count = shape->layer_count;
    for (uint32_t i = 0; i < count + 2; i++) {
        vks_layer_places *layer = &network->layers[i];
        if (i < count) {
            layer->inputs = VKS_REFINER_TAPS * vks_refiner_map(shape, i).channels;
            layer->outputs = shape->layers[i].channels;
        } else {
            layer->inputs =
                i == count ? (uint32_t)vks_map_size(vks_refiner_map(shape, count)) : shape->hidden;
            layer->outputs = i == count ? shape->hidden : VKS_REFINER_OUTPUTS;
        }
        layer->weights = network->parameter_count;
        layer->weight_count = (size_t)layer->inputs * layer->outputs;
        layer->offsets = layer->weights + layer->weight_count;
        layer->moments = network->moment_count;
        network->parameter_count = layer->offsets + (i < count ? 2 : 1) * (size_t)layer->outputs;
        network->moment_count += i < count ? 2 * layer->outputs : 0;
    }
}

vks_status vks_create_network(const vks_refiner *shape, vks_random *random, vks_network *network,
                              vks_error *error) {
    *network = (vks_network){.shape = *shape};
    place_layers(network);
    network->parameters = calloc(network->parameter_count + network->moment_count, sizeof(float));
    if (!network->parameters)
        return VKS_NO_HOST_MEMORY(error);
    network->moments = network->parameters + network->parameter_count;
    for (uint32_t i = 0; i < shape->layer_count + 2; i++) {
        const vks_layer_places *layer = &network->layers[i];
        for (size_t j = 0; j < layer->weight_count; j++)
            network->parameters[layer->weights + j] =
                (float)vks_random_offset(random, 1 / sqrt(layer->inputs));
        for (uint32_t j = 0; i < shape->layer_count && j < layer->outputs; j++)
            network->parameters[layer->offsets + j] = 1;
    }
    return VKS_OK;
}

void vks_free_network(vks_network *network) {
    free(network->parameters);
}

static uint32_t cells_after(const vks_network *network, uint32_t layer) {
    const vks_map_shape map = vks_refiner_map(&network->shape, layer + 1);
    return map.width * map.height;
}

static uint32_t samples_at_once(const vks_network *network, uint32_t layer) {
    return vks_divide_up(PATCH_ROWS, cells_after(network, layer));
}

/* Shares out batch->memory, or while that is NULL only counts. Returns the number of floats. */
static size_t lay_out_batch(const vks_network *network, vks_batch *batch) {
    const vks_refiner *shape = &network->shape;
    size_t used = 0, largest_map = shape->hidden, most_patches = 0;
#define TAKE(part, count) ((part) = batch->memory ? batch->memory + used : NULL, used += (count))
    for (uint32_t i = 0; i < shape->layer_count; i++) {
        const size_t size = vks_map_size(vks_refiner_map(shape, i + 1));
        TAKE(batch->normalised[i], batch->size * size);
        TAKE(batch->active[i], batch->size * size);
        largest_map = (size_t)vks_max64(largest_map, size);
        most_patches = (size_t)vks_max64(most_patches, (uint64_t)samples_at_once(network, i) *
                                                           cells_after(network, i) *
                                                           network->layers[i].inputs);
    }
    TAKE(batch->inputs, batch->size * vks_map_size(vks_refiner_map(shape, 0)));
    TAKE(batch->back[0], batch->size * largest_map);
    TAKE(batch->back[1], batch->size * largest_map);
    TAKE(batch->patches, most_patches);
    TAKE(batch->hidden, (size_t)batch->size * shape->hidden);
    TAKE(batch->moments, network->moment_count);
    TAKE(batch->gradient, network->parameter_count);
    TAKE(batch->outputs, (size_t)batch->size * VKS_REFINER_OUTPUTS);
    TAKE(batch->slopes, (size_t)batch->size * VKS_REFINER_OUTPUTS);
#undef TAKE
    return used;
}

vks_status vks_create_batch(const vks_network *network, uint32_t size, vks_batch *batch,
                            vks_error *error) {
    *batch = (vks_batch){.size = size};
    batch->memory = calloc(lay_out_batch(network, batch), sizeof(float));
    lay_out_batch(network, batch);
    return batch->memory ? VKS_OK : VKS_NO_HOST_MEMORY(error);
}

void vks_free_batch(vks_batch *batch) {
    free(batch->memory);
}

/* ---- The three products of a layer with `rows` inputs ---- */

static void multiply(const vks_network *network, const vks_layer_places *layer, size_t rows,
                     const float *inputs, float *outputs) {
    const int in = (int)layer->inputs, out = (int)layer->outputs;
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)rows, out, in, 1, inputs, in,
                network->parameters + layer->weights, out, 0, outputs, out);
}

static void add_weight_slopes(vks_batch *batch, const vks_layer_places *layer, size_t rows,
                              const float *inputs, const float *slopes) {
    const int in = (int)layer->inputs, out = (int)layer->outputs;
    cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, in, out, (int)rows, 1, inputs, in, slopes,
                out, 1, batch->gradient + layer->weights, out);
}

static void find_input_slopes(const vks_network *network, const vks_layer_places *layer,
                              size_t rows, const float *slopes, float *input_slopes) {
    const int in = (int)layer->inputs, out = (int)layer->outputs;
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)rows, in, out, 1, slopes, out,
                network->parameters + layer->weights, out, 0, input_slopes, in);
}

/* ---- Convolutions ---- */

typedef enum direction { TO_PATCHES, ADD_TO_MAPS } direction;

/* Every number of channels is a multiple of 4, which lets compilers use vectors with no set-up. */
static inline void move_cell(float *restrict cell, float *restrict patch, uint32_t channels,
                             direction way) {
    for (size_t i = 0; way == TO_PATCHES && i < channels; i += 4)
        memcpy(patch + i, cell + i, 4 * sizeof(float));
    for (size_t i = 0; way == ADD_TO_MAPS && i < channels; i += 4)
        for (size_t j = 0; j < 4; j++)
            cell[i + j] += patch[i + j];
}

/* `place` counts from one before the map, whose edge is repeated. */
static inline size_t clamped(uint32_t place, uint32_t side) {
    return vks_min(vks_max(place, 1), side) - 1;
}

/* A patch is the 3 x 3 cells that one output sees. */
static inline void move_patches(const vks_network *network, uint32_t layer, uint32_t samples,
                                float *maps, float *patches, direction way) {
    const vks_map_shape in = vks_refiner_map(&network->shape, layer);
    const uint32_t stride = network->shape.layers[layer].stride;
    for (; samples > 0; samples--, maps += vks_map_size(in))
        for (uint32_t y = 0; y < in.height; y += stride)
            for (uint32_t x = 0; x < in.width; x += stride)
                for (uint32_t down = 0; down < 3; down++) {
                    float *row = maps + clamped(y + down, in.height) * in.width * in.channels;
                    for (uint32_t across = 0; across < 3; across++, patches += in.channels)
                        move_cell(row + clamped(x + across, in.width) * in.channels, patches,
                                  in.channels, way);
                }
}

static float *input_of(const vks_batch *batch, uint32_t layer) {
    return layer ? batch->active[layer - 1] : batch->inputs;
}

/* The first layer divides a patch's bins by the mean sum of its cells, as HOG does in a block. */
static void normalise_bins(float *patch) {
    float total = 0;
    for (size_t tap = 0; tap < VKS_REFINER_TAPS; tap++)
        total += patch[tap * VKS_REFINER_CHANNELS + VKS_REFINER_BINS];
    const float scale = 1 / (total / VKS_REFINER_TAPS + 0.12f);
    for (size_t tap = 0; tap < VKS_REFINER_TAPS; tap++)
        for (size_t bin = 0; bin < VKS_REFINER_BINS; bin++)
            patch[tap * VKS_REFINER_CHANNELS + bin] *= scale;
}

static void make_patches(const vks_network *network, vks_batch *batch, uint32_t layer,
                         uint32_t first, uint32_t count) {
    const size_t size = vks_map_size(vks_refiner_map(&network->shape, layer));
    move_patches(network, layer, count, input_of(batch, layer) + first * size, batch->patches,
                 TO_PATCHES);
    const size_t patches = layer == 0 ? (size_t)count * cells_after(network, 0) : 0;
    for (size_t i = 0; i < patches; i++)
        normalise_bins(batch->patches + i * VKS_REFINER_TAPS * VKS_REFINER_CHANNELS);
}

static void convolve(const vks_network *network, vks_batch *batch, uint32_t index) {
    const size_t cells = cells_after(network, index);
    const vks_layer_places *layer = &network->layers[index];
    for (uint32_t first = 0, count = 0; first < batch->size; first += count) {
        count = vks_min(samples_at_once(network, index), batch->size - first);
        make_patches(network, batch, index, first, count);
        multiply(network, layer, count * cells, batch->patches,
                 batch->normalised[index] + first * cells * layer->outputs);
    }
}

/* The first layer's input needs no slopes. */
static void convolve_back(const vks_network *network, vks_batch *batch, uint32_t index,
                          const float *slopes, float *input_slopes) {
    const size_t in_size = vks_map_size(vks_refiner_map(&network->shape, index));
    const size_t cells = cells_after(network, index);
    const vks_layer_places *layer = &network->layers[index];
    for (uint32_t first = 0, count = 0; first < batch->size; first += count) {
        count = vks_min(samples_at_once(network, index), batch->size - first);
        const float *own = slopes + first * cells * layer->outputs;
        make_patches(network, batch, index, first, count);
        add_weight_slopes(batch, layer, count * cells, batch->patches, own);
        if (index == 0)
            continue;
        find_input_slopes(network, layer, count * cells, own, batch->patches);
        memset(input_slopes + first * in_size, 0, count * in_size * sizeof(float));
        move_patches(network, index, count, input_slopes + first * in_size, batch->patches,
                     ADD_TO_MAPS);
    }
}

/* ---- Batch normalisation, with the ReLU after it ---- */

static void measure_moments(const float *values, size_t rows, size_t channels, float *moments) {
    float means[VKS_REFINER_MAX_CHANNELS] = {0}, squares[VKS_REFINER_MAX_CHANNELS] = {0};
    for (const float *row = values; row < values + rows * channels; row += channels)
        for (size_t c = 0; c < channels; c++)
            means[c] += row[c];
    for (size_t c = 0; c < channels; c++)
        moments[c] = means[c] /= (float)rows;
    for (const float *row = values; row < values + rows * channels; row += channels)
        for (size_t c = 0; c < channels; c++)
            squares[c] += (row[c] - means[c]) * (row[c] - means[c]);
    for (size_t c = 0; c < channels; c++)
        moments[channels + c] = squares[c] / (float)rows;
}

static void normalise(const vks_network *network, vks_batch *batch, uint32_t index) {
    const vks_layer_places *layer = &network->layers[index];
    const size_t channels = layer->outputs,
                 rows = (size_t)batch->size * cells_after(network, index);
    float *restrict values = batch->normalised[index], *restrict active = batch->active[index];
    measure_moments(values, rows, channels, batch->moments + layer->moments);
    const float *restrict means = batch->moments + layer->moments;
    const float *restrict gains = network->parameters + layer->offsets;
    float scales[VKS_REFINER_MAX_CHANNELS];
    for (size_t c = 0; c < channels; c++)
        scales[c] = 1 / sqrtf(means[channels + c] + VARIANCE_FLOOR);
    for (size_t row = 0; row < rows; row++, values += channels, active += channels)
        for (size_t c = 0; c < channels; c++) {
            values[c] = (values[c] - means[c]) * scales[c];
            const float value = values[c] * gains[c] + gains[channels + c];
            active[c] = value > 0 ? value : 0;
        }
}

/* Turns the slopes of the layer's output into those of its convolution's. */
static void normalise_back(const vks_network *network, vks_batch *batch, uint32_t index,
                           float *restrict slopes) {
    const vks_layer_places *layer = &network->layers[index];
    const size_t channels = layer->outputs,
                 rows = (size_t)batch->size * cells_after(network, index);
    const float *restrict values = batch->normalised[index], *restrict active =
                                                                 batch->active[index];
    float of_gain[VKS_REFINER_MAX_CHANNELS] = {0}, of_shift[VKS_REFINER_MAX_CHANNELS] = {0};
    float scales[VKS_REFINER_MAX_CHANNELS];
    for (size_t at = 0; at < rows * channels; at += channels)
        for (size_t c = 0; c < channels; c++) {
            const float slope = slopes[at + c], passed = active[at + c] > 0 ? slope : 0;
            slopes[at + c] = passed;
            of_shift[c] += passed;
            of_gain[c] += passed * values[at + c];
        }
    for (size_t c = 0; c < channels; c++) {
        batch->gradient[layer->offsets + c] = of_gain[c];
        batch->gradient[layer->offsets + channels + c] = of_shift[c];
        of_gain[c] /= (float)rows;
        of_shift[c] /= (float)rows;
        scales[c] = network->parameters[layer->offsets + c] /
                    sqrtf(batch->moments[layer->moments + channels + c] + VARIANCE_FLOOR);
    }
    for (size_t at = 0; at < rows * channels; at += channels)
        for (size_t c = 0; c < channels; c++)
            slopes[at + c] =
                scales[c] * (slopes[at + c] - of_shift[c] - values[at + c] * of_gain[c]);
}

/* ---- The whole ---- */

static void apply_dense(const vks_network *network, const vks_layer_places *layer, size_t rows,
                        const float *inputs, float least, float *outputs) {
    multiply(network, layer, rows, inputs, outputs);
    for (size_t i = 0; i < rows * layer->outputs; i++)
        outputs[i] =
            fmaxf(outputs[i] + network->parameters[layer->offsets + i % layer->outputs], least);
}

static void dense_back(const vks_network *network, vks_batch *batch, const vks_layer_places *layer,
                       const float *inputs, const float *slopes, float *input_slopes) {
    add_weight_slopes(batch, layer, batch->size, inputs, slopes);
    for (size_t i = 0; i < (size_t)batch->size * layer->outputs; i++)
        batch->gradient[layer->offsets + i % layer->outputs] += slopes[i];
    find_input_slopes(network, layer, batch->size, slopes, input_slopes);
}

void vks_forward(const vks_network *network, vks_batch *batch, float dropout, vks_random *random) {
    const uint32_t count = network->shape.layer_count;
    for (uint32_t i = 0; i < count; i++) {
        convolve(network, batch, i);
        normalise(network, batch, i);
    }
    const vks_layer_places *dense = &network->layers[count];
    float *last = input_of(batch, count);
    batch->dropout_gain = 1 / (1 - dropout);
    for (size_t i = 0; i < (size_t)batch->size * dense->inputs; i++)
        last[i] *= vks_random_fraction(random) < dropout ? 0 : batch->dropout_gain;
    apply_dense(network, dense, batch->size, last, 0, batch->hidden);
    apply_dense(network, dense + 1, batch->size, batch->hidden, -INFINITY, batch->outputs);
}

void vks_backward(const vks_network *network, vks_batch *batch) {
    const uint32_t count = network->shape.layer_count;
    const vks_layer_places *dense = &network->layers[count];
    memset(batch->gradient, 0, network->parameter_count * sizeof(float));
    dense_back(network, batch, dense + 1, batch->hidden, batch->slopes, batch->back[1]);
    for (size_t i = 0; i < (size_t)batch->size * dense->outputs; i++)
        batch->back[1][i] *= batch->hidden[i] > 0 ? 1.0f : 0.0f;
    dense_back(network, batch, dense, input_of(batch, count), batch->back[1], batch->back[0]);
    /* A dropped value is 0, so the ReLU before it passes no slope. */
    for (size_t i = 0; i < (size_t)batch->size * dense->inputs; i++)
        batch->back[0][i] *= batch->dropout_gain;
    for (uint32_t i = count, side = 0; i-- > 0; side ^= 1) {
        normalise_back(network, batch, i, batch->back[side]);
        convolve_back(network, batch, i, batch->back[side], batch->back[side ^ 1]);
    }
}

/* To the nearest finite 16-bit float. */
static uint16_t to_half(double value) {
    const double size = fmin(fabs(value), 65504);
    const int exponent = size < 0x1p-14 ? -14 : ilogb(size);
    const int bits = ((exponent + 14) << 10) + (int)rint(ldexp(size, 10 - exponent));
    return (uint16_t)(value < 0 ? bits | 0x8000 : bits);
}

void vks_fold_network(const vks_network *network, uint16_t *weights) {
    const uint32_t count = network->shape.layer_count;
    for (uint32_t i = 0; i < count + 2; i++) {
        const vks_layer_places *layer = &network->layers[i];
        const float *offsets = network->parameters + layer->offsets;
        const float *moments = network->moments + layer->moments;
        for (uint32_t out = 0; out < layer->outputs; out++) {
            double gain = i == count + 1 && out > 0 ? 1 / VKS_BOX_OUTPUT_GAIN : 1;
            double bias = gain * offsets[out];
            if (i < count) {
                gain = offsets[out] / sqrt((double)moments[layer->outputs + out] + VARIANCE_FLOOR);
                bias = offsets[layer->outputs + out] - gain * moments[out];
            }
            for (size_t at = out; at < layer->weight_count; at += layer->outputs)
                weights[at] = to_half(gain * network->parameters[layer->weights + at]);
            weights[layer->weight_count + out] = to_half(bias);
        }
        weights += layer->weight_count + layer->outputs;
    }
}
