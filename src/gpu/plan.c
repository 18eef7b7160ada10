/* Turns a recipe into a plan's Vulkan objects. */
#include "gpu/plan.h"

/* A YCbCr sampler may take a descriptor for each plane. */
enum { DESCRIPTORS_PER_SAMPLER = 4 };

static vks_status create_steps(vks_plan *plan, const vks_recipe *recipe, vks_error *error) {
    const uint32_t gate_count = recipe->gates[0].shader ? VKS_GATE_COUNT : 0;
    plan->step_count = plan->info.pass_count + gate_count;
    plan->steps = vks_host_allocate(&plan->context->host, plan->step_count * sizeof(vks_step));
    if (!plan->steps)
        return VKS_NO_HOST_MEMORY(error);
    const vks_listed_pass *listed = recipe->passes.data;
    vks_step *step = plan->steps;
    bool must_wait = false;
    for (uint32_t i = 0; i < recipe->passes.count; i++) {
        const vks_pipeline *pipeline = NULL;
        VKS_TRY(vks_get_pipeline(plan->context, &listed[i].pass, &pipeline, error));
        /* A pass that is left out hands its barrier on to the next. */
        must_wait = must_wait || !listed[i].pass.independent;
        if (listed[i].pass.groups == 0)
            continue;
        *step = (vks_step){.pass = listed[i].pass, .part = listed[i].part, .pipeline = pipeline};
        step->pass.independent = !must_wait;
        must_wait = false;
        step++;
    }
    for (uint32_t i = 0; i < gate_count; i++) {
        step[i].pass = recipe->gates[i];
        VKS_TRY(vks_get_pipeline(plan->context, &step[i].pass, &step[i].pipeline, error));
    }
    return VKS_OK;
}

static vks_status create_pool(vks_plan *plan, vks_error *error) {
    const vks_context_desc *host = &plan->context->host;
    const uint32_t sets = vks_max(plan->step_count, 1) * plan->info.slot_count;
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VKS_MAX_BINDINGS * sets},
        {VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, 4 * sets},
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, sets},
        {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, sets},
        {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, sets},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, DESCRIPTORS_PER_SAMPLER * sets}};
    const VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = sets,
                                             .poolSizeCount = VKS_COUNT(sizes),
                                             .pPoolSizes = sizes};
    VkDescriptorPool pool = VK_NULL_HANDLE;
    VKS_TRY(vks_check_vulkan(
        plan->context,
        plan->context->vk.CreateDescriptorPool(host->device, &info, host->host_allocator, &pool),
        "vkCreateDescriptorPool", error));
    plan->pool = pool;
    vks_name_object(plan->context, VK_OBJECT_TYPE_DESCRIPTOR_POOL, (uint64_t)pool, "descriptors");
    return VKS_OK;
}

static vks_status allocate_sets(vks_plan *plan, vks_step *step, vks_error *error) {
    VkDescriptorSetLayout layouts[VKS_PLAN_MAX_SLOTS];
    for (uint32_t slot = 0; slot < plan->info.slot_count; slot++)
        layouts[slot] = step->pipeline->set_layout;
    const VkDescriptorSetAllocateInfo info = {.sType =
                                                  VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                              .descriptorPool = plan->pool,
                                              .descriptorSetCount = plan->info.slot_count,
                                              .pSetLayouts = layouts};
    return vks_check_vulkan(
        plan->context,
        plan->context->vk.AllocateDescriptorSets(plan->context->host.device, &info, step->sets),
        "vkAllocateDescriptorSets", error);
}

static VkDeviceSize slot_offset(const vks_piece *piece, uint32_t slot) {
    return piece->offset +
           (piece->kind == VKS_VALUES ? slot * vks_round_up(piece->size, VKS_PIECE_ALIGNMENT) : 0);
}

VkDescriptorBufferInfo vks_plan_locate(const vks_plan *plan, const vks_piece *piece,
                                       uint32_t slot) {
    const VkDescriptorBufferInfo *whole =
        piece->kind == VKS_SCRATCH ? &plan->scratch : vks_buffer_get_range(plan->tables);
    return (VkDescriptorBufferInfo){whole->buffer, whole->offset + slot_offset(piece, slot),
                                    piece->size};
}

