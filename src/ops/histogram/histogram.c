/* The histogram, and the equalisation that starts with one. */
#include "ops/histogram/counters.h"
#include "ops/histogram/interface.h"
#include "ops/reduce/masked.h"

#include <math.h>
#include <vksight/histogram.h>

extern const vks_shader vks_shader_histogram_count, vks_shader_equalize_table,
    vks_shader_equalize_map;

/* More workgroups fill a large GPU, but each ends by adding all its counters to the result. So
 * there are few, and each lane takes at least LEAST_STEPS quads. */
enum { MOST_GROUPS = 256, MOST_LANES = 1 << 17, LEAST_STEPS = 4 };
enum { MAP_GROUP_QUADS = 512 }; /* As in equalize_map.comp. */
static const float least_range = 1e-30F, most_bound = 1e37F;

typedef struct binning {
    uint32_t bins;
    float low, high;
} binning;

/* cv::calcHist's arithmetic, for a value inside the range. */
static uint32_t bin_of(const binning *range, float value) {
    const double scale = range->bins / ((double)range->high - (double)range->low);
    const double scaled = (double)value * scale, offset = -scale * (double)range->low;
    return (uint32_t)fmin(fmax(floor(scaled + offset), 0), range->bins - 1);
}

/* These two do the same as common/float_keys.glsl. */
static uint32_t key_of(float value) {
    const uint32_t bits = vks_float_bits(value);
    return bits >= 0x80000000u ? 0 - bits : bits + 0x80000000u;
}

