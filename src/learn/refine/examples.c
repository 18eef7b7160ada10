#include "learn/refine/examples.h"

#include "learn/list.h"
#include "learn/tally.h"

#include <math.h>

/* A picture is reduced to fit the memory, but not below this. Then pictures are left out instead.
 */
enum { LEAST_KEPT_PIXELS = 400 * 300 };

/* The wanted probability rises from 0 to 1 between these overlaps with an object. */
static const double LEAST_OVERLAP = 0.3, FULL_OVERLAP = 0.7;
/* A box that lies this far inside a difficult label may show its object, so it teaches nothing. */
static const double DOUBTFUL_SHARE = 0.6;
/* More of these suit other lenses and crowds better, and the given pictures less. */
static const double MOST_WIDENING = 0.15, COVER_CHANCE = 0.2;

static double aspect_of(const vks_examples *examples) {
    return (double)examples->trim.width / examples->trim.height;
}

static vks_example fit_box(const vks_examples *examples, uint32_t picture, double x, double y,
                           double width, double height) {
    const vks_fit_weights fit = vks_refiner_fit(examples->trim);
    return (vks_example){picture, (float)(x + width / 2), (float)(y + height / 2),
                         (float)((fit.of_width * width + fit.of_height * height) / 256)};
}

static vks_example fit_label(const vks_examples *examples, uint32_t picture,
                             const vks_label *label) {
    return fit_box(examples, picture, label->x, label->y, label->width, label->height);
}

/* In sixteenths of a pixel, which is exact enough for overlaps. */
static vks_rect fine_rect(double x, double y, double width, double height) {
    return (vks_rect){(int32_t)(16 * x), (int32_t)(16 * y), (int32_t)(16 * width),
                      (int32_t)(16 * height)};
}

static vks_rect rect_of(const vks_examples *examples, vks_example example) {
    const double width = example.height * aspect_of(examples);
    return fine_rect(example.x - width / 2, example.y - example.height / 2.0, width,
                     example.height);
}

/* Overlaps are with the box of the trim's shape that fits the object, since the network cannot see
 * any other shape of box. */
vks_target vks_find_target(const vks_examples *examples, vks_example example) {
    const vks_labelled *picture = &examples->dataset->pictures[example.picture];
    const vks_rect own = rect_of(examples, example);
    const vks_label *nearest = NULL;
    double overlap = 0;
    bool doubtful = false;
    for (const vks_label *at = picture->labels; at < picture->labels + picture->label_count; at++) {
        const double fitted =
            vks_overlap(own, rect_of(examples, fit_label(examples, example.picture, at)));
        if (at->kind != VKS_LABEL_OBJECT) {
            doubtful = doubtful || fitted >= LEAST_OVERLAP ||
                       vks_share_inside(own, fine_rect(at->x, at->y, at->width, at->height)) >=
                           DOUBTFUL_SHARE;
        } else if (fitted > overlap) {
            overlap = fitted;
            nearest = at;
        }
    }
    vks_target target = {.ignored = doubtful && overlap < 0.5};
    if (!nearest || overlap < LEAST_OVERLAP)
        return target;
    const double width = example.height * aspect_of(examples);
    target.has_box = true;
    target.outputs[0] = (float)fmin((overlap - LEAST_OVERLAP) / (FULL_OVERLAP - LEAST_OVERLAP), 1);
    target.outputs[1] = (float)((nearest->x + nearest->width / 2 - example.x) / width);
    target.outputs[2] = (float)((nearest->y + nearest->height / 2 - example.y) / example.height);
    target.outputs[3] = (float)log(nearest->width / width);
    target.outputs[4] = (float)log(nearest->height / example.height);
    return target;
}

vks_example vks_move_example(const vks_examples *examples, vks_example example,
                             const float outputs[VKS_REFINER_OUTPUTS]) {
    double moves[VKS_REFINER_OUTPUTS];
    for (size_t i = 1; i < VKS_REFINER_OUTPUTS; i++)
        moves[i] = fmin(fmax(outputs[i], -1), 1);
    const double old_width = example.height * aspect_of(examples);
    const double width = old_width * exp(moves[3]), height = example.height * exp(moves[4]);
    return fit_box(examples, example.picture, example.x + moves[1] * old_width - width / 2,
                   example.y + moves[2] * example.height - height / 2, width, height);
}

/* ---- Keeping pictures ---- */

