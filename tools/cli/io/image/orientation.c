#include "io/image/decoders.h"

#include <libexif/exif-data.h>
#include <string.h>

int cli_exif_orientation(const uint8_t *tiff, size_t size) {
    /* libexif wants the form that a JPEG segment has, and reads no more than one holds. */
    enum { PREFIX = 6 };
    uint8_t segment[UINT16_MAX] = "Exif\0";
    const size_t used = size < sizeof segment - PREFIX ? size : sizeof segment - PREFIX;
    memcpy(segment + PREFIX, tiff, used);
    ExifData *exif = exif_data_new_from_data(segment, (unsigned)(PREFIX + used));
    if (!exif)
        return 1;
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    const int orientation =
        entry && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(exif)) : 1;
    exif_data_unref(exif);
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

vks_status cli_turn_upright(cli_image *image, int orientation, vks_error *error) {
    if (orientation == 1)
        return VKS_OK;
    /* Mirror the stored picture, and then exchange its axes. */
    const bool mirror_x = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool mirror_y =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const bool exchange = orientation >= 5;
    cli_image upright;
    CLI_CHECK(cli_image_create(&upright, exchange ? image->height : image->width,
                               exchange ? image->width : image->height, image->channels, error));
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++)
            memcpy(cli_image_at(&upright, exchange ? y : x, exchange ? x : y),
                   cli_image_at(image, mirror_x ? image->width - 1 - x : x,
                                mirror_y ? image->height - 1 - y : y),
                   (size_t)image->channels);
    cli_image_free(image);
    *image = upright;
    return VKS_OK;
}
