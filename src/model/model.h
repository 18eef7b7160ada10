/* The inside of a model, and the sizes that follow from its geometry. */
#ifndef VKS_MODEL_MODEL_H
#define VKS_MODEL_MODEL_H

#include "base/desc.h"

#include <vksight/model.h>

enum { VKS_MAX_NAME_BYTES = 255, VKS_MODEL_FILE_VERSION = 2 };

/* The step between pyramid levels for a model that has none of its own. */
#define VKS_DEFAULT_SCALE 1.05

#define VKS_FIRST_MODEL_DESC_SIZE VKS_SIZE_THROUGH(vks_model_desc, max_height)

/* Callers copy a model's description whole, with its struct_size. So the model has one for each
 * size that a release gave it, and zeros for the fields of headers newer than the library. */
struct vks_model {
    vks_model_desc first_desc; /* As `desc`, but with the struct_size of 0.1. */
    vks_model_desc desc;       /* Checked and resolved. */
    uint64_t newer_fields[32];
};

/* The initialiser of a built-in model, from the fields of its description. */
#define VKS_CONSTANT_MODEL(...)                                                                    \
    {                                                                                              \
        .first_desc = {.struct_size = VKS_FIRST_MODEL_DESC_SIZE, __VA_ARGS__}, .desc = {           \
            .struct_size = sizeof(vks_model_desc),                                                 \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

static inline vks_size vks_cells_per_block(const vks_model_desc *model) {
    return (vks_size){model->block.width / model->cell.width,
                      model->block.height / model->cell.height};
}

static inline vks_size vks_blocks_per_window(const vks_model_desc *model) {
    return (vks_size){(model->window.width - model->block.width) / model->block_stride.width + 1,
                      (model->window.height - model->block.height) / model->block_stride.height +
                          1};
}

static inline int32_t vks_block_length(const vks_model_desc *model) {
    const vks_size cells = vks_cells_per_block(model);
    return cells.width * cells.height * (int32_t)model->bins;
}

static inline double vks_model_scale(const vks_model_desc *model) {
    return model->scale != 0 ? model->scale : VKS_DEFAULT_SCALE;
}

static inline double vks_default_sigma(const vks_model_desc *model) {
    return (model->block.width + model->block.height) / 8.0;
}

/* More padding than this only repeats mirrored pixels, at a great cost. */
static inline int32_t vks_max_padding(const vks_model_desc *model) {
    const int32_t side =
        model->window.width > model->window.height ? model->window.width : model->window.height;
    return side > 64 ? side : 64;
}

#endif
