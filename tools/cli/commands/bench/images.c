#include "commands/bench/images.h"

#include <stdlib.h>
#include <string.h>

/* A large image exceeds every GPU's cache. A software device would take too long over one. */
enum { LARGE_BYTES = 128 << 20, SOFTWARE_BYTES = 8 << 20, LARGE_WIDTH = 8192 };

static size_t pixel_size(const vks_image *image) {
    return image->channels * (image->type == VKS_TYPE_U8 ? 1 : sizeof(float));
}

bool bench_is_large(const bench_setup *setup) {
    return !setup->size_given && !bench_is_software(setup);
}

vks_image bench_large_image(const bench_setup *setup, vks_type type, uint32_t channels) {
    vks_image image = {setup->image->width, setup->image->height, type, channels, 0};
    if (bench_is_large(setup)) {
        image.width = LARGE_WIDTH;
        image.height = (int32_t)(LARGE_BYTES / LARGE_WIDTH / pixel_size(&image));
    }
    return image;
}

vks_image bench_named_image(const bench_setup *setup, const char *name) {
    const uint32_t colours = strstr(name, "-rgba") ? 4 : 3;
    return bench_large_image(setup, strstr(name, "-f32") ? VKS_TYPE_F32 : VKS_TYPE_U8,
                             strstr(name, "-rgb") ? colours : 1);
}

vks_image bench_quarter_image(const bench_setup *setup, const char *name) {
    vks_image image = bench_named_image(setup, name);
    if (bench_is_large(setup)) {
        image.width /= 2;
        image.height /= 2;
    }
    return image;
}

static void *repeat_picture(const cli_image *picture, const vks_image *image) {
    const size_t row_size = (size_t)image->width * pixel_size(image);
    uint8_t *data = malloc(row_size * (size_t)image->height);
    size_t at = 0;
    for (int32_t y = 0; data && y < image->height; y++) {
        if (y >= picture->height) {
            memcpy(data + (size_t)y * row_size, data + (size_t)(y - picture->height) * row_size,
                   row_size);
            continue;
        }
        const uint8_t *row = cli_image_at(picture, 0, y);
        for (int32_t x = 0, column = 0; x < image->width; x++) {
            for (uint32_t c = 0; c < image->channels; c++, at++) {
                const uint8_t value = row[4 * (size_t)column + c];
                if (image->type == VKS_TYPE_U8)
                    data[at] = value;
                else
                    memcpy(data + at * sizeof(float), &(float){value}, sizeof(float));
            }
            column = column + 1 < picture->width ? column + 1 : 0;
        }
    }
    return data;
}

static cli_exit measure(const bench_setup *setup, bench_work *work, vks_image input,
                        bench_result *result, double *gb_per_s) {
    void *data = repeat_picture(setup->image, &input);
    if (!data)
        return cli_out_of_memory();
    work->inputs[0] = data;
    const cli_exit status = bench_measure(setup, work, result);
    work->inputs[0] = NULL;
    free(data);
    CLI_TRY(status);
    const VkDeviceSize bytes = vks_job_get_input_port(result->job, 0)->data_size +
                               vks_job_get_output_port(result->job, 0)->data_size;
    /* Without timestamps, the device time is NaN, and only the wall time is left. */
    const double time = result->device.median > 0 ? result->device.median : result->wall.median;
    *gb_per_s = (double)bytes / time * 1e-6;
    return CLI_OK;
}

vks_image bench_describe_copy(const bench_setup *setup, vks_copy_desc *desc) {
    vks_copy_defaults(desc, sizeof *desc);
    desc->size = bench_is_software(setup) ? SOFTWARE_BYTES : LARGE_BYTES;
    return (vks_image){LARGE_WIDTH, (int32_t)(desc->size / LARGE_WIDTH), VKS_TYPE_U8, 1, 0};
}

cli_exit bench_copy_bandwidth(const bench_setup *setup, double *gb_per_s) {
    static double measured;
    if (measured == 0) {
        vks_copy_desc desc;
        const vks_image input = bench_describe_copy(setup, &desc);
        bench_work work = {.name = "copy", .plans = {&desc.base}};
        bench_result result;
        CLI_TRY(measure(setup, &work, input, &result, &measured));
        vks_job_destroy(result.job);
    }
    *gb_per_s = measured;
    return CLI_OK;
}

cli_exit bench_image_plan(const bench_setup *setup, const char *name, vks_plan_desc *desc,
                          vks_image input) {
    double copy = 0, own = 0;
    CLI_TRY(bench_copy_bandwidth(setup, &copy));
    bench_work work = {.name = name, .plans = {desc}};
    bench_result result;
    CLI_TRY(measure(setup, &work, input, &result, &own));
    bench_add_figure(&result, "gb_per_s", own);
    bench_add_figure(&result, "of_copy", own / copy);
    bench_setup shown = *setup;
    shown.image = &(cli_image){.width = input.width, .height = input.height};
    return bench_report(&shown, &work, &result);
}
