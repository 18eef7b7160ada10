/* What a track remembers of its detections' signatures (signature.h). */
#ifndef VKS_TRACK_COLOURS_H
#define VKS_TRACK_COLOURS_H

#include <vksight/points.h>

typedef struct vks_colours {
    float mean[VKS_SIGNATURE_SIZE];
    uint32_t count;
} vks_colours;

/* The share of the colours that the two do not have in common. */
double vks_colour_difference(const vks_colours *colours, const uint8_t *signature);

/* Moves the mean by `gain` towards the signature. The first few are averaged. */
void vks_learn_colours(vks_colours *colours, const uint8_t *signature, double gain);

#endif
