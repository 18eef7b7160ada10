/* What a context takes from its host: allocators, cache, log and names; and failures and threads.
 */
#include "gpu/host.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vksight/watcher.h>

static VKAPI_ATTR void *VKAPI_CALL allocate_host(void *user, size_t size, size_t alignment,
                                                 VkSystemAllocationScope scope) {
    (void)scope;
    assert_ptr_equal(user, &host);
    assert_true(size > 0 && alignment <= _Alignof(max_align_t));
    void *memory = spy_refuses("pfnAllocation") ? NULL : malloc(size);
    spy.alive += memory != NULL;
    return memory ? memset(memory, 0xEE, size) : NULL;
}

static VKAPI_ATTR void VKAPI_CALL free_host(void *user, void *memory) {
    assert_ptr_equal(user, &host);
    spy.alive -= memory != NULL;
    free(memory);
}

static VKAPI_ATTR void *VKAPI_CALL reallocate_host(void *user, void *memory, size_t size,
                                                   size_t alignment,
                                                   VkSystemAllocationScope scope) {
    FAIL("unexpected reallocation %p %p %zu %zu %d", user, memory, size, alignment, scope);
}

static const VkAllocationCallbacks host_allocator = {.pUserData = &host,
                                                     .pfnAllocation = allocate_host,
                                                     .pfnReallocation = reallocate_host,
                                                     .pfnFree = free_host};

/* A sub-allocator with a block for each memory type. Its pieces never start at offset 0. */
enum { BLOCK_SIZE = 16 << 20 };

typedef struct arena {
    struct {
        VkDeviceMemory memory;
        void *mapped;
        VkDeviceSize used;
        int pieces;
    } blocks[VK_MAX_MEMORY_TYPES];
    bool forgets_to_map;
} arena;

static VkResult allocate_piece(void *user, const VkMemoryRequirements *needs, uint32_t type,
                               vks_allocation *piece) {
    arena *pool = user;
    if (spy_refuses("allocate_memory"))
        return spy.failure;
    assert_true(needs->memoryTypeBits >> type & 1);
    if (!pool->blocks[type].memory) {
        const VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                           .allocationSize = BLOCK_SIZE,
                                           .memoryTypeIndex = type};
        VkPhysicalDeviceMemoryProperties memory;
        disguised_memory_types(host.physical_device, &memory);
        ASSERT_VK(disguised_allocate_memory(host.device, &info, NULL, &pool->blocks[type].memory));
        if (memory.memoryTypes[type].propertyFlags & VISIBLE)
            ASSERT_VK(disguised_map(host.device, pool->blocks[type].memory, 0, VK_WHOLE_SIZE, 0,
                                    &pool->blocks[type].mapped));
    }
    const VkDeviceSize offset = (pool->blocks[type].used / needs->alignment + 1) * needs->alignment;
    assert_true(offset + needs->size <= BLOCK_SIZE);
    char *mapped = pool->forgets_to_map ? NULL : pool->blocks[type].mapped;
    *piece = (vks_allocation){pool->blocks[type].memory, offset, mapped ? mapped + offset : NULL,
                              &pool->blocks[type].pieces};
    pool->blocks[type].used = offset + needs->size;
    pool->blocks[type].pieces++;
    spy.alive++;
    return VK_SUCCESS;
}

static void free_piece(void *user, const vks_allocation *piece) {
    (void)user;
    int *pieces = piece->handle;
    assert_true((*pieces)-- > 0);
    spy.alive--;
}

static void empty_arena(arena *pool) {
    for (size_t type = 0; type < VK_MAX_MEMORY_TYPES; type++) {
        assert_int_equal(pool->blocks[type].pieces, 0);
        disguised_free_memory(host.device, pool->blocks[type].memory, NULL);
    }
    *pool = (arena){0};
}

static vks_context_desc with_allocators(arena *pool) {
    vks_context_desc desc = host_context_desc();
    desc.host_allocator = &host_allocator;
    desc.allocate_memory = allocate_piece;
    desc.free_memory = free_piece;
    desc.user = pool;
    spy.allocator_tag = &host;
    return desc;
}

static vks_box_list *expected_boxes(void) {
    const vks_hog_desc desc = host_detection();
    vks_box_list *boxes = host_result(&desc, host.photo.pixels);
    assert_true(boxes->count > 1);
    spy_reset();
    return boxes;
}

