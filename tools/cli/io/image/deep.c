/* Samples of more than 8 bits. Thermal and scientific cameras use a small part of their range. */
#include "io/decoding.h"
#include "io/image/decoders.h"

#include <stdio.h>
#include <stdlib.h>

/* The darkest and the brightest thousandth do not count, or one dead pixel would set the range. */
enum { OUTLIER_SHARE = 1000 };
/* 14 bits in 16 leave this many of the 256 levels. */
enum { FEW_LEVELS = 64 };

typedef struct range {
    uint32_t low, high;
} range;

static range trimmed_range(const uint32_t *counts, size_t outliers) {
    range used = {0, UINT16_MAX};
    for (size_t below = 0; (below += counts[used.low]) <= outliers;)
        used.low++;
    for (size_t above = 0; (above += counts[used.high]) <= outliers;)
        used.high--;
    return used;
}

static vks_status find_range(const uint16_t *samples, size_t count, range *used, vks_error *error) {
    uint32_t *counts = calloc(UINT16_MAX + 1, sizeof *counts);
    if (!counts)
        return CLI_ERROR(error, VKS_OUT_OF_MEMORY, "out of memory");
    for (size_t i = 0; i < count; i++)
        counts[samples[i]]++;
    *used = trimmed_range(counts, count / OUTLIER_SHARE);
    if (used->low == used->high)
        *used = trimmed_range(counts, 0);
    free(counts);
    return VKS_OK;
}

static uint8_t stretched(uint32_t sample, range used) {
    if (sample <= used.low || sample >= used.high)
        return sample <= used.low ? 0 : 255;
    const uint32_t span = used.high - used.low;
    return (uint8_t)(((sample - used.low) * 255 + span / 2) / span);
}

static size_t samples_in_pixel(const cli_image *image) {
    return image->channels == 1 ? 1 : 3;
}

static void set_pixels(const uint16_t *samples, const range *stretch, const cli_image *image) {
    const uint8_t *end = image->pixels + cli_image_bytes(image);
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += image->channels)
        for (size_t i = 0; i < samples_in_pixel(image); i++, samples++)
            pixel[i] = stretch ? stretched(*samples, *stretch) : (uint8_t)(*samples >> 8);
}

void cli_take_high_bytes(const uint16_t *samples, const cli_image *image) {
    set_pixels(samples, NULL, image);
}

vks_status cli_mind_range(const uint16_t *samples, const cli_image *image, cli_decoding *decoding,
                          vks_error *error) {
    const size_t count = (size_t)image->width * (size_t)image->height * samples_in_pixel(image);
    range used;
    CLI_CHECK(find_range(samples, count, &used, error));
    const uint32_t levels = (used.high >> 8) - (used.low >> 8) + 1;
    if (used.low == used.high)
        return VKS_OK;
    if (cli_stretches())
        set_pixels(samples, &used, image);
    else if (levels <= FEW_LEVELS)
        (void)snprintf(decoding->warning, sizeof decoding->warning,
                       "its 16-bit samples lie between %u and %u, which leaves %u of 256 levels; "
                       "--stretch spreads them",
                       used.low, used.high, levels);
    return VKS_OK;
}

vks_status cli_create_samples(const cli_image *image, uint16_t **samples, vks_error *error) {
    *samples = calloc((size_t)image->width * (size_t)image->height,
                      samples_in_pixel(image) * sizeof **samples);
    return *samples ? VKS_OK : CLI_ERROR(error, VKS_OUT_OF_MEMORY, "out of memory");
}
