/* The picture that a benchmark runs on. */
#include "commands/bench/bench.h"

#include <math.h>

static const uint8_t sample[] = {
#include "sample_picture.inc"
};

enum { TAPS = 4 };

typedef struct taps {
    int32_t at[TAPS];
    float weights[TAPS];
} taps;

/* INTER_CUBIC's kernel, which stb_image_resize lacks. It made the frames of the published figures,
 * and a softer one would give other hits. */
static taps cubic_taps(int32_t position, int32_t from, int32_t to) {
    const double source = (position + 0.5) * from / to - 0.5, first = floor(source) - 1;
    const double a = -0.75;
    taps made;
    for (int i = 0; i < TAPS; i++) {
        const double d = fabs(source - first - i);
        made.at[i] = (int32_t)fmin(fmax(first + i, 0), from - 1);
        made.weights[i] =
            (float)(d <= 1 ? ((a + 2) * d - a - 3) * d * d + 1 : (((d - 5) * d + 8) * d - 4) * a);
    }
    return made;
}

static uint8_t blend(const cli_image *from, const taps *columns, const taps *rows, int channel) {
    float sum = 0;
    for (int j = 0; j < TAPS; j++)
        for (int i = 0; i < TAPS; i++)
            sum += rows->weights[j] * columns->weights[i] *
                   (float)cli_image_at(from, columns->at[i], rows->at[j])[channel];
    return sum <= 0 ? 0 : (uint8_t)(sum >= 255 ? 255 : lrintf(sum));
}

static void resize(const cli_image *from, const cli_image *to) {
    for (int32_t y = 0; y < to->height; y++) {
        const taps rows = cubic_taps(y, from->height, to->height);
        for (int32_t x = 0; x < to->width; x++) {
            const taps columns = cubic_taps(x, from->width, to->width);
            uint8_t *pixel = cli_image_at(to, x, y);
            for (int channel = 0; channel < 3; channel++)
                pixel[channel] =
                    channel < from->channels ? blend(from, &columns, &rows, channel) : pixel[0];
            pixel[3] = 255;
        }
    }
}

cli_exit bench_load_picture(const char *path, vks_size size, cli_image *image) {
    cli_image original = {0};
    vks_error error;
    if (path)
        CLI_TRY(cli_image_load(path, &original));
    else if (cli_image_decode(sample, sizeof sample, &original, &error) != VKS_OK)
        return cli_fail("the sample photograph", &error);
    if (size.width == 0)
        size = (vks_size){original.width, original.height};
    const vks_status status = cli_image_create(image, size.width, size.height, 4, &error);
    if (status == VKS_OK)
        resize(&original, image);
    cli_image_free(&original);
    return status == VKS_OK ? CLI_OK : cli_fail(NULL, &error);
}