/* Tables reach the device when the plan is created, and the second slot's threshold later. */
static void check_detection(const vks_context_desc *settings, const vks_box_list *expected) {
    vks_context *context = host_context(settings);
    vks_hog_desc desc = host_detection();
    desc.base.slot_count = 2;
    const host_plan plan = host_plan_create(context, &desc.base, host.photo.pixels);
    ASSERT_OK(vks_hog_set_threshold(plan.plan, 1, 0, 100, &test_error));
    assert_true(same_box_lists(host_plan_run(&plan, 0), expected));
    assert_true(same_box_lists(host_plan_run(&plan, 1), &(vks_box_list){.vertex_count = 4}));
    host_plan_destroy(&plan);
    vks_context_destroy(context);
}

static void all_memory_comes_from_the_host_even_if_not_coherent(void **state) {
    (void)state;
    vks_box_list *expected = expected_boxes();
    disguise = (disguise_state){.memory = {{.flags = VISIBLE | CACHED}, {.flags = LOCAL}}};
    arena pool = {0};
    const vks_context_desc settings = with_allocators(&pool);
    spy.watch_heap = true;
    check_detection(&settings, expected);
    assert_true(pool.blocks[0].used > 0 && pool.blocks[1].used > 0);
    assert_int_equal(spy.heap_blocks, 0);
    assert_int_equal(spy.memory_bytes, 0);
    assert_int_equal(spy.wrong_allocators, 0);
    assert_int_equal(spy.alive, 0);
    empty_arena(&pool);
    free(expected);
}

static const vks_context_desc *attempted_context;

static vks_status create_and_destroy(const vks_context_desc *settings, const vks_hog_desc *desc) {
    vks_context *context = NULL;
    vks_plan *plan = NULL;
    vks_status status = vks_context_create(settings, &context, &test_error);
    if (status == VKS_OK)
        status = vks_plan_create(context, &desc->base, &plan, &test_error);
    assert_true((status == VKS_OK) == (plan != NULL));
    vks_plan_destroy(plan);
    vks_context_destroy(context);
    return status;
}

static vks_hog_desc turned_gradients(void) {
    return host_gradients(
        (vks_frame){.width = 40, .height = 30, .format = VKS_FORMAT_GREY8, .rotation = 90});
}

static vks_status attempt_from_nothing(void) {
    const vks_hog_desc desc = turned_gradients();
    return create_and_destroy(attempted_context, &desc);
}

static void each_failure_from_nothing_is_reported_without_a_leak(void **state) {
    (void)state;
    disguise = (disguise_state){.memory = {{.flags = VISIBLE}, {.flags = LOCAL}}};
    spy.watch_heap = true;
    vks_context_desc settings = host_context_desc();
    attempted_context = &settings;
    spy_fail_each_call(attempt_from_nothing, 25);
    arena pool = {0};
    settings = with_allocators(&pool);
    spy_fail_each_call(attempt_from_nothing, 25);
    assert_int_equal(spy.wrong_allocators, 0);
    empty_arena(&pool);
}

static vks_hog_desc attempted_plan;

static vks_status attempt_plan(void) {
    vks_plan *plan = NULL;
    const vks_status status =
        vks_plan_create(host.context, &attempted_plan.base, &plan, &test_error);
    assert_true((status == VKS_OK) == (plan != NULL));
    vks_plan_destroy(plan);
    return status;
}

static void each_failure_of_each_operator_is_reported_without_a_leak(void **state) {
    (void)state;
    static void (*const operators[])(vks_hog_desc *, size_t, const vks_model *) = {
        vks_hog_detect_defaults, vks_hog_opencv_defaults, vks_hog_scores_defaults,
        vks_hog_describe_defaults};
    const vks_hog_location locations[] = {{.x = 3}, {.scale = 1.5, .mirror = true}};
    for (size_t i = 0; i <= COUNT_OF(operators); i++) {
        const bool last = i == COUNT_OF(operators);
        operators[last ? i - 1 : i](&attempted_plan, sizeof attempted_plan, NULL);
        attempted_plan.frame = image_frame(&host.photo);
        attempted_plan.locations = last ? locations : NULL;
        attempted_plan.location_count = last ? COUNT_OF(locations) : 0;
        attempted_plan.part_count = i == 0 ? 2 : 1;
        spy.watch_heap = false;
        ASSERT_OK(attempt_plan()); /* The context keeps the pipelines. */
        spy.watch_heap = true;
        spy_fail_each_call(attempt_plan, 15);
    }
}

