/* Creating a runner: the choice of device, failures, and the stored pipeline cache. */
#include "gpu/host.h"

#include <stdlib.h>
#include <string.h>

static pretended_device machine[] = {{"Software", VK_PHYSICAL_DEVICE_TYPE_CPU, false},
                                     {"Display only", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, true},
                                     {"Virtual", VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, false},
                                     {"Laptop 630", VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, false},
                                     {"Card 4090", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, false},
                                     {"Card 1060", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, false}};

static void pretend(uint32_t device_count) {
    disguise.devices = machine;
    disguise.device_count = device_count;
}

static vks_status open_device(const char *wanted, vks_device_info *chosen) {
    vks_runner_desc desc = gpu_runner_desc();
    desc.device = wanted;
    desc.validate = false; /* The layer takes long to load, and would see only the real device. */
    vks_runner *runner = NULL;
    const vks_status status = vks_runner_create(&desc, &runner, &test_error);
    assert_true((status == VKS_OK) == (runner != NULL));
    if (runner && chosen)
        *chosen = *vks_runner_get_device(runner);
    vks_runner_destroy(runner);
    return status;
}

static void assert_choice(const char *wanted, const char *name) {
    vks_device_info chosen = {0};
    ASSERT_OK(open_device(wanted, &chosen));
    assert_string_equal(chosen.properties.deviceName, name);
}

static void the_default_is_the_first_of_the_best_kind(void **state) {
    (void)state;
    static const char *const best[] = {"Software", "Virtual", "Laptop 630", "Card 4090",
                                       "Card 4090"};
    for (uint32_t i = 0; i < COUNT_OF(best); i++) {
        pretend(i + 2);
        assert_choice(NULL, best[i]);
    }
}

static void devices_are_chosen_by_index_or_name(void **state) {
    (void)state;
    pretend(COUNT_OF(machine));
    assert_choice("0", "Software");
    assert_choice("4", "Card 1060");
    assert_choice("1060", "Card 1060");
    assert_choice("lAPtop", "Laptop 630");
    ASSERT_REFUSED(open_device("5", NULL), VKS_NO_DEVICE, "3 (Card 4090), 4 (Card 1060)");
    ASSERT_REFUSED(open_device("display", NULL), VKS_NO_DEVICE, "\"display\"");
    assert_int_equal(spy.alive, 0);
}

static void the_list_has_the_devices_that_compute(void **state) {
    (void)state;
    pretend(COUNT_OF(machine));
    vks_device_info devices[3] = {[2].index = 99};
    uint32_t count = 0;
    ASSERT_OK(vks_list_devices(devices, 2, &count, &test_error));
    assert_int_equal(count, 5);
    assert_string_equal(devices[1].properties.deviceName, "Virtual");
    assert_int_equal(devices[1].index, 1);
    assert_int_equal(devices[2].index, 99);
    ASSERT_OK(vks_list_devices(NULL, 0, &count, &test_error));
    ASSERT_REFUSED(vks_list_devices(NULL, 1, &count, &test_error), VKS_INVALID_ARGUMENT, "devices");
}

static void missing_software_is_named(void **state) {
    (void)state;
    pretend(0);
    ASSERT_REFUSED(open_device(NULL, NULL), VKS_NO_DEVICE, "mesa-vulkan-drivers");
    spy.fail_always = "vkCreateInstance";
    spy.failure = VK_ERROR_INCOMPATIBLE_DRIVER;
    ASSERT_REFUSED(open_device(NULL, NULL), VKS_NO_DEVICE, "mesa-vulkan-drivers");
    spy.failure = VK_ERROR_LAYER_NOT_PRESENT;
    ASSERT_REFUSED(open_device(NULL, NULL), VKS_UNSUPPORTED, "vulkan-validationlayers");
    spy.hidden = "vkGetInstanceProcAddr";
    ASSERT_REFUSED(open_device(NULL, NULL), VKS_NO_DEVICE, "libvulkan1");
    assert_int_equal(spy.alive, 0);
}

static vks_status force_paths(uint32_t on, uint32_t off, bool portable_floor) {
    vks_runner_desc desc = gpu_runner_desc();
    desc.device = "llvmpipe";
    desc.validate = false;
    desc.fast_paths_on = on;
    desc.fast_paths_off = off;
    desc.portable_floor = portable_floor;
    vks_runner *runner = NULL;
    const vks_status status = vks_runner_create(&desc, &runner, &test_error);
    if (runner)
        assert_int_equal(vks_context_get_info(vks_runner_get_context(runner))->fast_paths, on);
    vks_runner_destroy(runner);
    return status;
}

