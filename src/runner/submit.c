/* Runs a job's recorded command buffers. Nothing here allocates. */
#include "runner/job.h"

#include <string.h>
#include <time.h>

static vks_status check_slot(const vks_job *job, uint32_t slot, vks_error *error) {
    VKS_REQUIRE(error, job);
    VKS_TRY(vks_context_check(job->runner->context, error));
    return vks_check_range("slot", slot, 0, job->slot_count - 1, error);
}

static vks_status check_idle(const vks_job *job, uint32_t slot, vks_error *error) {
    VKS_TRY(check_slot(job, slot, error));
    if (job->slots[slot].in_flight)
        return VKS_INVALID(error, "slot %u is in flight; call vks_job_wait first", slot);
    if (job->broken)
        return VKS_INVALID(error, "an earlier submit failed halfway; destroy the job");
    return VKS_OK;
}

static vks_status check_has_run(const vks_job *job, uint32_t slot, vks_error *error) {
    VKS_TRY(check_idle(job, slot, error));
    if (!job->slots[slot].has_run)
        return VKS_INVALID(error, "slot %u has not run yet; call vks_job_submit first", slot);
    return VKS_OK;
}

static vks_status start(vks_job *job, vks_job_slot *slot, bool upload, vks_error *error) {
    const vks_runner *runner = job->runner;
    const VkCommandBuffer both[] = {slot->upload, slot->runs[0]};
    const VkPipelineStageFlags everything = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    VkSubmitInfo run = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                        .commandBufferCount = 1,
                        .pCommandBuffers = slot->runs};
    VKS_TRY(VKS_CALL(runner, error, ResetFences, runner->device, 1, &slot->done));
    if (upload && job->uses_transfer_queue) {
        const VkSubmitInfo copy = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                   .commandBufferCount = 1,
                                   .pCommandBuffers = &slot->upload,
                                   .signalSemaphoreCount = 1,
                                   .pSignalSemaphores = &slot->uploaded};
        VKS_TRY(
            VKS_CALL(runner, error, QueueSubmit, runner->transfer_queue, 1, &copy, VK_NULL_HANDLE));
        job->broken = true; /* Until something waits for the semaphore. */
        run.waitSemaphoreCount = 1;
        run.pWaitSemaphores = &slot->uploaded;
        run.pWaitDstStageMask = &everything;
    } else if (upload) {
        run.commandBufferCount = 2;
        run.pCommandBuffers = both;
    }
    for (uint32_t next = 1; next < slot->run_count; next++) {
        VKS_TRY(
            VKS_CALL(runner, error, QueueSubmit, runner->compute_queue, 1, &run, VK_NULL_HANDLE));
        job->broken = true; /* Until the fence follows it. */
        run = (VkSubmitInfo){.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                             .commandBufferCount = 1,
                             .pCommandBuffers = &slot->runs[next]};
    }
    VKS_TRY(VKS_CALL(runner, error, QueueSubmit, runner->compute_queue, 1, &run, slot->done));
    job->broken = false;
    slot->in_flight = slot->has_run = true;
    return VKS_OK;
}

vks_status vks_job_submit(vks_job *job, uint32_t slot, vks_error *error) {
    VKS_TRY(check_idle(job, slot, error));
    for (uint32_t i = 0; i < job->input_count; i++) {
        const vks_job_port *input = &job->slots[slot].inputs[i];
        VKS_TRY(vks_buffer_flush(input->host, 0, input->port.size, error));
    }
    return start(job, &job->slots[slot], !job->unified_memory, error);
}

vks_status vks_job_resubmit(vks_job *job, uint32_t slot, vks_error *error) {
    VKS_TRY(check_has_run(job, slot, error));
    return start(job, &job->slots[slot], false, error);
}

/* Waking from the driver's sleep takes a third as long as detection on a discrete GPU, so first
 * poll for up to a millisecond of CPU time. Devices that share the CPU's power are spared this. */
