/* Each operator by its definition. The bounds are those that the docs state. */
#include "ops/images/cases.h"

#include "support/check.h"

#include <math.h>
#include <stdlib.h>

/* As fractions of the sum of the terms' magnitudes. */
static const double sum_bound = 4e-5, short_sum_bound = 1e-6;

static reference create(int32_t width, int32_t height, vks_type type, uint32_t channels,
                        size_t fields) {
    const size_t count = (size_t)width * (size_t)height * channels * fields;
    return (reference){{width, height, type, channels, 0},
                       0,
                       allocate(count, sizeof(double)),
                       allocate(count, sizeof(double))};
}

static void put(reference *result, double value, double bound) {
    result->values[result->count] = value;
    result->bounds[result->count++] = bound;
}

static double pixel(const image_case *item, int32_t x, int32_t y, uint32_t channel) {
    return element_at(&item->input, item->pixels, x, y, channel);
}

static bool is_chosen(const image_case *item, int32_t x, int32_t y) {
    return !item->mask_pixels || element_at(&item->mask, item->mask_pixels, x, y, 0) != 0;
}

static bool has_floats(const image_case *item) {
    return item->input.type == VKS_TYPE_F32;
}

static double to_byte(double value) {
    return fmin(fmax(nearbyint(value), 0), 255);
}

static int32_t mirror(int32_t at, int32_t size) {
    while (size > 1 && (at < 0 || at >= size))
        at = at < 0 ? -at : 2 * size - 2 - at;
    return size > 1 ? at : 0;
}

/* Puts the result's element (x, y, channel). */
typedef void (*element_rule)(const image_case *item, int32_t x, int32_t y, uint32_t channel,
                             reference *result);

static reference fill(const image_case *item, vks_image shape, element_rule rule) {
    reference result = create(shape.width, shape.height, shape.type, shape.channels,
                              item->op == OP_MINMAX ? 6 : 1);
    for (int32_t y = 0; y < shape.height; y++)
        for (int32_t x = 0; x < shape.width; x++)
            for (uint32_t channel = 0; channel < shape.channels; channel++)
                rule(item, x, y, channel, &result);
    return result;
}

static void put_grey(const image_case *item, int32_t x, int32_t y, uint32_t channel,
                     reference *result) {
    if (item->input.channels == 1) {
        put(result, pixel(item, x, y, channel), 0);
        return;
    }
    const double red = pixel(item, x, y, item->blue_first ? 2 : 0), green = pixel(item, x, y, 1);
    const double blue = pixel(item, x, y, item->blue_first ? 0 : 2);
    if (has_floats(item))
        put(result, 0.299 * red + 0.587 * green + 0.114 * blue,
            short_sum_bound * (0.299 * fabs(red) + 0.587 * fabs(green) + 0.114 * fabs(blue)));
    else
        put(result, floor((9798 * red + 19235 * green + 3735 * blue) / 32768 + 0.5), 0);
}

static void put_converted(const image_case *item, int32_t x, int32_t y, uint32_t channel,
                          reference *result) {
    const float product = (float)pixel(item, x, y, channel) * item->scale;
    const double value = (double)(product + item->delta);
    put(result, item->type == VKS_TYPE_U8 ? to_byte(value) : value, 0);
}

static void put_transposed(const image_case *item, int32_t x, int32_t y, uint32_t channel,
                           reference *result) {
    put(result, pixel(item, y, x, channel), 0);
}

static void put_integral(const image_case *item, int32_t x, int32_t y, uint32_t channel,
                         reference *result) {
    if (x == 0 || y == 0) {
        put(result, 0, 0);
        return;
    }
    const size_t left = result->count - 1, above = result->count - (size_t)result->shape.width;
    const double value = pixel(item, x - 1, y - 1, channel);
    const double *sums = result->values, *bounds = result->bounds;
    const double bound = bounds[left] + bounds[above] - bounds[above - 1] + sum_bound * fabs(value);
    put(result, sums[left] + sums[above] - sums[above - 1] + value, has_floats(item) ? bound : 0);
}

static vks_rect reduced_part(const image_case *item, int32_t x, int32_t y) {
    return (vks_rect){x, y, item->to == VKS_REDUCE_TO_ROW ? 1 : item->input.width,
                      item->to == VKS_REDUCE_TO_COLUMN ? 1 : item->input.height};
}

