#include "passes/refine/steps.h"

#include <vksight/hog.h>

/* As in the shader. Sizes and places count uvec4, which hold an octet of 16-bit floats. */
enum {
    TEAMS = 20,
    LANES = 32 * TEAMS,
    MOVES = 2 * LANES,
    SIDE = 16, /* Of a matrix. */
    OCTET = 8,
    QUAD_BYTES = 16,
    SUMS_PITCH = 5,
    SUMS_SIZE = SIDE * SUMS_PITCH,
    CROP_PITCH = 3,
    TAP_SIZE = SIDE * CROP_PITCH,
    FIRST_WEIGHTS = (VKS_REFINER_TAPS + 1) * TAP_SIZE,
    BIASES_SIZE = 8, /* Half of it keeps the next weights on a cache line. */
    FIRST_STEP = FIRST_WEIGHTS + BIASES_SIZE,
    TASK_WEIGHTS = VKS_REFINER_TAPS * SIDE * SIDE / OCTET,
    FIRST_TASK_CELLS = 32,
    MOST_SLICES = 4,
    OUTPUT_LANES = 20, /* For each output. Each takes four hidden units, or the bias. */
    /* A bit for each of a proposal's eight hits, the outputs' products, and the box. */
    OTHER_SHARED_BYTES = VKS_HOG_MAX_PROPOSALS + 4 * VKS_REFINER_OUTPUTS * OUTPUT_LANES + 64,
    INPUT_PITCH = 4,
    NO_INPUTS = 0xffff,
    HALF_ONE = 0x3c00
};

typedef struct step {
    vks_map_shape in, out;
    bool is_dense;
    uint32_t slices; /* Of 16 input channels. */
    uint32_t pitch;  /* Of the input's cells. */
} step;

/* Of 16 output channels. */
static uint32_t count_bands(const step *at) {
    return vks_divide_up(at->out.channels, SIDE);
}

/* Of 16 output cells. A matrix's cells lie one after another, so each row gets an unused one. */
static uint32_t count_spans(const step *at) {
    return vks_divide_up(at->out.height * (at->out.width + 1) - 1, SIDE);
}

static uint32_t count_tasks(const step *at) {
    return count_spans(at) * count_bands(at) * at->slices;
}

/* Of the input with its border. Even and odd columns and rows lie apart, so that neighbouring
 * outputs read neighbouring cells. */
static uint32_t input_place(const step *at, uint32_t x, uint32_t y) {
    const uint32_t row = x % 2 * (2 * at->out.height + 1) + y % 2 * (at->out.height + 1) + y / 2;
    return (row * (at->out.width + 1) + x / 2) * at->pitch;
}

static uint32_t slice_size(const step *at) {
    return 2 * input_place(at, 1, 0);
}

/* The last matrix may reach past the input. */
static uint32_t room_for(const step *at) {
    const uint32_t last_tap = (at->slices - 1) * slice_size(at) + input_place(at, 1, 1);
    return vks_max(last_tap + count_spans(at) * SIDE * at->pitch, count_tasks(at) * SUMS_SIZE);
}

static step describe_step(const vks_refiner *refiner, uint32_t index, uint32_t pitch) {
    const bool is_dense = index + 1 == refiner->layer_count;
    const vks_map_shape in = vks_refiner_map(refiner, index + 1), hidden = {1, 1, refiner->hidden};
    return (step){.in = in,
                  .out = is_dense ? hidden : vks_refiner_map(refiner, index + 2),
                  .is_dense = is_dense,
                  .slices = is_dense
                                ? vks_divide_up((uint32_t)vks_map_size(in), VKS_REFINER_TAPS * SIDE)
                                : vks_divide_up(in.channels, SIDE),
                  .pitch = pitch};
}

static bool fits(const vks_refiner *refiner, const step *at, uint32_t index) {
    const uint32_t cells = (2 * at->out.width + 1) * (2 * at->out.height + 1);
    return (at->is_dense || refiner->layers[index + 1].stride == 2) && count_tasks(at) <= TEAMS &&
           at->slices <= MOST_SLICES && cells * 2 * at->slices <= MOVES;
}

/* Where the layer before, which is NULL for the first, left an octet of a cell. */
static uint32_t sums_place(const step *before, vks_map_shape map, uint32_t cell, uint32_t octet) {
    if (!before)
        return cell * SUMS_PITCH + 2 * octet;
    const uint32_t column = cell + cell / map.width;
    const uint32_t task = (column / SIDE * count_bands(before) + octet / 2) * before->slices;
    return task * SUMS_SIZE + column % SIDE * SUMS_PITCH + 2 * (octet % 2);
}

static uint32_t repeat_edge(uint32_t bordered, uint32_t side) {
    return vks_min(vks_max(bordered, 1), side) - 1;
}

