#include "ops/hog/taps.h"

#include <math.h>

enum { WEIGHT_BITS = 9, FULL_WEIGHT = 256 };
static const uint32_t red_wins_ties = 1u << 31;

typedef struct axis {
    int32_t origin, source_size, level_size;
    uint32_t unit;
} axis;

/* Mirrors about the edge pixels, without repeating them. */
static int32_t reflect(int32_t position, int32_t size) {
    if (size == 1)
        return 0;
    const int32_t period = 2 * (size - 1);
    const int32_t folded = (position % period + period) % period;
    return folded < size ? folded : period - folded;
}

/* INTER_LINEAR_EXACT, operation by operation: single precision would move scores by 0.05. */
static uint32_t make_tap(axis along, int32_t position) {
    const double ratio = 1 / ((double)along.level_size / along.source_size);
    const double source = ratio * (reflect(position, along.level_size) + 0.5) - 0.5;
    int32_t index = (int32_t)floor(source);
    uint32_t weight = (uint32_t)rint(FULL_WEIGHT * (source - index));
    if (index < 0 || along.source_size == 1) {
        index = 0;
        weight = 0;
    } else if (index >= along.source_size - 1) {
        /* The last pixel is read as the second sample, so that no read leaves the area. */
        index = along.source_size - 2;
        weight = FULL_WEIGHT;
    }
    return (uint32_t)(along.origin + index) * along.unit << WEIGHT_BITS | weight;
}

vks_taps vks_add_taps(vks_search *search, vks_size level, vks_rect rect, bool mirror) {
    const vks_rect area = search->area;
    const axis across = {area.x, area.width, level.width,
                         search->pixels.pixel_size / vks_address_unit(&search->pixels)};
    const axis down = {area.y, area.height, level.height, 1};
    const vks_taps taps = {search->words.count, search->words.count + (uint32_t)rect.width + 2};
    uint32_t *words = vks_array_grow(search->recipe, &search->words, sizeof *words,
                                     (uint32_t)(rect.width + rect.height) + 4);
    if (!words)
        return taps;

    /* OpenCV's vector loop leaves up to three columns to scalar code, in which red wins ties. */
    const int32_t padding = search->layout.padding.width;
    const int32_t first_scalar = (level.width + 2 * padding) / 4 * 4 - padding;
    for (int32_t i = -1; i <= rect.width; i++) {
        const int32_t x = mirror ? rect.x + rect.width - 1 - i : rect.x + i;
        const bool scalar = (mirror ? level.width - 1 - x : x) >= first_scalar;
        *words++ = make_tap(across, x) | (scalar ? red_wins_ties : 0);
    }
    for (int32_t i = -1; i <= rect.height; i++)
        *words++ = make_tap(down, rect.y + i);
    return taps;
}

vks_taps vks_add_level_taps(vks_search *search, vks_size level) {
    const vks_size padding = search->layout.padding;
    const vks_rect padded = {-padding.width, -padding.height, level.width + 2 * padding.width,
                             level.height + 2 * padding.height};
    return vks_add_taps(search, level, padded, false);
}

vks_pixel_source vks_get_pixel_source(const vks_search *search, uint32_t groups) {
    const vks_pixels *pixels = &search->pixels;
    const uint32_t unit = vks_address_unit(pixels);
    /* next_column is a specialization constant, which saves an instruction on every read. An area
     * one pixel wide thus needs a pipeline of its own, but only if the pass has work. */
    const bool one_column = search->area.width == 1 && groups;
    return (vks_pixel_source){.frame_size = pixels->item_size / unit,
                              .row_stride = pixels->row_stride / unit,
                              .next_row = search->area.height > 1 ? pixels->row_stride / unit : 0,
                              .next_column = one_column ? 0 : pixels->pixel_size / unit,
                              .blue_first = pixels->blue_first,
                              .unaligned = pixels->unaligned};
}
