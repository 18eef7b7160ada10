#include "gpu/recipe.h"

extern const vks_shader vks_shader_clear;

const vks_desc_type vks_plan_info_type = VKS_DESC_TYPE(vks_plan_info, outputs);

/* Precedes each allocation of a recipe. */
typedef union vks_block {
    union vks_block *next;
    double aligns_doubles;
    uint64_t aligns_integers;
} vks_block;

static vks_error *first_failure(vks_recipe *recipe) {
    return recipe->failure.status == VKS_OK ? &recipe->failure : NULL;
}

static void *allocate(vks_recipe *recipe, size_t size) {
    if (recipe->failure.status != VKS_OK)
        return NULL;
    void *memory = vks_host_allocate(&recipe->context->host, size);
    if (!memory)
        (void)VKS_NO_HOST_MEMORY(&recipe->failure);
    return memory;
}

void *vks_recipe_allocate(vks_recipe *recipe, size_t size) {
    vks_block *block = allocate(recipe, sizeof *block + size);
    if (!block)
        return NULL;
    block->next = recipe->blocks;
    recipe->blocks = block;
    return block + 1;
}

void *vks_recipe_keep(vks_recipe *recipe, size_t size) {
    recipe->state = allocate(recipe, size);
    return recipe->state;
}

void *vks_array_grow(vks_recipe *recipe, vks_array *array, size_t element_size, uint64_t count) {
    /* A binding holds 128 MiB on the portable floor, and no usable plan has a larger table. */
    const uint64_t most = (1u << 27) / element_size;
    const uint64_t needed = array->count + count;
    if (needed > most) {
        vks_set_error(first_failure(recipe), VKS_UNSUPPORTED,
                      "the plan's tables would exceed 128 MiB; ask for less work in one plan");
        return NULL;
    }
    if (needed > array->capacity || !array->data) {
        const uint32_t capacity = (uint32_t)vks_min64(2 * needed + 16, most);
        void *data = vks_recipe_allocate(recipe, capacity * element_size);
        if (!data)
            return NULL;
        if (array->data)
            memcpy(data, array->data, array->count * element_size);
        array->data = data;
        array->capacity = capacity;
    }
    void *added = (char *)array->data + array->count * element_size;
    array->count = (uint32_t)needed;
    return memset(added, 0, (size_t)count * element_size);
}

uint32_t vks_array_add_words(vks_recipe *recipe, vks_array *array, const void *data, size_t size) {
    const uint32_t first = array->count;
    uint32_t *added = vks_array_grow(recipe, array, sizeof *added, size / sizeof *added);
    if (added)
        memcpy(added, data, size);
    return first;
}

static void check_binding(vks_recipe *recipe, const char *name, uint64_t size) {
    if (size > recipe->limits.binding_bytes)
        vks_set_error(first_failure(recipe), VKS_UNSUPPORTED,
                      "the %s would take %llu bytes; this device binds at most %u", name,
                      (unsigned long long)size, recipe->limits.binding_bytes);
}

static vks_port make_port(vks_recipe *recipe, const char *name, vks_content content,
                          uint64_t item_bytes) {
    /* An empty result still needs something to bind. */
    const uint64_t item_size = vks_round_up(vks_max64(item_bytes, 1), 4);
    const vks_port port = {.name = name,
                           .content = content,
                           .size = item_size * recipe->batch_size,
                           .data_size = item_size * (recipe->batch_size - 1) + item_bytes,
                           .item_size = item_size};
    check_binding(recipe, name, item_size);
    check_binding(recipe, name, port.size);
    return port;
}

vks_resource vks_recipe_input(vks_recipe *recipe, const char *name, vks_content content,
                              uint64_t item_bytes) {
    const uint32_t index = recipe->info.input_count++;
    recipe->info.inputs[index] = make_port(recipe, name, content, item_bytes);
    return (vks_resource){.kind = VKS_INPUT, .index = index};
}

vks_resource vks_recipe_output(vks_recipe *recipe, const char *name, vks_content content,
                               uint64_t item_bytes, bool write_only) {
    const uint32_t index = recipe->info.output_count++;
    recipe->info.outputs[index] = make_port(recipe, name, content, item_bytes);
    recipe->info.outputs[index].write_only = write_only;
    return (vks_resource){.kind = VKS_OUTPUT, .index = index};
}

