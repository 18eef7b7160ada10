/* Records a job's command buffers, once. */
#include "runner/job.h"

#include <stdlib.h>

typedef struct access {
    VkPipelineStageFlags stages;
    VkAccessFlags kinds;
} access;

static const access shader_read = {VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT};
static const access shader_write = {VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                                    VK_ACCESS_SHADER_WRITE_BIT};
static const access copy_read = {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT};
static const access copy_write = {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
static const access host_read = {VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT};

static void barrier(const vks_job *job, VkCommandBuffer commands, access before, access after) {
    const VkMemoryBarrier memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                    .srcAccessMask = before.kinds,
                                    .dstAccessMask = after.kinds};
    job->runner->CmdPipelineBarrier(commands, before.stages, after.stages, 0, 1, &memory, 0, NULL,
                                    0, NULL);
}

static vks_status begin(const vks_job *job, VkCommandPool pool, VkCommandBuffer *commands,
                        vks_error *error) {
    const vks_runner *runner = job->runner;
    const VkCommandBufferAllocateInfo allocation = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool,
        .commandBufferCount = 1};
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VKS_TRY(VKS_CALL(runner, error, AllocateCommandBuffers, runner->device, &allocation, commands));
    return VKS_CALL(runner, error, BeginCommandBuffer, *commands, &info);
}

static void copy(const vks_job *job, VkCommandBuffer commands, const vks_buffer *from,
                 const vks_buffer *to, VkDeviceSize size) {
    job->runner->CmdCopyBuffer(commands, vks_buffer_get_range(from)->buffer,
                               vks_buffer_get_range(to)->buffer, 1, &(VkBufferCopy){.size = size});
}

static vks_status record_upload(const vks_job *job, vks_job_slot *slot, vks_error *error) {
    VKS_TRY(begin(job, job->upload_pool, &slot->upload, error));
    for (const vks_job_port *input = slot->inputs; input < slot->inputs + job->input_count; input++)
        copy(job, slot->upload, input->host, input->device, input->port.size);
    if (!job->uses_transfer_queue)
        barrier(job, slot->upload, copy_write, shader_read);
    return VKS_CALL(job->runner, error, EndCommandBuffer, slot->upload);
}

static void record_download(const vks_job *job, const vks_job_slot *slot,
                            VkCommandBuffer commands) {
    for (uint32_t i = 0; i < job->output_count; i++) {
        const vks_job_port *output = &slot->outputs[i];
        if (!output->device)
            continue;
        barrier(job, commands, shader_write, copy_read);
        copy(job, commands, output->device, output->host, output->port.size);
        barrier(job, commands, copy_write, host_read);
    }
    barrier(job, commands, shader_write, host_read);
}

/* The end of a slot's commands so far. */
typedef struct cursor {
    uint32_t slot, query;
    VkCommandBuffer commands;
    double load; /* Of the passes in `commands`. */
} cursor;

static vks_status begin_run(const vks_job *job, cursor *at, vks_error *error) {
    vks_job_slot *slot = &job->slots[at->slot];
    if (at->commands)
        VKS_TRY(VKS_CALL(job->runner, error, EndCommandBuffer, at->commands));
    VKS_TRY(begin(job, job->run_pool, &at->commands, error));
    slot->runs[slot->run_count++] = at->commands;
    at->load = 0;
    return VKS_OK;
}

static vks_status record_plan(const vks_job *job, const vks_plan *plan, cursor *at,
                              vks_error *error) {
    const uint32_t count = vks_plan_get_info(plan)->pass_count;
    VkQueryPool queries = job->timing == VKS_TIMING_PASSES ? job->queries : VK_NULL_HANDLE;
    uint32_t first = 0;
    for (uint32_t pass = 0; pass < count; pass++) {
        const double load = vks_plan_get_pass_load(plan, pass);
        if (at->load > 0 && at->load + load > 1) {
            VKS_TRY(vks_plan_record_passes(plan, at->slot, first, pass - first, at->commands,
                                           queries, at->query, error));
            VKS_TRY(begin_run(job, at, error));
            first = pass;
        }
        at->load += load;
    }
    VKS_TRY(vks_plan_record_passes(plan, at->slot, first, count - first, at->commands, queries,
                                   at->query, error));
    at->query += queries ? count : 0;
    return VKS_OK;
}

