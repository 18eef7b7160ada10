#include "model/load_refiner.h"

#include <stdlib.h>
#include <string.h>

enum { CROP, CONTEXT, CHANNELS, STRIDES, HIDDEN, PROPOSAL_THRESHOLD, SVM_WEIGHT, MIRROR, WEIGHTS };

void vks_name_refiner_fields(vks_field fields[VKS_REFINER_FIELDS]) {
    static const vks_field named[VKS_REFINER_FIELDS] = {
        [CROP] = {.key = "refiner.crop", .capacity = 2},
        [CONTEXT] = {.key = "refiner.context", .capacity = 1},
        [CHANNELS] = {.key = "refiner.channels", .capacity = VKS_REFINER_MAX_LAYERS},
        [STRIDES] = {.key = "refiner.strides", .capacity = VKS_REFINER_MAX_LAYERS},
        [HIDDEN] = {.key = "refiner.hidden", .capacity = 1},
        [PROPOSAL_THRESHOLD] = {.key = "refiner.proposalThreshold", .capacity = 1},
        [SVM_WEIGHT] = {.key = "refiner.svmWeight", .capacity = 1},
        [MIRROR] = {.key = "refiner.mirror", .capacity = 1},
        [WEIGHTS] = {.key = "refiner.halfWeights", .capacity = VKS_REFINER_MAX_WEIGHTS}};
    memcpy(fields, named, sizeof named);
}

/* vks_model_create checks the ranges. A negative number becomes one that it refuses. */
static vks_status read_shape(const vks_field *fields, vks_refiner *refiner, vks_error *error) {
    int32_t crop[2], hidden, mirror, channels[VKS_REFINER_MAX_LAYERS],
        strides[VKS_REFINER_MAX_LAYERS];
    VKS_TRY(vks_field_integers(&fields[CROP], 2, crop, error));
    VKS_TRY(vks_field_integers(&fields[HIDDEN], 1, &hidden, error));
    VKS_TRY(vks_field_integers(&fields[MIRROR], 1, &mirror, error));
    VKS_TRY(vks_field_numbers(&fields[CHANNELS], 1, VKS_REFINER_MAX_LAYERS, error));
    const size_t layers = fields[CHANNELS].count;
    VKS_TRY(vks_field_integers(&fields[CHANNELS], layers, channels, error));
    VKS_TRY(vks_field_integers(&fields[STRIDES], layers, strides, error));
    refiner->crop = (vks_size){crop[0], crop[1]};
    refiner->hidden = (uint32_t)hidden;
    refiner->mirror = (uint32_t)mirror;
    refiner->layer_count = (uint32_t)layers;
    for (size_t i = 0; i < layers; i++)
        refiner->layers[i] = (vks_refiner_layer){(uint32_t)channels[i], (uint32_t)strides[i]};
    return VKS_OK;
}

static vks_status read_float(const vks_field *field, float *value, vks_error *error) {
    double read = 0;
    VKS_TRY(vks_field_real(field, &read, error));
    *value = vks_to_float(read);
    return VKS_OK;
}

static vks_status read_weights(const vks_field *field, uint16_t **weights, vks_error *error) {
    VKS_TRY(vks_field_numbers(field, 1, field->capacity, error));
    *weights = malloc(field->count * sizeof **weights);
    if (!*weights)
        return VKS_FAIL(error, VKS_OUT_OF_MEMORY, "out of host memory for the weights");
    for (size_t i = 0; i < field->count; i++) {
        const double bits = field->numbers[i];
        if (bits < 0 || bits > UINT16_MAX || bits != (uint16_t)bits)
            return VKS_BAD_LINE(
                error, field->line,
                "%s holds %g; each must be the bits of a 16-bit float, from 0 to %d", field->key,
                bits, UINT16_MAX);
        (*weights)[i] = (uint16_t)bits;
    }
    return VKS_OK;
}

vks_status vks_read_refiner(const vks_field fields[VKS_REFINER_FIELDS], vks_refiner *refiner,
                            uint16_t **weights, vks_error *error) {
    bool given = false;
    for (size_t i = 0; i < VKS_REFINER_FIELDS; i++)
        given = given || fields[i].line;
    if (!given)
        return VKS_OK;
    *refiner = (vks_refiner){.weight_count = (uint32_t)fields[WEIGHTS].count};
    VKS_TRY(read_shape(fields, refiner, error));
    VKS_TRY(read_float(&fields[CONTEXT], &refiner->context, error));
    VKS_TRY(read_float(&fields[PROPOSAL_THRESHOLD], &refiner->proposal_threshold, error));
    VKS_TRY(read_float(&fields[SVM_WEIGHT], &refiner->svm_weight, error));
    VKS_TRY(read_weights(&fields[WEIGHTS], weights, error));
    refiner->weights = *weights;
    return VKS_OK;
}
