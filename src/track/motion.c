#include "track/motion.h"

#include <math.h>
#include <stdlib.h>

enum { COLUMNS = 5, INNER = 4 * COLUMNS, OUTER = VKS_TRACKER_POINTS - INNER, LEAST_POINTS = 3 };

/* In grey levels. A window that changed more has been covered. */
static const float most_error = 30;
/* In box heights a frame: shifts that agree, and a change of pace that is hard to believe. */
static const double agreement = 0.012, jolt = 0.03;
/* The vote of a point that moves with the background, as much of any box does. */
static const double background_vote = 0.15;
/* A target that overlaps its detection by less had slipped off its object. */
static const double slipped_overlap = 0.1;
/* A target that overlaps a detected one by more may be behind it. */
static const double hiding_overlap = 0.3;
/* How far one measurement moves an estimate towards itself. */
static const double velocity_gain = 0.25, centre_gain = 0.8, size_gain = 0.3;

static vks_vector minus(vks_vector a, vks_vector b) {
    return (vks_vector){a.x - b.x, a.y - b.y};
}

static void add_scaled(vks_vector *sum, vks_vector term, double factor) {
    sum->x += factor * term.x;
    sum->y += factor * term.y;
}

vks_target vks_target_of(const vks_box *box) {
    const vks_shape shape = vks_shape_of(box);
    return (vks_target){
        .track = {.box = *box, .detections = 1}, .centre = shape.centre, .size = shape.size};
}

static vks_shape shape_of(const vks_target *target) {
    return (vks_shape){target->centre, target->size};
}

double vks_target_overlap(const vks_target *a, const vks_target *b) {
    return a->track.box.model == b->track.box.model ? vks_shape_overlap(shape_of(a), shape_of(b))
                                                    : 0;
}

double vks_target_nesting(const vks_target *a, const vks_target *b) {
    return a->track.box.model == b->track.box.model ? vks_shape_nesting(shape_of(a), shape_of(b))
                                                    : 0;
}

/* A grid on the middle of the box, above swinging legs, and then four points on the background. */
static vks_vector point_of(const vks_target *target, int index) {
    const int column = index % COLUMNS, row = index / COLUMNS;
    vks_vector place = {0.1 * column - 0.2, 0.12 * row - 0.25};
    if (index >= INNER)
        place = (vks_vector){column % 2 ? 0.8 : -0.8, column / 2 ? 0.55 : -0.55};
    return (vks_vector){target->centre.x + target->size.x * place.x,
                        target->centre.y + target->size.y * place.y};
}

void vks_target_points(const vks_target *target, vks_keypoint *points) {
    for (int i = 0; i < VKS_TRACKER_POINTS; i++) {
        const vks_vector point = point_of(target, i);
        points[i] =
            (vks_keypoint){.x = (float)point.x, .y = (float)point.y, .size = 1, .angle = -1};
    }
}

/* A point that is also on another target may show either one, or a blend of both. It counts only
 * if it moves much as its own target has been moving. */
static bool is_own(const vks_target *target, const vks_target *targets, uint32_t count,
                   vks_vector point, vks_vector shift) {
    for (const vks_target *other = targets; target->measurements && other < targets + count;
         other++) {
        const vks_vector apart = minus(point, other->centre);
        if (other != target && !other->lost && fabs(apart.x) < 0.6 * other->size.x &&
            fabs(apart.y) < 0.6 * other->size.y &&
            vks_distance(shift, target->velocity) >
                0.01 * target->size.y + 0.1 * vks_distance(other->velocity, target->velocity))
            return false;
    }
    return true;
}

static int compare_numbers(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_numbers);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

typedef struct samples {
    vks_vector inner[INNER]; /* The shifts that may be the target's own. */
    size_t count;
    vks_vector background;
} samples;

static samples take_samples(const vks_target *target, const vks_target *targets, uint32_t count,
                            const vks_keypoint *moved, const vks_flow *flows) {
    samples taken = {.background = minus(target->velocity, target->stride)};
    double across[OUTER], down[OUTER];
    size_t outer = 0;
    for (int i = 0; i < VKS_TRACKER_POINTS; i++) {
        const vks_vector point = point_of(target, i);
        const vks_vector shift = minus((vks_vector){moved[i].x, moved[i].y}, point);
        if (!flows[i].tracked || !(flows[i].error <= most_error) || !isfinite(shift.x + shift.y))
            continue;
        if (i >= INNER) {
            across[outer] = shift.x;
            down[outer++] = shift.y;
        } else if (is_own(target, targets, count, point, shift)) {
            taken.inner[taken.count++] = shift;
        }
    }
    if (outer >= LEAST_POINTS)
        taken.background = (vks_vector){median(across, outer), median(down, outer)};
    return taken;
}

