#include "io/labels/pictures.h"

#include "support/wording.h"

#include <stdlib.h>

static void *load(void *user) {
    cli_loading *slot = user;
    (void)cli_image_load(slot->path, &slot->image);
    return NULL;
}

static void start_loading(cli_picture_feed *feed, size_t index) {
    cli_loading *slot = &feed->ahead[index % CLI_READ_AHEAD];
    *slot = (cli_loading){0};
    if (index >= feed->dataset->count || feed->dataset->pictures[index].unusable)
        return;
    slot->path = feed->dataset->pictures[index].path;
    slot->threaded = pthread_create(&slot->thread, NULL, load, slot) == 0;
    if (!slot->threaded)
        load(slot);
}

/* Replaces the feed's image with that of picture `index`. */
static void finish_loading(cli_picture_feed *feed, size_t index) {
    cli_loading *slot = &feed->ahead[index % CLI_READ_AHEAD];
    if (slot->threaded)
        (void)pthread_join(slot->thread, NULL);
    cli_image_free(&feed->image);
    feed->image = slot->image;
    *slot = (cli_loading){0};
}

static void stop_reading(cli_picture_feed *feed) {
    for (size_t i = 0; i < CLI_READ_AHEAD; i++)
        finish_loading(feed, i);
    cli_image_free(&feed->image);
    feed->reading = false;
}

static void advance_to(cli_picture_feed *feed, size_t index) {
    if (!feed->reading || index < feed->next) {
        stop_reading(feed);
        for (size_t i = 0; i < CLI_READ_AHEAD; i++)
            start_loading(feed, index + i);
        feed->next = index;
        feed->reading = true;
    }
    for (; feed->next <= index; feed->next++) {
        finish_loading(feed, feed->next);
        start_loading(feed, feed->next + CLI_READ_AHEAD);
    }
}

static bool accept_picture(cli_picture *picture, const cli_image *image) {
    if (!image->pixels)
        return false;
    const vks_size expected = picture->size.width ? picture->size : picture->stated_size;
    if (expected.width && (expected.width != image->width || expected.height != image->height)) {
        cli_report("%s: left out: the picture is %d x %d, but its labels are for %d x %d",
                   picture->path, image->width, image->height, expected.width, expected.height);
        return false;
    }
    picture->size = (vks_size){image->width, image->height};
    return true;
}

static vks_label in_pixels(const cli_label *label, vks_size size) {
    const double across = label->relative ? size.width : 1,
                 down = label->relative ? size.height : 1;
    return (vks_label){label->x * across,    label->y * down, label->width * across,
                       label->height * down, label->kind,     0};
}

static vks_status read_picture(void *user, uint32_t index, vks_picture *result, vks_error *error) {
    cli_picture_feed *feed = user;
    cli_picture *picture = &feed->dataset->pictures[index];
    advance_to(feed, index);
    if (!accept_picture(picture, &feed->image)) {
        picture->unusable = true;
        feed->dataset->status = CLI_BAD_INPUT;
        return VKS_OK;
    }
    free(feed->labels);
    feed->labels = calloc(picture->label_count + 1, sizeof *feed->labels);
    if (!feed->labels)
        return CLI_ERROR(error, VKS_OUT_OF_MEMORY, "out of memory");
    for (size_t i = 0; i < picture->label_count; i++)
        feed->labels[i] = in_pixels(&picture->labels[i], picture->size);
    *result = (vks_picture){.name = picture->path,
                            .frame = cli_image_frame(&feed->image),
                            .pixels = feed->image.pixels,
                            .labels = feed->labels,
                            .label_count = (uint32_t)picture->label_count};
    return VKS_OK;
}

static bool show_progress(void *user, const char *step, uint32_t done, uint32_t total) {
    cli_picture_feed *feed = user;
    if (done == 0)
        feed->progress = cli_progress_begin(step, total);
    if (done < total)
        cli_progress_update(&feed->progress, done);
    else
        cli_progress_clear();
    return true;
}

void cli_feed_open(cli_picture_feed *feed, cli_dataset *dataset) {
    *feed = (cli_picture_feed){.dataset = dataset};
    vks_dataset_defaults(&feed->desc, sizeof feed->desc);
    feed->desc.picture_count = (uint32_t)dataset->count;
    feed->desc.read = read_picture;
    feed->desc.progress = show_progress;
    feed->desc.log = cli_relay;
    feed->desc.user = feed;
    feed->desc.name = dataset->boxes.count == 1 ? dataset->boxes.values[0] : "the labels";
}

void cli_feed_close(cli_picture_feed *feed) {
    stop_reading(feed);
    free(feed->labels);
    cli_progress_clear();
}
