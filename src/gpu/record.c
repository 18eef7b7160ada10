/* Records a plan's passes into the host's command buffer. */
#include "gpu/plan.h"

typedef struct recording {
    uint32_t slot;
    VkCommandBuffer commands;
    const uint32_t *part; /* NULL for all of them. */
    const VkQueryPool *queries;
    uint32_t first_query;
} recording;

static bool overlap(const VkDescriptorBufferInfo *a, const VkDescriptorBufferInfo *b) {
    return a->buffer == b->buffer && a->offset < b->offset + b->range &&
           b->offset < a->offset + a->range;
}

/* Overlaps are refused here and not in binding, so that two buffers can swap places. */
static vks_status check_output(const vks_plan *plan, uint32_t slot, uint32_t output,
                               vks_error *error) {
    const vks_plan_info *info = &plan->info;
    const vks_slot *bound = &plan->slots[slot];
    if (!bound->outputs[output].buffer)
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

static vks_status check_recording(const vks_plan *plan, const recording *call, vks_error *error) {
    VKS_TRY(vks_plan_check_slot(plan, call->slot, error));
    if (!call->commands)
        return VKS_INVALID(error, "commands is NULL");
    if (call->queries && !*call->queries)
        return VKS_INVALID(error, "queries is VK_NULL_HANDLE");
    if (call->part)
        VKS_TRY(vks_check_range("part", *call->part, 0, plan->info.part_count - 1, error));
    const vks_slot *bound = &plan->slots[call->slot];
    for (uint32_t input = 0; input < plan->info.input_count; input++)
        if (!bound->inputs[input].buffer && !bound->views[input])
            return VKS_INVALID(error, "input %u (the %s) of slot %u is not bound", input,
                               plan->info.inputs[input].name, call->slot);
    for (uint32_t output = 0; output < plan->info.output_count; output++)
        VKS_TRY(check_output(plan, call->slot, output, error));
    return VKS_OK;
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

static void dispatch(const vks_plan *plan, const vks_step *step, const recording *call) {
    const vks_functions *vk = &plan->context->vk;
    const vks_slot *bound = &plan->slots[call->slot];
    const bool adjusted = bound->view_pipeline && step->pass.bindings[0].kind == VKS_VIEW;
    const vks_pipeline *pipeline = adjusted ? bound->view_pipeline : step->pipeline;
    VkCommandBuffer commands = call->commands;
    const uint32_t rows = vks_divide_up(step->pass.groups, VKS_MAX_GROUPS);
    begin_label(vk, commands, pipeline->shader->name);
    vk->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->handle);
    vk->CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->layout, 0, 1,
                              &step->sets[call->slot], 0, NULL);
    vk->CmdPushConstants(commands, pipeline->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                         sizeof(vks_push), adjusted ? &bound->view_push : &step->pass.push);
    vk->CmdDispatch(commands, vks_divide_up(step->pass.groups, rows), rows, plan->batch_size);
    end_label(vk, commands);
}

static vks_status record(const vks_plan *plan, const recording *call, vks_error *error) {
    VKS_REQUIRE(error, plan);
    vks_error failure;
    VKS_TRY(vks_report(plan->context, check_recording(plan, call, &failure), &failure, error));
    const vks_functions *vk = &plan->context->vk;
    bool first = true;
    begin_label(vk, call->commands, plan->op->name);
    for (uint32_t i = 0; i < plan->info.pass_count; i++) {
        const vks_step *step = &plan->steps[i];
        if (call->part && step->part != *call->part)
            continue;
        if (first || !step->pass.independent)
            wait_for_compute(vk, call->commands);
        first = false;
        dispatch(plan, step, call);
        if (call->queries)
            vk->CmdWriteTimestamp(call->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                                  *call->queries, call->first_query + i);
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
