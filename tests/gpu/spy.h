/* Stands between vksight and Vulkan, to count calls and to make them fail. It also sees vksight's
 * calloc and free, and serves as the runner's loader. For one thread only. */
#ifndef TESTS_GPU_SPY_H
#define TESTS_GPU_SPY_H

#include "gpu/vulkan.h"

typedef struct spy_state {
    /* Set by the test. */
    bool watch_heap;           /* Calls of calloc count, and can fail. */
    int fail_at;               /* The value of `calls` at which one call fails. */
    const char *fail_always;   /* The name of a function that always fails. */
    VkResult failure;          /* What they return. */
    const char *hidden;        /* The name of a function that the loader lacks. */
    const void *allocator_tag; /* The pUserData that every VkAllocationCallbacks must have. */

    /* Seen so far. */
    int calls;          /* Those that can fail. */
    const char *failed; /* The last one that was made to. */
    int created, alive; /* Vulkan objects, device memory and host memory. */
    int heap_blocks;    /* From calloc. */
    int pipelines, wrong_allocators;
    VkPipelineCache pipeline_cache; /* Given for the last pipeline. */
    size_t cache_bytes;             /* Given for the last pipeline cache. */
    VkDeviceSize buffer_bytes, memory_bytes;
    VkPipelineStageFlags stages; /* Of all barriers. */
    int open_labels;
    char names[4096], labels[4096], commands[4096]; /* A line each; commands that were looked up. */
} spy_state;

extern spy_state spy;

/* Counts a call that can fail, and says whether it must. */
bool spy_refuses(const char *name);

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL spy_get_proc_addr(VkInstance instance, const char *name);

/* Forgets all orders and counts, and takes off the disguise. */
void spy_reset(void);

/* Calls `attempt` with its first call failing, then its second, and so on until it gets through.
 * It must destroy what it creates. Each failure must be reported, and leak nothing. */
void spy_fail_each_call(vks_status (*attempt)(void), int least_calls);

#endif