static uint64_t kept_bytes(const vks_examples *examples) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < examples->dataset->count; i += examples->picture_step) {
        const vks_size size = examples->dataset->pictures[i].size;
        bytes +=
            4 * (uint64_t)fmin((double)size.width * size.height, (double)examples->most_pixels);
    }
    return bytes;
}

vks_status vks_begin_examples(vks_examples *examples, uint64_t bytes, vks_error *error) {
    examples->pictures = calloc(examples->dataset->count, sizeof *examples->pictures);
    if (!examples->pictures)
        return VKS_NO_HOST_MEMORY(error);
    examples->picture_step = 1;
    examples->most_pixels = (size_t)VKS_FRAME_MAX_SIDE * VKS_FRAME_MAX_SIDE;
    while (kept_bytes(examples) > bytes && examples->most_pixels > LEAST_KEPT_PIXELS)
        examples->most_pixels -= examples->most_pixels / 8;
    while (kept_bytes(examples) > bytes && examples->picture_step < examples->dataset->count)
        examples->picture_step++;
    if (examples->picture_step > 1)
        VKS_NOTE(&examples->dataset->monitor,
                 "note: the cache keeps one picture in %zu for the refiner; see `cache`",
                 examples->picture_step);
    return VKS_OK;
}

bool vks_wants_picture(const vks_examples *examples, size_t index) {
    return index % examples->picture_step == 0;
}

typedef struct packing {
    size_t pixel_size, row_stride;
    size_t places[3]; /* Of red, green and blue in a pixel. */
} packing;

static vks_status find_packing(const vks_frame *frame, packing *found, vks_error *error) {
    static const packing packings[] = {[VKS_FORMAT_GREY8] = {1, 0, {0, 0, 0}},
                                       [VKS_FORMAT_RGB8] = {3, 0, {0, 1, 2}},
                                       [VKS_FORMAT_BGR8] = {3, 0, {2, 1, 0}},
                                       [VKS_FORMAT_RGBA8] = {4, 0, {0, 1, 2}},
                                       [VKS_FORMAT_BGRA8] = {4, 0, {2, 1, 0}}};
    if (frame->format > VKS_FORMAT_BGRA8 || frame->rotation || frame->mirror)
        return VKS_FAIL(error, VKS_UNSUPPORTED,
                        "a refiner learns from upright frames of grey or RGB, not from YCbCr or "
                        "turned ones");
    *found = packings[frame->format];
    found->row_stride =
        frame->row_stride ? frame->row_stride : found->pixel_size * (size_t)frame->width;
    return VKS_OK;
}

/* The mean of the source's pixels that fall into (x, y) of the kept picture. */
static void reduce_pixel(const vks_picture *source, const packing *packed, vks_rgba *kept, size_t x,
                         size_t y) {
    const size_t from_width = (size_t)source->frame.width,
                 from_height = (size_t)source->frame.height;
    const size_t width = (size_t)kept->size.width, height = (size_t)kept->size.height;
    uint32_t sums[3] = {0}, count = 0;
    for (size_t row = y * from_height / height; row < (y + 1) * from_height / height; row++)
        for (size_t at = x * from_width / width; at < (x + 1) * from_width / width; at++, count++)
            for (size_t c = 0; c < 3; c++)
                sums[c] +=
                    ((const uint8_t *)source->pixels)[row * packed->row_stride +
                                                      at * packed->pixel_size + packed->places[c]];
    for (size_t c = 0; count && c < 3; c++)
        kept->pixels[4 * (y * width + x) + c] = (uint8_t)((sums[c] + count / 2) / count);
}

static vks_status keep_picture(vks_examples *examples, const vks_picture *source, vks_rgba *kept,
                               vks_error *error) {
    packing packed;
    VKS_TRY(find_packing(&source->frame, &packed, error));
    const double width = source->frame.width, height = source->frame.height;
    const double share = fmin(sqrt((double)examples->most_pixels / (width * height)), 1);
    kept->size = (vks_size){(int32_t)fmax(width * share, 1), (int32_t)fmax(height * share, 1)};
    kept->pixels = calloc((size_t)kept->size.width * (size_t)kept->size.height, 4);
    if (!kept->pixels)
        return VKS_FAIL(error, VKS_OUT_OF_MEMORY, "out of memory; lower `cache`");
    for (int32_t y = 0; y < kept->size.height; y++)
        for (int32_t x = 0; x < kept->size.width; x++)
            reduce_pixel(source, &packed, kept, (size_t)x, (size_t)y);
    examples->widest = kept->size.width > examples->widest ? kept->size.width : examples->widest;
    return VKS_OK;
}

