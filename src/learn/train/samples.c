#include "learn/train/samples.h"

#include "learn/list.h"

#include <string.h>

static vks_sample *lowest(const vks_samples *samples) {
    vks_sample *found = samples->items;
    for (size_t i = 1; i < samples->count; i++)
        if (samples->items[i].score < found->score)
            found = &samples->items[i];
    return found;
}

vks_status vks_samples_add(vks_samples *samples, vks_sample sample, const float *values,
                           vks_error *error) {
    const size_t size = samples->length * sizeof *values;
    vks_sample *place = NULL;
    if (samples->count < samples->capacity) {
        VKS_APPEND(error, samples->items, samples->count, sample);
        place = &samples->items[samples->count - 1];
        place->values = malloc(size);
        if (!place->values)
            return VKS_NO_HOST_MEMORY(error);
    } else {
        place = lowest(samples);
        if (place->score >= sample.score)
            return VKS_OK;
        sample.values = place->values;
        *place = sample;
    }
    memcpy(place->values, values, size);
    return VKS_OK;
}

bool vks_samples_have(const vks_samples *samples, size_t picture, vks_hog_location location) {
    for (size_t i = 0; i < samples->count; i++) {
        const vks_sample *sample = &samples->items[i];
        if (sample->picture == picture && sample->location.x == location.x &&
            sample->location.y == location.y && sample->location.scale == location.scale)
            return true;
    }
    return false;
}

void vks_samples_prune(vks_samples *samples, const float *weights, float least) {
    size_t kept = 0;
    for (size_t i = 0; i < samples->count; i++) {
        vks_sample sample = samples->items[i];
        sample.score = weights[samples->length];
        for (size_t j = 0; j < samples->length; j++)
            sample.score += weights[j] * sample.values[j];
        if (sample.score >= least)
            samples->items[kept++] = sample;
        else
            free(sample.values);
    }
    samples->count = kept;
}

void vks_samples_free(vks_samples *samples) {
    for (size_t i = 0; i < samples->count; i++)
        free(samples->items[i].values);
    free(samples->items);
}
