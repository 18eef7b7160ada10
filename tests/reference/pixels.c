/* The steps that work pixel by pixel: resizing and gradients. */
#include "reference/hog.h"

#include "support/check.h"

#include <float.h>

typedef struct tap {
    int32_t first, second, weight; /* The second pixel's weight, out of 256. */
} tap;

static tap find_tap(int32_t target, int32_t source_length, int32_t target_length) {
    const double ratio = 1 / ((double)target_length / source_length);
    const double position = ratio * (target + 0.5) - 0.5;
    const int32_t first = (int32_t)floor(position), last = source_length - 1;
    if (first < 0)
        return (tap){0, 0, 0};
    if (first >= last)
        return (tap){last, last, 0};
    return (tap){first, first + 1, ref_round(256 * (position - first))};
}

static int32_t blend_row(const test_image *image, tap column, int32_t y, int32_t channel) {
    return (256 - column.weight) * image_at(image, column.first, y)[channel] +
           column.weight * image_at(image, column.second, y)[channel];
}

vks_size ref_level_size(const test_image *image, double scale) {
    return (vks_size){ref_round(image->width / scale), ref_round(image->height / scale)};
}

test_image ref_resize(const test_image *image, vks_size size) {
    const test_image resized = image_create(size.width, size.height, image->channels);
    for (int32_t y = 0; y < size.height; y++) {
        const tap row = find_tap(y, image->height, size.height);
        for (int32_t x = 0; x < size.width; x++) {
            const tap column = find_tap(x, image->width, size.width);
            for (int32_t c = 0; c < image->channels; c++) {
                const int32_t sum = (256 - row.weight) * blend_row(image, column, row.first, c) +
                                    row.weight * blend_row(image, column, row.second, c);
                image_at(&resized, x, y)[c] = (uint8_t)((sum + 32768) / 65536);
            }
        }
    }
    return resized;
}

static int32_t wrap(int32_t value, int32_t period) {
    return (value % period + period) % period;
}

static int32_t reflect(int32_t position, int32_t length) {
    if (length == 1)
        return 0;
    const int32_t period = 2 * (length - 1), folded = wrap(position, period);
    return folded < length ? folded : period - folded;
}

static float intensity(const test_image *image, int32_t x, int32_t y, int32_t channel, bool gamma) {
    const float value =
        image_at(image, reflect(x, image->width), reflect(y, image->height))[channel];
    return gamma ? sqrtf(value) : value;
}

typedef struct slope {
    float x, y;
} slope;

static slope steepest_channel(const test_image *image, int32_t x, int32_t y, bool gamma,
                              bool red_wins_ties) {
    slope best = {0, 0};
    float best_square = -1;
    for (int32_t turn = 0; turn < image->channels; turn++) {
        const int32_t c = red_wins_ties ? turn : image->channels - 1 - turn;
        const slope here = {
            intensity(image, x + 1, y, c, gamma) - intensity(image, x - 1, y, c, gamma),
            intensity(image, x, y + 1, c, gamma) - intensity(image, x, y - 1, c, gamma)};
        const float square = here.x * here.x + here.y * here.y;
        if (square > best_square) {
            best = here;
            best_square = square;
        }
    }
    return best;
}

/* OpenCV's polynomial, not the true angle. */
static double degrees(double x, double y) {
    const double r = fmin(fabs(x), fabs(y)) / (fmax(fabs(x), fabs(y)) + DBL_EPSILON), r2 = r * r;
    double angle =
        57.29577951308232 * r *
        (0.9997878412794807 +
         r2 * (-0.3258083974640975 + r2 * (0.1555786518463281 - r2 * 0.04432655554792128)));
    if (fabs(y) > fabs(x))
        angle = 90 - angle;
    if (x < 0)
        angle = 180 - angle;
    return y < 0 ? 360 - angle : angle;
}

static vks_hog_gradient vote(const vks_model_desc *model, double x, double y) {
    const double magnitude = sqrt(x * x + y * y);
    const double place = degrees(x, y) * model->bins / (model->signed_gradients ? 360 : 180) - 0.5;
    const int32_t bin = (int32_t)floor(place);
    const double share = place - bin;
    return (vks_hog_gradient){
        {(float)(magnitude * (1 - share)), (float)(magnitude * share)},
        {(uint16_t)wrap(bin, (int32_t)model->bins), (uint16_t)wrap(bin + 1, (int32_t)model->bins)}};
}

ref_gradients ref_compute_gradients(const vks_model_desc *model, const test_image *image,
                                    vks_size padding) {
    const vks_size size = {image->width + 2 * padding.width, image->height + 2 * padding.height};
    vks_hog_gradient *pixels = allocate((size_t)size.width * (size_t)size.height, sizeof *pixels);
    /* OpenCV's vector loop takes four columns at a time, and its tail breaks ties differently. */
    const int32_t tail = size.width - size.width % 4;
    for (int32_t y = 0; y < size.height; y++)
        for (int32_t x = 0; x < size.width; x++) {
            const slope best = steepest_channel(image, x - padding.width, y - padding.height,
                                                model->gamma, x >= tail);
            pixels[y * size.width + x] = vote(model, best.x, best.y);
        }
    return (ref_gradients){size, pixels};
}
