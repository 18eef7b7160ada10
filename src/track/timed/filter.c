#include "track/timed/filter.h"

/* Standard deviations, in units of the box's longer side. */
/* The error of a detection. More smooths the boxes, and follows a turn later. */
static const double place_error = 0.035;
static const double height_error = 0.06;
/* The change of speed in one second. People cross a picture more than they climb it. */
static const double x_wander = 0.35;
static const double y_wander = 0.15;
static const double height_wander = 0.06;
/* The speed of a newcomer, for each second. A walker covers 0.8 of their height. */
static const double first_x_speed = 1.0;
static const double first_y_speed = 0.4;
static const double first_growth = 0.15;

/* Errors have Student's distribution with this many degrees of freedom. Fewer forgive more. */
static const double freedom = 6;
/* In standard deviations. More costs time, and changes nothing once the fit there is hopeless. */
static const double reach = 6;
/* How far a fresh look moves the aspect towards its own. */
static const double aspect_gain = 0.25;

static double square(double value) {
    return value * value;
}

static double unit_of(const vks_filter *filter) {
    return filter->height.place * vks_greater(filter->aspect, 1);
}

static vks_axis begin_axis(double place, double error, double speed) {
    return (vks_axis){place, 0, square(error), 0, square(speed)};
}

vks_filter vks_begin_filter(vks_shape seen) {
    const double unit = vks_greater(seen.size.x, seen.size.y), height = seen.size.y;
    return (vks_filter){begin_axis(seen.centre.x, place_error * unit, first_x_speed * unit),
                        begin_axis(seen.centre.y, place_error * unit, first_y_speed * unit),
                        begin_axis(height, height_error * height, first_growth * height),
                        seen.size.x / height};
}

/* A box never shrinks to nothing. */
static double height_after(const vks_filter *filter, double seconds) {
    const double height = filter->height.place;
    return vks_greater(height + filter->height.speed * seconds, vks_greater(height / 2, 0.5));
}

vks_shape vks_filter_shape(const vks_filter *filter, double seconds) {
    const double height = height_after(filter, seconds);
    return (vks_shape){
        {filter->x.place + filter->x.speed * seconds, filter->y.place + filter->y.speed * seconds},
        {height * filter->aspect, height}};
}

/* The acceleration is white noise, whose variance in one second is `noise`. */
static void advance_axis(vks_axis *axis, double seconds, double noise) {
    const double added = noise * seconds;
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
    filter->aspect *= scale.x / scale.y;
}

void vks_loosen_filter(vks_filter *filter, vks_vector place, vks_vector speed) {
    filter->x.place_variance += square(place.x);
    filter->y.place_variance += square(place.y);
    filter->x.speed_variance += square(speed.x);
    filter->y.speed_variance += square(speed.y);
}

vks_shape vks_filter_reach(const vks_filter *filter) {
    const double noise = square(place_error * unit_of(filter));
    return (vks_shape){{filter->x.place, filter->y.place},
                       {2 * reach * sqrt(filter->x.place_variance + noise),
                        2 * reach * sqrt(filter->y.place_variance + noise)}};
}

double vks_filter_fit(const vks_filter *filter, vks_shape seen) {
    const double unit = unit_of(filter), height = filter->height.place;
    const double noise = square(place_error * unit);
    const double across = filter->x.place_variance + noise, down = filter->y.place_variance + noise,
                 tall = filter->height.place_variance + square(height_error * height);
    const double distance = square(seen.centre.x - filter->x.place) / across +
                            square(seen.centre.y - filter->y.place) / down +
                            square(seen.size.y - height) / tall;
    const double spread = across * down * tall / square(unit * unit * height);
    return -0.5 * (log(spread) + (freedom + 3) * log(1 + distance / freedom));
}

static double correct_axis(vks_axis *axis, double seen, double noise) {
    const double error = seen - axis->place, total = axis->place_variance + noise;
    const double place_gain = axis->place_variance / total, speed_gain = axis->covariance / total;
    axis->place += place_gain * error;
    axis->speed += speed_gain * error;
    axis->speed_variance = vks_greater(axis->speed_variance - speed_gain * axis->covariance, 0);
    axis->place_variance *= noise / total;
    axis->covariance *= noise / total;
    return error / sqrt(total);
}

double vks_correct_filter(vks_filter *filter, vks_shape seen, double noise, double weight) {
    const double place_noise = noise * square(place_error * unit_of(filter));
    filter->aspect += aspect_gain * weight / noise * (seen.size.x / seen.size.y - filter->aspect);
    correct_axis(&filter->height, seen.size.y, noise * square(height_error * filter->height.place));
    correct_axis(&filter->y, seen.centre.y, place_noise);
    return correct_axis(&filter->x, seen.centre.x, place_noise);
}
