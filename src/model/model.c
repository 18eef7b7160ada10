#include "model/model.h"

#include "model/fhog.h"
#include "model/refiner.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MIN_BLOCK_LENGTH = 4 };

void vks_model_defaults(vks_model_desc *desc, size_t size) {
    const vks_model_desc defaults = {.window = {64, 128},
                                     .block = {16, 16},
                                     .block_stride = {8, 8},
                                     .cell = {8, 8},
                                     .bins = 9,
                                     .gamma = true,
                                     .sigma = -1,
                                     .l2hys_threshold = 0.2,
                                     .max_levels = 64};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

static uint64_t descriptor_length(const vks_model_desc *desc) {
    if (desc->fhog)
        return vks_fhog_filter_length(desc);
    const vks_size blocks = vks_blocks_per_window(desc);
    return (uint64_t)blocks.width * (uint64_t)blocks.height * (uint64_t)vks_block_length(desc);
}

static vks_status check_tiling(const vks_model_desc *desc, vks_error *error) {
    const vks_size window = desc->window, block = desc->block, step = desc->block_stride;
    if (block.width > window.width || block.height > window.height)
        return VKS_INVALID(error, "block is %d x %d; it must fit the window of %d x %d",
                           block.width, block.height, window.width, window.height);
    if (block.width % desc->cell.width || block.height % desc->cell.height)
        return VKS_INVALID(error, "block is %d x %d; it must hold whole cells of %d x %d",
                           block.width, block.height, desc->cell.width, desc->cell.height);
    if ((window.width - block.width) % step.width || (window.height - block.height) % step.height)
        return VKS_INVALID(error,
                           "window is %d x %d; blocks of %d x %d at a block_stride of %d x %d must "
                           "tile it exactly",
                           window.width, window.height, block.width, block.height, step.width,
                           step.height);
    return VKS_OK;
}

static vks_status check_geometry(const vks_model_desc *desc, vks_error *error) {
    VKS_TRY(vks_check_size("window", desc->window, 1, VKS_MODEL_MAX_WINDOW_SIDE, error));
    VKS_TRY(vks_check_size("block", desc->block, 1, VKS_MODEL_MAX_WINDOW_SIDE, error));
    VKS_TRY(
        vks_check_size("block_stride", desc->block_stride, 1, VKS_MODEL_MAX_WINDOW_SIDE, error));
    VKS_TRY(vks_check_size("cell", desc->cell, 1, VKS_MODEL_MAX_CELL_SIDE, error));
    /* A program of 0.1 copies a dlib model's description without its `fhog`. */
    if (desc->bins == 0 && desc->weight_count > 0 && desc->l2hys_threshold == 0)
        return VKS_INVALID(error,
                           "bins is 0, as in a dlib model, but fhog is not set; to copy such "
                           "a model, build with the headers of vksight 0.2 or later");
    VKS_TRY(vks_check_range("bins", desc->bins, 2, VKS_MODEL_MAX_BINS, error));
    VKS_TRY(check_tiling(desc, error));
    VKS_TRY(vks_check_range("the block length (cells times bins)", vks_block_length(desc),
                            MIN_BLOCK_LENGTH, VKS_MODEL_MAX_BLOCK_LENGTH, error));
    VKS_TRY(vks_check_range("the descriptor length", (long long)descriptor_length(desc), 1,
                            VKS_MODEL_MAX_DESCRIPTOR_LENGTH, error));
    /* Outside these bounds, 1 / sigma^2 or the threshold is no longer a useful float. */
    if (!(desc->sigma >= -DBL_MAX && desc->sigma <= 1e15) ||
        (desc->sigma > 0 && desc->sigma < 1e-15))
        return VKS_INVALID(error,
                           "sigma is %g; it must be from 1e-15 to 1e15, or up to 0 for the "
                           "default",
                           desc->sigma);
    if (!(desc->l2hys_threshold >= 1e-15 && desc->l2hys_threshold <= 1e15))
        return VKS_INVALID(error, "l2hys_threshold is %g; it must be from 1e-15 to 1e15",
                           desc->l2hys_threshold);
    return VKS_OK;
}

static vks_status check_weights(const vks_model_desc *desc, vks_error *error) {
    const size_t length = (size_t)descriptor_length(desc);
    if (desc->weight_count == 0)
        return VKS_OK;
    VKS_REQUIRE(error, desc->weights);
    if (!desc->fhog && desc->weight_count != length && desc->weight_count != length + 1)
        return VKS_INVALID(error,
                           "there are %zu weights; this geometry needs %zu, or %zu with a bias",
                           desc->weight_count, length, length + 1);
    /* The bound keeps every score finite. */
    for (size_t i = 0; i < desc->weight_count; i++)
        if (!(fabsf(desc->weights[i]) <= 1e30f))
            return VKS_INVALID(error, "weights[%zu] is %g; it must be finite, and within 1e30 of 0",
                               i, (double)desc->weights[i]);
    return VKS_OK;
}

/* The length of the printable UTF-8 character at `text`, or 0 if there is none. */
static size_t character_length(const unsigned char *text) {
    static const uint32_t least[] = {0, 0, 0xa0, 0x800, 0x10000};
    if (text[0] < 0xc0 || text[0] >= 0xf8)
        return text[0] >= ' ' && text[0] < 0x7f;
    const size_t length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    uint32_t code = text[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

/* OpenCV could not load a control character from a saved model. */
static vks_status check_name(const char *name, vks_error *error) {
    const size_t size = strlen(name);
    if (size > VKS_MAX_NAME_BYTES)
        return VKS_INVALID(error, "name has %zu bytes; the limit is %d", size, VKS_MAX_NAME_BYTES);
    for (size_t i = 0; i < size;) {
        const size_t length = character_length((const unsigned char *)name + i);
        if (!length)
            return VKS_INVALID(error, "name[%zu] is 0x%02x; a name must be printable UTF-8", i,
                               (unsigned char)name[i]);
        i += length;
    }
    return VKS_OK;
}

static vks_status check_settings(const vks_model_desc *desc, vks_error *error) {
    VKS_TRY(vks_check_size("padding", desc->padding, 0, vks_max_padding(desc), error));
    if (!isfinite(desc->threshold))
        return VKS_INVALID(error, "threshold is %g; it must be finite", (double)desc->threshold);
    if (!vks_rect_is_unset(desc->trim))
        VKS_TRY(vks_check_inside("trim", desc->trim, "window", desc->window, error));
    VKS_TRY(vks_check_range("min_height", desc->min_height, 0, INT32_MAX, error));
    if (desc->max_height != 0 && desc->max_height < desc->min_height)
        return VKS_INVALID(error, "max_height is %d; it must be 0, or at least min_height (%d)",
                           desc->max_height, desc->min_height);
    if (desc->scale != 0 && !(desc->scale > 1 && desc->scale <= 16))
        return VKS_INVALID(error, "scale is %g; it must be 0, or above 1 and at most 16",
                           desc->scale);
    VKS_TRY(vks_check_between("height_share", desc->height_share, 0, 1, error));
    return desc->name ? check_name(desc->name, error) : VKS_OK;
}

static vks_status check_desc(const vks_model_desc *desc, vks_error *error) {
    VKS_TRY(desc->fhog ? vks_check_fhog(desc, error) : check_geometry(desc, error));
    VKS_TRY(vks_check_range("max_levels", desc->max_levels, 1, VKS_MODEL_MAX_LEVELS, error));
    VKS_TRY(check_weights(desc, error));
    VKS_TRY(check_settings(desc, error));
    if (desc->refiner && desc->weight_count == 0)
        return VKS_INVALID(error, "the model has a refiner, but no SVM weights to propose boxes");
    return desc->refiner ? vks_check_refiner(desc->refiner, error) : VKS_OK;
}

/* Copies to `*end`, and moves that on. */
static void *append(char **end, const void *data, size_t size) {
    void *copy = size ? memcpy(*end, data, size) : NULL;
    *end += size;
    return copy;
}

/* One allocation holds the model and all that it points to, in falling order of alignment. */
static vks_model *copy_model(const vks_model_desc *desc) {
    const char *name = desc->name ? desc->name : "";
    const size_t fhog_size = desc->fhog ? sizeof *desc->fhog : 0;
    const size_t refiner_size = desc->refiner ? sizeof *desc->refiner : 0;
    const size_t weights_size = desc->weight_count * sizeof *desc->weights;
    const size_t halves_size = desc->refiner ? desc->refiner->weight_count * sizeof(uint16_t) : 0;
    vks_model *model = malloc(sizeof *model + fhog_size + refiner_size + weights_size +
                              halves_size + strlen(name) + 1);
    if (!model)
        return NULL;
    *model = (vks_model){.desc = *desc};
    char *end = (char *)(model + 1);
    model->desc.fhog = append(&end, desc->fhog, fhog_size);
    vks_refiner *refiner = append(&end, desc->refiner, refiner_size);
    model->desc.refiner = refiner;
    model->desc.weights = append(&end, desc->weights, weights_size);
    if (refiner)
        refiner->weights = append(&end, refiner->weights, halves_size);
    model->desc.name = append(&end, name, strlen(name) + 1);
    return model;
}

vks_status vks_model_create(const vks_model_desc *desc, vks_model **model, vks_error *error) {
    VKS_REQUIRE(error, model);
    *model = NULL;
    static const vks_desc_type type = VKS_DESC_TYPE(vks_model_desc, max_height);
    vks_model_desc whole;
    VKS_TRY(vks_read_desc(&type, desc, &whole, error));
    desc = &whole;
    VKS_TRY(check_desc(desc, error));
    vks_model *created = copy_model(desc);
    if (!created)
        return VKS_FAIL(error, VKS_OUT_OF_MEMORY, "out of host memory for the model");
    if (desc->fhog)
        vks_resolve_fhog(&created->desc);
    else if (desc->sigma <= 0)
        created->desc.sigma = vks_default_sigma(desc);
    if (vks_rect_is_unset(desc->trim))
        created->desc.trim = (vks_rect){0, 0, desc->window.width, desc->window.height};
    created->first_desc = created->desc;
    created->first_desc.struct_size = VKS_FIRST_MODEL_DESC_SIZE;
    *model = created;
    return VKS_OK;
}

const vks_model_desc *vks_model_get_sized_desc(const vks_model *model, size_t size) {
    if (!model)
        return NULL;
    return size < sizeof model->desc ? &model->first_desc : &model->desc;
}

/* Only programs built on 0.1's headers reach this, and not the macro of the same name. */
const vks_model_desc *(vks_model_get_desc)(const vks_model *model) {
    return model ? &model->first_desc : NULL;
}

size_t vks_model_get_descriptor_length(const vks_model *model) {
    return model ? (size_t)descriptor_length(&model->desc) : 0;
}

void vks_model_destroy(vks_model *model) {
    free(model);
}