static void poll_briefly(const vks_job *job, VkFence fence) {
    const vks_runner *runner = job->runner;
    const clock_t began = job->unified_memory ? (clock_t)-1 : clock();
    while (began != (clock_t)-1 && runner->GetFenceStatus(runner->device, fence) == VK_NOT_READY &&
           clock() - began < CLOCKS_PER_SEC / 1000)
        ;
}

vks_status vks_job_wait(vks_job *job, uint32_t slot, vks_error *error) {
    VKS_TRY(check_slot(job, slot, error));
    const vks_runner *runner = job->runner;
    vks_job_slot *waited = &job->slots[slot];
    if (!waited->in_flight)
        return VKS_OK;
    poll_briefly(job, waited->done);
    VKS_TRY(VKS_CALL(runner, error, WaitForFences, runner->device, 1, &waited->done, VK_TRUE,
                     UINT64_MAX));
    for (uint32_t i = 0; i < job->output_count; i++)
        VKS_TRY(vks_buffer_invalidate(waited->outputs[i].host, error));
    waited->in_flight = false;
    return VKS_OK;
}

vks_status vks_job_run(vks_job *job, const void *input, const void **output, vks_error *error) {
    VKS_TRY(check_idle(job, 0, error));
    VKS_REQUIRE(error, input);
    VKS_REQUIRE(error, output);
    void *mapped = vks_job_get_input(job, 0, 0);
    if (mapped && mapped != input)
        memcpy(mapped, input, (size_t)job->slots[0].inputs[0].port.data_size);
    VKS_TRY(vks_job_submit(job, 0, error));
    VKS_TRY(vks_job_wait(job, 0, error));
    *output = vks_job_get_output(job, 0, 0);
    return VKS_OK;
}

void *vks_job_get_input(const vks_job *job, uint32_t slot, uint32_t input) {
    if (!job || slot >= job->slot_count || input >= job->input_count)
        return NULL;
    return vks_buffer_get_mapped(job->slots[slot].inputs[input].host);
}

const void *vks_job_get_output(const vks_job *job, uint32_t slot, uint32_t output) {
    if (!job || slot >= job->slot_count || output >= job->output_count)
        return NULL;
    return vks_buffer_get_mapped(job->slots[slot].outputs[output].host);
}

static vks_status read_timestamp(const vks_job *job, uint32_t query, uint64_t *ticks,
                                 vks_error *error) {
    return VKS_CALL(job->runner, error, GetQueryPoolResults, job->runner->device, job->queries,
                    query, 1, sizeof *ticks, ticks, sizeof *ticks,
                    VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
}

vks_status vks_job_get_times(const vks_job *job, uint32_t slot, double *total, double *passes,
                             vks_error *error) {
    VKS_TRY(check_has_run(job, slot, error));
    VKS_REQUIRE(error, total);
    if (job->timing < (passes ? VKS_TIMING_PASSES : VKS_TIMING_TOTAL))
        return VKS_INVALID(error, "the job's timing is %d; these times need %s", job->timing,
                           passes ? "VKS_TIMING_PASSES" : "VKS_TIMING_TOTAL");
    if (!job->queries)
        return VKS_FAIL(error, VKS_UNSUPPORTED, "this device's compute queue has no timestamps");
    const vks_device_choice *choice = &job->runner->choice;
    const uint64_t valid_bits = UINT64_MAX >> (64 - choice->timestamp_bits);
    const double tick = choice->info.properties.limits.timestampPeriod * 1e-6;
    uint64_t before = 0, after = 0;
    double sum = 0;
    VKS_TRY(read_timestamp(job, slot * job->slot_queries, &before, error));
    for (uint32_t i = 1; i < job->slot_queries; i++, before = after) {
        VKS_TRY(read_timestamp(job, slot * job->slot_queries + i, &after, error));
        const double time = (double)((after - before) & valid_bits) * tick;
        sum += time;
        if (passes)
            passes[i - 1] = time;
    }
    *total = sum;
    return VKS_OK;
}
