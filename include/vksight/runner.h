/* vksight::runner, for programs with no Vulkan of their own. A runner loads Vulkan and owns a
 * device. A job is one plan or a chain of plans with its buffers, recorded once and then only
 * resubmitted.
 *
 * Blocking:  vks_job_run.
 * Pipelined: give the plans several slots. For each frame, fill vks_job_get_input of a free slot
 *            and vks_job_submit it; later, vks_job_wait and read vks_job_get_output.
 *
 * The first runner or list of devices leaves one bare Vulkan instance for the life of the process,
 * which keeps the drivers loaded.
 *
 * Threads: use a runner and its jobs from one thread at a time; any thread may fill the input of a
 * slot that is not in flight. Runners are independent. Destroy the jobs before their runner. */
#ifndef VKSIGHT_RUNNER_H
#define VKSIGHT_RUNNER_H

#include <vksight/plan.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VKS_JOB_MAX_PLANS 16

typedef struct vks_runner vks_runner;
typedef struct vks_job vks_job;

typedef struct vks_device_info {
    uint32_t index;
    VkPhysicalDeviceProperties properties;
    VkDeviceSize memory; /* The largest device-local heap. */
    char driver[VK_MAX_DRIVER_NAME_SIZE + VK_MAX_DRIVER_INFO_SIZE]; /* Name and version. */
    uint32_t reserved[8];
} vks_device_info;

/* Sets `count` to the number of devices that can compute, and describes up to `capacity` of them in
 * `devices`.
 * Fails: VKS_INVALID_ARGUMENT, VKS_NO_DEVICE, or a device error. */
VKS_API vks_status vks_list_devices(vks_device_info *devices, uint32_t capacity, uint32_t *count,
                                    vks_error *error);

typedef struct vks_runner_desc {
    size_t struct_size;
    /* An index, or part of a name in any letter case. NULL: the first discrete GPU, else the first
     * integrated one, else whatever there is. */
    const char *device;
    bool portable_floor; /* As in vks_context_desc. */
    /* Run under the Khronos validation layer, with synchronization validation, or fail if it is not
     * installed. Its messages reach `log` as warnings that begin with "validation: ". */
    bool validate;
    vks_log_callback log;
    void *user;

    /* Since 0.2. Off the portable floor, the runner takes each vks_fast_path that the device says
     * is fast. These bits overrule that. Forcing one that the device lacks is refused. */
    uint32_t fast_paths_off, fast_paths_on;
} vks_runner_desc;

VKS_API void vks_runner_defaults(vks_runner_desc *desc, size_t size);

/* Opens a device. A NULL description means the defaults.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED if the validation layer or a fast path is missing,
 * VKS_NO_DEVICE, or a device error. */
VKS_API vks_status vks_runner_create(const vks_runner_desc *desc, vks_runner **runner,
                                     vks_error *error);

/* The device that it opened. Valid as long as the runner. */
VKS_API const vks_device_info *vks_runner_get_device(const vks_runner *runner);

/* Its context, for vks_plan_query. Valid as long as the runner. */
VKS_API vks_context *vks_runner_get_context(const vks_runner *runner);

/* Copies the compiled pipelines to `bytes`. `size` is the room on entry, and the number of bytes
 * written on return. With NULL `bytes`, it gets the room needed.
 * Fails: VKS_INVALID_ARGUMENT if the room is too small, or a device error. */
VKS_API vks_status vks_runner_get_pipeline_cache(const vks_runner *runner, void *bytes,
                                                 size_t *size, vks_error *error);

/* Adds the pipelines in `size` bytes at `bytes`, from vks_runner_get_pipeline_cache, which speeds
 * up later jobs.
 * Fails: VKS_INVALID_ARGUMENT, VKS_BAD_FILE if they are damaged or from another driver, or a device
 * error. */
VKS_API vks_status vks_runner_load_pipeline_cache(vks_runner *runner, const void *bytes,
                                                  size_t size, vks_error *error);

/* Destroy its jobs and detectors first. */
VKS_API void vks_runner_destroy(vks_runner *runner);

/* Feeds an output of one plan to an input of a later one, on the device. The ports must have one
 * size, one content, and one shape if both have one. Bytes go with any content, and floats with an
 * F32 image that has no gaps. */
