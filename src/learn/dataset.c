#include "learn/dataset.h"

#include "learn/list.h"
#include "tasks/search.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void vks_dataset_defaults(vks_dataset_desc *desc, size_t size) {
    const vks_dataset_desc defaults = {.name = "the dataset"};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

vks_status vks_open_dataset(const vks_dataset_desc *desc, vks_dataset *dataset, vks_error *error) {
    static const vks_desc_type type = VKS_DESC_TYPE(vks_dataset_desc, name);
    *dataset = (vks_dataset){0};
    VKS_TRY(vks_read_desc(&type, desc, &dataset->desc, error));
    VKS_REQUIRE(error, desc->read);
    VKS_REQUIRE(error, desc->name);
    VKS_TRY(vks_check_range("picture_count", desc->picture_count, 1, UINT32_MAX, error));
    dataset->monitor = (vks_monitor){desc->log, desc->progress, desc->user};
    dataset->pictures = calloc(desc->picture_count, sizeof *dataset->pictures);
    if (!dataset->pictures)
        return VKS_NO_HOST_MEMORY(error);
    dataset->count = desc->picture_count;
    return VKS_OK;
}

/* Halves round up even after YOLO's fractions have blurred them. */
static double to_pixel(double coordinate, int32_t side) {
    return fmin(fmax(floor(coordinate + 0.505), 0), side);
}

/* Returns false if nothing of the label is left. */
static bool fit_label(const vks_dataset *dataset, const vks_labelled *picture, vks_label given,
                      vks_label *fitted) {
    const vks_size size = picture->size;
    *fitted = (vks_label){.x = to_pixel(given.x, size.width),
                          .y = to_pixel(given.y, size.height),
                          .kind = given.kind};
    fitted->width = to_pixel(given.x + given.width, size.width) - fitted->x;
    fitted->height = to_pixel(given.y + given.height, size.height) - fitted->y;
    if (fitted->width > 0 && fitted->height > 0)
        return true;
    VKS_WARN(&dataset->monitor, "%s: warning: the box of %g x %g at (%g, %g) is left out: it %s",
             picture->name, given.width, given.height, given.x, given.y,
             given.width < 1 || given.height < 1 ? "is less than a pixel wide or high"
                                                 : "lies outside the picture");
    return false;
}

static int compare_labels(const void *left, const void *right) {
    const vks_label *a = left, *b = right;
    const double differences[] = {a->x - b->x, a->y - b->y, a->width - b->width,
                                  a->height - b->height};
    for (size_t i = 0; i < VKS_COUNT(differences); i++)
        if (differences[i] != 0)
            return VKS_COMPARE(differences[i], 0);
    return VKS_COMPARE(a->kind, b->kind);
}

static void drop_repeats(const vks_dataset *dataset, vks_labelled *picture) {
    size_t kept = 0;
    for (size_t i = 0; i < picture->label_count; i++) {
        const vks_label label = picture->labels[i];
        if (kept && compare_labels(&picture->labels[kept - 1], &label) == 0)
            VKS_WARN(&dataset->monitor,
                     "%s: warning: the box of %g x %g at (%g, %g) is repeated; it counts once",
                     picture->name, label.width, label.height, label.x, label.y);
        else
            picture->labels[kept++] = label;
    }
    picture->label_count = kept;
}

static vks_status keep_labels(const vks_dataset *dataset, const vks_picture *given,
                              vks_labelled *picture, vks_error *error) {
    if (given->label_count && !given->labels)
        return VKS_INVALID(error, "labels is NULL, but label_count is %u", given->label_count);
    for (uint32_t i = 0; i < given->label_count; i++) {
        const vks_label label = given->labels[i];
        vks_label fitted;
        VKS_TRY(vks_check_range("a label's kind", label.kind, VKS_LABEL_OBJECT, VKS_LABEL_CROWD,
                                error));
        if (isnan(label.x) || isnan(label.y) || isnan(label.width) || isnan(label.height))
            return VKS_INVALID(error, "labels[%u] holds NaN; it must hold numbers", i);
        if (fit_label(dataset, picture, label, &fitted))
            VKS_APPEND(error, picture->labels, picture->label_count, fitted);
    }
    vks_sort(picture->labels, picture->label_count, sizeof(vks_label), compare_labels);
    drop_repeats(dataset, picture);
    return VKS_OK;
}

static vks_status keep_name(const vks_picture *given, size_t index, vks_labelled *picture,
                            vks_error *error) {
    char numbered[32];
    (void)snprintf(numbered, sizeof numbered, "picture %zu", index);
    const char *name = given->name ? given->name : numbered;
    picture->name = malloc(strlen(name) + 1);
    if (!picture->name)
        return VKS_NO_HOST_MEMORY(error);
    memcpy(picture->name, name, strlen(name) + 1);
    return VKS_OK;
}

static vks_status accept_picture(const vks_dataset *dataset, const vks_picture *given,
                                 vks_labelled *picture, vks_error *error) {
    const vks_size size = vks_upright_size(&given->frame);
    VKS_TRY(vks_check_size("the frame", size, 1, VKS_FRAME_MAX_SIDE, error));
    if (picture->size.width == 0) {
        picture->size = size;
        return keep_labels(dataset, given, picture, error);
    }
    if (size.width != picture->size.width || size.height != picture->size.height)
        return VKS_INVALID(error, "the picture is now %d x %d, but was %d x %d when first read",
                           size.width, size.height, picture->size.width, picture->size.height);
    return VKS_OK;
}

static vks_status read_picture(const vks_dataset *dataset, size_t index, vks_picture *given,
                               vks_error *error) {
    vks_error failure = {.message = "the callback that reads pictures failed"};
    const vks_status status =
        dataset->desc.read(dataset->desc.user, (uint32_t)index, given, &failure);
    return status == VKS_OK
               ? VKS_OK
               : VKS_FAIL(error, status, "%.*s", (int)sizeof failure.message - 1, failure.message);
}

static vks_status visit_picture(vks_dataset *dataset, size_t index, vks_visitor *visit, void *user,
                                vks_error *error) {
    vks_labelled *picture = &dataset->pictures[index];
    vks_picture given = {0};
    if (!picture->left_out)
        VKS_TRY(read_picture(dataset, index, &given, error));
    if (!given.pixels) {
        picture->left_out = true;
        picture->label_count = 0;
        return VKS_OK;
    }
    if (!picture->name)
        VKS_TRY(keep_name(&given, index, picture, error));
    vks_error failure;
    vks_status status = accept_picture(dataset, &given, picture, &failure);
    if (status == VKS_OK && visit)
        status = visit(user, index, &given, &failure);
    if (status == VKS_OK)
        return VKS_OK;
    /* The descriptions were checked before, so what is wrong now is the picture. */
    return VKS_FAIL(error, status == VKS_INVALID_ARGUMENT ? VKS_BAD_FILE : status, "%s: %s",
                    picture->name, failure.message);
}

vks_status vks_visit_pictures(vks_dataset *dataset, const char *step, vks_visitor *visit,
                              void *user, vks_error *error) {
    const uint32_t count = (uint32_t)dataset->count;
    for (uint32_t i = 0; i < count; i++) {
        VKS_TRY(vks_report_progress(&dataset->monitor, step, i, count, error));
        VKS_TRY(visit_picture(dataset, i, visit, user, error));
    }
    return vks_report_progress(&dataset->monitor, step, count, count, error);
}

void vks_free_dataset(vks_dataset *dataset) {
    for (size_t i = 0; i < dataset->count; i++) {
        free(dataset->pictures[i].name);
        free(dataset->pictures[i].labels);
    }
    free(dataset->pictures);
}