static uint32_t count_passes(const vks_job *job) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < job->plan_count; i++)
        count += vks_plan_get_info(job->plans[i])->pass_count;
    return count;
}

static vks_status record_runs(const vks_job *job, uint32_t index, vks_error *error) {
    vks_job_slot *slot = &job->slots[index];
    slot->runs = calloc(count_passes(job) + 1, sizeof(VkCommandBuffer));
    if (!slot->runs)
        return VKS_NO_HOST_MEMORY(error);
    const PFN_vkCmdWriteTimestamp stamp = job->runner->CmdWriteTimestamp;
    cursor at = {.slot = index, .query = index * job->slot_queries};
    VKS_TRY(begin_run(job, &at, error));
    if (job->queries) {
        job->runner->CmdResetQueryPool(at.commands, job->queries, at.query, job->slot_queries);
        stamp(at.commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, job->queries, at.query++);
    }
    for (uint32_t i = 0; i < job->plan_count; i++)
        VKS_TRY(record_plan(job, job->plans[i], &at, error));
    if (job->queries && job->timing == VKS_TIMING_TOTAL)
        stamp(at.commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, job->queries, at.query);
    record_download(job, slot, at.commands);
    return VKS_CALL(job->runner, error, EndCommandBuffer, at.commands);
}

static vks_status create_command_pool(const vks_runner *runner, uint32_t family,
                                      VkCommandPool *result, vks_error *error) {
    const VkCommandPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = family};
    VkCommandPool pool = VK_NULL_HANDLE;
    VKS_TRY(VKS_CALL(runner, error, CreateCommandPool, runner->device, &info, NULL, &pool));
    *result = pool;
    return VKS_OK;
}

static vks_status create_queries(vks_job *job, vks_error *error) {
    const vks_runner *runner = job->runner;
    if (job->timing == VKS_TIMING_OFF || runner->choice.timestamp_bits == 0)
        return VKS_OK;
    job->slot_queries = job->timing == VKS_TIMING_TOTAL ? 2 : 1 + count_passes(job);
    const VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = job->slot_queries * job->slot_count};
    VkQueryPool pool = VK_NULL_HANDLE;
    VKS_TRY(VKS_CALL(runner, error, CreateQueryPool, runner->device, &info, NULL, &pool));
    job->queries = pool;
    return VKS_OK;
}

static vks_status create_signals(const vks_job *job, vks_job_slot *slot, vks_error *error) {
    const vks_runner *runner = job->runner;
    const VkFenceCreateInfo fence_info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    const VkSemaphoreCreateInfo semaphore_info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkFence fence = VK_NULL_HANDLE;
    VkSemaphore semaphore = VK_NULL_HANDLE;
    VKS_TRY(VKS_CALL(runner, error, CreateFence, runner->device, &fence_info, NULL, &fence));
    slot->done = fence;
    if (job->uses_transfer_queue)
        VKS_TRY(VKS_CALL(runner, error, CreateSemaphore, runner->device, &semaphore_info, NULL,
                         &semaphore));
    slot->uploaded = semaphore;
    return VKS_OK;
}

vks_status vks_record_job(vks_job *job, vks_error *error) {
    const vks_device_choice *choice = &job->runner->choice;
    VKS_TRY(create_queries(job, error));
    VKS_TRY(create_command_pool(job->runner, choice->compute_family, &job->run_pool, error));
    if (!job->unified_memory)
        VKS_TRY(create_command_pool(job->runner,
                                    job->uses_transfer_queue ? choice->transfer_family
                                                             : choice->compute_family,
                                    &job->upload_pool, error));
    for (uint32_t slot = 0; slot < job->slot_count; slot++) {
        VKS_TRY(create_signals(job, &job->slots[slot], error));
        if (!job->unified_memory)
            VKS_TRY(record_upload(job, &job->slots[slot], error));
        VKS_TRY(record_runs(job, slot, error));
    }
    return VKS_OK;
}