static void place_piece(vks_plan *plan, const vks_piece *piece, uint32_t index) {
    for (uint32_t slot = 0; slot < plan->info.slot_count; slot++) {
        const VkDescriptorBufferInfo range = vks_plan_locate(plan, piece, slot);
        if (piece->data && (slot == 0 || piece->kind == VKS_VALUES))
            memcpy((char *)vks_buffer_get_mapped(plan->tables) + range.offset, piece->data,
                   (size_t)piece->size);
        vks_plan_write_descriptors(plan, slot, (vks_resource){.kind = piece->kind, .index = index},
                                   &range, NULL);
    }
    if (piece->kind == VKS_VALUES)
        plan->values = (vks_piece){VKS_VALUES, piece->offset, piece->size, NULL};
}

static vks_status create_memory(vks_plan *plan, const vks_recipe *recipe, vks_error *error) {
    const VkBufferUsageFlags usage =
        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT;
    const vks_buffer_desc scratch = {.struct_size = sizeof scratch,
                                     .name = "working memory",
                                     .size = recipe->scratch_size,
                                     .usage = usage | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
                                     .placement = VKS_ON_DEVICE};
    /* Mapped, because the core has no queue to copy with. */
    const vks_buffer_desc tables = {.struct_size = sizeof tables,
                                    .name = "tables",
                                    .size = recipe->table_size,
                                    .usage = usage | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                                    .placement = VKS_HOST_WRITTEN};
    if (scratch.size && !plan->scratch.buffer) {
        VKS_TRY(vks_buffer_create(plan->context, &scratch, &plan->own_scratch, error));
        plan->scratch = *vks_buffer_get_range(plan->own_scratch);
    }
    if (tables.size)
        VKS_TRY(vks_buffer_create(plan->context, &tables, &plan->tables, error));
    const vks_piece *pieces = recipe->pieces.data;
    for (uint32_t i = 0; i < recipe->pieces.count; i++)
        place_piece(plan, &pieces[i], i);
    for (uint32_t i = 0; i < plan->info.pass_count; i++)
        VKS_TRY(vks_plan_bind_texels(plan, &plan->steps[i], pieces, error));
    if (recipe->gates[0].shader)
        plan->dispatches = pieces[recipe->gates[0].bindings[1].index].offset;
    return tables.size ? vks_buffer_flush(plan->tables, 0, tables.size, error) : VKS_OK;
}

static vks_status check_shared(const vks_plan_info *info, const VkDescriptorBufferInfo *memory,
                               vks_error *error) {
    VKS_REQUIRE(error, memory->buffer);
    if (info->part_count > 1)
        return VKS_INVALID(error,
                           "part_count is %u; a plan with parts keeps its working memory from one "
                           "part to the next, so it cannot share it",
                           info->part_count);
    if (memory->offset % VKS_PIECE_ALIGNMENT)
        return VKS_INVALID(error, "memory->offset is %llu; it must be a multiple of %u",
                           (unsigned long long)memory->offset, VKS_PIECE_ALIGNMENT);
    if (memory->range == VK_WHOLE_SIZE || memory->range < info->working_memory)
        return VKS_INVALID(error, "memory->range must be given in bytes, and be at least %llu",
                           (unsigned long long)info->working_memory);
    return VKS_OK;
}

/* `shared` may be NULL. */
static vks_status build(vks_context *context, const vks_plan_desc *desc,
                        const VkDescriptorBufferInfo *shared, vks_recipe *recipe, vks_plan **result,
                        vks_error *error) {
    VKS_TRY(vks_recipe_write(context, desc, recipe, error));
    if (shared)
        VKS_TRY(check_shared(&recipe->info, shared, error));
    vks_plan *plan = vks_host_allocate(&context->host, sizeof *plan);
    if (!plan)
        return VKS_NO_HOST_MEMORY(error);
    *result = plan;
    plan->context = context;
    plan->op = desc->op;
    plan->info = recipe->info;
    plan->batch_size = recipe->batch_size;
    plan->state = recipe->state;
    recipe->state = NULL;
    if (shared)
        plan->scratch =
            (VkDescriptorBufferInfo){shared->buffer, shared->offset, recipe->scratch_size};

    VKS_TRY(create_steps(plan, recipe, error));
    VKS_TRY(create_pool(plan, error));
    for (uint32_t i = 0; i < plan->step_count; i++)
        VKS_TRY(allocate_sets(plan, &plan->steps[i], error));
    VKS_TRY(create_memory(plan, recipe, error));
    vks_log(context, VKS_LOG_INFO, "created plan %s: %u passes, %llu bytes of working memory",
            plan->op->name, plan->info.pass_count, (unsigned long long)plan->info.working_memory);
    return VKS_OK;
}

