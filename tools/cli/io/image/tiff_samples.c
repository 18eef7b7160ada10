/* TIFF's samples of 9 to 16 bits, which libtiff's RGBA interface shortens or refuses. */
#include "io/image/tiff_samples.h"

#include <stdlib.h>

/* A strip or a tile. */
typedef struct piece {
    uint32_t x, y, width, height;
    uint16_t plane;
    uint8_t *bytes;
    size_t row_bytes;
} piece;

bool cli_tiff_is_deep(TIFF *file, cli_tiff_layout *layout) {
    uint16_t photometric = 0, format = 0, planar = 0;
    *layout = (cli_tiff_layout){0};
    (void)TIFFGetField(file, TIFFTAG_IMAGEWIDTH, &layout->width);
    (void)TIFFGetField(file, TIFFTAG_IMAGELENGTH, &layout->height);
    (void)TIFFGetFieldDefaulted(file, TIFFTAG_BITSPERSAMPLE, &layout->bits);
    (void)TIFFGetFieldDefaulted(file, TIFFTAG_SAMPLESPERPIXEL, &layout->stored_samples);
    (void)TIFFGetFieldDefaulted(file, TIFFTAG_SAMPLEFORMAT, &format);
    (void)TIFFGetFieldDefaulted(file, TIFFTAG_PLANARCONFIG, &planar);
    if (!TIFFGetField(file, TIFFTAG_PHOTOMETRIC, &photometric))
        photometric = layout->stored_samples < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB;
    layout->samples = photometric == PHOTOMETRIC_RGB ? 3 : 1;
    layout->planar = planar == PLANARCONFIG_SEPARATE;
    layout->flipped_bits = (uint16_t)((photometric == PHOTOMETRIC_MINISWHITE ? UINT16_MAX : 0) ^
                                      (format == SAMPLEFORMAT_INT ? 0x8000 : 0));
    return layout->bits > 8 && layout->bits <= 16 && photometric <= PHOTOMETRIC_RGB &&
           format != SAMPLEFORMAT_IEEEFP && layout->stored_samples >= layout->samples;
}

/* libtiff leaves 16 bits in the host's order. Fewer are packed, the highest bit first. */
static uint16_t unpack(const uint8_t *row, size_t index, uint32_t bits) {
    if (bits == 16)
        return ((const uint16_t *)(const void *)row)[index];
    const size_t first = index * bits, last = first + bits - 1;
    uint32_t value = 0;
    for (size_t at = first / 8; at <= last / 8; at++)
        value = value << 8 | row[at];
    return (uint16_t)(value >> (7 - last % 8) << (16 - bits));
}

static void copy_piece(const cli_tiff_layout *layout, const piece *from, uint16_t *samples) {
    const size_t step = layout->planar ? 1 : layout->stored_samples;
    const size_t count = layout->planar ? 1 : layout->samples;
    for (size_t y = 0; y < from->height && from->y + y < layout->height; y++) {
        uint16_t *to = samples + ((from->y + y) * layout->width + from->x) * layout->samples;
        for (size_t x = 0; x < from->width && from->x + x < layout->width; x++)
            for (size_t i = 0; i < count; i++)
                to[x * layout->samples + from->plane + i] =
                    unpack(from->bytes + y * from->row_bytes, x * step + i, layout->bits) ^
                    layout->flipped_bits;
    }
}

static bool read_piece(TIFF *file, const piece *to) {
    if (TIFFIsTiled(file))
        return TIFFReadTile(file, to->bytes, to->x, to->y, 0, to->plane) >= 0;
    return TIFFReadEncodedStrip(file, TIFFComputeStrip(file, to->y, to->plane), to->bytes, -1) >= 0;
}

static bool read_pieces(TIFF *file, const cli_tiff_layout *layout, piece *at, uint16_t *samples) {
    for (at->plane = 0; at->plane < (layout->planar ? layout->samples : 1); at->plane++)
        for (at->y = 0; at->y < layout->height; at->y += at->height)
            for (at->x = 0; at->x < layout->width; at->x += at->width) {
                if (!read_piece(file, at))
                    return false;
                copy_piece(layout, at, samples);
            }
    return true;
}

bool cli_tiff_read_samples(TIFF *file, const cli_tiff_layout *layout, uint16_t *samples) {
    const bool tiled = TIFFIsTiled(file);
    piece at = {.width = layout->width,
                .row_bytes = (size_t)(tiled ? TIFFTileRowSize(file) : TIFFScanlineSize(file))};
    if (tiled)
        (void)TIFFGetField(file, TIFFTAG_TILEWIDTH, &at.width);
    (void)TIFFGetFieldDefaulted(file, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
                                &at.height);
    const tmsize_t size = tiled ? TIFFTileSize(file) : TIFFStripSize(file);
    at.bytes =
        size > 0 && size <= INT32_MAX && at.width && at.height ? calloc((size_t)size, 1) : NULL;
    const bool whole = at.bytes && read_pieces(file, layout, &at, samples);
    free(at.bytes);
    return whole;
}
