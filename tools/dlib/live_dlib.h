/* dlib's own HOG detector behind a few C calls, for the tests and for vksight-compare. */
#ifndef TOOLS_LIVE_DLIB_H
#define TOOLS_LIVE_DLIB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct live_dlib live_dlib;

typedef struct live_dlib_box {
    int32_t x, y, width, height;
    double score;
    uint32_t filter;
} live_dlib_box;

typedef struct live_dlib_search {
    const uint8_t *pixels; /* Grey, or R, G, B, with no gap between rows. */
    int32_t width, height, channels;
    uint32_t upsample;
    double adjust_threshold;
    bool every_hit; /* Leaves out the suppression, and the sorting. */
} live_dlib_search;

typedef struct live_dlib_shape {
    uint32_t window_width, window_height, cell, padding;
    uint32_t min_level, max_levels, filter_count;
    double overlap_limit, cover_limit;
} live_dlib_shape;

/* From the bytes of a file, or with NULL the frontal face detector. NULL if dlib refuses them. */
live_dlib *live_dlib_open(const void *bytes, size_t size);

/* A detector whose weights and thresholds are random. */
live_dlib *live_dlib_invent(const live_dlib_shape *shape);

/* The detector's file. Like the boxes below, it lasts until the next such call. */
const void *live_dlib_save(live_dlib *detector, size_t *size);

/* What Python's detector.run(image, upsample, adjust_threshold) gives. */
const live_dlib_box *live_dlib_run(live_dlib *detector, const live_dlib_search *search,
                                   size_t *count);

void live_dlib_close(live_dlib *detector);

#ifdef __cplusplus
}
#endif
#endif