static vks_status create(vks_context *context, const vks_plan_desc *desc,
                         const VkDescriptorBufferInfo *shared, vks_plan **plan, vks_error *error) {
    VKS_REQUIRE(error, context);
    vks_error failure;
    vks_recipe recipe;
    vks_plan *created = NULL;
    const vks_status status = build(context, desc, shared, &recipe, &created, &failure);
    vks_recipe_free(&recipe);
    if (status == VKS_OK)
        *plan = created;
    else
        vks_plan_destroy(created);
    return vks_report(context, status, &failure, error);
}

vks_status vks_plan_create(vks_context *context, const vks_plan_desc *desc, vks_plan **plan,
                           vks_error *error) {
    VKS_REQUIRE(error, plan);
    *plan = NULL;
    return create(context, desc, NULL, plan, error);
}

vks_status vks_plan_create_sharing(vks_context *context, const vks_plan_desc *desc,
                                   const VkDescriptorBufferInfo *memory, vks_plan **plan,
                                   vks_error *error) {
    VKS_REQUIRE(error, plan);
    *plan = NULL;
    VKS_REQUIRE(error, memory);
    return create(context, desc, memory, plan, error);
}

vks_status vks_plan_query(vks_context *context, const vks_plan_desc *desc, vks_plan_info *info,
                          vks_error *error) {
    VKS_REQUIRE(error, context);
    VKS_TRY(vks_check_desc_size(&vks_plan_info_type, info, error));
    vks_error failure;
    vks_recipe recipe;
    const vks_status status = vks_recipe_write(context, desc, &recipe, &failure);
    if (status == VKS_OK)
        vks_write_desc(info, info->struct_size, &recipe.info, sizeof recipe.info);
    vks_recipe_free(&recipe);
    return vks_report(context, status, &failure, error);
}

const vks_plan_info *vks_plan_get_info(const vks_plan *plan) {
    return plan ? &plan->info : NULL;
}

const char *vks_plan_get_pass_name(const vks_plan *plan, uint32_t pass) {
    return plan && pass < plan->info.pass_count ? plan->steps[pass].pass.shader->name : NULL;
}

double vks_plan_get_pass_load(const vks_plan *plan, uint32_t pass) {
    if (!plan || pass >= plan->info.pass_count)
        return 0;
    return (double)plan->steps[pass].pass.work * plan->batch_size /
           (double)plan->context->limits.most_work;
}

vks_status vks_plan_check_slot(const vks_plan *plan, uint32_t slot, vks_error *error) {
    VKS_TRY(vks_context_check(plan->context, error));
    return vks_check_range("slot", slot, 0, plan->info.slot_count - 1, error);
}

vks_status vks_plan_check_operator(const vks_plan *plan, const vks_operator *op, vks_error *error) {
    if (plan->op != op)
        return VKS_INVALID(error, "the plan is %s; it must be %s", plan->op->name, op->name);
    return VKS_OK;
}

vks_status vks_plan_set_values(vks_plan *plan, uint32_t slot, size_t offset, const void *data,
                               size_t size, vks_error *error) {
    VKS_TRY(vks_plan_check_slot(plan, slot, error));
    const VkDeviceSize start = slot_offset(&plan->values, slot) + offset;
    memcpy((char *)vks_buffer_get_mapped(plan->tables) + start, data, size);
    return vks_buffer_flush(plan->tables, start, size, error);
}

void vks_plan_destroy(vks_plan *plan) {
    if (!plan)
        return;
    const vks_context *context = plan->context;
    context->vk.DestroyDescriptorPool(context->host.device, plan->pool,
                                      context->host.host_allocator);
    for (uint32_t i = 0; plan->steps && i < plan->info.pass_count; i++)
        for (uint32_t binding = 0; binding < VKS_MAX_BINDINGS; binding++)
            if (plan->steps[i].texel_views[binding])
                context->vk.DestroyBufferView(context->host.device,
                                              plan->steps[i].texel_views[binding],
                                              context->host.host_allocator);
    vks_buffer_destroy(plan->own_scratch);
    vks_buffer_destroy(plan->tables);
    vks_host_free(&context->host, plan->steps);
    vks_host_free(&context->host, plan->state);
    vks_host_free(&context->host, plan);
}
