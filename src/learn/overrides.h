/* The fields that a caller sets in a model that is imported or trained. */
#ifndef VKS_LEARN_OVERRIDES_H
#define VKS_LEARN_OVERRIDES_H

#include <vksight/learn.h>

/* NULL gives the defaults. */
vks_status vks_read_overrides(const vks_overrides_desc *given, vks_overrides_desc *overrides,
                              vks_error *error);

static inline bool vks_size_is_set(vks_size size) {
    return size.width != 0 || size.height != 0;
}

/* Changes the fields that are set. */
void vks_apply_overrides(const vks_overrides_desc *overrides, vks_model_desc *desc);

/* The first field that is set and that only OpenCV's features have, or NULL. */
const char *vks_override_of_blocks(const vks_overrides_desc *overrides);

#endif
