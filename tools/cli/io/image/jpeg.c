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
    cli_decoding *decoding;
    bool ran_out; /* libjpeg has made up the end marker. */
    vks_error *error;
} jpeg_reader;

static void on_error(j_common_ptr jpeg) {
    jpeg_reader *reader = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (reader->ran_out)
        (void)CLI_CUT_OFF(reader->error, "JPEG");
    else
        cli_set_error(reader->error, VKS_BAD_FILE, "cannot decode the JPEG file: %s", message);
    longjmp(reader->escape, 1);
}

/* After these warnings libjpeg would make up pixels. Sound cameras cause the others. */
static void on_message(j_common_ptr jpeg, int level) {
    jpeg_reader *reader = jpeg->client_data;
    const int code = jpeg->err->msg_code;
    /* A second time, the made-up marker was taken for data. */
    if (code == JWRN_JPEG_EOF && !reader->ran_out)
        reader->ran_out = true;
    else if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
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

static vks_status make_pixels(const jpeg_reader *reader, bool upright, cli_image *image) {
    const int32_t width = (int32_t)reader->jpeg.image_width,
                  height = (int32_t)reader->jpeg.image_height;
    cli_decoding *decoding = reader->decoding;
    CLI_CHECK(cli_admit_image(decoding, width, height, reader->error));
    const int32_t channels =
        reader->jpeg.num_components == 1 ? 1 : cli_colour_channels(width, height);
    *image = (cli_image){width, height, channels, .lent = true};
    const vks_frame frame = cli_image_frame(image);
    if (upright && decoding->lend && (image->pixels = decoding->lend(decoding->user, &frame)))
        return VKS_OK;
    return cli_image_create(image, width, height, channels, reader->error);
}

/* libjpeg warns of a cut inside a scan, but not of one between two, nor in arithmetic coding. */
static bool has_all_scans(const struct jpeg_decompress_struct *jpeg) {
    for (int i = 0; i < jpeg->num_components; i++) {
        if (!jpeg->comp_info[i].quant_table)
            return false;
        for (int at = 0; jpeg->progressive_mode && at < DCTSIZE2; at++)
            if (jpeg->coef_bits[i][at] != 0)
                return false;
    }
    return !jpeg->arith_code;
}

/* An interrupted download or recovery leaves these, and libjpeg would decode them. */
static bool ends_in_zeros(const uint8_t *bytes, size_t size) {
    static const uint8_t zeros[16];
    return size >= sizeof zeros && memcmp(bytes + size - sizeof zeros, zeros, sizeof zeros) == 0;
}

static vks_status read_picture(jpeg_reader *reader, bool may_lack_end, cli_image *image) {
    struct jpeg_decompress_struct *jpeg = &reader->jpeg;
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    const int orientation = find_orientation(jpeg);
    CLI_CHECK(make_pixels(reader, orientation == 1, image));

    const int32_t channels = image->channels;
    const J_COLOR_SPACE colour = channels == 4 ? JCS_EXT_RGBA : JCS_RGB;
    if (jpeg->out_color_space != JCS_CMYK)
        jpeg->out_color_space = channels == 1 ? JCS_GRAYSCALE : colour;
    jpeg_start_decompress(jpeg);
    if (jpeg->out_color_space == JCS_CMYK)
        read_cmyk(jpeg, image);
    else
        for (int32_t y = 0; y < image->height; y++)
            jpeg_read_scanlines(jpeg, &(JSAMPROW){cli_image_at(image, 0, y)}, 1);
    may_lack_end = may_lack_end && has_all_scans(jpeg);
    jpeg_finish_decompress(jpeg);
    if (reader->ran_out && !may_lack_end)
        return CLI_CUT_OFF(reader->error, "JPEG");
    if (reader->ran_out)
        (void)snprintf(reader->decoding->warning, sizeof reader->decoding->warning,
                       "the JPEG file lacks its end marker, but has all its pixels");
    return cli_turn_upright(image, orientation, reader->error);
}

/* Apart from its caller, because longjmp may lose changes to the variables of this function. */
static vks_status read_guarded(jpeg_reader *reader, const uint8_t *bytes, size_t size,
                               cli_image *image) {
    if (setjmp(reader->escape))
        return VKS_BAD_FILE;
    jpeg_create_decompress(&reader->jpeg);
    reader->jpeg.progress = &reader->progress;
    jpeg_mem_src(&reader->jpeg, bytes, size);
    return read_picture(reader, !ends_in_zeros(bytes, size), image);
}

vks_status cli_decode_jpeg(const uint8_t *bytes, size_t size, cli_decoding *decoding,
                           cli_image *image, vks_error *error) {
    jpeg_reader reader = {
        .progress.progress_monitor = on_progress, .decoding = decoding, .error = error};
    reader.jpeg.client_data = &reader;
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = on_error;
    reader.errors.emit_message = on_message;
    const vks_status status = read_guarded(&reader, bytes, size, image);
    jpeg_destroy_decompress(&reader.jpeg);
    return status;
}
