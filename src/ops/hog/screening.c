#include "ops/hog/screening.h"

#include "ops/hog/tuning.h"

#include <float.h>
#include <math.h>

enum {
    /* A smaller window's exact sum is too quick to be worth a second pass. */
    LEAST_BLOCKS = 48,
    /* A suspect costs as much as this many windows of a tile. With more of them, all are scored. */
    SUSPECT_COST = 48,
    SPARE_SUSPECTS = 2048, /* A small frame leaves the device idle, so it can take more. */
    FEATURE_STEPS = 255,
    WEIGHT_STEPS = 127
};

/* In steps. Rounding gives 0.5, and the rest allows for a device's inexact conversion. */
static const double FEATURE_ERROR = 0.6;
/* The length of a normalised block is below 1, but for rounding. */
static const double BLOCK_LENGTH = 1.001;

/* With w = step * q + r, the sum of w f exceeds that of the rounded values by at most step |q|
 * times each feature's error, plus the sum of r f. No feature is negative, so by Cauchy-Schwarz a
 * block's share of the latter is at most the length of its positive r. Last comes the rounding of
 * floats. */
static double round_block(const float *weights, size_t planes, size_t plane_size, double step,
                          int8_t *rounded) {
    double of_features = 0, rests = 0, squares = 0;
    for (size_t i = 0; i < 4 * planes; i++) {
        const size_t at = i / 4 * plane_size + i % 4;
        rounded[at] = (int8_t)rint(weights[at] / step);
        of_features += fabs(step * rounded[at]) * FEATURE_ERROR / FEATURE_STEPS;
        rests += pow(fmax(weights[at] - step * rounded[at], 0), 2);
        squares += pow(weights[at], 2);
    }
    const double terms = (double)(planes * plane_size);
    return of_features + BLOCK_LENGTH * (sqrt(rests) + terms * FLT_EPSILON * sqrt(squares));
}

vks_screen vks_make_screen(vks_search *search, const vks_model_desc *model, const float *planes) {
    const vks_limits *limits = &search->recipe->limits;
    const vks_size window = vks_blocks_per_window(model);
    const uint32_t columns = (uint32_t)window.width, rows = (uint32_t)window.height;
    const size_t blocks = (size_t)columns * rows, count = 4 * blocks * vks_plane_count(search);
    if (!limits->dot_product || !search->layout.fused || blocks < LEAST_BLOCKS ||
        !vks_tune_scores(limits, columns, rows, true).tiled ||
        vks_held_planes(limits, (uint32_t)blocks, 1) == 0 ||
        count > INT32_MAX / FEATURE_STEPS / WEIGHT_STEPS)
        return (vks_screen){0};
    double largest = 0, error = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, fabsf(planes[i]));
    /* Beyond this range, floats may overflow or be flushed to 0, and the bound would not hold. */
    int8_t *rounded = vks_recipe_allocate(search->recipe, count);
    if (!rounded || largest < 1e-20 || largest > 1e20)
        return (vks_screen){0};
    const double step = largest / WEIGHT_STEPS;
    for (size_t block = 0; block < blocks; block++)
        error += round_block(planes + 4 * block, vks_plane_count(search), 4 * blocks, step,
                             rounded + 4 * block);
    search->screens = true;
    return (vks_screen){true, vks_recipe_table(search->recipe, "coarse weights", rounded, count),
                        (float)(step / FEATURE_STEPS), (float)error};
}

void vks_add_coarse_memory(vks_recipe *recipe, vks_schedule *schedule) {
    schedule->most_suspects = schedule->most_windows / SUSPECT_COST + SPARE_SUSPECTS;
    schedule->coarse_size = schedule->work_size + VKS_HOG_MAX_MODELS + 2 * schedule->most_suspects;
    schedule->coarse = vks_recipe_scratch(recipe, "coarse features",
                                          4ULL * schedule->coarse_size * recipe->batch_size);
}