static void put_sum(const image_case *item, int32_t left, int32_t top, uint32_t channel,
                    reference *result) {
    const vks_rect part = reduced_part(item, left, top);
    double sum = 0, magnitude = 0, count = 0;
    for (int32_t y = top; y < top + part.height; y++) {
        for (int32_t x = left; x < left + part.width; x++) {
            const double value = is_chosen(item, x, y) ? pixel(item, x, y, channel) : 0;
            sum += value;
            magnitude += fabs(value);
            count += is_chosen(item, x, y);
        }
    }
    const double divisor = item->op == OP_MEAN ? fmax(count, 1) : 1;
    const double byte_bound = item->op == OP_MEAN ? short_sum_bound : 0;
    put(result, sum / divisor, (has_floats(item) ? sum_bound : byte_bound) * magnitude / divisor);
}

static void put_extremes(const image_case *item, int32_t left, int32_t top, uint32_t channel,
                         reference *result) {
    const vks_rect part = reduced_part(item, left, top);
    double values[2] = {0, 0}, places[2][2] = {{-1, -1}, {-1, -1}};
    for (int32_t y = top; y < top + part.height; y++) {
        for (int32_t x = left; x < left + part.width; x++) {
            const double value = pixel(item, x, y, channel);
            for (int i = 0; i < 2 && is_chosen(item, x, y) && !isnan(value); i++) {
                if (places[i][0] < 0 || (i == 0 ? value < values[i] : value > values[i])) {
                    values[i] = value;
                    places[i][0] = x;
                    places[i][1] = y;
                }
            }
        }
    }
    for (int i = 0; i < 6; i++)
        put(result, i < 2 ? values[i] : places[i / 2 - 1][i % 2], 0);
}

static reference count_bins(const image_case *item) {
    const uint32_t channels = item->input.channels;
    const double low = (double)item->low, high = (double)item->high;
    const double scale = item->bins / (high - low), offset = -scale * low;
    reference result = create((int32_t)item->bins, 1, VKS_TYPE_U32, channels, 1);
    result.count = item->bins * channels;
    for (int32_t y = 0; y < item->input.height; y++) {
        for (int32_t x = 0; x < item->input.width; x++) {
            for (uint32_t c = 0; c < channels && is_chosen(item, x, y); c++) {
                const double value = pixel(item, x, y, c), scaled = value * scale;
                const double bin = fmin(fmax(floor(scaled + offset), 0), item->bins - 1);
                if (value >= low && value < high)
                    result.values[(size_t)bin * channels + c]++;
            }
        }
    }
    return result;
}

/* The part may reach into a mirrored border. */
static void count_part(const image_case *item, vks_rect part, int32_t counts[256]) {
    for (int32_t y = part.y; y < part.y + part.height; y++)
        for (int32_t x = part.x; x < part.x + part.width; x++)
            counts[(int)pixel(item, mirror(x, item->input.width), mirror(y, item->input.height),
                              0)]++;
}

static void accumulate(const int32_t counts[256], int32_t total, float levels[256]) {
    const float scale = 255.0F / (float)total;
    for (int32_t i = 0, sum = 0; i < 256; i++) {
        sum += counts[i];
        levels[i] = (float)to_byte((double)((float)sum * scale));
    }
}

static reference equalize(const image_case *item) {
    const int32_t width = item->input.width, height = item->input.height;
    int32_t counts[256] = {0}, darkest = 0;
    count_part(item, (vks_rect){0, 0, width, height}, counts);
    while (darkest < 255 && counts[darkest] == 0)
        darkest++;
    const int32_t brighter = width * height - counts[darkest];
    counts[darkest] = 0;
    float levels[256] = {0};
    if (brighter)
        accumulate(counts, brighter, levels);
    reference result = create(width, height, VKS_TYPE_U8, 1, 1);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            put(&result, brighter ? (double)levels[(int)pixel(item, x, y, 0)] : darkest, 0);
    return result;
}

static void find_tile_levels(const image_case *item, vks_rect tile, float levels[256]) {
    const int32_t area = tile.width * tile.height;
    const int32_t clip =
        item->clip_limit > 0 ? (int32_t)fmax(item->clip_limit * area / 256, 1) : area;
    int32_t counts[256] = {0}, clipped = 0;
    count_part(item, tile, counts);
    for (int i = 0; i < 256; i++) {
        clipped += counts[i] > clip ? counts[i] - clip : 0;
        counts[i] = counts[i] > clip ? clip : counts[i];
    }
    for (int i = 0; i < 256; i++)
        counts[i] += clipped / 256;
    for (int i = 0, rest = clipped % 256; i < rest; i++)
        counts[i * (256 / rest)]++;
    accumulate(counts, area, levels);
}

typedef struct neighbours {
    int32_t first, second;
    float weight; /* Of the second. */
} neighbours;

