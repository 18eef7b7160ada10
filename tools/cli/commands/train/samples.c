#include "commands/train/samples.h"

#include "support/list.h"

#include <string.h>

static cli_sample *lowest(const cli_samples *samples) {
    cli_sample *found = samples->items;
    for (size_t i = 1; i < samples->count; i++)
        if (samples->items[i].score < found->score)
            found = &samples->items[i];
    return found;
}

cli_exit cli_samples_add(cli_samples *samples, cli_sample sample, const float *values) {
    const size_t size = samples->length * sizeof *values;
    cli_sample *place = NULL;
    if (samples->count < samples->capacity) {
        CLI_APPEND(samples->items, samples->count, sample);
        place = &samples->items[samples->count - 1];
        place->values = malloc(size);
        if (!place->values)
            return cli_out_of_memory();
    } else {
        place = lowest(samples);
        if (place->score >= sample.score)
            return CLI_OK;
        sample.values = place->values;
        *place = sample;
    }
    memcpy(place->values, values, size);
    return CLI_OK;
}

bool cli_samples_have(const cli_samples *samples, size_t picture, vks_hog_location location) {
    for (size_t i = 0; i < samples->count; i++) {
        const cli_sample *sample = &samples->items[i];
        if (sample->picture == picture && sample->location.x == location.x &&
            sample->location.y == location.y && sample->location.scale == location.scale)
            return true;
    }
    return false;
}

void cli_samples_prune(cli_samples *samples, const float *weights, float least) {
    size_t kept = 0;
    for (size_t i = 0; i < samples->count; i++) {
        cli_sample sample = samples->items[i];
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

void cli_samples_free(cli_samples *samples) {
    for (size_t i = 0; i < samples->count; i++)
        free(samples->items[i].values);
    free(samples->items);
}
