/* A Kalman filter of one box with a steady velocity, as in SORT (Bewley et al., 2016). Its noise is
 * per second and in units of the box's longer side, so it suits any frame rate and resolution. */
#ifndef VKS_TRACK_TIMED_FILTER_H
#define VKS_TRACK_TIMED_FILTER_H

#include "track/shape.h"

typedef struct vks_axis {
    double place, speed;
    double place_variance, covariance, speed_variance;
} vks_axis;

typedef struct vks_filter {
    vks_axis x, y;   /* Of the centre, in pixels. */
    vks_axis height; /* In pixels. */
    double bend;     /* The acceleration along x that the last corrections amount to. */
    double aspect;   /* Width over height. */
} vks_filter;

/* A detection's `weakness` is 0 if it is sure, and 1 at the threshold. */
vks_filter vks_begin_filter(vks_shape seen, double weakness);

/* The box after some seconds more, or before if they are negative. */
vks_shape vks_filter_shape(const vks_filter *filter, double seconds);

/* `unrest` multiplies the variance of the changes of pace. */
void vks_advance_filter(vks_filter *filter, double seconds, double unrest);

/* Takes each point p to p * scale + shift. */
void vks_transform_filter(vks_filter *filter, vks_vector scale, vks_vector shift);

/* Makes the place less certain by this many pixels, and the speed by this many a second. */
void vks_loosen_filter(vks_filter *filter, vks_vector place, vks_vector speed);

/* Where the centre of a box must lie to have any chance. */
vks_shape vks_filter_reach(const vks_filter *filter);

/* The logarithm of how much likelier this box is than a box anywhere near by. */
double vks_filter_fit(const vks_filter *filter, vks_shape seen, double weakness);

/* `weight`, up to 1, is the share of a fresh look that the box is worth. Returns the error along x,
 * in standard deviations. */
double vks_correct_filter(vks_filter *filter, vks_shape seen, double weakness, double weight);

/* For an object that has gone unseen for these further seconds. */
void vks_slow_filter(vks_filter *filter, double seconds);

#endif
