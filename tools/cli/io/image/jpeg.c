/* JPEG goes through libjpeg-turbo, as in OpenCV: any other decoder's pixels move the scores. */
#include "io/image/decoders.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

/* Each scan of a progressive file walks the whole picture. Encoders write about ten. */
enum { MAX_SCANS = 500 };

typedef struct jpeg_reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    vks_error *error;
} jpeg_reader;

static void on_error(j_common_ptr jpeg) {
    jpeg_reader *reader = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (jpeg->err->msg_code == JWRN_JPEG_EOF)
        (void)CLI_CUT_OFF(reader->error, "JPEG");
    else
        cli_set_error(reader->error, VKS_BAD_FILE, "cannot decode the JPEG file: %s", message);
    longjmp(reader->escape, 1);
}

/* After these warnings libjpeg would make up pixels. Sound cameras cause the others. */
static void on_message(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                      code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC))
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg) {
    jpeg_reader *reader = jpeg->client_data;
    if (reader->jpeg.input_scan_number <= MAX_SCANS)
        return;
    cli_set_error(reader->error, VKS_BAD_FILE, "the JPEG file has more than %d scans", MAX_SCANS);
    longjmp(reader->escape, 1);
}

static int find_orientation(const struct jpeg_decompress_struct *jpeg) {
    static const char prefix[] = "Exif\0";
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->data_length > sizeof prefix && !memcmp(marker->data, prefix, sizeof prefix))
            return cli_exif_orientation(marker->data + sizeof prefix,
                                        marker->data_length - sizeof prefix);
    return 1;
}

/* Adobe stores the inks inverted. The rounding is OpenCV's. */
static void read_cmyk(struct jpeg_decompress_struct *jpeg, const cli_image *image) {
    JSAMPARRAY row =
        jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, jpeg->output_width * 4, 1);
    for (int32_t y = 0; y < image->height; y++) {
        jpeg_read_scanlines(jpeg, row, 1);
        const uint8_t *inks = row[0];
        for (int32_t x = 0; x < image->width; x++, inks += 4)
            for (int i = 0; i < 3; i++)
                cli_image_at(image, x, y)[i] = (uint8_t)(inks[3] - (255 - inks[i]) * inks[3] / 256);
    }
}

static vks_status read_picture(struct jpeg_decompress_struct *jpeg, cli_image *image,
                               vks_error *error) {
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    const int orientation = find_orientation(jpeg);
    const int32_t channels =
        jpeg->num_components == 1 ? 1 : cli_colour_channels(jpeg->image_width, jpeg->image_height);
    CLI_CHECK(cli_image_create(image, jpeg->image_width, jpeg->image_height, channels, error));

    const J_COLOR_SPACE colour = channels == 4 ? JCS_EXT_RGBA : JCS_RGB;
    if (jpeg->out_color_space != JCS_CMYK)
        jpeg->out_color_space = channels == 1 ? JCS_GRAYSCALE : colour;
    jpeg_start_decompress(jpeg);
    if (jpeg->out_color_space == JCS_CMYK)
        read_cmyk(jpeg, image);
    else
        for (int32_t y = 0; y < image->height; y++)
            jpeg_read_scanlines(jpeg, &(JSAMPROW){cli_image_at(image, 0, y)}, 1);
    jpeg_finish_decompress(jpeg);
    return cli_turn_upright(image, orientation, error);
}

/* Apart from its caller, because longjmp may lose changes to the variables of this function. */
static vks_status read_guarded(jpeg_reader *reader, const uint8_t *bytes, size_t size,
                               cli_image *image) {
    if (setjmp(reader->escape))
        return VKS_BAD_FILE;
    jpeg_create_decompress(&reader->jpeg);
    reader->jpeg.progress = &reader->progress;
    jpeg_mem_src(&reader->jpeg, bytes, size);
    return read_picture(&reader->jpeg, image, reader->error);
}

vks_status cli_decode_jpeg(const uint8_t *bytes, size_t size, cli_image *image, vks_error *error) {
    jpeg_reader reader = {.progress.progress_monitor = on_progress, .error = error};
    reader.jpeg.client_data = &reader;
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = on_error;
    reader.errors.emit_message = on_message;
    const vks_status status = read_guarded(&reader, bytes, size, image);
    jpeg_destroy_decompress(&reader.jpeg);
    return status;
}
