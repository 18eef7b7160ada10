/* A smooth texture that can be painted at any fraction of a pixel, so that the true flow is known.
 */
#ifndef TESTS_FLOW_SCENE_H
#define TESTS_FLOW_SCENE_H

#include <math.h>
#include <vksight/image.h>

/* Waves from 8 to 130 pixels long, in all directions. */
static inline uint8_t scene_pixel(double x, double y) {
    double value = 128, frequency = 0.048;
    for (int i = 0; i < 12; i++) {
        value += 10 * sin(frequency * (x * cos(2.0 * i) + y * sin(2.0 * i)) + i * i);
        frequency *= 1.29;
    }
    return (uint8_t)lrint(value);
}

/* `image` has a row_stride. */
static inline void scene_paint(void *pixels, vks_image image, double dx, double dy) {
    for (int32_t y = 0; y < image.height; y++)
        for (int32_t x = 0; x < image.width; x++)
            ((uint8_t *)pixels)[(size_t)y * image.row_stride + (size_t)x] =
                scene_pixel(x - dx, y - dy);
}

#endif
