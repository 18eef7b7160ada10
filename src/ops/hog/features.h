/* The passes from pixels to normalised blocks. */
#ifndef VKS_HOG_FEATURES_H
#define VKS_HOG_FEATURES_H

#include "ops/hog/sheets.h"

/* Whether the fused kernel can take a geometry. The others take the general pipeline. */
bool vks_is_fused(const vks_model_desc *model);

/* The instructions that the features take for each block. */
uint64_t vks_block_work(const vks_search *search);

void vks_add_features(vks_search *search, const vks_schedule *schedule, const vks_round *round);

/* A pass that stores the gradients of bands whose blocks have this size and stride. `target` has
 * `item_words` for each item of the batch. */
vks_pass vks_gradient_pass(vks_search *search, const vks_round *round, vks_size block,
                           vks_size block_stride, vks_resource target, uint32_t item_words);

#endif