static void a_watcher_takes_all_its_memory_from_the_host(void **state) {
    (void)state;
    vks_context_desc settings = host_context_desc();
    settings.host_allocator = &host_allocator;
    spy.allocator_tag = &host;
    spy.watch_heap = true;
    vks_context *context = host_context(&settings);
    vks_watcher_desc desc;
    vks_watcher_defaults(&desc, sizeof desc, vks_model_people());
    desc.frame = vks_view_frame((VkExtent2D){64, 128}, VK_FORMAT_R8_UNORM);
    vks_watcher *watcher = NULL;
    ASSERT_OK(vks_watcher_create(context, &desc, &watcher, &test_error));
    vks_watcher_destroy(watcher);
    vks_context_destroy(context);
    assert_int_equal(spy.heap_blocks, 0);
    assert_int_equal(spy.wrong_allocators, 0);
    assert_int_equal(spy.alive, 0);
}

static char log_lines[3][4096];

static void keep_line(void *user, vks_log_level level, const char *message) {
    assert_ptr_equal(user, &host);
    const size_t used = strlen(log_lines[level]);
    (void)snprintf(log_lines[level] + used, sizeof log_lines[level] - used, "%s\n", message);
}

static vks_context_desc with_log(void) {
    vks_context_desc desc = host_context_desc();
    desc.log = keep_line;
    desc.user = &host;
    memset(log_lines, 0, sizeof log_lines);
    return desc;
}

static void full_heaps_are_passed_over_and_then_reported(void **state) {
    (void)state;
    const vks_hog_desc desc = turned_gradients();
    const vks_context_desc settings = with_log();
    disguise =
        (disguise_state){.memory = {{.flags = LOCAL | VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT},
                                    {.flags = LOCAL},
                                    {.flags = LOCAL | VISIBLE | COHERENT, .heap_size = 512},
                                    {.flags = LOCAL | VISIBLE | COHERENT, .full = true},
                                    {.flags = VISIBLE | COHERENT}}};
    ASSERT_OK(create_and_destroy(&settings, &desc));
    assert_memory_equal(disguise.allocations, ((int[]){0, 1, 0, 0, 1}),
                        sizeof disguise.allocations);
    assert_string_equal(log_lines[VKS_LOG_WARNING], "");

    disguise.memory[1].full = true;
    ASSERT_OK(create_and_destroy(&settings, &desc));
    assert_int_equal(disguise.allocations[4], 3);
    assert_non_null(strstr(log_lines[VKS_LOG_WARNING], "working memory"));

    disguise.memory[4].full = true;
    ASSERT_REFUSED(create_and_destroy(&settings, &desc), VKS_OUT_OF_MEMORY,
                   "bytes of working memory");
    assert_int_equal(spy.alive, 0);
}

static void old_drivers_of_phones_get_a_warning(void **state) {
    (void)state;
    enum { ARM = 0x13b5, QUALCOMM = 0x5143, INTEL = 0x8086 };
    static const struct {
        uint32_t vendor, minor, patch;
        const char *warning;
    } drivers[] = {{ARM, 0, 65, "1.0.65; those before 1.0.66"},
                   {ARM, 0, 66, NULL},
                   {ARM, 1, 0, NULL},
                   {QUALCOMM, 0, 38, "1.0.38; those before 1.0.49"},
                   {QUALCOMM, 0, 49, NULL},
                   {INTEL, 0, 3, NULL}};
    for (size_t i = 0; i < COUNT_OF(drivers); i++) {
        const vks_context_desc settings = with_log();
        disguise.vendor = drivers[i].vendor;
        disguise.api_version = VK_MAKE_API_VERSION(0, 1, drivers[i].minor, drivers[i].patch);
        vks_context_destroy(host_context(&settings));
        if (drivers[i].warning)
            assert_non_null(strstr(log_lines[VKS_LOG_WARNING], drivers[i].warning));
        else
            assert_string_equal(log_lines[VKS_LOG_WARNING], "");
    }
}

