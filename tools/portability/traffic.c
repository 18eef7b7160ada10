/* Measures the memory that a 1080p detection touches, with a small GPU's kernels on lavapipe. A
 * page counts once for each pass that reads or writes it. That is what a device must move if its
 * cache keeps nothing from one pass to the next, and loses nothing within a pass. */
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "runner/runner.h"
#include "selftest/trial.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <vksight/hog.h>

enum { PAGE = 4096, MOST_BLOCKS = 64 };

static vks_runner real;
static struct {
    char *start;
    size_t size;
} blocks[MOST_BLOCKS];
static size_t block_count, allocated_size;
static atomic_uint touched_pages;

static void protect_blocks(int access) {
    for (size_t i = 0; i < block_count; i++)
        if (mprotect(blocks[i].start, blocks[i].size, access) != 0)
            abort();
}

static void count_page(int number, siginfo_t *fault, void *context) {
    (void)number, (void)context;
    char *page = (char *)fault->si_addr - (uintptr_t)fault->si_addr % PAGE;
    if (fault->si_code != SEGV_ACCERR || mprotect(page, PAGE, PROT_READ | PROT_WRITE) != 0)
        abort();
    touched_pages++;
}

static VKAPI_ATTR VkResult VKAPI_CALL allocate(VkDevice device, const VkMemoryAllocateInfo *info,
                                               const VkAllocationCallbacks *allocator,
                                               VkDeviceMemory *memory) {
    allocated_size = (size_t)info->allocationSize;
    return real.AllocateMemory(device, info, allocator, memory);
}

/* The runner maps each block of lavapipe's memory as soon as it has allocated it. */
static VKAPI_ATTR VkResult VKAPI_CALL map(VkDevice device, VkDeviceMemory memory,
                                          VkDeviceSize offset, VkDeviceSize size,
                                          VkMemoryMapFlags flags, void **mapped) {
    const VkResult result = real.MapMemory(device, memory, offset, size, flags, mapped);
    if (result != VK_SUCCESS || allocated_size < PAGE)
        return result;
    if (block_count == MOST_BLOCKS)
        return VK_ERROR_TOO_MANY_OBJECTS;
    const size_t skipped = -(uintptr_t)*mapped % PAGE;
    blocks[block_count].start = (char *)*mapped + skipped;
    blocks[block_count++].size = (allocated_size - skipped) / PAGE * PAGE;
    return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, uint32_t count,
                                             const VkSubmitInfo *info, VkFence fence) {
    protect_blocks(PROT_NONE);
    VkResult result = real.QueueSubmit(queue, count, info, fence);
    if (result == VK_SUCCESS)
        result = real.QueueWaitIdle(queue);
    protect_blocks(PROT_READ | PROT_WRITE);
    return result;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses this name. */
double __wrap_vks_plan_get_pass_load(const vks_plan *plan, uint32_t pass);

/* Gives each pass a submission of its own. */
double __wrap_vks_plan_get_pass_load(const vks_plan *plan, uint32_t pass) {
    (void)plan, (void)pass;
    return 1;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static vks_status measure(vks_runner *runner, const vks_model *model, vks_format format,
                          vks_error *error) {
    real = *runner;
    runner->AllocateMemory = allocate;
    runner->MapMemory = map;
    runner->QueueSubmit = submit;
    vks_hog_desc desc;
    vks_hog_detect_defaults(&desc, sizeof desc, model);
    desc.frame = (vks_frame){.width = 1920, .height = 1080, .format = format};
    vks_trial trial = {.runner = runner};
    vks_status status = vks_trial_create(&trial, &desc.base, error);
    if (status == VKS_OK)
        status = vks_trial_run(&trial, error);
    vks_job_destroy(trial.job);
    return status;
}

int main(int argc, char **argv) {
    const vks_model *model = argc == 3 ? vks_model_find_builtin(argv[1]) : NULL;
    const bool grey = model && strcmp(argv[2], "grey") == 0;
    if (!model || (!grey && strcmp(argv[2], "rgba") != 0)) {
        (void)fputs("Usage: vksight-traffic people|pedestrians|faces grey|rgba\n", stderr);
        return EXIT_FAILURE;
    }
    /* Two threads could fault on one page, and count it twice. */
    setenv("LP_NUM_THREADS", "1", true);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = count_page, .sa_flags = SA_SIGINFO},
              NULL);
    vks_runner_desc desc;
    vks_runner_defaults(&desc, sizeof desc);
    desc.device = "llvmpipe";
    desc.portable_floor = true;
    vks_runner *runner = NULL;
    vks_error error;
    vks_status status = vks_runner_create(&desc, &runner, &error);
    if (status == VKS_OK)
        status = measure(runner, model, grey ? VKS_FORMAT_GREY8 : VKS_FORMAT_RGBA8, &error);
    vks_runner_destroy(runner);
    if (status != VKS_OK) {
        (void)fprintf(stderr, "vksight-traffic: %s\n", error.message);
        return EXIT_FAILURE;
    }
    printf("%s, %s: %.1f MB\n", argv[1], argv[2], touched_pages * 1e-6 * PAGE);
    return EXIT_SUCCESS;
}
