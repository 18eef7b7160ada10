/* Chooses the windows to learn from, and has the device describe them. */
#include "base/numbers.h"
#include "learn/list.h"
#include "learn/tally.h"
#include "learn/train/shape.h"
#include "learn/train/trainer.h"

#include <math.h>

/* A window that overlaps every box less than this is background, even if it shows part of one. */
static const double MOST_BACKGROUND_OVERLAP = 0.4;
/* Mistakes that overlap more than this teach the same thing. */
static const double MOST_MINED_OVERLAP = 0.6;
/* Jitter is what the search typically misses by: a quarter of a stride, and half a level. */
static const double SHIFT = 0.25;

static double most_zoom(const vks_model_desc *shape) {
    return shape->scale != 0 ? log(shape->scale) / 2 : 0.025;
}

enum { MOST_IN_BATCH = 1024, BATCH_VALUES = 4 << 20, TRIES_PER_NEGATIVE = 4 };

/* The mirrored border for describing: every model allows this much. */
static int32_t border(const vks_model_desc *shape) {
    return (int32_t)fmax(fmax(shape->window.width, shape->window.height), 64);
}

/* As the library rounds it. */
static vks_size level_size(vks_size picture, double scale) {
    return (vks_size){(int32_t)rint(picture.width / scale), (int32_t)rint(picture.height / scale)};
}

static vks_rect trimmed_box(const vks_model_desc *shape, vks_hog_location at) {
    const vks_rect trim = shape->trim;
    return (vks_rect){(int32_t)rint((at.x + trim.x) * at.scale),
                      (int32_t)rint((at.y + trim.y) * at.scale),
                      (int32_t)rint(trim.width * at.scale), (int32_t)rint(trim.height * at.scale)};
}

static vks_hog_location centred_on(const vks_trainer *trainer, size_t picture, vks_rect box,
                                   double scale, double across, double down) {
    const vks_size size = trainer->dataset->pictures[picture].size, window = trainer->shape.window;
    scale = fmax(scale, 1.0 / VKS_HOG_MAX_ENLARGEMENT);
    const vks_size level = level_size(size, scale);
    const double x = (box.x + box.width / 2.0) * level.width / size.width + across;
    const double y = (box.y + box.height / 2.0) * level.height / size.height + down;
    return (vks_hog_location){.x = (int32_t)rint(x - window.width / 2.0),
                              .y = (int32_t)rint(y - window.height / 2.0),
                              .scale = scale};
}

static bool can_describe(const vks_trainer *trainer, size_t picture, vks_hog_location at) {
    const vks_size level = level_size(trainer->dataset->pictures[picture].size, at.scale);
    const vks_size window = trainer->shape.window;
    const int32_t room = border(&trainer->shape);
    return level.width > 0 && level.height > 0 && at.x >= -room && at.y >= -room &&
           at.x + window.width <= level.width + room && at.y + window.height <= level.height + room;
}

/* Why the window cannot learn from a box, or NULL. */
static const char *objection(const vks_trainer *trainer, size_t picture, vks_rect box) {
    const vks_model_desc *shape = &trainer->shape;
    const double scale = vks_fitting_scale(shape, box), height = scale * shape->trim.height;
    const vks_hog_location at = centred_on(trainer, picture, box, scale, 0, 0);
    if (height < 0.8 * shape->min_height)
        return "it is smaller than the search goes (see `min_height`)";
    if (shape->max_height && 0.8 * height > shape->max_height)
        return "it is larger than the search goes (see `max_height`)";
    if (vks_overlap(trimmed_box(shape, at), box) < 0.4 || !can_describe(trainer, picture, at))
        return "its shape is too far from the window's";
    return NULL;
}

size_t vks_count_usable_objects(const vks_trainer *trainer) {
    size_t count = 0;
    for (size_t index = 0; index < trainer->dataset->count; index++) {
        const vks_labelled *picture = &trainer->dataset->pictures[index];
        for (size_t i = 0; i < picture->label_count; i++) {
            if (picture->labels[i].kind != VKS_LABEL_OBJECT)
                continue;
            const vks_rect box = vks_label_rect(&picture->labels[i]);
            const char *cause = objection(trainer, index, box);
            if (cause)
                VKS_WARN(&trainer->dataset->monitor,
                         "%s: warning: the box of %d x %d at (%d, %d) is not learned: %s",
                         picture->name, box.width, box.height, box.x, box.y, cause);
            count += !cause;
        }
    }
    return count;
}

