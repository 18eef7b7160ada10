#include "io/labels/pictures.h"

#include "io/decoding.h"
#include "support/wording.h"

#include <stdlib.h>

typedef struct loaded_picture {
    cli_pool_item base;
    const char *path; /* NULL if it is known to be unusable. */
    cli_image image;
} loaded_picture;

static bool fetch(void *user, void *item) {
    cli_picture_feed *feed = user;
    if (feed->fetched == feed->dataset->count)
        return false;
    const cli_picture *picture = &feed->dataset->pictures[feed->fetched++];
    ((loaded_picture *)item)->path = picture->unusable ? NULL : picture->path;
    return true;
}

static void load(void *user, void *item) {
    (void)user;
    loaded_picture *loaded = item;
    if (loaded->path)
        (void)cli_image_load_with(loaded->path, &(cli_decoding){.item = item}, &loaded->image);
}

static void unload(void *user, void *item) {
    (void)user;
    cli_image_free(&((loaded_picture *)item)->image);
}

static cli_exit restart_at(cli_picture_feed *feed, size_t index) {
    cli_pool_close(&feed->pool);
    feed->fetched = feed->next = index;
    cli_pool_desc desc = cli_picture_pool_defaults();
    desc.item_size = sizeof(loaded_picture);
    desc.fetch = fetch;
    desc.prepare = load;
    desc.clear = unload;
    desc.user = feed;
    return cli_pool_open(&feed->pool, &desc);
}

/* It stays until the next call. NULL after a failure. */
static loaded_picture *advance_to(cli_picture_feed *feed, size_t index) {
    if ((!feed->pool.items || index < feed->next) && restart_at(feed, index) != CLI_OK)
        return NULL;
    for (; feed->next <= index; feed->next++) {
        if (cli_pool_oldest(&feed->pool))
            cli_pool_release(&feed->pool);
        (void)cli_pool_take(&feed->pool, true);
    }
    return cli_pool_oldest(&feed->pool);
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
    loaded_picture *loaded = advance_to(feed, index);
    if (!loaded)
        return CLI_ERROR(error, VKS_OUT_OF_MEMORY, "the pictures cannot be read");
    /* Training reads a picture many times, and its warnings need come only once. */
    if (!picture->size.width || !loaded->image.pixels)
        cli_print_reports(&loaded->base.reports);
    if (!accept_picture(picture, &loaded->image)) {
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
                            .frame = cli_image_frame(&loaded->image),
                            .pixels = loaded->image.pixels,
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
    feed->desc.name = cli_dataset_name(dataset);
}

void cli_feed_close(cli_picture_feed *feed) {
    cli_pool_close(&feed->pool);
    free(feed->labels);
    cli_progress_clear();
}

const char *cli_name_result(const cli_dataset *dataset, const char *path, char spare[PATH_MAX]) {
    return dataset->status == CLI_OK ? path : cli_name_partial(path, spare);
}