vks_resource vks_recipe_view(vks_recipe *recipe, const char *name, VkSampler ycbcr_sampler) {
    const uint32_t index = recipe->info.input_count++;
    recipe->info.inputs[index] = (vks_port){.name = name, .content = VKS_CONTENT_IMAGE};
    return (vks_resource){.kind = VKS_VIEW, .index = index, .sampler = ycbcr_sampler};
}

vks_resource vks_recipe_output_view(vks_recipe *recipe, const char *name) {
    const uint32_t index = recipe->info.output_count++;
    recipe->info.outputs[index] = (vks_port){.name = name, .content = VKS_CONTENT_IMAGE};
    return (vks_resource){.kind = VKS_OUTPUT_VIEW, .index = index};
}

vks_resource vks_recipe_reserve(vks_recipe *recipe, vks_resource_kind kind) {
    const vks_resource resource = {.kind = kind, .index = recipe->pieces.count};
    vks_piece *piece = vks_array_grow(recipe, &recipe->pieces, sizeof *piece, 1);
    if (piece)
        piece->kind = kind;
    return resource;
}

void vks_recipe_fill(vks_recipe *recipe, vks_resource reserved, const char *name, const void *data,
                     uint64_t size) {
    check_binding(recipe, name, size);
    if (recipe->failure.status != VKS_OK)
        return;
    vks_piece *piece = (vks_piece *)recipe->pieces.data + reserved.index;
    VkDeviceSize *used = piece->kind == VKS_SCRATCH ? &recipe->scratch_size : &recipe->table_size;
    const uint32_t copies = piece->kind == VKS_VALUES ? recipe->info.slot_count : 1;
    piece->offset = *used;
    piece->size = vks_max64(size, 4);
    piece->data = size ? data : NULL;
    *used += copies * vks_round_up(piece->size, VKS_PIECE_ALIGNMENT);
}

static vks_resource add_piece(vks_recipe *recipe, vks_resource_kind kind, const char *name,
                              const void *data, uint64_t size) {
    const vks_resource resource = vks_recipe_reserve(recipe, kind);
    vks_recipe_fill(recipe, resource, name, data, size);
    return resource;
}

vks_resource vks_recipe_scratch(vks_recipe *recipe, const char *name, uint64_t size) {
    return add_piece(recipe, VKS_SCRATCH, name, NULL, size);
}

vks_resource vks_recipe_table(vks_recipe *recipe, const char *name, const void *data, size_t size) {
    return add_piece(recipe, VKS_TABLE, name, data, size);
}

vks_resource vks_recipe_values(vks_recipe *recipe, const void *data, size_t size) {
    return add_piece(recipe, VKS_VALUES, "per-frame values", data, size);
}

void vks_recipe_pass(vks_recipe *recipe, const vks_pass *pass) {
    if (recipe->passes.count >= VKS_MAX_PASSES + recipe->cut_count) {
        vks_set_error(first_failure(recipe), VKS_UNSUPPORTED,
                      "the plan would need more than %u passes; ask for less work in one plan, or "
                      "allow it more memory",
                      VKS_MAX_PASSES);
        return;
    }
    vks_listed_pass *added = vks_array_grow(recipe, &recipe->passes, sizeof *added, 1);
    if (!added)
        return;
    *added = (vks_listed_pass){*pass, recipe->part};
    if (pass->work == 0)
        added->pass.work = (uint64_t)pass->groups * VKS_LIGHT_GROUP_WORK;
    recipe->info.pass_count += pass->groups != 0;
}

