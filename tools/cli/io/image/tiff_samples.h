#ifndef CLI_IMAGE_TIFF_SAMPLES_H
#define CLI_IMAGE_TIFF_SAMPLES_H

#include <stdbool.h>
#include <tiffio.h>

typedef struct cli_tiff_layout {
    uint32_t width, height;
    uint16_t bits, stored_samples;
    uint16_t samples;      /* Those of a pixel that count: 1 or 3. */
    uint16_t flipped_bits; /* They make a sample unsigned, with black at 0. */
    bool planar;
} cli_tiff_layout;

/* Whether the picture is grey or RGB, in integers of 9 to 16 bits. */
bool cli_tiff_is_deep(TIFF *file, cli_tiff_layout *layout);

/* Row by row, widened to 16 bits. */
bool cli_tiff_read_samples(TIFF *file, const cli_tiff_layout *layout, uint16_t *samples);

#endif