static neighbours find_neighbours(int32_t at, int32_t tile_side, int32_t tiles) {
    const float scaled = (float)at * (1.0F / (float)tile_side), place = scaled - 0.5F;
    const int32_t first = (int32_t)floorf(place);
    return (neighbours){first < 0 ? 0 : first, first + 1 < tiles ? first + 1 : tiles - 1,
                        place - floorf(place)};
}

static float blend(float first, float second, float weight) {
    const float a = first * (1 - weight), b = second * weight;
    return a + b;
}

static reference equalize_tiles(const image_case *item) {
    const int32_t width = item->input.width, height = item->input.height;
    const int32_t across = item->tiles.width, down = item->tiles.height;
    const int32_t padded = width % across || height % down;
    const vks_size tile = {width / across + padded, height / down + padded};
    float(*levels)[256] = allocate((size_t)across * (size_t)down, sizeof *levels);
    for (int32_t i = 0; i < across * down; i++)
        find_tile_levels(
            item,
            (vks_rect){i % across * tile.width, i / across * tile.height, tile.width, tile.height},
            levels[i]);
    reference result = create(width, height, VKS_TYPE_U8, 1, 1);
    for (int32_t y = 0; y < height; y++) {
        const neighbours rows = find_neighbours(y, tile.height, down);
        float(*upper)[256] = levels + rows.first * across,
        (*lower)[256] = levels + rows.second * across;
        for (int32_t x = 0; x < width; x++) {
            const neighbours at = find_neighbours(x, tile.width, across);
            const int value = (int)pixel(item, x, y, 0);
            const float above = blend(upper[at.first][value], upper[at.second][value], at.weight);
            const float below = blend(lower[at.first][value], lower[at.second][value], at.weight);
            put(&result, to_byte((double)blend(above, below, rows.weight)), 0);
        }
    }
    free(levels);
    return result;
}

/* Down blurs and keeps every second pixel. Up puts zeros between the pixels and blurs. */
static void put_blurred(const image_case *item, int32_t x, int32_t y, uint32_t channel,
                        reference *result) {
    static const double taps[] = {1, 4, 6, 4, 1};
    const int32_t spread = item->op == OP_PYRUP ? 2 : 1, step = 3 - spread;
    double sum = 0, magnitude = 0;
    for (int32_t i = 0; i < 25; i++) {
        const int32_t column = mirror(step * x + i % 5 - 2, spread * item->input.width);
        const int32_t row = mirror(step * y + i / 5 - 2, spread * item->input.height);
        if (column % spread || row % spread)
            continue;
        const double weight = taps[i % 5] * taps[i / 5] * spread * spread / 256;
        const double term = weight * pixel(item, column / spread, row / spread, channel);
        sum += term;
        magnitude += fabs(term);
    }
    if (has_floats(item))
        put(result, sum, short_sum_bound * magnitude);
    else
        put(result, floor(sum + 0.5), 0);
}

static reference reduce(const image_case *item) {
    const bool whole_numbers = item->op == OP_SUM && !has_floats(item);
    const vks_image shape = {item->to == VKS_REDUCE_TO_ROW ? item->input.width : 1,
                             item->to == VKS_REDUCE_TO_COLUMN ? item->input.height : 1,
                             whole_numbers ? VKS_TYPE_U64 : VKS_TYPE_F32, item->input.channels, 0};
    return fill(item, shape, item->op == OP_MINMAX ? put_extremes : put_sum);
}

reference reference_of(const image_case *item) {
    const int32_t width = item->input.width, height = item->input.height;
    const vks_type type = item->input.type, whole = item->wide ? VKS_TYPE_U64 : VKS_TYPE_U32;
    const uint32_t channels = item->input.channels;
    switch (item->op) {
    case OP_GREY:
        return fill(item, (vks_image){width, height, type, 1, 0}, put_grey);
    case OP_CONVERT:
        return fill(item, (vks_image){width, height, item->type, channels, 0}, put_converted);
    case OP_TRANSPOSE:
        return fill(item, (vks_image){height, width, type, channels, 0}, put_transposed);
    case OP_INTEGRAL:
        return fill(item, (vks_image){width + 1, height + 1, has_floats(item) ? type : whole, 1, 0},
                    put_integral);
    case OP_HISTOGRAM:
        return count_bins(item);
    case OP_EQUALIZE:
        return equalize(item);
    case OP_CLAHE:
        return equalize_tiles(item);
    case OP_PYRDOWN:
        return fill(item, (vks_image){(width + 1) / 2, (height + 1) / 2, type, channels, 0},
                    put_blurred);
    case OP_PYRUP:
        return fill(item, (vks_image){2 * width, 2 * height, type, channels, 0}, put_blurred);
    default:
        return reduce(item);
    }
}

void reference_free(reference *result) {
    free(result->values);
    free(result->bounds);
}
