/* Records a plan's passes into the host's command buffer. */
#include "gpu/plan.h"

typedef struct passes {
    uint32_t first, count;
} passes;

typedef struct recording {
    uint32_t slot;
    VkCommandBuffer commands;
    const uint32_t *part; /* NULL for all of them. */
    const passes *range;  /* Likewise. */
    const VkQueryPool *queries;
    uint32_t first_query;
} recording;

static bool overlap(const VkDescriptorBufferInfo *a, const VkDescriptorBufferInfo *b) {
    return a->range && b->range && a->buffer == b->buffer && a->offset < b->offset + b->range &&
           b->offset < a->offset + a->range;
}

/* Overlaps are refused here and not in binding, so that two buffers can swap places. */
static vks_status check_output(const vks_plan *plan, uint32_t slot, uint32_t output,
                               vks_error *error) {
    const vks_plan_info *info = &plan->info;
    const vks_slot *bound = &plan->slots[slot];
    if (!bound->outputs[output].buffer && !bound->output_views[output])
        return VKS_INVALID(error, "output %u (the %s) of slot %u is not bound", output,
                           info->outputs[output].name, slot);
    for (uint32_t i = 0; i < info->input_count + output; i++) {
        const bool input = i < info->input_count;
        const uint32_t other = input ? i : i - info->input_count;
        if (overlap(&bound->outputs[output], (input ? bound->inputs : bound->outputs) + other))
            return VKS_INVALID(error, "in slot %u, the buffer of the %s overlaps that of the %s",
                               slot, info->outputs[output].name,
                               (input ? info->inputs : info->outputs)[other].name);
    }
    return VKS_OK;
}

static vks_status check_clear_of_scratch(const vks_plan *plan, const VkDescriptorBufferInfo *bound,
                                         const vks_port *ports, uint32_t count, vks_error *error) {
    for (uint32_t i = 0; i < count; i++)
        if (overlap(&bound[i], &plan->scratch))
            return VKS_INVALID(error, "the buffer of the %s overlaps the working memory",
                               ports[i].name);
    return VKS_OK;
}

static vks_status check_recording(const vks_plan *plan, const recording *call, vks_error *error) {
    VKS_TRY(vks_plan_check_slot(plan, call->slot, error));
    if (!call->commands)
        return VKS_INVALID(error, "commands is NULL");
    if (call->queries && !*call->queries)
        return VKS_INVALID(error, "queries is VK_NULL_HANDLE");
    if (call->part)
        VKS_TRY(vks_check_range("part", *call->part, 0, plan->info.part_count - 1, error));
    if (call->range) {
        const uint32_t all = plan->info.pass_count;
        VKS_TRY(vks_check_range("first", call->range->first, 0, all, error));
        VKS_TRY(vks_check_range("count", call->range->count, 0, all - call->range->first, error));
    }
    const vks_slot *bound = &plan->slots[call->slot];
    for (uint32_t input = 0; input < plan->info.input_count; input++)
        if (!bound->inputs[input].buffer && !bound->views[input])
            return VKS_INVALID(error, "input %u (the %s) of slot %u is not bound", input,
                               plan->info.inputs[input].name, call->slot);
    for (uint32_t output = 0; output < plan->info.output_count; output++)
        VKS_TRY(check_output(plan, call->slot, output, error));
    const vks_plan_info *info = &plan->info;
    VKS_TRY(check_clear_of_scratch(plan, bound->inputs, info->inputs, info->input_count, error));
    return check_clear_of_scratch(plan, bound->outputs, info->outputs, info->output_count, error);
}

static void begin_label(const vks_functions *vk, VkCommandBuffer commands, const char *name) {
    const VkDebugUtilsLabelEXT label = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                        .pLabelName = name};
    if (vk->CmdBeginDebugUtilsLabelEXT)
        vk->CmdBeginDebugUtilsLabelEXT(commands, &label);
}

static void end_label(const vks_functions *vk, VkCommandBuffer commands) {
    if (vk->CmdEndDebugUtilsLabelEXT)
        vk->CmdEndDebugUtilsLabelEXT(commands);
}

static void wait_for_compute(const vks_functions *vk, VkCommandBuffer commands) {
    const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                     .dstAccessMask =
                                         VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
    vk->CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                           VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
}

/* The same, and also between a gate and the dispatches that read their sizes from it. */
static void wait_around_gate(const vks_functions *vk, VkCommandBuffer commands) {
    const VkPipelineStageFlags stages =
        VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT;
    const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_SHADER_READ_BIT |
                                                      VK_ACCESS_SHADER_WRITE_BIT |
                                                      VK_ACCESS_INDIRECT_COMMAND_READ_BIT};
    vk->CmdPipelineBarrier(commands, stages, stages, 0, 1, &barrier, 0, NULL, 0, NULL);
}

