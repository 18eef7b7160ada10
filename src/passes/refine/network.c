#include "passes/refine/network.h"

#include "passes/refine/steps.h"

extern const vks_shader vks_shader_refine_convolve, vks_shader_refine_convolve_cpu;

enum {
    VEC4_BYTES = 16,
    RECORD_HALVES = 8,
    /* With these, the tail's map and sums fit 32 KiB. The map is in vec4, as in judge.comp. */
    TAIL_LANES = 480,
    TAIL_MAP = 1024,
    MOST_HELD_PLANES = 8 /* Their weights take 9 KiB. */
};

static uint32_t cells_of(vks_map_shape map) {
    return map.width * map.height;
}

static uint32_t map_vectors(const vks_refiner *refiner, uint32_t layer) {
    return (uint32_t)vks_map_size(vks_refiner_map(refiner, layer)) / 4;
}

static bool fits_tail(const vks_refiner *refiner, uint32_t layer) {
    const vks_map_shape out = vks_refiner_map(refiner, layer + 1);
    const uint32_t tasks = vks_divide_up(cells_of(out), 4) * out.channels / RECORD_HALVES;
    return map_vectors(refiner, layer) <= TAIL_MAP && VKS_REFINER_TAPS * tasks <= TAIL_LANES;
}

/* The first layer is never in the tail, which cannot normalise. */
static uint32_t count_passes(const vks_limits *limits, const vks_refiner *refiner) {
    uint32_t passes = refiner->layer_count;
    while (vks_has_wide_groups(limits) && !limits->cpu && passes > 1 &&
           refiner->layer_count - passes < VKS_MOST_TAIL_LAYERS && fits_tail(refiner, passes - 1))
        passes--;
    return passes;
}

/* Longer runs and more planes load less for each product, but leave fewer lanes to fill a GPU, and
 * take more registers. Slices give small maps more lanes, and the second look has few boxes. The
 * choice never follows their number, since slices change the order of a sum. */
static vks_refine_convolve_constants tune(const vks_limits *limits, const vks_refiner *refiner,
                                          uint32_t layer, bool is_second_look) {
    const vks_map_shape in = vks_refiner_map(refiner, layer);
    const vks_map_shape out = vks_refiner_map(refiner, layer + 1);
    vks_refine_convolve_constants shape = {.local_size_x = 128,
                                           .slices = 1,
                                           .run = 1,
                                           .planes = 2,
                                           .stride = refiner->layers[layer].stride,
                                           .normalises = layer == 0,
                                           .lean = limits->registers <= 128,
                                           .held = vks_min(in.channels / 4, MOST_HELD_PLANES),
                                           .in_width = in.width,
                                           .in_height = in.height,
                                           .in_planes = in.channels / 4,
                                           .out_planes = out.channels / 4};
    if (limits->cpu) {
        shape.local_size_x = 8;
        shape.run = 4;
        shape.held = 1;
    } else if (is_second_look || cells_of(out) < 128) {
        shape.slices = layer > 0 ? 4 : 1;
    } else {
        shape.run = 2;
        shape.slices = layer > 0 && vks_has_wide_groups(limits) ? 2 : 1;
        shape.local_size_x *= shape.slices;
    }
    return shape;
}

/* From the model's order to that of convolve.comp. Returns the model's next weight. */
static const uint16_t *order_convolution(const uint16_t *halves, uint32_t inputs, uint32_t outputs,
                                         float *ordered) {
    for (size_t tap = 0; tap < VKS_REFINER_TAPS; tap++)
        for (size_t in = 0; in < inputs; in++)
            for (size_t out = 0; out < outputs; out++) {
                const size_t plane = out / 4 * (inputs / 4) + in / 4;
                const size_t row = (plane * VKS_REFINER_TAPS + tap) * 4 + in % 4;
                ordered[row * 4 + out % 4] = vks_half_to_float(*halves++);
            }
    for (size_t out = 0; out < outputs; out++)
        ordered[(size_t)VKS_REFINER_TAPS * inputs * outputs + out] = vks_half_to_float(*halves++);
    return halves;
}

/* Returns the first of the weights that are left, or NULL if memory ran out. */
static const uint16_t *add_convolution_weights(vks_recipe *recipe, vks_device_network *network) {
    const vks_refiner *refiner = network->refiner;
    float *ordered = vks_recipe_allocate(recipe, refiner->weight_count * sizeof *ordered);
    if (!ordered)
        return NULL;
    const uint16_t *halves = refiner->weights;
    for (uint32_t i = 0; i < network->passes; i++) {
        const size_t first = (size_t)(halves - refiner->weights);
        const uint32_t outputs = refiner->layers[i].channels;
        halves = order_convolution(halves, vks_refiner_map(refiner, i).channels, outputs,
                                   ordered + first);
        network->first_weights[i] = (uint32_t)first / 4;
        network->first_biases[i] = ((uint32_t)(halves - refiner->weights) - outputs) / 4;
    }
    network->convolution_weights =
        vks_recipe_table(recipe, "refiner's weights", ordered,
                         (size_t)(halves - refiner->weights) * sizeof *ordered);
    return halves;
}

/* From rows by place and channel, to rows by plane, place and channel. Returns the next weight. */
static const uint16_t *order_by_plane(const uint16_t *halves, size_t places, size_t channels,
                                      size_t outputs, uint16_t *ordered) {
    for (size_t place = 0; place < places; place++)
        for (size_t c = 0; c < channels; c++, halves += outputs)
            memcpy(ordered + ((c / 4 * places + place) * 4 + c % 4) * outputs, halves,
                   outputs * sizeof *halves);
    return halves;
}