/* Octets past the input's last repeat that one. Their weights are 0, but they must be numbers. */
static uint32_t find_source(const step *at, const step *before, uint32_t x, uint32_t y,
                            uint32_t octet) {
    const vks_map_shape in = at->in;
    const uint32_t octets = in.channels / OCTET;
    if (!at->is_dense)
        return sums_place(before, in,
                          repeat_edge(y, in.height) * in.width + repeat_edge(x, in.width),
                          vks_min(octet, octets - 1));
    const uint32_t input =
        vks_min((3 * y + x) * 2 * at->slices + octet, in.width * in.height * octets - 1);
    return sums_place(before, in, input / octets, input % octets);
}

/* In the order of their targets, which spreads neighbouring lanes over the banks. */
static void list_moves(const step *at, const step *before, vks_refine_orders *orders) {
    for (uint32_t lane = 0; lane < LANES; lane++)
        orders[lane].first_move = orders[lane].second_move = UINT32_MAX;
    uint32_t count = 0;
    for (uint32_t octet = 0; octet < 2 * at->slices; octet++)
        for (uint32_t y = 0; y <= 2 * at->out.height; y++)
            for (uint32_t odd = 0; odd < 2; odd++)
                for (uint32_t x = odd; x <= 2 * at->out.width; x += 2, count++) {
                    const uint32_t target =
                        octet / 2 * slice_size(at) + input_place(at, x, y) + octet % 2;
                    *(count < LANES ? &orders[count].first_move
                                    : &orders[count - LANES].second_move) =
                        find_source(at, before, x, y, octet) | target << 16;
                }
}

static void list_tasks(const step *at, uint32_t first_weight, vks_refine_orders *orders) {
    const uint32_t span_tasks = count_bands(at) * at->slices;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const uint32_t task = lane / (LANES / TEAMS);
        const uint32_t inputs =
            task / span_tasks * SIDE * at->pitch + task % at->slices * slice_size(at);
        orders[lane].task = (first_weight + task % span_tasks * (TASK_WEIGHTS + BIASES_SIZE)) |
                            (task < count_tasks(at) ? inputs : NO_INPUTS) << 16;
        orders[lane].shape = input_place(at, 1, 0) / at->pitch |
                             input_place(at, 0, 1) / at->pitch << 10 |
                             input_place(at, 0, 2) / at->pitch << 20;
    }
}

static void put_half(uint32_t *words, size_t index, uint16_t half) {
    words[index / 2] |= (uint32_t)half << index % 2 * 16;
}

static void put_float(uint32_t *word, uint16_t half) {
    const float value = vks_half_to_float(half);
    memcpy(word, &value, sizeof value);
}

/* Each weight meets a value and its rest, so it stands twice. Returns the model's next weight. */
static const uint16_t *order_first_layer(const uint16_t *halves, uint32_t outputs,
                                         uint32_t *words) {
    const size_t row_halves = (size_t)CROP_PITCH * OCTET, others = 2 * (size_t)VKS_REFINER_BINS;
    for (size_t tap = 0; tap < VKS_REFINER_TAPS; tap++)
        for (size_t in = 0; in < VKS_REFINER_CHANNELS; in++)
            for (size_t out = 0; out < outputs; out++, halves++) {
                const bool is_bin = in < VKS_REFINER_BINS;
                const size_t at = (tap * SIDE + out) * row_halves + in + (is_bin ? 0 : OCTET);
                put_half(words, at, *halves);
                put_half(words, at + (is_bin ? OCTET : OCTET / 2), *halves);
            }
    for (size_t out = 0; out < SIDE; out++)
        for (size_t rest = 0; rest < OCTET; rest += OCTET / 2)
            put_half(words, ((size_t)VKS_REFINER_TAPS * SIDE + out) * row_halves + others + rest,
                     HALF_ONE);
    for (size_t out = 0; out < outputs; out++)
        put_float(words + 4 * (size_t)FIRST_WEIGHTS + out, *halves++);
    return halves;
}

/* For each band of outputs and slice of inputs: two matrices for each tap, and biases for the first
 * slice. */
static const uint16_t *order_step(const step *at, const uint16_t *halves, uint32_t *words) {
    const size_t tap_inputs = at->is_dense ? SIDE * at->slices : at->in.channels;
    const size_t inputs = at->is_dense ? vks_map_size(at->in) : VKS_REFINER_TAPS * tap_inputs;
    const size_t task_words = 4 * (size_t)(TASK_WEIGHTS + BIASES_SIZE);
    for (size_t i = 0; i < inputs; i++)
        for (size_t out = 0, in = i % tap_inputs; out < at->out.channels; out++)
            put_half(words + (out / SIDE * at->slices + in / SIDE) * task_words,
                     ((2 * (i / tap_inputs) + out % SIDE / OCTET) * SIDE + in % SIDE) * OCTET +
                         out % OCTET,
                     *halves++);
    for (size_t out = 0; out < at->out.channels; out++)
        put_float(words + out / SIDE * at->slices * task_words + 4 * (size_t)TASK_WEIGHTS +
                      out % SIDE,
                  *halves++);
    return halves;
}