void vks_recipe_long_pass(vks_recipe *recipe, const vks_pass *pass, size_t first_group_offset) {
    if (pass->groups == 0 || pass->work <= recipe->limits.most_work / recipe->batch_size) {
        vks_recipe_pass(recipe, pass);
        return;
    }
    const uint64_t group_work = pass->work / pass->groups + 1;
    const uint64_t fitting = recipe->limits.most_work / recipe->batch_size / group_work;
    /* A dispatch of several rows must fill them, or its spare workgroups would do the next one's.
     */
    const uint32_t step = (uint32_t)vks_max64(
        fitting > VKS_MAX_GROUPS ? fitting - fitting % VKS_MAX_GROUPS : fitting, 1);
    recipe->cut_count += vks_min((pass->groups - 1) / step, VKS_MAX_CUTS + 1);
    if (recipe->cut_count > VKS_MAX_CUTS)
        vks_set_error(first_failure(recipe), VKS_UNSUPPORTED,
                      "%s would need more than %u dispatches that are short enough for the "
                      "device's watchdog; ask for less work in one plan",
                      pass->shader->name, VKS_MAX_CUTS);
    vks_pass cut = *pass;
    for (uint32_t first = 0; first < pass->groups && first_failure(recipe); first += step) {
        cut.push.words[first_group_offset / sizeof first] = first;
        cut.groups = vks_min(step, pass->groups - first);
        cut.work = cut.groups * group_work;
        vks_recipe_pass(recipe, &cut);
    }
}

vks_pass vks_clear_pass(vks_resource target, uint32_t words, uint32_t value) {
    return (vks_pass){.shader = &vks_shader_clear,
                      .bindings = {target},
                      .push = VKS_PUSH(vks_clear_push, .count = words, .value = value),
                      .groups = vks_divide_up(words, 128)};
}

VkDeviceSize vks_recipe_memory(const vks_recipe *recipe) {
    return recipe->scratch_size + recipe->table_size;
}

void vks_recipe_drop_last_pass(vks_recipe *recipe, const vks_shader *shader, vks_resource first) {
    if (recipe->passes.count == 0)
        return;
    const vks_listed_pass *last = (vks_listed_pass *)recipe->passes.data + recipe->passes.count - 1;
    const vks_resource bound = last->pass.bindings[0];
    if (last->part != recipe->part || last->pass.shader != shader || bound.kind != first.kind ||
        bound.index != first.index)
        return;
    recipe->passes.count--;
    recipe->info.pass_count -= last->pass.groups != 0;
}

void vks_recipe_rewind(vks_recipe *recipe, const vks_recipe *earlier) {
    vks_block *blocks = recipe->blocks;
    void *state = recipe->state;
    *recipe = *earlier;
    recipe->blocks = blocks;
    recipe->state = state;
}

vks_status vks_recipe_check(const vks_recipe *recipe, vks_error *error) {
    if (recipe->failure.status == VKS_OK)
        return VKS_OK;
    return VKS_FAIL(error, recipe->failure.status, "%s", recipe->failure.message);
}

vks_status vks_recipe_write(const vks_context *context, const vks_plan_desc *desc,
                            vks_recipe *recipe, vks_error *error) {
    *recipe = (vks_recipe){.context = context, .limits = context->limits, .batch_size = 1};
    VKS_TRY(vks_context_check(context, error));
    VKS_REQUIRE(error, desc);
    if (!desc->op)
        return VKS_INVALID(error, "base.op is NULL; fill the description with a defaults function");
    vks_plan_desc *whole = vks_recipe_allocate(recipe, desc->op->desc_type.size);
    VKS_TRY(vks_recipe_check(recipe, error));
    VKS_TRY(vks_read_desc(&desc->op->desc_type, desc, whole, error));
    VKS_TRY(vks_check_range("slot_count", desc->slot_count, 1, VKS_PLAN_MAX_SLOTS, error));
    /* A program of any release may copy a plan's info and pass it to vks_plan_query, so the size in
     * it must be one that all of them have. */
    recipe->info = (vks_plan_info){.struct_size = vks_plan_info_type.first_size,
                                   .slot_count = desc->slot_count,
                                   .part_count = 1};
    const vks_status status = desc->op->describe(whole, recipe, error);
    /* A remembered failure came first, so it is the cause. */
    VKS_TRY(vks_recipe_check(recipe, error));
    recipe->info.working_memory = vks_recipe_memory(recipe);
    return status;
}

void vks_recipe_free(vks_recipe *recipe) {
    while (recipe->blocks) {
        vks_block *next = recipe->blocks->next;
        vks_host_free(&recipe->context->host, recipe->blocks);
        recipe->blocks = next;
    }
    vks_host_free(&recipe->context->host, recipe->state);
}