/* In the records that judge.comp describes, with the tail's last. They stay 16-bit, since every box
 * loads them all. */
static void add_dense_weights(vks_recipe *recipe, const uint16_t *halves,
                              vks_device_network *network) {
    const vks_refiner *refiner = network->refiner;
    const vks_map_shape map = vks_refiner_map(refiner, refiner->layer_count);
    const size_t hidden = refiner->hidden, first_unit = vks_map_size(map) * hidden;
    size_t used = first_unit + (hidden + 1) * RECORD_HALVES;
    uint16_t *ordered =
        vks_recipe_allocate(recipe, (used + refiner->weight_count) * sizeof *halves);
    if (!ordered)
        return;
    for (uint32_t i = network->passes; i < refiner->layer_count; i++) {
        const size_t inputs = vks_refiner_map(refiner, i).channels,
                     outputs = refiner->layers[i].channels;
        network->first_weights[i] = (uint32_t)(used / RECORD_HALVES);
        halves = order_by_plane(halves, VKS_REFINER_TAPS, inputs, outputs, ordered + used);
        used += VKS_REFINER_TAPS * inputs * outputs;
        for (size_t out = 0; out < outputs; out++)
            ordered[used++] = *halves++;
    }
    halves = order_by_plane(halves, cells_of(map), map.channels, hidden, ordered);
    uint16_t *units = ordered + first_unit;
    for (size_t unit = 0; unit < hidden; unit++)
        units[unit * RECORD_HALVES + VKS_REFINER_OUTPUTS] = *halves++;
    for (size_t unit = 0; unit <= hidden; unit++, halves += VKS_REFINER_OUTPUTS)
        memcpy(units + unit * RECORD_HALVES, halves, VKS_REFINER_OUTPUTS * sizeof *halves);
    network->first_dense_bias = (uint32_t)(first_unit / RECORD_HALVES);
    network->dense_weights =
        vks_recipe_table(recipe, "refiner's dense weights", ordered, used * sizeof *halves);
}

void vks_add_network(vks_recipe *recipe, const vks_refiner *refiner, uint32_t boxes,
                     vks_device_network *network) {
    *network = (vks_device_network){.refiner = refiner};
    network->steps = vks_add_network_steps(recipe, refiner, &network->step_constants);
    if (network->steps.kind == VKS_NO_RESOURCE) {
        network->passes = count_passes(&recipe->limits, refiner);
        const uint16_t *dense = add_convolution_weights(recipe, network);
        if (dense)
            add_dense_weights(recipe, dense, network);
    }
    for (uint32_t i = 0; i <= network->passes; i++)
        network->map_sizes[i % 2] =
            vks_max(network->map_sizes[i % 2], boxes * map_vectors(refiner, i));
    for (size_t i = 0; i < 2 && i <= network->passes; i++)
        network->maps[i] =
            vks_recipe_scratch(recipe, "refiner's maps for max_proposals boxes in each frame",
                               (uint64_t)network->map_sizes[i] * VEC4_BYTES * recipe->batch_size);
}

vks_pass vks_convolution_pass(const vks_recipe *recipe, const vks_device_network *network,
                              uint32_t layer, const vks_hit_list *hits, uint32_t boxes,
                              bool is_second_look) {
    const vks_refine_convolve_constants shape =
        tune(&recipe->limits, network->refiner, layer, is_second_look);
    const vks_map_shape out = vks_refiner_map(network->refiner, layer + 1);
    const vks_refine_convolve_push push = {.hits_size = hits->item_words,
                                           .most_boxes = boxes,
                                           .in_size = network->map_sizes[layer % 2],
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
                                (shape.out_planes / shape.planes),
                      .work = 2ULL * boxes * vks_map_size(out) * VKS_REFINER_TAPS * 4 *
                              shape.in_planes};
}

vks_refine_judge_constants vks_describe_judging(const vks_limits *limits,
                                                const vks_device_network *network,
                                                vks_refine_judge_push *push) {
    const vks_refiner *refiner = network->refiner;
    const uint32_t tail = refiner->layer_count - network->passes;
    push->first_bias = network->first_dense_bias;
    /* The shader divides by the strides of absent layers too. */
    vks_refiner_layer layers[VKS_MOST_TAIL_LAYERS] = {{RECORD_HALVES, 1}, {RECORD_HALVES, 1}};
    for (uint32_t i = 0; i < tail; i++) {
        layers[i] = refiner->layers[network->passes + i];
        push->tail_weights[i] = network->first_weights[network->passes + i];
    }
    /* A software device takes the fewest lanes that hold the widest dense layer. */
    const uint32_t lanes =
        limits->cpu ? VKS_REFINER_MAX_CHANNELS / RECORD_HALVES : vks_min(limits->invocations, 256);
    const vks_map_shape in = vks_refiner_map(refiner, network->passes);
    return (vks_refine_judge_constants){.local_size_x = tail ? TAIL_LANES : lanes,
                                        .tail = tail,
                                        .turns = limits->few_registers ? 1 : 2,
                                        .hidden = refiner->hidden,
                                        .in_width = in.width,
                                        .in_height = in.height,
                                        .in_planes = in.channels / 4,
                                        .first_stride = layers[0].stride,
                                        .first_octets = layers[0].channels / RECORD_HALVES,
                                        .second_stride = layers[1].stride,
                                        .second_octets = layers[1].channels / RECORD_HALVES};
}