static void bind_step(const vks_plan *plan, const vks_step *step, const vks_push *push,
                      const recording *call) {
    const vks_functions *vk = &plan->context->vk;
    const vks_slot *bound = &plan->slots[call->slot];
    const bool adjusted = bound->view_pipeline && step->pass.bindings[0].kind == VKS_VIEW;
    const vks_pipeline *pipeline = adjusted ? bound->view_pipeline : step->pipeline;
    vk->CmdBindPipeline(call->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->handle);
    vk->CmdBindDescriptorSets(call->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->layout, 0,
                              1, &step->sets[call->slot], 0, NULL);
    vk->CmdPushConstants(call->commands, pipeline->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                         sizeof *push, adjusted ? &bound->view_push : push);
}

/* A first part always runs, so it need not wait for its gate. */
static bool obeys_gate(const recording *call) {
    return call->part && *call->part > 0;
}

/* A whole run has a gate too, since it spoils any sequence of parts that was under way. */
static void record_gate(const vks_plan *plan, const recording *call) {
    const vks_functions *vk = &plan->context->vk;
    const bool last = call->part && *call->part + 1 == plan->info.part_count;
    const vks_step *gate =
        &plan->steps[plan->info.pass_count + (last ? VKS_LAST_GATE : VKS_EARLY_GATE)];
    vks_part_gate_push fields;
    memcpy(&fields, &gate->pass.push, sizeof fields);
    fields.part = call->part ? *call->part : 0;
    fields.next_part = call->part && !last ? fields.part + 1 : 0;
    const vks_push push = VKS_PUSH_FROM(fields);
    wait_around_gate(vk, call->commands);
    bind_step(plan, gate, &push, call);
    vk->CmdDispatch(call->commands, 1, 1, 1);
    if (obeys_gate(call))
        wait_around_gate(vk, call->commands);
}

static void record_pass(const vks_plan *plan, uint32_t pass, const recording *call) {
    const vks_functions *vk = &plan->context->vk;
    const vks_step *step = &plan->steps[pass];
    const VkDispatchIndirectCommand size = vks_dispatch_size(step->pass.groups, plan->batch_size);
    begin_label(vk, call->commands, step->pass.shader->name);
    bind_step(plan, step, &step->pass.push, call);
    if (obeys_gate(call))
        vk->CmdDispatchIndirect(call->commands, plan->scratch.buffer,
                                plan->dispatches + pass * sizeof size);
    else
        vk->CmdDispatch(call->commands, size.x, size.y, size.z);
    end_label(vk, call->commands);
    if (call->queries)
        vk->CmdWriteTimestamp(call->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, *call->queries,
                              call->first_query + pass);
}

static vks_status record(const vks_plan *plan, const recording *call, vks_error *error) {
    VKS_REQUIRE(error, plan);
    vks_error failure;
    VKS_TRY(vks_report(plan->context, check_recording(plan, call, &failure), &failure, error));
    const vks_functions *vk = &plan->context->vk;
    begin_label(vk, call->commands, plan->op->name);
    const passes range = call->range ? *call->range : (passes){0, plan->info.pass_count};
    if (plan->info.part_count > 1 && range.first == 0)
        record_gate(plan, call);
    else
        wait_for_compute(vk, call->commands);
    bool first = true;
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const vks_step *step = &plan->steps[i];
        if (call->part && step->part != *call->part)
            continue;
        if (!first && !step->pass.independent)
            wait_for_compute(vk, call->commands);
        first = false;
        record_pass(plan, i, call);
    }
    end_label(vk, call->commands);
    return VKS_OK;
}

vks_status vks_plan_record(const vks_plan *plan, uint32_t slot, VkCommandBuffer commands,
                           vks_error *error) {
    return record(plan, &(recording){.slot = slot, .commands = commands}, error);
}

vks_status vks_plan_record_part(const vks_plan *plan, uint32_t slot, uint32_t part,
                                VkCommandBuffer commands, vks_error *error) {
    return record(plan, &(recording){.slot = slot, .commands = commands, .part = &part}, error);
}

vks_status vks_plan_record_timed(const vks_plan *plan, uint32_t slot, VkCommandBuffer commands,
                                 VkQueryPool queries, uint32_t first_query, vks_error *error) {
    const recording call = {
        .slot = slot, .commands = commands, .queries = &queries, .first_query = first_query};
    return record(plan, &call, error);
}

vks_status vks_plan_record_passes(const vks_plan *plan, uint32_t slot, uint32_t first,
                                  uint32_t count, VkCommandBuffer commands, VkQueryPool queries,
                                  uint32_t first_query, vks_error *error) {
    const recording call = {.slot = slot,
                            .commands = commands,
                            .range = &(passes){first, count},
                            .queries = queries ? &queries : NULL,
                            .first_query = first_query};
    return record(plan, &call, error);
}