vks_status vks_run_on_picture(const vks_trainer *trainer, vks_hog_desc *desc,
                              const vks_picture *image, vks_job **job, const void **output,
                              vks_error *error) {
    desc->frame = image->frame;
    VKS_TRY(vks_job_create(trainer->runner, &desc->base, job, error));
    return vks_job_run(*job, image->pixels, output, error);
}

/* The first `positive_count` pending windows show objects, and the rest background. */
static vks_status describe_pending(vks_trainer *trainer, const vks_picture *image,
                                   size_t positive_count, vks_error *error) {
    const size_t length = trainer->positives.length, count = trainer->pending_count;
    vks_hog_location locations[MOST_IN_BATCH];
    const size_t batch = vks_min(MOST_IN_BATCH, BATCH_VALUES / (uint32_t)length);
    vks_hog_desc desc;
    vks_hog_describe_defaults(&desc, sizeof desc, trainer->model);
    desc.padding = (vks_size){border(&trainer->shape), border(&trainer->shape)};
    desc.locations = locations;
    trainer->pending_count = 0;
    vks_status status = VKS_OK;
    for (size_t first = 0; first < count && status == VKS_OK; first += batch) {
        desc.location_count = (uint32_t)(count - first < batch ? count - first : batch);
        for (size_t i = 0; i < desc.location_count; i++)
            locations[i] = trainer->pending[first + i].location;
        vks_job *job = NULL;
        const void *values = NULL;
        status = vks_run_on_picture(trainer, &desc, image, &job, &values, error);
        for (size_t i = 0; i < desc.location_count && status == VKS_OK; i++)
            status = vks_samples_add(
                first + i < positive_count ? &trainer->positives : &trainer->negatives,
                trainer->pending[first + i], (const float *)values + i * length, error);
        vks_job_destroy(job);
    }
    return status;
}

static vks_status add_window(vks_trainer *trainer, size_t picture, vks_hog_location at,
                             double score, vks_error *error) {
    if (can_describe(trainer, picture, at))
        VKS_APPEND(error, trainer->pending, trainer->pending_count,
                   (vks_sample){.picture = picture, .location = at, .score = (float)score});
    return VKS_OK;
}

static vks_status add_object(vks_trainer *trainer, size_t picture, vks_rect box, vks_error *error) {
    const vks_size stride = trainer->shape.block_stride;
    const double scale = vks_fitting_scale(&trainer->shape, box);
    for (int mirror = 0; mirror <= trainer->options.flip; mirror++)
        for (size_t copy = 0; copy < trainer->copies; copy++) {
            const double jitter = copy > 0;
            const double zoom =
                exp(vks_random_offset(&trainer->random, jitter * most_zoom(&trainer->shape)));
            const double across =
                vks_random_offset(&trainer->random, jitter * SHIFT * stride.width);
            const double down = vks_random_offset(&trainer->random, jitter * SHIFT * stride.height);
            vks_hog_location at = centred_on(trainer, picture, box, scale * zoom, across, down);
            at.mirror = mirror;
            VKS_TRY(add_window(trainer, picture, at, vks_random_fraction(&trainer->random), error));
        }
    return VKS_OK;
}

static bool is_background(const vks_labelled *picture, vks_rect box) {
    for (size_t i = 0; i < picture->label_count; i++) {
        const vks_label *label = &picture->labels[i];
        const double overlap = label->kind == VKS_LABEL_OBJECT
                                   ? vks_overlap(box, vks_label_rect(label))
                                   : vks_share_inside(box, vks_label_rect(label));
        if (overlap >= MOST_BACKGROUND_OVERLAP)
            return false;
    }
    return true;
}

