/* A tent filter: linear interpolation, widened where it reduces so that every pixel counts. */
#include "tasks/resample.h"

#include "base/error.h"
#include "passes/frame/layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Enough to reduce to a quarter. The largest frame needs less, to fit the smallest binding. */
enum { MAX_TAPS = 9 };
enum { MAX_CHANNELS = 4 };

typedef struct plane {
    size_t offset, stride;
    int32_t width, height, channels;
} plane;

typedef struct taps {
    int32_t first, count;
    float weights[MAX_TAPS];
} taps;

static taps taps_for(int32_t at, int32_t from_side, int32_t to_side) {
    const double step = (double)from_side / to_side, centre = (at + 0.5) * step - 0.5;
    const double reach = fmin(fmax(step, 1), (MAX_TAPS - 1) / 2.0);
    taps result = {.first = (int32_t)fmax(floor(centre - reach) + 1, 0)};
    result.count = (int32_t)fmin(ceil(centre + reach), from_side) - result.first;
    float sum = 0;
    for (int32_t i = 0; i < result.count; i++)
        sum += result.weights[i] = (float)(reach - fabs(result.first + i - centre));
    for (int32_t i = 0; i < result.count; i++)
        result.weights[i] /= sum;
    return result;
}

static void blend_rows(const plane *from, const uint8_t *pixels, const taps *down, float *row) {
    const size_t length = (size_t)from->width * (size_t)from->channels;
    memset(row, 0, length * sizeof *row);
    for (int32_t i = 0; i < down->count; i++) {
        const uint8_t *source = pixels + from->offset + (size_t)(down->first + i) * from->stride;
        const float weight = down->weights[i];
        for (size_t x = 0; x < length; x++)
            row[x] += weight * (float)source[x];
    }
}

/* Every pixel is summed as if it had all four channels, which compilers turn into vector code. Both
 * rows have room for that. */
static void blend_columns(const float *row, const taps *across, const plane *to, float *result) {
    const int32_t channels = to->channels;
    for (const taps *at = across, *end = across + to->width; at < end; at++) {
        float sums[MAX_CHANNELS] = {0.5f, 0.5f, 0.5f, 0.5f};
        const float *source = row + at->first * channels;
        for (int32_t i = 0; i < at->count; i++, source += channels)
            for (int channel = 0; channel < MAX_CHANNELS; channel++)
                sums[channel] += at->weights[i] * source[channel];
        memcpy(result, sums, sizeof sums);
        result += channels;
    }
}

static vks_status resample_plane(plane from, const uint8_t *pixels, plane to, uint8_t *resampled,
                                 vks_error *error) {
    taps *across = calloc((size_t)to.width, sizeof *across);
    float *row = calloc((size_t)from.width * (size_t)from.channels + MAX_CHANNELS, sizeof *row);
    const size_t row_bytes = (size_t)to.width * (size_t)to.channels;
    float *blended = calloc(row_bytes + MAX_CHANNELS, sizeof *blended);
    const bool has_memory = across && row && blended;
    for (int32_t x = 0; has_memory && x < to.width; x++)
        across[x] = taps_for(x, from.width, to.width);
    for (int32_t y = 0; has_memory && y < to.height; y++) {
        const taps down = taps_for(y, from.height, to.height);
        blend_rows(&from, pixels, &down, row);
        blend_columns(row, across, &to, blended);
        uint8_t *result = resampled + to.offset + (size_t)y * to.stride;
        for (size_t x = 0; x < row_bytes; x++)
            result[x] = (uint8_t)blended[x];
    }
    free(across);
    free(row);
    free(blended);
    return has_memory ? VKS_OK : VKS_NO_HOST_MEMORY(error);
}

static plane first_plane(const vks_frame *frame, const vks_frame_layout *layout) {
    return (plane){0, layout->row_stride, frame->width, frame->height, (int32_t)layout->pixel_size};
}

static plane chroma_plane(const vks_frame *frame, const vks_frame_layout *layout) {
    return (plane){(size_t)layout->chroma_offset, layout->chroma_stride, (frame->width + 1) / 2,
                   (frame->height + 1) / 2, 2};
}

vks_status vks_resample(const vks_frame *from, const void *pixels, const vks_frame *to,
                        void *resampled, vks_error *error) {
    vks_frame_layout source, target;
    VKS_TRY(vks_lay_out_frame(from, &source, error));
    VKS_TRY(vks_lay_out_frame(to, &target, error));
    if (source.ycbcr)
        VKS_TRY(resample_plane(chroma_plane(from, &source), pixels, chroma_plane(to, &target),
                               resampled, error));
    return resample_plane(first_plane(from, &source), pixels, first_plane(to, &target), resampled,
                          error);
}