typedef struct vks_link {
    uint32_t from_plan, output, to_plan, input;
} vks_link;

typedef enum vks_timing {
    VKS_TIMING_OFF = 0,
    VKS_TIMING_TOTAL = 1,
    VKS_TIMING_PASSES = 2 /* The timestamps between the passes add a little to the total. */
} vks_timing;

/* The job's inputs and outputs are those that no link names, numbered in the order of the plans. */
typedef struct vks_job_desc {
    size_t struct_size;
    /* Up to the first NULL, all of one slot_count. */
    const vks_plan_desc *plans[VKS_JOB_MAX_PLANS];
    const vks_link *links; /* NULL: each output 0 feeds the next input 0. */
    uint32_t link_count;
    vks_timing timing;
} vks_job_desc;

VKS_API void vks_job_defaults(vks_job_desc *desc, size_t size);

/* Creates the plans and their buffers on `runner`, and records them.
 * Fails: VKS_INVALID_ARGUMENT (also if the ends of a link differ), VKS_UNSUPPORTED, or a device
 * error. */
VKS_API vks_status vks_job_create_chain(vks_runner *runner, const vks_job_desc *desc, vks_job **job,
                                        vks_error *error);

/* A job of one plan. `desc` is the `base` of an operator's description.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, or a device error. */
VKS_API vks_status vks_job_create(vks_runner *runner, const vks_plan_desc *desc, vks_job **job,
                                  vks_error *error);

/* The plan at `index`, or NULL past the last. The job owns it: ask it, and set its per-frame
 * values. */
VKS_API vks_plan *vks_job_get_plan(const vks_job *job, uint32_t index);

/* The port behind the job's `input`, or NULL past the last. */
VKS_API const vks_port *vks_job_get_input_port(const vks_job *job, uint32_t input);

/* The port behind the job's `output`, or NULL past the last. */
VKS_API const vks_port *vks_job_get_output_port(const vks_job *job, uint32_t output);

/* All the device memory of the job, its plans included and host staging memory excluded. */
VKS_API VkDeviceSize vks_job_get_device_memory(const vks_job *job);

/* Copies `input` to input 0 of slot 0, runs it, waits, and points `output` at output 0.
 * Fails: VKS_INVALID_ARGUMENT (also if the slot is in flight), or a device error. */
VKS_API vks_status vks_job_run(vks_job *job, const void *input, const void **output,
                               vks_error *error);

/* Mapped memory for `input` of `slot`, of its port's size, which a decoder can fill directly. NULL
 * for a bad index. */
VKS_API void *vks_job_get_input(const vks_job *job, uint32_t slot, uint32_t input);

/* Uploads the inputs of `slot` and starts it. The upload overlaps other slots' work if it can.
 * Fails: VKS_INVALID_ARGUMENT (also if the slot is in flight), or a device error. */
VKS_API vks_status vks_job_submit(vks_job *job, uint32_t slot, vks_error *error);

/* Starts `slot` on the inputs of its last vks_job_submit, which must not have been written to.
 * Fails: VKS_INVALID_ARGUMENT (also if the slot is in flight, or has never run), or a device
 * error. */
VKS_API vks_status vks_job_resubmit(vks_job *job, uint32_t slot, vks_error *error);

/* Waits until `slot` has finished. Returns at once if it is not in flight.
 * Fails: VKS_INVALID_ARGUMENT or a device error. */
VKS_API vks_status vks_job_wait(vks_job *job, uint32_t slot, vks_error *error);

/* The bytes of `output` of `slot`, valid from vks_job_wait until the slot's next submit. NULL for a
 * bad index. */
VKS_API const void *vks_job_get_output(const vks_job *job, uint32_t slot, uint32_t output);

/* Sets `total` to the device time of the last finished run of `slot`, in milliseconds, without
 * transfers. `passes` is NULL or, with VKS_TIMING_PASSES, has room for every pass of every plan.
 * Fails: VKS_INVALID_ARGUMENT (also without the job's `timing`), VKS_UNSUPPORTED if the device has
 * no timestamps, or a device error. */
VKS_API vks_status vks_job_get_times(const vks_job *job, uint32_t slot, double *total,
                                     double *passes, vks_error *error);

/* Waits for the slots in flight. */
VKS_API void vks_job_destroy(vks_job *job);

#ifdef __cplusplus
}
#endif
#endif
