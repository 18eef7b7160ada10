#include "program.h"

static void list_devices(void) {
    uint32_t count = 0;
    CALL(vks_list_devices(NULL, 0, &count, guarded_error()));
    vks_device_info *devices = GUARDED_BYTES(count * sizeof *devices);
    CALL(vks_list_devices(devices, count, &count, guarded_error()));

    const vks_device_info *own = vks_runner_get_device(runner);
    REQUIRE(own->index < count && strstr(own->properties.deviceName, DEVICE_NAME));
    const vks_device_info *listed = &devices[own->index];
    REQUIRE(listed->index == own->index && listed->memory == own->memory && own->memory > 0);
    REQUIRE(strcmp(listed->driver, own->driver) == 0 && strstr(own->driver, "Mesa"));
}

/* The copy brings the library's struct_size into a struct of this program's size. */
static void query_into_copy(const vks_plan *plan, const vks_plan_desc *desc) {
    vks_plan_info *info = GUARDED(vks_plan_info);
    *info = *vks_plan_get_info(plan);
    for (int i = 0; i < 2; i++)
        CALL(vks_plan_query(vks_runner_get_context(runner), desc, info, guarded_error()));
    REQUIRE(info->struct_size == sizeof *info);
    SHOW(vks_port, &info->outputs[0]);
}

static void check_times(const vks_job *job, uint32_t slot) {
    uint32_t count = 0;
    for (uint32_t i = 0; vks_job_get_plan(job, i); i++)
        count += vks_plan_get_info(vks_job_get_plan(job, i))->pass_count;
    double total = -1, *passes = GUARDED_BYTES(count * sizeof(double));
    CALL(vks_job_get_times(job, slot, &total, passes, guarded_error()));
    for (uint32_t i = 0; i < count; i++)
        REQUIRE(passes[i] >= 0 && passes[i] <= total);
}

static void run_second_slot(vks_job *job) {
    memcpy(vks_job_get_input(job, 1, 0), colour_pixels[1], sizeof colour_pixels[1]);
    CALL(vks_job_submit(job, 1, guarded_error()));
    CALL(vks_job_wait(job, 1, guarded_error()));
    CALL(vks_job_resubmit(job, 1, guarded_error()));
    CALL(vks_job_wait(job, 1, guarded_error()));
    show_content(vks_job_get_output_port(job, 0), vks_job_get_output(job, 1, 0));
    check_times(job, 1);
}

static void run_chain(void) {
    printf("\n# a chain\n");
    DESCRIBE(vks_grey_desc, grey, vks_grey_defaults);
    grey->input = colour_image;
    DESCRIBE(vks_canny_desc, canny, vks_canny_defaults);
    canny->input = grey_image;
    grey->base.slot_count = canny->base.slot_count = 2;
    vks_link *link = GUARDED(vks_link);
    *link = (vks_link){.from_plan = 0, .output = 0, .to_plan = 1, .input = 0};
    DESCRIBE(vks_job_desc, chain, vks_job_defaults);
    chain->plans[0] = &grey->base;
    chain->plans[1] = &canny->base;
    chain->links = link;
    chain->link_count = 1;
    chain->timing = VKS_TIMING_PASSES;
    vks_job *job = NULL;
    CALL(vks_job_create_chain(runner, chain, &job, guarded_error()));
    query_into_copy(vks_job_get_plan(job, 0), &canny->base);
    release_all();

    REQUIRE(vks_job_get_device_memory(job) >= 2 * sizeof colour_pixels[0]);
    run_second_slot(job);
    const void *edges = NULL;
    CALL(vks_job_run(job, colour_pixels[0], &edges, guarded_error()));
    REQUIRE(edges == vks_job_get_output(job, 0, 0));
    finish_job(job);
}

static void count_message(void *user, vks_log_level level, const char *message) {
    if (level != VKS_LOG_INFO)
        stop(__FILE__, __LINE__, message);
    ++*(int *)user;
}

static void count_line(void *user, const char *line) {
    REQUIRE(line);
    ++*(int *)user;
}

static void run_selftest(vks_runner *tested) {
    int lines = 0;
    DESCRIBE(vks_selftest_desc, desc, vks_selftest_defaults);
    desc->only = "edges";
    desc->print = count_line;
    desc->user = &lines;
    CALL(vks_selftest_run(tested, desc, guarded_error()));
    REQUIRE(lines > 0);
}

static void share_pipeline_cache(vks_runner *other) {
    size_t size = 0;
    CALL(vks_runner_get_pipeline_cache(runner, NULL, &size, guarded_error()));
    void *bytes = GUARDED_BYTES(size);
    CALL(vks_runner_get_pipeline_cache(runner, bytes, &size, guarded_error()));
    CALL(vks_runner_load_pipeline_cache(other, bytes, size, guarded_error()));
    EXPECT(VKS_BAD_FILE, vks_runner_load_pipeline_cache(other, bytes, size - 1, guarded_error()));
}

static void use_second_runner(void) {
    int messages = 0;
    vks_runner *other = NULL;
    DESCRIBE(vks_runner_desc, desc, vks_runner_defaults);
    desc->device = "no such device";
    EXPECT(VKS_NO_DEVICE, vks_runner_create(desc, &other, guarded_error()));
    desc->device = DEVICE_NAME;
    desc->portable_floor = desc->validate = true;
    desc->log = count_message;
    desc->user = &messages;
    CALL(vks_runner_create(desc, &other, guarded_error()));
    release(desc);

    share_pipeline_cache(other);
    run_selftest(other);
    REQUIRE(messages > 0);
    vks_runner_destroy(other);
}

void use_runner(void) {
    list_devices();
    run_chain();
    use_second_runner();
}
