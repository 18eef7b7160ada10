/* Keeps parts that begin in mid-sequence from running. The device decides, since command buffers
 * may be recorded once and then submitted in any order, or never. */
#include "gpu/recipe.h"

extern const vks_shader vks_shader_part_gate;

/* The part that is due, and then each pass's dispatch. It is a table, because only mapped memory
 * can start with a known value. */
static vks_resource add_sequence(vks_recipe *recipe) {
    vks_array words = {0};
    vks_array_add_words(recipe, &words, &(uint32_t){0}, sizeof(uint32_t));
    const vks_listed_pass *listed = recipe->passes.data;
    for (uint32_t i = 0; i < recipe->passes.count; i++) {
        if (listed[i].pass.groups == 0)
            continue;
        const VkDispatchIndirectCommand size =
            vks_dispatch_size(listed[i].pass.groups, recipe->batch_size);
        vks_array_add_words(recipe, &words, &size, sizeof size);
    }
    return vks_recipe_table(recipe, "sequence of parts", words.data,
                            words.count * sizeof(uint32_t));
}

void vks_recipe_guard_parts(vks_recipe *recipe, const uint32_t empty[VKS_EMPTY_OUTPUT_WORDS]) {
    if (recipe->info.part_count == 1)
        return;
    const uint32_t size = recipe->info.pass_count * (uint32_t)sizeof(VkDispatchIndirectCommand);
    const vks_resource sequence = add_sequence(recipe);
    const vks_resource dispatches = vks_recipe_scratch(recipe, "dispatches", size);
    vks_part_gate_push push = {.dispatch_words = size / 4};
    vks_pass gate = {.shader = &vks_shader_part_gate,
                     .bindings = {sequence, dispatches, dispatches},
                     .push = VKS_PUSH_FROM(push)};
    recipe->gates[VKS_EARLY_GATE] = gate;

    push.items = recipe->batch_size;
    push.item_words = (uint32_t)(recipe->info.outputs[0].item_size / 4);
    memcpy(push.empty, empty, sizeof push.empty);
    gate.bindings[2] = (vks_resource){.kind = VKS_OUTPUT};
    gate.push = VKS_PUSH_FROM(push);
    recipe->gates[VKS_LAST_GATE] = gate;
}
