/* Shows an image of any type as a picture. */
#include "commands/apply/picture.h"

#include "commands/apply/apply.h"
#include "draw/canvas.h"

#include <math.h>

typedef struct range {
    double least, most;
} range;

static range find_range(const vks_image *image, const void *data) {
    range found = {INFINITY, -INFINITY};
    for (size_t y = 0; y < (size_t)image->height; y++) {
        for (size_t i = 0; i < (size_t)image->width * image->channels; i++) {
            const double value = apply_element(image, data, i, y);
            if (isfinite(value))
                found = (range){fmin(found.least, value), fmax(found.most, value)};
        }
    }
    return found;
}

/* The values that become black and white. */
static range shown_range(const vks_image *image, const void *data) {
    const range levels = {0, 255};
    if (image->type == VKS_TYPE_U8)
        return levels;
    const range found = find_range(image, data);
    const bool grey_levels =
        image->type == VKS_TYPE_F32 && found.least >= 0 && found.most > 1 && found.most < 255.5;
    return grey_levels || !(found.most > found.least) ? levels : found;
}

static void paint_levels(const vks_image *image, const void *data, const cli_image *picture) {
    const range shown = shown_range(image, data);
    const double gain = 255 / (shown.most - shown.least);
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            for (size_t c = 0; c < (size_t)picture->channels; c++) {
                const size_t index = (size_t)x * image->channels + c % image->channels;
                const double value = apply_element(image, data, index, (size_t)y) - shown.least;
                cli_image_at(picture, x, y)[c] = (uint8_t)lrint(fmin(fmax(value * gain, 0), 255));
            }
        }
    }
}

uint32_t apply_flow_colour(double dx, double dy, double full) {
    const double angle = atan2(dy, dx), strength = fmin(hypot(dx, dy) / full, 1);
    uint32_t colour = 0;
    for (int i = 0; i < 3; i++) {
        const double hue = fmin(fmax(0.5 + cos(angle - i * 2 * M_PI / 3), 0), 1);
        colour = colour << 8 | (uint32_t)lrint(255 * (1 - strength * (1 - hue)));
    }
    return colour;
}

/* The scale follows the mean speed, which a few wild vectors hardly move. */
static void paint_flow(const vks_image *field, const float *flow, const cli_image *picture) {
    const size_t width = (size_t)field->width, count = width * (size_t)field->height;
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += hypotf(flow[2 * i], flow[2 * i + 1]);
    const double full = fmax(2 * total / (double)count, 0.5);
    for (size_t i = 0; i < count; i++)
        cli_fill(picture, (vks_rect){(int32_t)(i % width), (int32_t)(i / width), 1, 1},
                 apply_flow_colour(flow[2 * i], flow[2 * i + 1], full));
}

vks_status apply_make_picture(const vks_image *image, const void *data, int32_t channels,
                              cli_image *picture, vks_error *error) {
    CLI_CHECK(cli_image_create(picture, image->width, image->height, channels, error));
    if (image->type == VKS_TYPE_F32 && image->channels == 2)
        paint_flow(image, data, picture);
    else
        paint_levels(image, data, picture);
    return VKS_OK;
}