static float float_of(uint32_t key) {
    const uint32_t bits = key >= 0x80000000u ? key - 0x80000000u : 0 - key;
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The key of the least float in this bin or a later one, or else that of the range's end. */
static uint32_t first_key(const binning *range, uint32_t bin) {
    uint32_t first = key_of(range->low), end = key_of(range->high);
    while (first < end) {
        const uint32_t middle = first + (end - first) / 2;
        if (bin_of(range, float_of(middle)) >= bin)
            end = middle;
        else
            first = middle + 1;
    }
    return first;
}

static vks_resource add_table(vks_recipe *recipe, const binning *range, bool floats) {
    const uint32_t count = floats ? range->bins + 1 : 256;
    uint32_t *table = vks_recipe_allocate(recipe, count * sizeof *table);
    for (uint32_t i = 0; table && i < count; i++) {
        if (floats)
            table[i] = first_key(range, i) - key_of(range->low);
        else if ((float)i >= range->low && (float)i < range->high)
            table[i] = bin_of(range, (float)i);
        else
            table[i] = range->bins;
    }
    return vks_recipe_table(recipe, "table of bins", table, count * sizeof *table);
}

/* Rows come in powers of two, so that few pipelines serve all numbers of bins. */
static vks_counters choose_counters(const vks_limits *limits, const vks_masked_image *input,
                                    uint32_t bins, bool *roomy) {
    const bool floats = input->image.type == VKS_TYPE_F32;
    const uint32_t channels = input->image.channels, values = floats ? bins : 256;
    uint32_t rows = 256;
    while (rows < values)
        rows *= 2;
    const vks_counters spacious =
        vks_choose_counters(limits, rows + 1, channels, floats ? rows + 1 : 0);
    *roomy = (floats || input->mask_stride) && spacious.pitch;
    return *roomy ? spacious : vks_choose_counters(limits, values, channels, 0);
}

static void add_counting(vks_recipe *recipe, const vks_masked_image *input, const binning *range,
                         vks_resource histogram) {
    const bool floats = input->image.type == VKS_TYPE_F32;
    const uint32_t channels = input->image.channels;
    bool roomy = false;
    const vks_counters counters = choose_counters(&recipe->limits, input, range->bins, &roomy);
    const uint32_t quads = input->row_quads * (uint32_t)input->image.height;
    const uint32_t most_groups = vks_min(MOST_GROUPS, MOST_LANES / counters.lanes);
    const vks_pass clear = vks_clear_pass(histogram, range->bins * channels, 0);
    const vks_histogram_push push = {VKS_MASKED_PUSH(input),
                                     .bins = range->bins,
                                     .low_key = key_of(range->low),
                                     .span = key_of(range->high) - key_of(range->low),
                                     .low = range->low,
                                     .per_range = 1 / (range->high - range->low)};
    const vks_pass count = {
        .shader = &vks_shader_histogram_count,
        .constants = VKS_CONSTANTS(vks_histogram_constants, VKS_MASKED_CONSTANTS(input),
                                   .local_size_x = counters.lanes, .rows = counters.rows,
                                   .pitch = counters.pitch, .roomy = roomy),
        .bindings = {input->source, input->mask, add_table(recipe, range, floats), histogram},
        .push = VKS_PUSH_FROM(push),
        .groups = vks_min(vks_divide_up(quads, counters.lanes * LEAST_STEPS), most_groups)};
    vks_recipe_pass(recipe, &clear);
    vks_recipe_pass(recipe, &count);
}

static vks_status describe_histogram(const vks_plan_desc *base, vks_recipe *recipe,
                                     vks_error *error) {
    const vks_histogram_desc *desc = (const vks_histogram_desc *)base;
    vks_masked_image input;
    VKS_TRY(vks_add_masked_input(recipe, desc->input, desc->mask, &input, error));
    VKS_TRY(vks_check_range("bins", desc->bins, 1, VKS_HISTOGRAM_MAX_BINS / input.image.channels,
                            error));
    if (!(desc->low >= -most_bound && desc->high <= most_bound &&
          desc->high - desc->low >= least_range))
        return VKS_INVALID(error,
                           "low is %g and high is %g; high must exceed low by %g or more, and both "
                           "must be from %g to %g",
                           (double)desc->low, (double)desc->high, (double)least_range,
                           (double)-most_bound, (double)most_bound);
    vks_image output = {(int32_t)desc->bins, 1, VKS_TYPE_U32, input.image.channels, 0};
    add_counting(recipe, &input, &(binning){desc->bins, desc->low, desc->high},
                 vks_recipe_image_output(recipe, "histogram", &output));
    return VKS_OK;
}

static vks_status describe_equalize(const vks_plan_desc *desc, vks_recipe *recipe,
                                    vks_error *error) {
    vks_image image = ((const vks_equalize_desc *)desc)->input;
    VKS_TRY(vks_check_image("input", &image, VKS_TYPE_BIT(VKS_TYPE_U8), 1, error));
    vks_masked_image input;
    VKS_TRY(vks_add_masked_input(recipe, image, (vks_image){0}, &input, error));
    vks_image output = {image.width, image.height, VKS_TYPE_U8, 1, 0};
    const vks_resource target = vks_recipe_image_output(recipe, "equalised image", &output);
    const vks_resource table = vks_recipe_scratch(recipe, "histogram", 256 * sizeof(uint32_t));
    const uint32_t quads = input.row_quads * (uint32_t)image.height;
    const vks_pass levels = {
        .shader = &vks_shader_equalize_table, .bindings = {table}, .groups = 1};
    const vks_pass map = {
        .shader = &vks_shader_equalize_map,
        .bindings = {input.source, table, target},
        .push = VKS_PUSH(vks_equalize_map_push, .quads = quads, .row_quads = input.row_quads,
                         .source_stride = image.row_stride, .target_stride = output.row_stride),
        .groups = vks_divide_up(quads, MAP_GROUP_QUADS)};
    add_counting(recipe, &input, &(binning){256, 0, 256}, table);
    vks_recipe_pass(recipe, &levels);
    vks_recipe_pass(recipe, &map);
    return VKS_OK;
}

void vks_histogram_defaults(vks_histogram_desc *desc, size_t size) {
    static const vks_operator op = {"vksight histogram", VKS_DESC_TYPE(vks_histogram_desc, high),
                                    describe_histogram};
    const vks_histogram_desc defaults = {
        .base = {.op = &op, .slot_count = 1}, .bins = 256, .high = 256};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

void vks_equalize_defaults(vks_equalize_desc *desc, size_t size) {
    static const vks_operator op = {"vksight equalize", VKS_DESC_TYPE(vks_equalize_desc, input),
                                    describe_equalize};
    vks_write_desc(desc, size, &(vks_equalize_desc){.base = {.op = &op, .slot_count = 1}},
                   sizeof *desc);
}