/* How many samples agree with `shift`, and their mean. */
static int gather_agreeing(const samples *taken, vks_vector shift, double reach, vks_vector *mean) {
    int count = 0;
    *mean = shift;
    for (size_t i = 0; i < taken->count; i++)
        if (vks_distance(taken->inner[i], shift) <= reach)
            add_scaled(mean, minus(taken->inner[i], *mean), 1.0 / ++count);
    return count;
}

/* 1 for a change of pace that is just believable. */
static double strain(const vks_target *target, vks_vector stride) {
    return target->measurements ? vks_distance(stride, target->stride) / (jolt * target->size.y)
                                : 0;
}

/* The largest group of points that agree wins, with less weight for the background and for a change
 * of pace. A sudden stop is more likely a post in front, so it takes a few frames to be believed.
 */
static void choose_shift(vks_target *target, const samples *taken) {
    const double reach = agreement * target->size.y;
    double best = 0;
    for (size_t i = 0; i < taken->count; i++) {
        vks_vector mean;
        const int votes = gather_agreeing(taken, taken->inner[i], reach, &mean);
        const double change = strain(target, minus(mean, taken->background));
        const double weight = vks_distance(mean, taken->background) > reach ? 1 : background_vote;
        if (votes >= LEAST_POINTS && votes * weight / (1 + change * change) > best) {
            best = votes * weight / (1 + change * change);
            target->shift = mean;
        }
    }
    if (best <= 0)
        return;
    const vks_vector stride = minus(target->shift, taken->background);
    const bool stops = hypot(stride.x, stride.y) < 0.5 * hypot(target->stride.x, target->stride.y);
    target->followed = !stops || strain(target, stride) <= 1;
    target->moving = target->followed && hypot(stride.x, stride.y) > reach;
    const double gain = target->followed ? velocity_gain : velocity_gain / 2;
    add_scaled(&target->stride, minus(stride, target->stride), target->measurements ? gain : 1);
}

/* The first few measurements are averaged. */
static void adjust_velocity(vks_target *target, vks_vector surprise, double weight) {
    const double gain = fmax(1.0 / ++target->measurements, velocity_gain);
    add_scaled(&target->velocity, surprise, gain * weight);
}

static bool may_be_hidden(const vks_target *target, const vks_target *targets, uint32_t count) {
    for (const vks_target *other = targets; other < targets + count; other++)
        if (other != target && !other->misses && vks_target_overlap(target, other) > hiding_overlap)
            return true;
    return false;
}

static void move_target(vks_target *target) {
    if (target->lost) {
        target->velocity = target->drift;
        target->stride = (vks_vector){0};
    }
    if (target->followed)
        adjust_velocity(target, minus(target->shift, target->velocity), 1);
    if (target->moving)
        add_scaled(&target->travel, minus(target->shift, target->drift), 1);
    add_scaled(&target->centre, target->followed ? target->shift : target->velocity, 1);
    target->coasted += !target->followed;
    target->track.unseen++;
}

void vks_move_targets(vks_target *targets, uint32_t count, const vks_keypoint *moved,
                      const vks_flow *flows) {
    for (size_t i = 0; moved && i < count; i++) {
        const samples taken =
            take_samples(&targets[i], targets, count, moved + i * VKS_TRACKER_POINTS,
                         flows + i * VKS_TRACKER_POINTS);
        targets[i].drift = taken.background;
        if (!targets[i].lost)
            choose_shift(&targets[i], &taken);
    }
    for (vks_target *target = targets; target < targets + count; target++)
        move_target(target);
    for (vks_target *target = targets; target < targets + count; target++) {
        target->doubt += !target->moving && !may_be_hidden(target, targets, count);
        target->followed = target->moving = false;
    }
}

void vks_correct_target(vks_target *target, const vks_box *detection) {
    const vks_target seen = vks_target_of(detection);
    /* The motion of a target that slipped was something else's. */
    if (vks_target_overlap(target, &seen) < slipped_overlap) {
        target->centre = seen.centre;
        target->velocity = target->stride = (vks_vector){0};
        target->measurements = target->coasted = 0;
    }
    const vks_vector surprise = minus(seen.centre, target->centre);
    const double frames = target->track.unseen;
    if (target->coasted)
        adjust_velocity(target, surprise, target->coasted / frames / frames);
    add_scaled(&target->centre, surprise, centre_gain);
    add_scaled(&target->size, minus(seen.size, target->size), size_gain);
    target->track.box = *detection;
    target->track.detections++;
    target->track.unseen = target->misses = target->coasted = target->doubt = 0;
    target->lost = false;
}
