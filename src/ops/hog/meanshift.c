/* OpenCV's mean-shift grouping. Its result depends on the order of the hits and on double
 * precision, so it runs on the host, over a bounded number of hits. */
#include "gpu/plan.h"
#include "ops/hog/search.h"

#include <math.h>
#include <stdlib.h>

enum { AXES = 3, MOST_STEPS = 100 };

/* Beyond this squared distance a hit's pull is below 1e-21 of its score. */
static const double far_away = 100;

typedef struct point {
    double at[AXES]; /* x, y and the logarithm of the scale. */
} point;

typedef struct hit {
    vks_box box;
    point centre, inverse_bandwidth;
    double mass;
} hit;

/* The hits of one model, in OpenCV's order. */
typedef struct cloud {
    const hit *hits;
    uint32_t count;
} cloud;

static point bandwidth_at(double log_scale) {
    const double scale = exp(log_scale);
    return (point){{8 * scale, 16 * scale, log(1.3)}};
}

static double distance(point a, point b) {
    const point bandwidth = bandwidth_at(b.at[2]);
    double sum = 0;
    for (int axis = 0; axis < AXES; axis++) {
        const double gap = (a.at[axis] - b.at[axis]) / bandwidth.at[axis];
        sum += gap * gap;
    }
    return sum;
}

static hit make_hit(vks_box box, double scale, vks_rect area) {
    box.x -= area.x;
    box.y -= area.y;
    hit made = {
        .box = box,
        .centre = {{rint(box.x + box.width / 2.0), rint(box.y + box.height / 2.0), log(scale)}}};
    const point bandwidth = bandwidth_at(made.centre.at[2]);
    for (int axis = 0; axis < AXES; axis++)
        made.inverse_bandwidth.at[axis] = 1 / bandwidth.at[axis];
    made.mass = box.score / sqrt(bandwidth.at[0] + bandwidth.at[1] + bandwidth.at[2]);
    return made;
}

static double pull(const hit *from, point to) {
    double sum = 0;
    for (int axis = 0; axis < AXES; axis++) {
        const double gap = (from->centre.at[axis] - to.at[axis]) * from->inverse_bandwidth.at[axis];
        sum += gap * gap;
    }
    return sum < far_away ? from->mass * exp(-sum / 2) : 0;
}

static point shift(cloud all, point from) {
    point moments = {0}, weights = {0};
    for (uint32_t i = 0; i < all.count; i++) {
        const double force = pull(&all.hits[i], from);
        for (int axis = 0; force != 0 && axis < AXES; axis++) {
            const double weight = force * all.hits[i].inverse_bandwidth.at[axis];
            moments.at[axis] += weight * all.hits[i].centre.at[axis];
            weights.at[axis] += weight;
        }
    }
    for (int axis = 0; axis < AXES; axis++)
        moments.at[axis] =
            weights.at[axis] != 0 ? moments.at[axis] / weights.at[axis] : from.at[axis];
    return moments;
}

static point climb(cloud all, point start) {
    point here = shift(all, start);
    for (int step = 0; step < MOST_STEPS; step++) {
        const point before = here;
        here = shift(all, before);
        if (!(distance(here, before) > 1e-5))
            break;
    }
    return here;
}

/* Clips a span to [0, size]. Negative scores can throw a mode anywhere, so this takes doubles. */
static bool clip_span(double centre, double length, int32_t size, int32_t *start, int32_t *extent) {
    const double first = trunc(centre - floor(length / 2));
    const double low = fmax(first, 0), high = fmin(first + length, size);
    if (!isfinite(first) || !(low < high))
        return false;
    *start = (int32_t)low;
    *extent = (int32_t)(high - low);
    return true;
}

/* A mode's box takes the model of the hits, and the level of the one that pulls hardest. */
static bool make_box(const vks_hog_state *state, cloud all, point mode, double threshold,
                     vks_box *box) {
    double weight = 0, hardest = -HUGE_VAL;
    *box = (vks_box){.model = all.hits[0].box.model, .members = 1};
    for (uint32_t i = 0; i < all.count; i++) {
        const double force = pull(&all.hits[i], mode);
        weight += force;
        if (force > hardest) {
            hardest = force;
            box->level = all.hits[i].box.level;
        }
    }
    const vks_size size = state->box_sizes[box->model];
    const double scale = exp(mode.at[2]);
    if (!(weight > threshold) ||
        !clip_span(mode.at[0], trunc(size.width * scale), state->area.width, &box->x,
                   &box->width) ||
        !clip_span(mode.at[1], trunc(size.height * scale), state->area.height, &box->y,
                   &box->height))
        return false;
    box->x += state->area.x;
    box->y += state->area.y;
    box->score = (float)weight;
    return true;
}

