/* WebP goes through libwebp, as in OpenCV. */
#include "io/image/decoders.h"

#include <webp/decode.h>

vks_status cli_decode_webp(const uint8_t *bytes, size_t size, cli_decoding *decoding,
                           cli_image *image, vks_error *error) {
    enum { RIFF_LENGTH = 4, RIFF_HEADER = 8 };
    if (cli_little_endian(bytes + RIFF_LENGTH, 4) > size - RIFF_HEADER)
        return CLI_CUT_OFF(error, "WebP");
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(bytes, size, &features) != VP8_STATUS_OK)
        return CLI_ERROR(error, VKS_BAD_FILE, "the WebP file's header is damaged");
    if (features.has_animation)
        return CLI_ERROR(error, VKS_UNSUPPORTED, "animated WebP files are not supported");
    CLI_CHECK(cli_admit_image(decoding, features.width, features.height, error));
    const int32_t channels = cli_colour_channels(features.width, features.height);
    CLI_CHECK(cli_image_create(image, features.width, features.height, channels, error));
    if (!(channels == 4 ? WebPDecodeRGBAInto : WebPDecodeRGBInto)(
            bytes, size, image->pixels, cli_image_bytes(image), image->width * channels))
        return CLI_ERROR(error, VKS_BAD_FILE, "cannot decode the WebP file: it is damaged");
    return VKS_OK;
}
