#include "io/image/image.h"
#include "io/outputs.h"
#include "io/paths.h"

#include <stb_image_write.h>

enum { JPEG_QUALITY = 92 };

/* False if out of memory. Write errors wait for the commit. */
typedef bool (*encoder)(const cli_image *image, FILE *stream);

static void append(void *stream, void *bytes, int size) {
    (void)fwrite(bytes, 1, (size_t)size, stream);
}

static bool encode_png(const cli_image *image, FILE *stream) {
    return stbi_write_png_to_func(append, stream, image->width, image->height, image->channels,
                                  image->pixels, 0);
}

static bool encode_jpeg(const cli_image *image, FILE *stream) {
    return stbi_write_jpg_to_func(append, stream, image->width, image->height, 3, image->pixels,
                                  JPEG_QUALITY);
}

static bool encode_bmp(const cli_image *image, FILE *stream) {
    return stbi_write_bmp_to_func(append, stream, image->width, image->height, 3, image->pixels);
}

static bool encode_ppm(const cli_image *image, FILE *stream) {
    (void)fprintf(stream, "P6\n%d %d\n255\n", image->width, image->height);
    (void)fwrite(image->pixels, 1, cli_image_bytes(image), stream);
    return true;
}

static encoder find_encoder(const char *path) {
    static const struct {
        const char *extension;
        encoder encode;
    } formats[] = {{".png", encode_png},
                   {".jpg", encode_jpeg},
                   {".jpeg", encode_jpeg},
                   {".bmp", encode_bmp},
                   {".ppm", encode_ppm}};
    for (size_t i = 0; i < CLI_COUNT(formats); i++)
        if (cli_has_extension(path, formats[i].extension))
            return formats[i].encode;
    return NULL;
}

bool cli_image_can_save(const char *path) {
    return find_encoder(path) != NULL;
}

cli_exit cli_image_save(const cli_image *image, const char *path) {
    const encoder encode = find_encoder(path);
    if (!encode) {
        cli_report("%s: a picture's name must end in " CLI_SAVED_EXTENSIONS, path);
        return CLI_BAD_INPUT;
    }
    vks_output output;
    CLI_TRY(cli_output_open(&output, path));
    const bool encoded = encode(image, output.stream);
    if (!encoded)
        cli_report("%s: out of memory", path);
    return cli_output_close(&output, encoded ? CLI_OK : CLI_BAD_INPUT);
}
