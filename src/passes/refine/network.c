#include "passes/refine/network.h"

extern const vks_shader vks_shader_refine_convolve, vks_shader_refine_convolve_cpu;

enum { VEC4_BYTES = 16, RECORD_HALVES = 8 };

static uint32_t cells_of(vks_map_shape map) {
    return map.width * map.height;
}

/* Longer runs and more planes load less for each product, but leave fewer lanes to fill a GPU, and
 * take more registers. Slices give small maps more lanes. The choice never follows the number of
 * boxes, since slices change the order of a sum. */
static vks_refine_convolve_constants tune(const vks_limits *limits, const vks_refiner *refiner,
                                          uint32_t layer) {
    const vks_map_shape out = vks_refiner_map(refiner, layer + 1);
    vks_refine_convolve_constants shape = {.local_size_x = 128,
                                           .slices = 1,
                                           .run = 1,
                                           .planes = 2,
                                           .stride = refiner->layers[layer].stride,
                                           .normalises = layer == 0};
    if (limits->cpu) {
        shape.local_size_x = 8;
        shape.run = 4;
    } else if (cells_of(out) >= 256 && !limits->few_registers) {
        shape.run = 4;
    } else if (cells_of(out) >= 128) {
        shape.run = limits->few_registers && shape.stride == 2 ? 1 : 2;
    } else if (layer > 0) {
        shape.slices = 4;
    }
    return shape;
}

/* From the model's order to that of convolve.comp. Returns the model's next weight. */
static const uint16_t *order_convolution(const uint16_t *halves, uint32_t inputs, uint32_t outputs,
                                         uint32_t planes, float *ordered) {
    for (size_t tap = 0; tap < VKS_REFINER_TAPS; tap++)
        for (size_t in = 0; in < inputs; in++)
            for (size_t out = 0; out < outputs; out++) {
                const size_t group = out / 4 / planes, plane = group * (inputs / 4) + in / 4;
                const size_t row = (plane * VKS_REFINER_TAPS + tap) * 4 + in % 4;
                ordered[row * 4 * planes + out % (4 * planes)] = vks_half_to_float(*halves++);
            }
    for (size_t out = 0; out < outputs; out++)
        ordered[(size_t)VKS_REFINER_TAPS * inputs * outputs + out] = vks_half_to_float(*halves++);
    return halves;
}

/* Returns the first of the dense layers' weights, or NULL if memory ran out. */
static const uint16_t *add_convolution_weights(vks_recipe *recipe, vks_device_network *network) {
    const vks_refiner *refiner = network->refiner;
    float *ordered = vks_recipe_allocate(recipe, refiner->weight_count * sizeof *ordered);
    if (!ordered)
        return NULL;
    const uint16_t *halves = refiner->weights;
    for (uint32_t i = 0; i < refiner->layer_count; i++) {
        const size_t first = (size_t)(halves - refiner->weights);
        const uint32_t outputs = refiner->layers[i].channels;
        halves = order_convolution(halves, vks_refiner_map(refiner, i).channels, outputs,
                                   tune(&recipe->limits, refiner, i).planes, ordered + first);
        network->first_weights[i] = (uint32_t)first / 4;
        network->first_biases[i] = ((uint32_t)(halves - refiner->weights) - outputs) / 4;
    }
    network->convolution_weights =
        vks_recipe_table(recipe, "refiner's weights", ordered,
                         (size_t)(halves - refiner->weights) * sizeof *ordered);
    return halves;
}

/* In the records that judge.comp describes. They stay 16-bit, since every box loads them all. */
static void add_dense_weights(vks_recipe *recipe, const uint16_t *halves,
                              vks_device_network *network) {
    const vks_map_shape map = vks_refiner_map(network->refiner, network->refiner->layer_count);
    const size_t hidden = network->refiner->hidden, first_unit = vks_map_size(map) * hidden;
    const size_t size = (first_unit + (hidden + 1) * RECORD_HALVES) * sizeof *halves;
    uint16_t *ordered = vks_recipe_allocate(recipe, size);
    if (!ordered)
        return;
    for (size_t cell = 0; cell < cells_of(map); cell++)
        for (size_t c = 0; c < map.channels; c++, halves += hidden)
            memcpy(ordered + ((c / 4 * cells_of(map) + cell) * 4 + c % 4) * hidden, halves,
                   hidden * sizeof *halves);
    uint16_t *units = ordered + first_unit;
    for (size_t unit = 0; unit < hidden; unit++)
        units[unit * RECORD_HALVES + VKS_REFINER_OUTPUTS] = *halves++;
    for (size_t unit = 0; unit <= hidden; unit++, halves += VKS_REFINER_OUTPUTS)
        memcpy(units + unit * RECORD_HALVES, halves, VKS_REFINER_OUTPUTS * sizeof *halves);
    network->first_dense_bias = (uint32_t)(first_unit / RECORD_HALVES);
    network->dense_weights = vks_recipe_table(recipe, "refiner's dense weights", ordered, size);
}

void vks_add_network(vks_recipe *recipe, const vks_refiner *refiner, uint32_t boxes,
                     vks_device_network *network) {
    *network = (vks_device_network){.refiner = refiner};
    const uint16_t *dense = add_convolution_weights(recipe, network);
    if (dense)
        add_dense_weights(recipe, dense, network);
    for (uint32_t i = 0; i <= refiner->layer_count; i++)
        network->map_sizes[i % 2] =
            vks_max(network->map_sizes[i % 2],
                    boxes * (uint32_t)vks_map_size(vks_refiner_map(refiner, i)) / 4);
    for (size_t i = 0; i < 2; i++)
        network->maps[i] =
            vks_recipe_scratch(recipe, "refiner's maps for max_proposals boxes in each frame",
                               (uint64_t)network->map_sizes[i] * VEC4_BYTES * recipe->batch_size);
}

vks_pass vks_convolution_pass(const vks_recipe *recipe, const vks_device_network *network,
                              uint32_t layer, const vks_hit_list *hits, uint32_t boxes) {
    const vks_refine_convolve_constants shape = tune(&recipe->limits, network->refiner, layer);
    const vks_map_shape in = vks_refiner_map(network->refiner, layer);
    const vks_map_shape out = vks_refiner_map(network->refiner, layer + 1);
    const vks_refine_convolve_push push = {.hits_size = hits->item_words,
                                           .in_width = in.width,
                                           .in_height = in.height,
                                           .in_planes = in.channels / 4,
                                           .in_size = network->map_sizes[layer % 2],
                                           .out_width = out.width,
                                           .out_height = out.height,
                                           .out_planes = out.channels / 4,
                                           .out_size = network->map_sizes[1 - layer % 2],
                                           .first_weight = network->first_weights[layer],
                                           .first_bias = network->first_biases[layer]};
    const uint32_t runs = boxes * out.width * vks_divide_up(out.height, shape.run);
    vks_resource inputs = network->maps[layer % 2], weights = network->convolution_weights;
    if (recipe->limits.cpu)
        inputs.texel_format = weights.texel_format = VK_FORMAT_R32G32B32A32_SFLOAT;
    return (vks_pass){.shader = recipe->limits.cpu ? &vks_shader_refine_convolve_cpu
                                                   : &vks_shader_refine_convolve,
                      .constants = VKS_CONSTANTS_FROM(shape),
                      .bindings = {hits->buffer, inputs, weights, network->maps[1 - layer % 2]},
                      .push = VKS_PUSH_FROM(push),
                      .groups = vks_divide_up(runs, shape.local_size_x / shape.slices) *
                                (push.out_planes / shape.planes)};
}