static uint32_t group_model(const vks_hog_state *state, cloud all, double threshold, point *modes,
                            vks_box *boxes) {
    uint32_t mode_count = 0, box_count = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        const point end = climb(all, all.hits[i].centre);
        bool known = false;
        for (uint32_t mode = 0; mode < mode_count && !known; mode++)
            known = distance(end, modes[mode]) < 1;
        if (known)
            continue;
        modes[mode_count++] = end;
        box_count += make_box(state, all, end, threshold, &boxes[box_count]);
    }
    return box_count;
}

static int compare_places(const vks_box *a, const vks_box *b) {
    const int64_t differences[] = {(int64_t)a->model - b->model, (int64_t)a->level - b->level,
                                   (int64_t)a->y - b->y, (int64_t)a->x - b->x};
    for (size_t i = 0; i < VKS_COUNT(differences); i++)
        if (differences[i] != 0)
            return differences[i] < 0 ? -1 : 1;
    return 0;
}

static int by_place(const void *a, const void *b) {
    return compare_places(&((const hit *)a)->box, &((const hit *)b)->box);
}

static int heaviest_first(const void *left, const void *right) {
    const vks_box *a = left, *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return compare_places(a, b);
}

static vks_status read_hits(const vks_hog_state *state, const vks_box *boxes, uint32_t count,
                            hit *hits, vks_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        const vks_hog_grid *grid = state->grids, *end = grid + state->layout.grid_count;
        while (grid < end && (grid->level != boxes[i].level || grid->model != boxes[i].model))
            grid++;
        if (grid == end)
            return VKS_INVALID(error, "hit %u has level %u and model %u, which this plan lacks", i,
                               boxes[i].level, boxes[i].model);
        hits[i] = make_hit(boxes[i], grid->scale, state->area);
    }
    qsort(hits, count, sizeof *hits, by_place);
    return VKS_OK;
}

static uint32_t group_all(const vks_hog_state *state, cloud all, double threshold, point *modes,
                          vks_box *boxes) {
    uint32_t count = 0;
    for (uint32_t first = 0, end = 0; first < all.count; first = end) {
        while (end < all.count && all.hits[end].box.model == all.hits[first].box.model)
            end++;
        count += group_model(state, (cloud){all.hits + first, end - first}, threshold, modes,
                             boxes + count);
    }
    qsort(boxes, count, sizeof *boxes, heaviest_first);
    return count;
}

vks_status vks_hog_meanshift(const vks_plan *plan, const vks_box_list *hits, double threshold,
                             vks_box_list *result, size_t result_size, vks_error *error) {
    VKS_REQUIRE(error, plan);
    VKS_REQUIRE(error, hits);
    VKS_REQUIRE(error, result);
    const vks_hog_state *state = vks_get_hog_state(plan);
    if (!state || !state->raw_hits)
        return VKS_INVALID(error, "mean-shift needs a detect plan whose grouping is VKS_GROUP_NONE "
                                  "and whose clip is false, with no refined or dlib model");
    if (isnan(threshold))
        return VKS_INVALID(error, "threshold is NaN; it must be a number");
    const uint32_t count = vks_min(hits->count, VKS_HOG_MAX_MEANSHIFT_HITS);
    const size_t needed = sizeof *result + count * sizeof(vks_box);
    if (result_size < needed)
        return VKS_INVALID(error, "result_size is %zu; it must be at least %zu", result_size,
                           needed);

    hit *sorted = vks_host_allocate(&plan->context->host, count * (sizeof(hit) + sizeof(point)));
    if (!sorted)
        return VKS_NO_HOST_MEMORY(error);
    const vks_status status = read_hits(state, vks_boxes(hits), count, sorted, error);
    if (status == VKS_OK) {
        vks_box_list list = *hits;
        list.truncated |= count < hits->count;
        list.count = group_all(state, (cloud){sorted, count}, threshold, (point *)(sorted + count),
                               (vks_box *)(result + 1));
        *result = list;
    }
    vks_host_free(&plan->context->host, sorted);
    return status;
}
