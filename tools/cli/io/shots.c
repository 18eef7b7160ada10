#include "io/shots.h"

#include "io/decoding.h"
#include "io/image/decoders.h"
#include "io/paths.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A picture of a size of its own brings a plan, with up to eight times its bytes on the device. */
enum { DEVICE_BYTES_FOR_EACH_BYTE = 16 };
/* The detector may have to reduce a larger picture, and then lends only the heap's memory. */
enum { MOST_BYTES_TO_COPY = 128 << 20 };

cli_loader cli_loader_for(const vks_runner *runner) {
    const VkDeviceSize share = vks_runner_get_device(runner)->memory / DEVICE_BYTES_FOR_EACH_BYTE;
    const size_t most = cli_picture_pool_defaults().budget;
    return (cli_loader){.budget = share < most ? (size_t)share : most};
}

/* A refusal comes again when the frame is submitted, in its turn. */
static uint8_t *reserve(void *user, const vks_frame *frame) {
    cli_shot *shot = user;
    if (shot->loader->lender)
        (void)vks_detector_reserve(shot->loader->lender, frame, &shot->reserved, NULL);
    return shot->reserved;
}

static cli_decoding decoding_for(cli_shot *shot) {
    return (cli_decoding){.item = &shot->base, .lend = reserve, .user = shot};
}

/* Copying here spares the one thread that submits. */
static cli_exit hand_over_image(cli_shot *shot, const char *name) {
    cli_image *image = &shot->image;
    vks_error error;
    if (shot->loader->with_pictures &&
        cli_image_copy_as_rgb(image, &shot->picture, &error) != VKS_OK)
        return cli_fail(name, &error);
    shot->layout = cli_image_frame(image);
    if (!image->lent && cli_image_bytes(image) <= MOST_BYTES_TO_COPY &&
        reserve(shot, &shot->layout)) {
        memcpy(shot->reserved, image->pixels, cli_image_bytes(image));
        cli_image_free(image);
    }
    shot->pixels = shot->reserved ? shot->reserved : image->pixels;
    return CLI_OK;
}

static cli_exit load_file(cli_shot *shot) {
    vks_error error;
    if (cli_is_stream(shot->path)) {
        shot->is_left = true;
        return CLI_OK;
    }
    if (cli_source_open(&shot->source, shot->path, &error) != VKS_OK)
        return cli_fail(shot->path, &error);
    shot->is_left = !cli_begins_as_still(&shot->source);
    if (shot->is_left)
        return CLI_OK;
    cli_decoding decoding = decoding_for(shot);
    const cli_exit status = cli_image_read(&shot->source, &decoding, &shot->image);
    cli_source_close(&shot->source);
    return status == CLI_OK ? hand_over_image(shot, shot->path) : status;
}

void cli_load_file(cli_shot *shot) {
    shot->status = cli_worst(shot->status, load_file(shot));
}

/* A stream's warnings would be the same for every frame. */
static void warn_once(const cli_shot *shot, const char *name, const cli_decoding *decoding) {
    if (shot->is_first && decoding->warning[0])
        cli_report("%s: warning: %s", name, decoding->warning);
}

static vks_status load_piped_picture(cli_shot *shot, const char *name, vks_error *error) {
    cli_decoding decoding = decoding_for(shot);
    CLI_CHECK(cli_image_decode_with(shot->frame.file, shot->frame.file_size, &decoding,
                                    &shot->image, error));
    warn_once(shot, name, &decoding);
    shot->status = hand_over_image(shot, name);
    return VKS_OK;
}

