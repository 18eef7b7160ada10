/* The inside of a job. */
#ifndef VKS_RUNNER_JOB_H
#define VKS_RUNNER_JOB_H

#include "runner/runner.h"

#include <vksight/buffer.h>

#define VKS_MAX_JOB_PORTS (VKS_JOB_MAX_PLANS * VKS_PLAN_MAX_PORTS)

/* An input or output of the job, in one slot. The plan binds `device` if there is one, and copies
 * join the two; otherwise it binds `host`. */
typedef struct vks_job_port {
    vks_port port;
    vks_buffer *host, *device;
} vks_job_port;

typedef struct vks_job_slot {
    vks_job_port inputs[VKS_MAX_JOB_PORTS], outputs[VKS_MAX_JOB_PORTS];
    VkCommandBuffer upload;
    VkCommandBuffer *runs; /* Each is submitted on its own, to stay clear of the watchdog. */
    uint32_t run_count;
    VkSemaphore uploaded; /* Only with a transfer queue. */
    VkFence done;
    bool in_flight, has_run;
} vks_job_slot;

struct vks_job {
    vks_runner *runner;
    vks_plan *plans[VKS_JOB_MAX_PLANS];
    /* By plan and output; all slots share them. */
    vks_buffer *links[VKS_JOB_MAX_PLANS][VKS_PLAN_MAX_PORTS];
    uint32_t plan_count, slot_count, input_count, output_count;
    VkDeviceSize device_memory;
    bool unified_memory, uses_transfer_queue;
    bool broken; /* A submit failed halfway. */
    vks_timing timing;
    uint32_t slot_queries;
    VkQueryPool queries;
    VkCommandPool upload_pool, run_pool;
    vks_job_slot *slots;
};

/* Creates the job's buffers, and binds them to its plans. */
vks_status vks_connect_job(vks_job *job, const vks_job_desc *desc, vks_error *error);

/* Creates its command buffers and what synchronises them. */
vks_status vks_record_job(vks_job *job, vks_error *error);

#endif