static void a_fast_path_is_forced_or_refused(void **state) {
    (void)state;
    ASSERT_OK(force_paths(VKS_FAST_DOT_PRODUCT, VKS_FAST_MATRICES_NV, false));
    ASSERT_OK(force_paths(0, VKS_FAST_DOT_PRODUCT, false));
    ASSERT_REFUSED(force_paths(VKS_FAST_MATRICES_NV, 0, false), VKS_UNSUPPORTED,
                   "lacks NVIDIA's cooperative matrices");
    ASSERT_REFUSED(force_paths(VKS_FAST_MATRICES_NV, 0, true), VKS_INVALID_ARGUMENT,
                   "portable floor");
    ASSERT_REFUSED(force_paths(VKS_FAST_DOT_PRODUCT, VKS_FAST_DOT_PRODUCT, false),
                   VKS_INVALID_ARGUMENT, "a bit in common");
    ASSERT_REFUSED(force_paths(1u << 20, 0, false), VKS_UNSUPPORTED, "this vksight lacks");
}

static vks_status attempt_runner(void) {
    return open_device(gpu_runner_desc().device, NULL);
}

static void each_failure_is_reported_without_a_leak(void **state) {
    (void)state;
    spy.watch_heap = true;
    spy_fail_each_call(attempt_runner, 8);
}

/* Returns how many bytes of a stored cache reach the driver. */
static size_t bytes_accepted(const void *cache, size_t size) {
    const vks_runner_desc desc = gpu_runner_desc();
    vks_runner *runner = NULL;
    ASSERT_OK(vks_runner_create(&desc, &runner, &test_error));
    const vks_status status = vks_runner_load_pipeline_cache(runner, cache, size, &test_error);
    assert_int_equal(status, spy.cache_bytes ? VKS_OK : VKS_BAD_FILE);
    vks_runner_destroy(runner);
    return spy.cache_bytes;
}

static uint8_t *store_cache(size_t *size) {
    const vks_runner_desc desc = gpu_runner_desc();
    const vks_hog_desc plan =
        host_gradients((vks_frame){.width = 8, .height = 8, .format = VKS_FORMAT_GREY8});
    vks_runner *runner = NULL;
    vks_job *job = NULL;
    ASSERT_OK(vks_runner_create(&desc, &runner, &test_error));
    ASSERT_OK(vks_job_create(runner, &plan.base, &job, &test_error));
    assert_true(spy.pipeline_cache != VK_NULL_HANDLE);
    ASSERT_OK(vks_runner_get_pipeline_cache(runner, NULL, size, &test_error));
    uint8_t *cache = allocate(*size + 1, 1);
    ASSERT_REFUSED(vks_runner_get_pipeline_cache(runner, cache, &(size_t){*size - 1}, &test_error),
                   VKS_INVALID_ARGUMENT, "the cache needs");
    ASSERT_OK(vks_runner_get_pipeline_cache(runner, cache, size, &test_error));
    vks_job_destroy(job);
    vks_runner_destroy(runner);
    return cache;
}

static void only_an_intact_cache_reaches_the_driver(void **state) {
    (void)state;
    size_t size = 0;
    uint8_t *cache = store_cache(&size);
    assert_in_range(bytes_accepted(cache, size), sizeof(VkPipelineCacheHeaderVersionOne), size);
    const size_t wrong_sizes[] = {3, size - 1, size + 1}, places[] = {0, size / 2, size - 1};
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(bytes_accepted(cache, wrong_sizes[i]), 0);
        cache[places[i]] ^= 0x10;
        assert_int_equal(bytes_accepted(cache, size), 0);
        cache[places[i]] ^= 0x10;
    }
    disguise.driver_update = 1;
    assert_int_equal(bytes_accepted(cache, size), 0);
    free(cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {HOST_TEST(the_default_is_the_first_of_the_best_kind),
                                       HOST_TEST(devices_are_chosen_by_index_or_name),
                                       HOST_TEST(the_list_has_the_devices_that_compute),
                                       HOST_TEST(missing_software_is_named),
                                       HOST_TEST(a_fast_path_is_forced_or_refused),
                                       HOST_TEST(each_failure_is_reported_without_a_leak),
                                       HOST_TEST(only_an_intact_cache_reaches_the_driver)};
    host_open(false); /* It keeps the driver loaded, which makes each runner quicker to create. */
    return RUN_HOST_TESTS(tests);
}
