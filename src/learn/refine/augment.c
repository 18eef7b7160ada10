#include "learn/refine/augment.h"

#include <math.h>
#include <string.h>

/* How often each change is made. More suits other cameras better, and the given pictures less. */
static const double GREY_CHANCE = 0.15, SWAP_CHANCE = 0.15, NOISE_CHANCE = 0.25, BLUR_CHANCE = 0.35;

static float clamp_to(float value, float least, float most) {
    return value < least ? least : value > most ? most : value;
}

/* Each row mixes the three colours into one. */
static void choose_colours(vks_random *random, float mix[3][3]) {
    const bool grey = vks_random_chance(random, GREY_CHANCE);
    const double saturation = grey ? 0 : vks_random_between(random, 0.5, 1.5);
    const double gain = exp(vks_random_between(random, -0.7, 0.25));
    const size_t turn =
        vks_random_chance(random, SWAP_CHANCE) ? 1 + vks_random_below(random, 2) : 0;
    for (size_t to = 0; to < 3; to++) {
        const double own_gain = gain * exp(vks_random_offset(random, grey ? 0 : 0.15));
        for (size_t from = 0; from < 3; from++)
            mix[to][from] =
                (float)(own_gain * ((1 - saturation) / 3 + (from == (to + turn) % 3) * saturation));
    }
}

/* The curve bends as a gamma does, without the cost of a power for each pixel. */
static void vary_colours(vks_crop *crop, vks_random *random) {
    float mix[3][3];
    choose_colours(random, mix);
    const float bend = (float)vks_random_offset(random, 0.6) / 255;
    const float haze = (float)(60 * pow(vks_random_fraction(random), 3));
    float *restrict red = crop->planes[0], *restrict green = crop->planes[1];
    float *restrict blue = crop->planes[2];
    const int32_t pixels = crop->width * crop->height;
    for (int32_t i = 0; i < pixels; i++) {
        const float r = red[i] + bend * red[i] * (255 - red[i]);
        const float g = green[i] + bend * green[i] * (255 - green[i]);
        const float b = blue[i] + bend * blue[i] * (255 - blue[i]);
        red[i] = haze + mix[0][0] * r + mix[0][1] * g + mix[0][2] * b;
        green[i] = haze + mix[1][0] * r + mix[1][1] * g + mix[1][2] * b;
        blue[i] = haze + mix[2][0] * r + mix[2][1] * g + mix[2][2] * b;
    }
}

static void add_noise(vks_crop *crop, vks_random *random) {
    const double strength = vks_random_between(random, 1, 10);
    for (int32_t i = 0; i < crop->width * crop->height; i++) {
        const float noise = (float)vks_random_offset(random, strength);
        for (size_t c = 0; c < 3; c++)
            crop->planes[c][i] += noise;
    }
}

/* Mixes each value with those `step` before and after it. Across rows, the border takes a little of
 * the other side, which does no harm. */
static void blur_along(float *plane, int32_t count, int32_t step, float share) {
    float before[VKS_CROP_PLANE];
    memcpy(before, plane, (size_t)count * sizeof *plane);
    for (int32_t i = step; i < count - step; i++)
        plane[i] += share * (before[i - step] + before[i + step] - 2 * before[i]);
}

/* A distant object is enlarged to the crop, and so blurred. */
static void blur(vks_crop *crop, vks_random *random) {
    const float share = (float)vks_random_between(random, 0.1, 0.3);
    for (size_t times = 1 + vks_random_below(random, 3); times > 0; times--)
        for (size_t c = 0; c < 3; c++) {
            blur_along(crop->planes[c], crop->width * crop->height, 1, share);
            blur_along(crop->planes[c], crop->width * crop->height, crop->width, share);
        }
}

void vks_vary_looks(vks_crop *crop, vks_random *random) {
    vary_colours(crop, random);
    if (vks_random_chance(random, NOISE_CHANCE))
        add_noise(crop, random);
    if (vks_random_chance(random, BLUR_CHANCE))
        blur(crop, random);
    const int32_t pixels = crop->width * crop->height;
    for (size_t c = 0; c < 3; c++)
        for (int32_t i = 0; i < pixels; i++)
            crop->planes[c][i] = clamp_to(crop->planes[c][i], 0, 255);
}

void vks_cover_crop(vks_crop *crop, const vks_crop *front, double x, double y, double half_width,
                    double half_height) {
    const float sharpness = 2.5f; /* The edge is about a tenth of the half axis wide. */
    for (int32_t row = 0; row < crop->height; row++) {
        const float down = (float)pow((row + 0.5 - y) / half_height, 4);
        for (int32_t column = 0; down < 1 && column < crop->width; column++) {
            const float across = (float)((column + 0.5 - x) / half_width);
            const float share = clamp_to(sharpness * (1 - down - across * across), 0, 1);
            const int32_t at = row * crop->width + column;
            for (size_t c = 0; c < 3; c++)
                crop->planes[c][at] += share * (front->planes[c][at] - crop->planes[c][at]);
        }
    }
}
