/* Creates and destroys jobs. */
#include "runner/job.h"

#include <stdlib.h>

void vks_job_defaults(vks_job_desc *desc, size_t size) {
    const vks_job_desc defaults = {0};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

/* Shaders can read host memory at full speed. */
static bool has_unified_memory(const vks_runner *runner) {
    const VkPhysicalDeviceType type = runner->choice.info.properties.deviceType;
    return type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU || type == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

static vks_status create_plans(vks_job *job, const vks_job_desc *desc, vks_error *error) {
    VKS_REQUIRE(error, desc->plans[0]);
    for (uint32_t i = 0; i < VKS_JOB_MAX_PLANS && desc->plans[i]; i++) {
        VKS_TRY(vks_plan_create(job->runner->context, desc->plans[i], &job->plans[i], error));
        job->plan_count++;
        job->device_memory += vks_plan_get_info(job->plans[i])->working_memory;
        if (desc->plans[i]->slot_count != desc->plans[0]->slot_count)
            return VKS_INVALID(error,
                               "plans[%u] has a slot_count of %u; it must be %u, as plans[0]", i,
                               desc->plans[i]->slot_count, desc->plans[0]->slot_count);
    }
    job->slot_count = desc->plans[0]->slot_count;
    return VKS_OK;
}

static vks_status build(vks_job *job, const vks_job_desc *desc, vks_error *error) {
    const vks_runner *runner = job->runner;
    VKS_TRY(create_plans(job, desc, error));
    job->slots = calloc(job->slot_count, sizeof *job->slots);
    if (!job->slots)
        return VKS_NO_HOST_MEMORY(error);
    job->unified_memory = has_unified_memory(runner);
    /* With one slot there is nothing to overlap, and a second queue only adds delay. */
    job->uses_transfer_queue = !job->unified_memory && job->slot_count > 1 &&
                               runner->choice.transfer_family != runner->choice.compute_family;
    job->timing = desc->timing;
    VKS_TRY(vks_connect_job(job, desc, error));
    return vks_record_job(job, error);
}

vks_status vks_job_create_chain(vks_runner *runner, const vks_job_desc *desc, vks_job **job,
                                vks_error *error) {
    VKS_REQUIRE(error, job);
    *job = NULL;
    VKS_REQUIRE(error, runner);
    static const vks_desc_type type = VKS_DESC_TYPE(vks_job_desc, timing);
    vks_job_desc whole;
    VKS_TRY(vks_read_desc(&type, desc, &whole, error));
    desc = &whole;
    VKS_TRY(vks_check_range("timing", desc->timing, VKS_TIMING_OFF, VKS_TIMING_PASSES, error));
    vks_job *created = calloc(1, sizeof *created);
    if (!created)
        return VKS_NO_HOST_MEMORY(error);
    created->runner = runner;
    const vks_status status = build(created, desc, error);
    if (status == VKS_OK)
        *job = created;
    else
        vks_job_destroy(created);
    return status;
}

vks_status vks_job_create(vks_runner *runner, const vks_plan_desc *desc, vks_job **job,
                          vks_error *error) {
    const vks_job_desc chain = {.struct_size = sizeof chain, .plans = {desc}};
    return vks_job_create_chain(runner, &chain, job, error);
}

vks_plan *vks_job_get_plan(const vks_job *job, uint32_t index) {
    return job && index < job->plan_count ? job->plans[index] : NULL;
}

const vks_port *vks_job_get_input_port(const vks_job *job, uint32_t input) {
    return job && input < job->input_count ? &job->slots[0].inputs[input].port : NULL;
}

const vks_port *vks_job_get_output_port(const vks_job *job, uint32_t output) {
    return job && output < job->output_count ? &job->slots[0].outputs[output].port : NULL;
}

VkDeviceSize vks_job_get_device_memory(const vks_job *job) {
    return job ? job->device_memory : 0;
}

static void destroy_ports(vks_job_port *ports, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        vks_buffer_destroy(ports[i].host);
        vks_buffer_destroy(ports[i].device);
    }
}

void vks_job_destroy(vks_job *job) {
    if (!job)
        return;
    const vks_runner *runner = job->runner;
    /* If a wait fails the device is lost, and then nothing is running. */
    if (job->broken && job->uses_transfer_queue)
        (void)runner->QueueWaitIdle(runner->transfer_queue);
    if (job->broken)
        (void)runner->QueueWaitIdle(runner->compute_queue);
    for (uint32_t i = 0; job->slots && i < job->slot_count; i++)
        if (job->slots[i].in_flight)
            (void)runner->WaitForFences(runner->device, 1, &job->slots[i].done, VK_TRUE,
                                        UINT64_MAX);
    runner->DestroyCommandPool(runner->device, job->upload_pool, NULL);
    runner->DestroyCommandPool(runner->device, job->run_pool, NULL);
    runner->DestroyQueryPool(runner->device, job->queries, NULL);
    for (uint32_t i = 0; job->slots && i < job->slot_count; i++) {
        vks_job_slot *slot = &job->slots[i];
        runner->DestroyFence(runner->device, slot->done, NULL);
        runner->DestroySemaphore(runner->device, slot->uploaded, NULL);
        destroy_ports(slot->inputs, job->input_count);
        destroy_ports(slot->outputs, job->output_count);
        free(slot->runs);
    }
    for (uint32_t plan = 0; plan < job->plan_count; plan++) {
        vks_plan_destroy(job->plans[plan]);
        for (uint32_t output = 0; output < VKS_PLAN_MAX_PORTS; output++)
            vks_buffer_destroy(job->links[plan][output]);
    }
    free(job->slots);
    free(job);
}