vks_status vks_add_examples(vks_examples *examples, size_t index, const vks_picture *picture,
                            const vks_detections *proposals, vks_error *error) {
    VKS_TRY(keep_picture(examples, picture, &examples->pictures[index], error));
    const vks_labelled *labelled = &examples->dataset->pictures[index];
    for (size_t i = 0; i < labelled->label_count; i++)
        if (labelled->labels[i].kind == VKS_LABEL_OBJECT)
            VKS_APPEND(error, examples->objects.items, examples->objects.count,
                       fit_label(examples, (uint32_t)index, &labelled->labels[i]));
    for (const vks_box *at = proposals->boxes; at < proposals->boxes + proposals->count; at++) {
        const vks_example example =
            fit_box(examples, (uint32_t)index, at->x, at->y, at->width, at->height);
        const vks_target target = vks_find_target(examples, example);
        vks_example_list *list = target.has_box ? &examples->near : &examples->background;
        if (!target.ignored)
            VKS_APPEND(error, list->items, list->count, example);
    }
    return VKS_OK;
}

void vks_free_examples(vks_examples *examples) {
    for (size_t i = 0; examples->pictures && i < examples->dataset->count; i++)
        free(examples->pictures[i].pixels);
    free(examples->pictures);
    free(examples->objects.items);
    free(examples->near.items);
    free(examples->background.items);
}

/* ---- Rendering ---- */

vks_easel *vks_create_easel(const vks_examples *examples) {
    return malloc(sizeof(vks_easel) + 4 * sizeof(float) * (size_t)examples->widest);
}

/* `stretch` widens the object, and mirrors it if it is negative. */
static void sample(const vks_examples *examples, vks_example example, double stretch,
                   vks_easel *easel, vks_crop *crop) {
    const vks_rgba *picture = &examples->pictures[example.picture];
    const vks_size full = examples->dataset->pictures[example.picture].size;
    const double across = (double)picture->size.width / full.width;
    const double down = (double)picture->size.height / full.height;
    const double step =
        (double)example.height * vks_refiner_step(&examples->shape) / (1 << VKS_REFINER_STEP_BITS);
    const vks_crop_place place = {example.x * across, example.y * down, step * across / stretch,
                                  step * down};
    vks_sample_crop(picture, place, examples->shape.crop, easel->row, crop);
}

/* Puts another picture's object, or whatever `front` shows, beside this one and partly before it.
 */
static void cover(const vks_examples *examples, vks_example front, vks_easel *easel,
                  vks_random *random) {
    const double height = (double)examples->shape.crop.height / examples->shape.context;
    const double width = height * aspect_of(examples), zoom = vks_random_between(random, 0.9, 1.3);
    const double side = vks_random_chance(random, 0.5) ? 1 : -1;
    const bool below = vks_random_chance(random, 0.3);
    const double x = width * (below ? vks_random_offset(random, 0.6)
                                    : side * vks_random_between(random, 0.55, 1.1));
    const double y = height * (below ? vks_random_between(random, 0.6, 0.9)
                                     : vks_random_between(random, -0.05, 0.3));
    const double crop_pixel = front.height / (height * zoom);
    front.x -= (float)(x * crop_pixel);
    front.y -= (float)(y * crop_pixel);
    front.height /= (float)zoom;
    sample(examples, front, 1, easel, &easel->front);
    vks_cover_crop(&easel->crop, &easel->front, easel->crop.width / 2.0 + x,
                   easel->crop.height / 2.0 + y, 0.45 * width * zoom, 0.55 * height * zoom);
}

bool vks_render_example(const vks_examples *examples, vks_example example, vks_example front,
                        vks_easel *easel, vks_random *random, vks_target *target, float *channels) {
    const bool mirrored = examples->flip && vks_random_chance(random, 0.5);
    const double widening = vks_random_offset(random, MOST_WIDENING);
    const double stretch = exp(widening) * (mirrored ? -1 : 1);
    sample(examples, example, stretch, easel, &easel->crop);
    target->outputs[1] *= (float)stretch;
    target->outputs[3] += (float)widening;
    if (vks_random_chance(random, COVER_CHANCE))
        cover(examples, front, easel, random);
    vks_vary_looks(&easel->crop, random);
    vks_describe_crop(&easel->crop, channels);
    return mirrored;
}