/* Each octave of the range of sizes gets the same share. */
static vks_status add_random_background(vks_trainer *trainer, size_t index, vks_error *error) {
    const vks_labelled *picture = &trainer->dataset->pictures[index];
    const vks_model_desc *shape = &trainer->shape;
    const double least = (double)shape->min_height / shape->trim.height;
    const double most =
        fmin(fmin((double)picture->size.width / shape->trim.width,
                  (double)picture->size.height / shape->trim.height),
             shape->max_height ? (double)shape->max_height / shape->trim.height : HUGE_VAL);
    const size_t end = trainer->pending_count + trainer->quota;
    for (size_t try = 0; try < TRIES_PER_NEGATIVE * trainer->quota; try++) {
        if (most < least || trainer->pending_count == end)
            break;
        vks_hog_location at = {.scale = least *
                                        pow(most / least, vks_random_fraction(&trainer->random))};
        const vks_size level = level_size(picture->size, at.scale);
        at.x =
            (int32_t)(vks_random_fraction(&trainer->random) * (level.width - shape->trim.width)) -
            shape->trim.x;
        at.y =
            (int32_t)(vks_random_fraction(&trainer->random) * (level.height - shape->trim.height)) -
            shape->trim.y;
        if (is_background(picture, trimmed_box(shape, at)))
            VKS_TRY(add_window(trainer, index, at, vks_random_fraction(&trainer->random), error));
    }
    return VKS_OK;
}

vks_status vks_gather_samples(void *user, size_t picture, const vks_picture *image,
                              vks_error *error) {
    vks_trainer *trainer = user;
    const vks_labelled *labelled = &trainer->dataset->pictures[picture];
    for (size_t i = 0; i < labelled->label_count; i++) {
        const vks_label *label = &labelled->labels[i];
        if (label->kind == VKS_LABEL_OBJECT && !objection(trainer, picture, vks_label_rect(label)))
            VKS_TRY(add_object(trainer, picture, vks_label_rect(label), error));
    }
    const size_t positive_count = trainer->pending_count;
    VKS_TRY(add_random_background(trainer, picture, error));
    return describe_pending(trainer, image, positive_count, error);
}

/* A box is rounded to the picture's pixels, so its window is the nearest on the level's grid. */
static int32_t snap(double corner, int32_t padding, int32_t stride) {
    return (int32_t)rint((corner + padding) / stride) * stride - padding;
}

static vks_status add_mistakes(vks_trainer *trainer, size_t picture, const vks_hog_layout *layout,
                               const vks_box_list *boxes, vks_error *error) {
    const vks_rect trim = trainer->shape.trim;
    for (uint32_t i = 0; i < boxes->count && trainer->pending_count < trainer->quota; i++) {
        const vks_box *box = &vks_boxes(boxes)[i];
        const double scale = layout->grids[box->level].scale;
        const vks_hog_location at = {
            .x = snap(box->x / scale - trim.x, layout->padding.width, layout->stride.width),
            .y = snap(box->y / scale - trim.y, layout->padding.height, layout->stride.height),
            .scale = scale};
        if (is_background(&trainer->dataset->pictures[picture], vks_box_rect(box)) &&
            !vks_samples_have(&trainer->negatives, picture, at))
            VKS_TRY(add_window(trainer, picture, at, box->score, error));
    }
    return VKS_OK;
}

vks_status vks_mine_negatives(void *user, size_t picture, const vks_picture *image,
                              vks_error *error) {
    vks_trainer *trainer = user;
    vks_hog_desc desc;
    vks_hog_detect_defaults(&desc, sizeof desc, trainer->model);
    desc.thresholds[0] = -1; /* The edge of the SVM's margin. */
    desc.nms_overlap = (float)MOST_MINED_OVERLAP;
    desc.drop_nested = desc.clip = false;
    vks_job *job = NULL;
    const void *boxes = NULL;
    vks_status status = vks_run_on_picture(trainer, &desc, image, &job, &boxes, error);
    if (status == VKS_OK)
        status = add_mistakes(trainer, picture, vks_hog_get_layout(vks_job_get_plan(job, 0)), boxes,
                              error);
    vks_job_destroy(job);
    trainer->mined += trainer->pending_count;
    return status == VKS_OK ? describe_pending(trainer, image, 0, error) : status;
}
