#include "gpu/recipe.h"
#include "ops/pixels/interface.h"

#include <vksight/pixels.h>

extern const vks_shader vks_shader_copy;

/* Each of 128 lanes copies four times four words. */
enum { GROUP_WORDS = 128 * 4 * 4 };

static vks_status describe(const vks_plan_desc *desc, vks_recipe *recipe, vks_error *error) {
    const VkDeviceSize size = ((const vks_copy_desc *)desc)->size;
    if (size < 1 || size > UINT32_MAX)
        return VKS_INVALID(error, "size is %llu; it must be from 1 to %u", (unsigned long long)size,
                           UINT32_MAX);
    const uint32_t words = vks_divide_up((uint32_t)size, 4);
    const vks_resource input = vks_recipe_input(recipe, "original", VKS_CONTENT_BYTES, size);
    const vks_resource output = vks_recipe_output(recipe, "copy", VKS_CONTENT_BYTES, size, false);
    vks_recipe_pass(recipe, &(vks_pass){.shader = &vks_shader_copy,
                                        .bindings = {input, output},
                                        .push = VKS_PUSH(vks_copy_push, .words = words),
                                        .groups = vks_divide_up(words, GROUP_WORDS)});
    return VKS_OK;
}

void vks_copy_defaults(vks_copy_desc *desc, size_t size) {
    static const vks_operator op = {"vksight copy", VKS_DESC_TYPE(vks_copy_desc, size), describe};
    vks_write_desc(desc, size, &(vks_copy_desc){.base = {.op = &op, .slot_count = 1}},
                   sizeof *desc);
}