static void the_query_tells_what_is_allocated(void **state) {
    (void)state;
    vks_hog_desc desc = host_detection();
    desc.base.slot_count = 3;
    desc.part_count = 2;
    desc.frame = (vks_frame){.width = 640, .height = 480, .format = VKS_FORMAT_NV12};
    vks_plan_info info = {.struct_size = sizeof info};
    ASSERT_OK(vks_plan_query(host.context, &desc.base, &info, &test_error));
    assert_int_equal(spy.calls, 0);
    vks_plan *plan = NULL;
    ASSERT_OK(vks_plan_create(host.context, &desc.base, &plan, &test_error));
    const vks_plan_info *real = vks_plan_get_info(plan);
    assert_int_equal(info.working_memory, spy.buffer_bytes);
    /* The driver may round each of the two buffers up to a page. */
    assert_in_range(spy.memory_bytes, info.working_memory, info.working_memory + 2 * 65536);
    assert_int_equal(info.working_memory, real->working_memory);
    assert_int_equal(info.pass_count, real->pass_count);
    assert_int_equal(info.inputs[0].size, 640 * 480 * 3 / 2);
    assert_int_equal(info.outputs[0].size, real->outputs[0].size);
    assert_non_null(vks_plan_get_pass_name(plan, info.pass_count - 1));
    assert_null(vks_plan_get_pass_name(plan, info.pass_count));
    vks_plan_destroy(plan);
}

static void the_cache_the_log_and_debug_names_are_used(void **state) {
    (void)state;
    vks_context_desc settings = with_log();
    const VkPipelineCacheCreateInfo cache = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    ASSERT_VK(vk.CreatePipelineCache(host.device, &cache, NULL, &settings.pipeline_cache));
    settings.debug_utils = true;
    vks_context *context = host_context(&settings);
    const vks_hog_desc desc = turned_gradients();
    const host_plan plan = host_plan_create(context, &desc.base, NULL);
    host_plan_run(&plan, 0);
    assert_true(spy.pipeline_cache == settings.pipeline_cache);
    for (uint32_t pass = 0; pass < plan.info->pass_count; pass++) {
        const char *name = vks_plan_get_pass_name(plan.plan, pass);
        assert_non_null(strstr(spy.names, name));
        assert_non_null(strstr(spy.labels, name));
        assert_non_null(strstr(log_lines[VKS_LOG_INFO], name));
    }
    assert_non_null(strstr(spy.names, "vksight working memory\n"));
    assert_null(strstr(spy.names, "vksight vksight"));
    assert_ptr_equal(strstr(spy.labels, "vksight HOG gradients\n"), spy.labels);
    assert_int_equal(spy.open_labels, 0);
    assert_string_equal(log_lines[VKS_LOG_ERROR], "");
    assert_int_equal(vks_plan_record(plan.plan, 9, NULL, NULL), VKS_INVALID_ARGUMENT);
    assert_non_null(strstr(log_lines[VKS_LOG_ERROR], "slot is 9"));
    host_plan_destroy(&plan);
    vks_context_destroy(context);
    vk.DestroyPipelineCache(host.device, settings.pipeline_cache, NULL);

    spy_reset();
    free(host_result(&desc, host.photo.pixels));
    assert_string_equal(spy.names, "");
    assert_string_equal(spy.labels, "");
}

static void bad_contexts_are_refused(void **state) {
    (void)state;
    const vks_hog_desc desc = turned_gradients();
    vks_context_desc settings = host_context_desc();
    spy.hidden = "vkCmdDispatch";
    ASSERT_REFUSED(create_and_destroy(&settings, &desc), VKS_UNSUPPORTED, "vkCmdDispatch");
    spy.hidden = "vkSetDebugUtilsObjectNameEXT";
    ASSERT_OK(create_and_destroy(&settings, &desc));
    settings.debug_utils = true;
    ASSERT_REFUSED(create_and_destroy(&settings, &desc), VKS_UNSUPPORTED, spy.hidden);
    settings.device = NULL;
    ASSERT_REFUSED(create_and_destroy(&settings, &desc), VKS_INVALID_ARGUMENT, "device is NULL");
    settings.struct_size = sizeof settings.struct_size;
    ASSERT_REFUSED(create_and_destroy(&settings, &desc), VKS_INVALID_ARGUMENT, "struct_size");

    arena pool = {.forgets_to_map = true};
    settings = with_allocators(&pool);
    ASSERT_REFUSED(create_and_destroy(&settings, &desc), VKS_INVALID_ARGUMENT, "mapped");
    VkAllocationCallbacks incomplete = host_allocator;
    incomplete.pfnReallocation = NULL;
    settings.host_allocator = &incomplete;
    ASSERT_REFUSED(create_and_destroy(&settings, &desc), VKS_INVALID_ARGUMENT, "pfnReallocation");
    settings.free_memory = NULL;
    ASSERT_REFUSED(create_and_destroy(&settings, &desc), VKS_INVALID_ARGUMENT, "together");
    assert_int_equal(spy.alive, 0);
    empty_arena(&pool);
}

