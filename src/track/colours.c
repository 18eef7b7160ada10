#include "track/colours.h"

#include <math.h>

/* Separate sums, which a compiler can keep in vector registers. */
enum { LANES = 8 };

double vks_colour_difference(const vks_colours *colours, const uint8_t *signature) {
    float values[VKS_SIGNATURE_SIZE], apart[LANES] = {0}, total[LANES] = {0};
    for (size_t i = 0; i < VKS_SIGNATURE_SIZE; i++)
        values[i] = signature[i];
    for (size_t i = 0; i < VKS_SIGNATURE_SIZE; i += LANES) {
        for (size_t lane = 0; lane < LANES; lane++) {
            apart[lane] += fabsf(colours->mean[i + lane] - values[i + lane]);
            total[lane] += colours->mean[i + lane] + values[i + lane];
        }
    }
    double all_apart = 0, all = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        all_apart += apart[lane];
        all += total[lane];
    }
    return all_apart / fmax(all, 1);
}

void vks_learn_colours(vks_colours *restrict colours, const uint8_t *restrict signature,
                       double gain) {
    const float share = (float)fmax(1.0 / ++colours->count, gain);
    for (size_t i = 0; i < VKS_SIGNATURE_SIZE; i++)
        colours->mean[i] += share * ((float)signature[i] - colours->mean[i]);
}
