/* How well a detection fits a target, by its place and its colours. A signature may be NULL. */
#ifndef VKS_TRACK_LIKENESS_H
#define VKS_TRACK_LIKENESS_H

#include "track/motion.h"

/* Above 0 if `seen` may continue `target`, and greater the better it fits. */
double vks_likeness(const vks_target *target, const vks_target *seen, const uint8_t *signature,
                    double min_overlap);

void vks_learn_signature(vks_target *target, const uint8_t *signature);

#endif
