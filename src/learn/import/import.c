/* Makes a model from an imported file's weights and the caller's overrides. */
#include "learn/import/file.h"
#include "learn/monitor.h"
#include "learn/overrides.h"
#include "model/model.h"

typedef struct conversion {
    vks_import_desc desc;
    vks_overrides_desc overrides;
    vks_monitor monitor;
} conversion;

void vks_import_defaults(vks_import_desc *desc, size_t size) {
    const vks_import_desc defaults = {0};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

static bool is_usual_background(int32_t label) {
    return label == 0 || label == -1;
}

static vks_status choose_sign(const conversion *job, vks_import *import, vks_error *error) {
    const int32_t *asked = job->desc.object_label;
    const int32_t first = import->labels[0], second = import->labels[1];
    if (!import->has_labels) {
        if (asked)
            return VKS_INVALID(error, "the file has no labels for `object_label` to choose from; "
                                      "`negate` turns its sign");
        if (job->desc.negate)
            vks_import_negate(import);
        return VKS_OK;
    }
    if (job->desc.negate)
        return VKS_INVALID(error,
                           "the labels, %d and %d, fix the sign; use `object_label`, not `negate`",
                           first, second);
    const int32_t object = asked ? *asked : 1;
    const int32_t other = object == first ? second : first;
    if ((object != first && object != second) || (!asked && !is_usual_background(other)))
        return VKS_INVALID(error, "the labels are %d and %d; `object_label` must name one of them",
                           first, second);
    if (object != first)
        vks_import_negate(import);
    return VKS_OK;
}

static vks_model_desc describe(const conversion *job, const vks_import *import) {
    vks_model_desc desc;
    vks_model_defaults(&desc, sizeof desc);
    if (import->model) {
        /* A trim and a sigma that only follow the geometry go on following it. */
        desc = *vks_model_get_desc(import->model);
        if (desc.trim.width == desc.window.width && desc.trim.height == desc.window.height)
            desc.trim = (vks_rect){0};
        if (desc.sigma == vks_default_sigma(&desc))
            desc.sigma = -1;
        desc.weight_count = 0;
    }
    vks_apply_overrides(&job->overrides, &desc);
    return desc;
}

/* Gives the weights to `desc`, whose descriptor has `length` values. */
static vks_status fit_weights(const conversion *job, vks_import *import, size_t length,
                              vks_model_desc *desc, vks_error *error) {
    const size_t count = import->count;
    const bool is_svm =
        import->source == VKS_FROM_OPENCV_SVM || import->source == VKS_FROM_SPARSE_SVM;
    /* A sparse file drops final features that were always 0. Losing more than a block that way is
     * less likely than a forgotten geometry. */
    const bool fills = import->source == VKS_FROM_SPARSE_SVM && count < length &&
                       (vks_size_is_set(job->overrides.window) ||
                        length - count <= (size_t)vks_block_length(desc));
    if (count != length && !fills && (is_svm || (count != length + 1 && count != 0)))
        return VKS_INVALID(
            error,
            "there are %zu weights, but a window of %d x %d with these blocks, cells "
            "and bins needs %zu%s; %s",
            count, desc->window.width, desc->window.height, length,
            is_svm ? "" : ", then optionally a bias",
            import->may_be_decimal_commas
                ? "commas separate numbers, so write decimals with a point"
                : "give the geometry of the training with `window` and the like");
    if (fills)
        VKS_NOTE(&job->monitor,
                 "note: the file has %zu weights, and this geometry %zu; the rest are set to 0",
                 count, length);
    if (is_svm)
        import->weights[length] = import->bias;
    desc->weights = import->weights;
    desc->weight_count = is_svm ? length + 1 : count;
    return VKS_OK;
}

/* Its weights fit only its own geometry, and only their own sign. */
static vks_status make_dlib_model(const conversion *job, const vks_model *read, vks_model **model,
                                  vks_error *error) {
    const char *field = job->desc.negate         ? "negate"
                        : job->desc.object_label ? "object_label"
                                                 : vks_override_of_blocks(&job->overrides);
    if (field)
        return VKS_INVALID(error, "this is a dlib model, to which `%s` does not apply", field);
    vks_model_desc desc = *vks_model_get_desc(read);
    vks_apply_overrides(&job->overrides, &desc);
    return vks_model_create(&desc, model, error);
}

static vks_status make_model(const conversion *job, vks_import *import, vks_model **model,
                             vks_error *error) {
    if (import->model && vks_model_get_desc(import->model)->fhog)
        return make_dlib_model(job, import->model, model, error);
    vks_model_desc desc = describe(job, import);
    vks_model *unweighted = NULL;
    vks_model_desc geometry = desc;
    geometry.refiner = NULL;
    VKS_TRY(vks_model_create(&geometry, &unweighted, error));
    const size_t length = vks_model_get_descriptor_length(unweighted);
    vks_model_destroy(unweighted);
    VKS_TRY(choose_sign(job, import, error));
    VKS_TRY(fit_weights(job, import, length, &desc, error));
    return vks_model_create(&desc, model, error);
}

static void note_assumptions(const conversion *job, const vks_import *import,
                             const vks_model *model) {
    const vks_model_desc *desc = vks_model_get_desc(model);
    const size_t length = vks_model_get_descriptor_length(model);
    if (!import->model && !job->overrides.gamma)
        VKS_NOTE(&job->monitor,
                 "note: gamma is taken to be on, as in HOGDescriptor(); if the training used the "
                 "constructor that takes sizes, whose default is off, add `gamma` off");
    if (desc->weight_count == length)
        VKS_NOTE(&job->monitor,
                 "note: the model has no bias; if it should have one, a number is missing");
    if (import->has_labels)
        VKS_NOTE(&job->monitor, "note: label %d is the object, and %d the background",
                 import->labels[0], import->labels[1]);
}

vks_status vks_import_model(const void *bytes, size_t size, const vks_import_desc *desc,
                            vks_model **model, vks_error *error) {
    static const vks_desc_type type = VKS_DESC_TYPE(vks_import_desc, user);
    VKS_REQUIRE(error, model);
    *model = NULL;
    VKS_REQUIRE(error, bytes);
    conversion job = {0};
    if (desc)
        VKS_TRY(vks_read_desc(&type, desc, &job.desc, error));
    VKS_TRY(vks_read_overrides(job.desc.overrides, &job.overrides, error));
    job.monitor = (vks_monitor){.log = job.desc.log, .user = job.desc.user};
    if (size > VKS_IMPORT_MAX_BYTES)
        return VKS_FAIL(error, VKS_UNSUPPORTED, "the file has %zu bytes; the limit is %d", size,
                        VKS_IMPORT_MAX_BYTES);
    vks_import import;
    vks_status status = vks_import_bytes(bytes, size, VKS_IMPORT_MAX_BYTES, &import, error);
    if (status == VKS_OK)
        status = make_model(&job, &import, model, error);
    if (status == VKS_OK)
        note_assumptions(&job, &import, *model);
    vks_import_free(&import);
    return status;
}
