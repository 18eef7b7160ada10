#include "track/timed/filter.h"

/* These are standard deviations, in units of the box's longer side. */

/* The error of a sure detection. More smooths the boxes, and follows a turn later. */
static const double x_error = 0.025;
static const double y_error = 0.03;
static const double height_error = 0.06;
/* For each unit of weakness, the errors grow by these shares. A weak box is often a part of its
 * object, or two of them, which leaves its top and bottom further out than its sides. */
static const double weak_across = 0.6;
static const double weak_down = 1.3;
/* The change of speed in one second. People cross a picture more than they climb it. */
static const double x_wander = 0.35;
static const double y_wander = 0.15;
static const double height_wander = 0.06;
/* The speed of a newcomer, for each second. A walker covers 0.8 of their height. */
static const double first_x_speed = 1.0;
static const double first_y_speed = 0.4;
static const double first_growth = 0.15;

/* Errors have Student's distribution with this many degrees of freedom. Fewer forgive more. */
static const double freedom = 4;
/* In standard deviations. More costs time, and changes nothing once the fit there is hopeless. */
static const double reach = 6;
/* A box of a surprising height shows something else as well, so all of it counts for less. */
static const double odd_height_cost = 0.2;
/* The shares of its speeds that an unseen box loses in a second, as it may have stopped or turned.
 */
static const double x_drag = 0.2;
static const double y_drag = 0.5;
static const double growth_drag = 2;
/* An error of more standard deviations is a swerve, which is taken to have lasted this long. Less
 * of either follows a game's camera sooner, and lets one wrong box throw a track off. */
static const double swerve_error = 2.5;
static const double swerve_seconds = 0.1;
/* Each correction of the speed along x is expected to go on, at this share of itself a second, and
 * to fade in this many seconds. More predicts a turn better, and a steady walk worse. It applies
 * once the speed is known to within this many sides a second. */
static const double bend_gain = 2;
static const double bend_seconds = 1;
static const double settled_speed = 0.3;
/* How far a fresh look moves the aspect towards its own. */
static const double aspect_gain = 0.25;

static double square(double value) {
    return value * value;
}

static double unit_of(const vks_filter *filter) {
    return filter->height.place * vks_greater(filter->aspect, 1);
}

/* The variances of a detection. */
typedef struct noise {
    double x, y, height;
} noise;

static noise noise_of(const vks_filter *filter, double weakness) {
    const double unit = unit_of(filter), down = 1 + weak_down * weakness;
    return (noise){square(x_error * unit * (1 + weak_across * weakness)),
                   square(y_error * unit * down),
                   square(height_error * filter->height.place * down)};
}

vks_filter vks_begin_filter(vks_shape seen, double weakness) {
    vks_filter filter = {{.place = seen.centre.x},
                         {.place = seen.centre.y},
                         {.place = seen.size.y},
                         .aspect = seen.size.x / seen.size.y};
    const noise error = noise_of(&filter, weakness);
    filter.x.place_variance = error.x;
    filter.y.place_variance = error.y;
    filter.height.place_variance = error.height;
    filter.x.speed_variance = square(first_x_speed * unit_of(&filter));
    filter.y.speed_variance = square(first_y_speed * unit_of(&filter));
    filter.height.speed_variance = square(first_growth * seen.size.y);
    return filter;
}

/* What the bend adds to the speed in that time. */
static double bent_speed(const vks_filter *filter, double seconds) {
    return filter->bend * seconds / (1 + fabs(seconds) / bend_seconds);
}

/* A box never shrinks to nothing. */
static double height_after(const vks_filter *filter, double seconds) {
    const double height = filter->height.place;
    return vks_greater(height + filter->height.speed * seconds, vks_greater(height / 2, 0.5));
}

vks_shape vks_filter_shape(const vks_filter *filter, double seconds) {
    const double height = height_after(filter, seconds);
    return (vks_shape){
        {filter->x.place + (filter->x.speed + bent_speed(filter, seconds) / 2) * seconds,
         filter->y.place + filter->y.speed * seconds},
        {height * filter->aspect, height}};
}

/* The acceleration is white noise, whose variance in one second is `wander`. */
static void advance_axis(vks_axis *axis, double seconds, double wander) {
    const double added = wander * seconds;
    axis->place += axis->speed * seconds;
    axis->place_variance +=
        seconds * (2 * axis->covariance + seconds * (axis->speed_variance + added / 3));
    axis->covariance += seconds * (axis->speed_variance + added / 2);
    axis->speed_variance += added;
}