/* The biases follow the weights, as those of one more unit. */
static void order_outputs(const uint16_t *halves, uint32_t hidden, vks_refine_orders *orders) {
    for (size_t unit = 0; unit <= hidden; unit++)
        for (size_t out = 0; out < VKS_REFINER_OUTPUTS; out++) {
            vks_refine_orders *own = &orders[out * OUTPUT_LANES + unit / 4];
            put_half(unit % 4 < 2 ? &own->first_move : &own->second_move, unit % 2, *halves++);
        }
}

static uint32_t weights_size(const step *at) {
    return count_bands(at) * at->slices * (TASK_WEIGHTS + BIASES_SIZE);
}

/* The table of one more step describes the outputs. */
static vks_resource add_tables(vks_recipe *recipe, const vks_refiner *refiner, const step *steps,
                               uint32_t count) {
    uint32_t first_weight = FIRST_STEP + (count + 1) * LANES, size = first_weight;
    for (uint32_t i = 0; i < count; i++)
        size += weights_size(&steps[i]);
    uint32_t *words = vks_recipe_allocate(recipe, (size_t)size * QUAD_BYTES);
    if (!words)
        return (vks_resource){0};
    const uint16_t *halves =
        order_first_layer(refiner->weights, refiner->layers[0].channels, words);
    for (uint32_t i = 0; i <= count; i++) {
        const step *before = i > 0 ? &steps[i - 1] : NULL;
        vks_refine_orders *orders = (vks_refine_orders *)words + FIRST_STEP + (size_t)i * LANES;
        if (i < count) {
            list_tasks(&steps[i], first_weight, orders);
            list_moves(&steps[i], before, orders);
            halves = order_step(&steps[i], halves, words + 4 * (size_t)first_weight);
            first_weight += weights_size(&steps[i]);
        } else {
            order_outputs(halves, refiner->hidden, orders);
        }
        for (uint32_t lane = 0; lane < LANES; lane++)
            orders[lane].shape |= (before ? before->slices : 1) << 28;
    }
    return vks_recipe_table(recipe, "refiner's steps", words, (size_t)size * QUAD_BYTES);
}

/* The first layer and the outputs have code of their own, for fewer shapes. */
static bool ends_fit(const vks_refiner *refiner) {
    const vks_map_shape crop = vks_refiner_map(refiner, 0);
    return refiner->layers[0].channels <= SIDE && refiner->layers[0].stride == 1 &&
           crop.width * crop.height <= TEAMS * FIRST_TASK_CELLS &&
           refiner->hidden < 4 * OUTPUT_LANES;
}

/* Returns the room that they need, or UINT32_MAX if a layer does not suit the shader. */
static uint32_t describe_steps(const vks_refiner *refiner, uint32_t pitch, step *steps) {
    const vks_map_shape crop = vks_refiner_map(refiner, 0);
    const uint32_t cells = crop.width * crop.height;
    uint32_t room = vks_max(CROP_PITCH * (crop.width + 2) * (crop.height + 2) + FIRST_WEIGHTS,
                            cells * SUMS_PITCH);
    for (uint32_t i = 0; i < refiner->layer_count; i++) {
        steps[i] = describe_step(refiner, i, pitch);
        room = vks_max(room, fits(refiner, &steps[i], i) ? room_for(&steps[i]) : UINT32_MAX);
    }
    return room;
}

vks_resource vks_add_network_steps(vks_recipe *recipe, const vks_refiner *refiner,
                                   vks_refine_network_constants *constants) {
    const vks_map_shape crop = vks_refiner_map(refiner, 0);
    if (!recipe->limits.matrices || recipe->limits.invocations < LANES || !ends_fit(refiner))
        return (vks_resource){0};
    const uint32_t most_room = (recipe->limits.shared_bytes - OTHER_SHARED_BYTES) / QUAD_BYTES;
    /* An odd pitch keeps cells in different banks, where there is room for it. */
    for (uint32_t pitch = INPUT_PITCH + 1; pitch >= INPUT_PITCH; pitch--) {
        step steps[VKS_REFINER_MAX_LAYERS];
        const uint32_t room = describe_steps(refiner, pitch, steps);
        if (room > most_room)
            continue;
        *constants = (vks_refine_network_constants){.local_size_x = LANES,
                                                    .room = room,
                                                    .steps = refiner->layer_count,
                                                    .in_width = crop.width,
                                                    .in_height = crop.height,
                                                    .pitch = pitch,
                                                    .hidden = refiner->hidden};
        return add_tables(recipe, refiner, steps, refiner->layer_count);
    }
    return (vks_resource){0};
}
