#include "model/refiner.h"

#include "base/error.h"

#include <math.h>

enum { HALF_EXPONENT = 0x7c00, CROP_WIDTH_UNIT = 32, CROP_HEIGHT_UNIT = 16, CHANNEL_UNIT = 8 };

vks_map_shape vks_refiner_map(const vks_refiner *refiner, uint32_t layer) {
    vks_map_shape map = {(uint32_t)refiner->crop.width / VKS_REFINER_CELL,
                         (uint32_t)refiner->crop.height / VKS_REFINER_CELL, VKS_REFINER_CHANNELS};
    for (const vks_refiner_layer *at = refiner->layers; at < refiner->layers + layer; at++)
        map = (vks_map_shape){(map.width + at->stride - 1) / at->stride,
                              (map.height + at->stride - 1) / at->stride, at->channels};
    return map;
}

size_t vks_refiner_weight_count(const vks_refiner *refiner) {
    size_t count = 0;
    for (uint32_t i = 0; i < refiner->layer_count; i++)
        count += ((size_t)VKS_REFINER_TAPS * vks_refiner_map(refiner, i).channels + 1) *
                 refiner->layers[i].channels;
    count += (vks_map_size(vks_refiner_map(refiner, refiner->layer_count)) + 1) * refiner->hidden;
    return count + ((size_t)refiner->hidden + 1) * VKS_REFINER_OUTPUTS;
}

int32_t vks_refiner_step(const vks_refiner *refiner) {
    return (int32_t)rint((double)refiner->context * (1 << VKS_REFINER_STEP_BITS) /
                         (2 * refiner->crop.height));
}

/* A square goes by both sides, and a long shape by its length: a walker's width changes with every
 * step. */
double vks_width_share(vks_rect trim) {
    return 1 / (1 + pow((double)trim.height / trim.width, 6));
}

vks_fit_weights vks_refiner_fit(vks_rect trim) {
    const double share = vks_width_share(trim);
    return (vks_fit_weights){(int32_t)rint(256 * share * trim.height / trim.width),
                             (int32_t)rint(256 * (1 - share))};
}

static vks_status check_multiple(const char *field, long long value, long long unit, long long most,
                                 vks_error *error) {
    if (value < unit || value > most || value % unit)
        return VKS_INVALID(error, "%s is %lld; it must be a multiple of %lld, from %lld to %lld",
                           field, value, unit, unit, most);
    return VKS_OK;
}

static vks_status check_shape(const vks_refiner *refiner, vks_error *error) {
    VKS_TRY(check_multiple("the refiner's crop width", refiner->crop.width, CROP_WIDTH_UNIT,
                           VKS_REFINER_MAX_CROP_SIDE, error));
    VKS_TRY(check_multiple("the refiner's crop height", refiner->crop.height, CROP_HEIGHT_UNIT,
                           VKS_REFINER_MAX_CROP_SIDE, error));
    VKS_TRY(vks_check_range("the refiner's number of layers", refiner->layer_count, 1,
                            VKS_REFINER_MAX_LAYERS, error));
    for (uint32_t i = 0; i < refiner->layer_count; i++) {
        VKS_TRY(check_multiple("a refiner layer's number of channels", refiner->layers[i].channels,
                               CHANNEL_UNIT, VKS_REFINER_MAX_CHANNELS, error));
        VKS_TRY(
            vks_check_range("a refiner layer's stride", refiner->layers[i].stride, 1, 2, error));
    }
    VKS_TRY(vks_check_range("the number of values after the refiner's last layer",
                            (long long)vks_map_size(vks_refiner_map(refiner, refiner->layer_count)),
                            1, VKS_REFINER_MAX_DENSE_INPUTS, error));
    return check_multiple("the refiner's number of hidden units", refiner->hidden, CHANNEL_UNIT,
                          VKS_REFINER_MAX_CHANNELS, error);
}

vks_status vks_check_refiner(const vks_refiner *refiner, vks_error *error) {
    VKS_TRY(check_shape(refiner, error));
    VKS_TRY(vks_check_between("the refiner's context", refiner->context, 1, 4, error));
    VKS_TRY(vks_check_between("the refiner's proposal threshold", refiner->proposal_threshold,
                              -1e30, 1e30, error));
    VKS_TRY(vks_check_between("the refiner's SVM weight", refiner->svm_weight, 0, 100, error));
    VKS_TRY(vks_check_range("refiner.mirror", refiner->mirror, 0, 1, error));
    for (size_t i = 0; i < VKS_COUNT(refiner->reserved); i++)
        VKS_TRY(vks_check_range("refiner.reserved", refiner->reserved[i], 0, 0, error));
    const size_t count = vks_refiner_weight_count(refiner);
    if (refiner->weight_count != count)
        return VKS_INVALID(error, "the refiner has %u weights; its layers need %zu",
                           refiner->weight_count, count);
    VKS_TRY(vks_check_range("the refiner's number of weights", (long long)count, 1,
                            VKS_REFINER_MAX_WEIGHTS, error));
    VKS_REQUIRE(error, refiner->weights);
    for (size_t i = 0; i < count; i++)
        if ((refiner->weights[i] & HALF_EXPONENT) == HALF_EXPONENT)
            return VKS_INVALID(error, "the refiner's weight %zu is not finite", i);
    return VKS_OK;
}

float vks_half_to_float(uint16_t half) {
    const int exponent = (half & HALF_EXPONENT) >> 10, fraction = half & 0x3ff;
    const float size =
        exponent ? ldexpf((float)(fraction + 0x400), exponent - 25) : ldexpf((float)fraction, -24);
    return half & 0x8000 ? -size : size;
}