void vks_advance_filter(vks_filter *filter, double seconds, double unrest) {
    const double unit = unit_of(filter), height = height_after(filter, seconds);
    advance_axis(&filter->x, seconds, unrest * square(x_wander * unit));
    advance_axis(&filter->y, seconds, unrest * square(y_wander * unit));
    advance_axis(&filter->height, seconds, square(height_wander * height));
    filter->height.place = height;
    const double gained = bent_speed(filter, seconds);
    filter->x.place += gained * seconds / 2;
    filter->x.speed += gained;
    filter->bend -= gained / bend_seconds;
}

static void transform_axis(vks_axis *axis, double scale, double shift) {
    *axis = (vks_axis){axis->place * scale + shift, axis->speed * scale,
                       axis->place_variance * scale * scale, axis->covariance * scale * scale,
                       axis->speed_variance * scale * scale};
}

void vks_transform_filter(vks_filter *filter, vks_vector scale, vks_vector shift) {
    transform_axis(&filter->x, scale.x, shift.x);
    transform_axis(&filter->y, scale.y, shift.y);
    transform_axis(&filter->height, scale.y, 0);
    filter->bend *= scale.x;
    filter->aspect *= scale.x / scale.y;
}

void vks_loosen_filter(vks_filter *filter, vks_vector place, vks_vector speed) {
    filter->x.place_variance += square(place.x);
    filter->y.place_variance += square(place.y);
    filter->x.speed_variance += square(speed.x);
    filter->y.speed_variance += square(speed.y);
}

vks_shape vks_filter_reach(const vks_filter *filter) {
    const noise error = noise_of(filter, 0);
    return (vks_shape){{filter->x.place, filter->y.place},
                       {2 * reach * sqrt(filter->x.place_variance + error.x),
                        2 * reach * sqrt(filter->y.place_variance + error.y)}};
}

double vks_filter_fit(const vks_filter *filter, vks_shape seen, double weakness) {
    const double unit = unit_of(filter), height = filter->height.place;
    const noise error = noise_of(filter, weakness);
    const double across = filter->x.place_variance + error.x,
                 down = filter->y.place_variance + error.y,
                 tall = filter->height.place_variance + error.height;
    const double distance = square(seen.centre.x - filter->x.place) / across +
                            square(seen.centre.y - filter->y.place) / down +
                            square(seen.size.y - height) / tall;
    const double spread = across * down * tall / square(unit * unit * height);
    return -0.5 * (log(spread) + (freedom + 3) * log(1 + distance / freedom));
}

static double correct_axis(vks_axis *axis, double seen, double variance) {
    const double error = seen - axis->place, total = axis->place_variance + variance;
    const double place_gain = axis->place_variance / total, speed_gain = axis->covariance / total;
    axis->place += place_gain * error;
    axis->speed += speed_gain * error;
    axis->speed_variance = vks_greater(axis->speed_variance - speed_gain * axis->covariance, 0);
    axis->place_variance *= variance / total;
    axis->covariance *= variance / total;
    return error / sqrt(total);
}

/* The object or the camera may have swerved, which leaves the filter's speed stale. */
static void allow_swerve(vks_axis *axis, double seen, double variance) {
    const double excess =
        square(seen - axis->place) - square(swerve_error) * (axis->place_variance + variance);
    if (excess <= 0)
        return;
    axis->place_variance += excess;
    axis->covariance += excess / swerve_seconds;
    axis->speed_variance += excess / square(swerve_seconds);
}

double vks_correct_filter(vks_filter *filter, vks_shape seen, double weakness, double weight) {
    const noise error = noise_of(filter, weakness);
    const double surprise =
        square(seen.size.y - filter->height.place) / (filter->height.place_variance + error.height);
    const double distrust = 1 + odd_height_cost * surprise;
    filter->aspect +=
        aspect_gain * weight / (1 + weakness) * (seen.size.x / seen.size.y - filter->aspect);
    allow_swerve(&filter->x, seen.centre.x, distrust * error.x);
    allow_swerve(&filter->y, seen.centre.y, distrust * error.y);
    correct_axis(&filter->height, seen.size.y, distrust * error.height);
    correct_axis(&filter->y, seen.centre.y, distrust * error.y);
    const vks_axis before = filter->x;
    const double miss = correct_axis(&filter->x, seen.centre.x, distrust * error.x);
    if (before.speed_variance < square(settled_speed * unit_of(filter)))
        filter->bend += bend_gain * (filter->x.speed - before.speed);
    return miss;
}

void vks_slow_filter(vks_filter *filter, double seconds) {
    filter->bend = 0;
    filter->x.speed /= 1 + x_drag * seconds;
    filter->y.speed /= 1 + y_drag * seconds;
    filter->height.speed /= 1 + growth_drag * seconds;
}