#define ASSERT_LOST(function, ...)                                                                 \
    ASSERT_REFUSED(function(__VA_ARGS__, &test_error), VKS_DEVICE_LOST, "lost")

static void a_lost_device_stays_lost_and_can_be_destroyed(void **state) {
    (void)state;
    const vks_context_desc settings = host_context_desc();
    const vks_hog_desc desc = turned_gradients();
    const host_commands commands = host_begin();
    for (int seen_by_host = 0; seen_by_host < 2; seen_by_host++) {
        vks_context *context = host_context(&settings);
        const host_plan plan = host_plan_create(context, &desc.base, NULL);
        vks_plan *another = NULL;
        spy.failure = VK_ERROR_DEVICE_LOST;
        spy.fail_always = "vkAllocateMemory";
        if (seen_by_host)
            vks_context_mark_lost(context);
        else
            ASSERT_LOST(vks_plan_create, context, &desc.base, &another);
        spy.fail_always = NULL;
        vks_plan_info info = {.struct_size = sizeof info};
        ASSERT_LOST(vks_plan_query, context, &desc.base, &info);
        ASSERT_LOST(vks_plan_create, context, &desc.base, &another);
        ASSERT_LOST(vks_plan_bind_input, plan.plan, 0, 0, &plan.inputs[0].range);
        ASSERT_LOST(vks_plan_record, plan.plan, 0, commands.buffer);
        ASSERT_LOST(vks_plan_record_part, plan.plan, 0, 0, commands.buffer);
        host_plan_destroy(&plan);
        vks_context_destroy(context);
        assert_int_equal(spy.alive, 0);
    }
    host_finish(&commands);
}

typedef struct worker {
    pthread_t thread;
    vks_context *context;
    test_image image;
    vks_hog_desc desc;
    void *expected;
    int right_runs;
} worker;

enum { RUNS = 10 };

static void *work(void *argument) {
    worker *self = argument;
    for (int run = 0; run < RUNS; run++) {
        const host_plan plan =
            host_plan_create(self->context, &self->desc.base, self->image.pixels);
        self->right_runs +=
            memcmp(host_plan_run(&plan, 0), self->expected, plan.info->outputs[0].size) == 0;
        host_plan_destroy(&plan);
    }
    return NULL;
}

/* The contexts are new, so that the threads race to compile the same pipelines. */
static void threads_share_a_context_beside_another(void **state) {
    (void)state;
    vks_context_desc settings = host_context_desc();
    settings.get_instance_proc_addr = vk.GetInstanceProcAddr;
    vks_context *contexts[] = {host_context(&settings), host_context(&settings)};
    worker workers[3];
    for (int i = 0; i < 3; i++) {
        workers[i] = (worker){.context = contexts[i / 2], .image = image_noise(50 + i, 40, 3, 7)};
        workers[i].desc = host_gradients(image_frame(&workers[i].image));
        workers[i].expected = host_result(&workers[i].desc, workers[i].image.pixels);
    }
    for (int i = 0; i < 3; i++)
        assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    for (int i = 0; i < 3; i++)
        assert_int_equal(pthread_join(workers[i].thread, NULL), 0);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(workers[i].right_runs, RUNS);
        free(workers[i].expected);
        image_free(&workers[i].image);
    }
    vks_context_destroy(contexts[0]);
    vks_context_destroy(contexts[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(all_memory_comes_from_the_host_even_if_not_coherent),
        HOST_TEST(each_failure_from_nothing_is_reported_without_a_leak),
        HOST_TEST(each_failure_of_each_operator_is_reported_without_a_leak),
        HOST_TEST(full_heaps_are_passed_over_and_then_reported),
        HOST_TEST(old_drivers_of_phones_get_a_warning),
        HOST_TEST(the_query_tells_what_is_allocated),
        HOST_TEST(a_watcher_takes_all_its_memory_from_the_host),
        HOST_TEST(the_cache_the_log_and_debug_names_are_used),
        HOST_TEST(bad_contexts_are_refused),
        HOST_TEST(a_lost_device_stays_lost_and_can_be_destroyed),
        HOST_TEST(threads_share_a_context_beside_another)};
    host_open(false);
    return RUN_HOST_TESTS(tests);
}