/* Fills the shot's image if the frame is to be stretched, and otherwise only warns. */
static vks_status mind_range(cli_shot *shot, const cli_video *video, vks_error *error) {
    cli_image *image = &shot->image;
    uint16_t *samples = NULL;
    cli_decoding decoding = {0};
    CLI_CHECK(cli_image_create(image, shot->layout.width, shot->layout.height, 1, error));
    CLI_CHECK(cli_create_samples(image, &samples, error));
    vks_status status =
        video->module->convert(shot->frame.planes, CLI_TO_DEEP_GREY, samples, error);
    if (status == VKS_OK) {
        cli_take_high_bytes(samples, image);
        status = cli_mind_range(samples, image, &decoding, error);
    }
    free(samples);
    warn_once(shot, video->name, &decoding);
    return status;
}

static vks_status load_stretched(cli_shot *shot, const cli_video *video, vks_error *error) {
    CLI_CHECK(mind_range(shot, video, error));
    shot->layout.format = VKS_FORMAT_GREY8;
    if (shot->loader->with_pictures) {
        CLI_CHECK(cli_image_copy_as_rgb(&shot->image, &shot->picture, error));
        CLI_CHECK(cli_video_turn_upright(&shot->frame, &shot->picture, error));
    }
    shot->pixels = shot->image.pixels;
    return VKS_OK;
}

/* A grey plane goes to the detector as it is. The device could convert YCbCr planes too, but it
 * rounds differently from FFmpeg, which would move the scores. */
static vks_status load_converted(cli_shot *shot, const cli_video *video, vks_error *error) {
    const cli_loader *loader = shot->loader;
    vks_frame *layout = &shot->layout;
    cli_conversion conversion = loader->as_opencv ? CLI_TO_OPENCV_BGR : CLI_TO_BGR;
    if (shot->frame.grey_bits == 8 && loader->lender) {
        conversion = CLI_TO_GREY;
        layout->format = VKS_FORMAT_GREY8;
    }
    cli_image_free(&shot->image);
    if (!reserve(shot, layout))
        CLI_CHECK(cli_image_create(&shot->image, layout->width, layout->height, 3, error));
    void *pixels = shot->reserved ? shot->reserved : shot->image.pixels;
    CLI_CHECK(video->module->convert(shot->frame.planes, conversion, pixels, error));
    if (loader->with_pictures)
        CLI_CHECK(cli_video_picture(video, &shot->frame, CLI_TO_BGR, &shot->picture, error));
    shot->pixels = pixels;
    return VKS_OK;
}

static vks_status load_planes(cli_shot *shot, const cli_video *video, vks_error *error) {
    shot->layout = shot->frame.layout;
    CLI_CHECK(cli_admit_image(&(cli_decoding){.item = &shot->base}, shot->layout.width,
                              shot->layout.height, error));
    if (shot->frame.grey_bits > 8 && cli_stretches())
        return load_stretched(shot, video, error);
    if (shot->frame.grey_bits > 8 && shot->is_first)
        CLI_CHECK(mind_range(shot, video, error));
    return load_converted(shot, video, error);
}

void cli_load_frame(cli_shot *shot, const cli_video *video) {
    vks_error error;
    const vks_status status = shot->frame.planes ? load_planes(shot, video, &error)
                                                 : load_piped_picture(shot, video->name, &error);
    cli_video_free_frame(video, &shot->frame);
    if (status == VKS_OK)
        return;
    if (shot->frame.index == 0)
        cli_report("%s: %s", video->name, error.message);
    else
        cli_report("%s: frame %lld: %s", video->name, (long long)shot->frame.index, error.message);
    shot->status = CLI_BAD_INPUT;
}

void cli_clear_shot(void *user, void *item) {
    (void)user;
    cli_shot *shot = item;
    if (shot->reserved)
        vks_detector_release(shot->loader->lender, shot->reserved);
    cli_image_free(&shot->image);
    cli_image_free(&shot->picture);
    cli_source_close(&shot->source);
    free(shot->path);
}

double cli_shot_pixel_aspect(const cli_shot *shot) {
    const double aspect = shot->frame.pixel_aspect;
    return aspect > 0 ? fmin(fmax(aspect, 1.0 / VKS_DETECTOR_MAX_ASPECT), VKS_DETECTOR_MAX_ASPECT)
                      : 1;
}
