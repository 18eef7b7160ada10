#include "track/likeness.h"

#include <math.h>

/* Two views of one person mostly differ by less than this, and two people by more. */
static const double even_difference = 0.33;
/* Against overlap and nearness, which each run from 0 to 1. */
static const double colour_weight = 4;
/* Small, so that without colours nearness pairs only those that overlap leaves over. */
static const double blind_nearness_weight = 0.001;
static const double signature_gain = 0.2;

/* From 1 down to 0, as `seen` is less likely to be a target that has drifted off its object.
 * The reach grows with each frame unseen, to `most_heights` after ten. */
static double nearness(const vks_target *target, const vks_target *seen, double most_heights) {
    const double reach = most_heights * target->size.y * fmin(0.1 * target->track.unseen, 1);
    const double growth = seen->size.y / target->size.y;
    if (!target->track.id || target->track.box.model != seen->track.box.model || growth < 0.75 ||
        growth > 1.33)
        return 0;
    return fmax(1 - vks_distance(target->centre, seen->centre) / reach, 0);
}

double vks_likeness(const vks_target *target, const vks_target *seen, const uint8_t *signature,
                    double min_overlap) {
    const double shared = vks_target_overlap(target, seen);
    const double overlap = shared >= min_overlap ? shared : 0;
    if (!signature || !target->colours.count)
        return overlap + blind_nearness_weight * nearness(target, seen, 1);
    const double place = overlap + nearness(target, seen, 2);
    if (place <= 0)
        return 0;
    const double difference = vks_colour_difference(&target->colours, signature);
    return fmax(place + colour_weight * (even_difference - difference), 0);
}

void vks_learn_signature(vks_target *target, const uint8_t *signature) {
    if (signature)
        vks_learn_colours(&target->colours, signature, signature_gain);
}
