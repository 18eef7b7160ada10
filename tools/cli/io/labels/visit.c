/* Streams a dataset's pictures, and fits their labels to them. */
#include "io/labels/labels.h"
#include "support/list.h"
#include "support/progress.h"

#include <math.h>
#include <pthread.h>

enum { READ_AHEAD = 4 };

typedef struct loading {
    const char *path;
    cli_image image;
    pthread_t thread;
    bool threaded;
} loading;

static void *load(void *user) {
    loading *slot = user;
    (void)cli_image_load(slot->path, &slot->image);
    return NULL;
}

static void start_loading(loading *slot, const cli_dataset *dataset, size_t index) {
    *slot = (loading){0};
    if (index >= dataset->count || dataset->pictures[index].unusable)
        return;
    slot->path = dataset->pictures[index].path;
    slot->threaded = pthread_create(&slot->thread, NULL, load, slot) == 0;
    if (!slot->threaded)
        load(slot);
}

static cli_image finish_loading(loading *slot) {
    if (slot->threaded)
        (void)pthread_join(slot->thread, NULL);
    return slot->image;
}

/* Halves round up even after YOLO's fractions have blurred them. */
static int32_t to_pixel(double coordinate, int32_t side) {
    return (int32_t)fmin(fmax(floor(coordinate + 0.505), 0), side);
}

static bool place_label(const cli_picture *picture, cli_label *label) {
    const vks_size size = picture->size;
    const double across = label->relative ? size.width : 1,
                 down = label->relative ? size.height : 1;
    const double x = label->x * across, width = label->width * across;
    const double y = label->y * down, height = label->height * down;
    vks_rect *rect = &label->rect;
    rect->x = to_pixel(x, size.width);
    rect->y = to_pixel(y, size.height);
    rect->width = to_pixel(x + width, size.width) - rect->x;
    rect->height = to_pixel(y + height, size.height) - rect->y;
    if (rect->width > 0 && rect->height > 0)
        return true;
    cli_report("%s: warning: the box of %g x %g at (%g, %g) is left out: it %s", picture->path,
               width, height, x, y,
               width < 1 || height < 1 ? "is less than a pixel wide or high"
                                       : "lies outside the picture");
    return false;
}

static int compare_labels(const void *left, const void *right) {
    const cli_label *a = left, *b = right;
    const int32_t differences[] = {a->rect.x - b->rect.x, a->rect.y - b->rect.y,
                                   a->rect.width - b->rect.width, a->rect.height - b->rect.height};
    for (size_t i = 0; i < VKS_COUNT(differences); i++)
        if (differences[i])
            return differences[i];
    return CLI_COMPARE(a->kind, b->kind);
}

static void place_labels(cli_picture *picture) {
    size_t placed = 0, kept = 0;
    for (size_t i = 0; i < picture->label_count; i++)
        if (place_label(picture, &picture->labels[i]))
            picture->labels[placed++] = picture->labels[i];
    cli_sort(picture->labels, placed, sizeof(cli_label), compare_labels);
    for (size_t i = 0; i < placed; i++) {
        const cli_label label = picture->labels[i];
        if (kept && compare_labels(&picture->labels[kept - 1], &label) == 0)
            cli_report("%s: warning: the box of %d x %d at (%d, %d) is repeated; it counts once",
                       picture->path, label.rect.width, label.rect.height, label.rect.x,
                       label.rect.y);
        else
            picture->labels[kept++] = label;
    }
    picture->label_count = kept;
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
    if (!picture->size.width) {
        picture->size = (vks_size){image->width, image->height};
        place_labels(picture);
    }
    return true;
}

cli_exit cli_dataset_visit(cli_dataset *dataset, const char *unit, cli_visitor *visit, void *user) {
    cli_progress progress = cli_progress_begin(unit, (int64_t)dataset->count);
    loading slots[READ_AHEAD];
    for (size_t i = 0; i < READ_AHEAD; i++)
        start_loading(&slots[i], dataset, i);
    cli_exit status = CLI_OK;
    for (size_t i = 0; i < dataset->count && status == CLI_OK; i++) {
        cli_progress_update(&progress, (int64_t)i);
        cli_picture *picture = &dataset->pictures[i];
        cli_image image = finish_loading(&slots[i % READ_AHEAD]);
        start_loading(&slots[i % READ_AHEAD], dataset, i + READ_AHEAD);
        if (!accept_picture(picture, &image)) {
            picture->unusable = true;
            picture->label_count = 0;
            dataset->status = CLI_BAD_INPUT;
        } else if (visit) {
            status = visit(user, i, &image);
        }
        cli_image_free(&image);
    }
    for (size_t i = 0; i < READ_AHEAD; i++) {
        cli_image image = finish_loading(&slots[i]);
        cli_image_free(&image);
    }
    cli_progress_clear();
    return status;
}
