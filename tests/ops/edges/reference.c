#include "ops/edges/reference.h"

#include "support/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WEAK = 1, EDGE = 255 };

typedef struct gradient {
    int32_t dx, dy;
    int32_t strength; /* Squared for L2. */
} gradient;

static bool is_inside(const test_image *image, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < image->width && y < image->height;
}

static gradient sobel(const test_image *grey, int32_t x, int32_t y, bool l2_gradient) {
    gradient found = {0};
    if (!is_inside(grey, x, y))
        return found;
    for (int32_t j = -1; j <= 1; j++) {
        for (int32_t i = -1; i <= 1; i++) {
            const int32_t value = *image_at(grey, is_inside(grey, x + i, y) ? x + i : x,
                                            is_inside(grey, x, y + j) ? y + j : y);
            found.dx += value * i * (2 - abs(j));
            found.dy += value * j * (2 - abs(i));
        }
    }
    found.strength =
        l2_gradient ? found.dx * found.dx + found.dy * found.dy : abs(found.dx) + abs(found.dy);
    return found;
}

/* Along an axis, the first of two equal pixels is the ridge. Along a diagonal, neither is. */
static bool is_ridge(const test_image *grey, int32_t x, int32_t y, gradient own, bool l2_gradient) {
    const double tangent = 13573.0 / 32768;
    const bool level = abs(own.dy) < abs(own.dx) * tangent;
    const bool upright = abs(own.dy) > abs(own.dx) * (tangent + 2);
    const int32_t i = upright ? 0 : level || own.dx * own.dy >= 0 ? 1 : -1, j = !level;
    const int32_t before = sobel(grey, x - i, y - j, l2_gradient).strength;
    const int32_t after = sobel(grey, x + i, y + j, l2_gradient).strength;
    return own.strength > before &&
           (level || upright ? own.strength >= after : own.strength > after);
}

static void flood(const test_image *edges, int32_t *stack, size_t count) {
    while (count) {
        const int32_t pixel = stack[--count];
        for (int32_t i = 0; i < 9; i++) {
            const int32_t x = pixel % edges->width + i % 3 - 1,
                          y = pixel / edges->width + i / 3 - 1;
            if (is_inside(edges, x, y) && *image_at(edges, x, y) == WEAK) {
                *image_at(edges, x, y) = EDGE;
                stack[count++] = y * edges->width + x;
            }
        }
    }
}

test_image ref_canny(const test_image *grey, double low, double high, bool l2_gradient) {
    double least = fmin(low, high), most = fmax(low, high);
    if (l2_gradient) {
        least *= fabs(least);
        most *= fabs(most);
    }
    test_image edges = image_create(grey->width, grey->height, 1);
    int32_t *stack = allocate(image_bytes(grey), sizeof *stack);
    size_t count = 0;
    for (int32_t i = 0; i < grey->width * grey->height; i++) {
        const int32_t x = i % grey->width, y = i / grey->width;
        const gradient own = sobel(grey, x, y, l2_gradient);
        if (own.strength > least && is_ridge(grey, x, y, own, l2_gradient))
            edges.pixels[i] = own.strength > most ? EDGE : WEAK;
        if (edges.pixels[i] == EDGE)
            stack[count++] = i;
    }
    flood(&edges, stack, count);
    for (size_t i = 0; i < image_bytes(&edges); i++)
        edges.pixels[i] = edges.pixels[i] == EDGE ? EDGE : 0;
    free(stack);
    return edges;
}

uint8_t *spread_rows(const test_image *grey, uint32_t row_stride) {
    const size_t size = (size_t)grey->height * row_stride;
    uint8_t *rows = memset(allocate(size, 1), 255, size);
    for (int32_t y = 0; y < grey->height; y++)
        memcpy(rows + (size_t)y * row_stride, image_at(grey, 0, y), (size_t)grey->width);
    return rows;
}
