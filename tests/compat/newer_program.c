/* A program whose headers may be newer than its library. test_shared.py builds it on headers in
 * which five structs end with an added uint64_t. It uses each description with that field 0, and
 * checks the result. Then it sets the field, and prints what the library says. */
#include "host.h"

vks_runner *runner;

/* The field has no name in today's headers, with which this file is linted. */
#define ADDED_FIELD(desc) (((uint64_t *)((desc) + 1))[-1])

#define REPORT(type, call) (fill_padding(), report(#type, call))

static void report(const char *type, vks_status status) {
    printf("%s\t%s\t%s\n", type, vks_status_name(status), status ? guarded_error()->message : "");
}

/* A step from black to white has one edge pixel in each row. */
static void use_canny(void) {
    static uint8_t step[PIXELS];
    for (size_t i = 0; i < PIXELS; i++)
        step[i] = i % WIDTH < WIDTH / 2 ? 0 : 255;
    DESCRIBE(vks_canny_desc, desc, vks_canny_defaults);
    REQUIRE(ADDED_FIELD(desc) == 0);
    desc->input = (vks_image){WIDTH, HEIGHT, VKS_TYPE_U8, 1, 0};
    vks_job *job = NULL;
    const void *edges = NULL;
    CALL(vks_job_create(runner, &desc->base, &job, guarded_error()));
    CALL(vks_job_run(job, step, &edges, guarded_error()));
    size_t count = 0;
    for (size_t i = 0; i < PIXELS; i++)
        count += ((const uint8_t *)edges)[i] == 255;
    REQUIRE(count == HEIGHT);
    vks_job_destroy(job);

    ADDED_FIELD(desc) = 1;
    REPORT(vks_canny_desc, vks_job_create(runner, &desc->base, &job, guarded_error()));
    vks_job_destroy(job);
}

/* A library that lacks a field of vks_plan_info reports it as 0. */
static void use_hog_and_info(void) {
    DESCRIBE_HOG(desc, vks_hog_scores_defaults, NULL);
    REQUIRE(ADDED_FIELD(desc) == 0);
    desc->frame = (vks_frame){.width = 64, .height = 128, .format = VKS_FORMAT_GREY8};
    desc->padding = (vks_size){0, 0};
    CALL(vks_hog_add_model(desc, vks_model_people(), guarded_error()));
    vks_plan_info *info = GUARDED(vks_plan_info);
    info->struct_size = sizeof *info;
    vks_context *context = vks_runner_get_context(runner);
    CALL(vks_plan_query(context, &desc->base, info, guarded_error()));
    REQUIRE(info->struct_size == sizeof *info && ADDED_FIELD(info) == 0);
    REQUIRE(info->outputs[0].data_size == 2 * sizeof(float));

    ADDED_FIELD(desc) = 1;
    REPORT(vks_hog_desc, vks_plan_query(context, &desc->base, info, guarded_error()));
}

static void use_model(void) {
    DESCRIBE(vks_model_desc, desc, vks_model_defaults);
    REQUIRE(ADDED_FIELD(desc) == 0);
    vks_model *model = NULL;
    CALL(vks_model_create(desc, &model, guarded_error()));
    REQUIRE(vks_model_get_descriptor_length(model) == 3780);
    vks_model_destroy(model);

    ADDED_FIELD(desc) = UINT64_C(1) << 63;
    REPORT(vks_model_desc, vks_model_create(desc, &model, guarded_error()));
    vks_model_destroy(model);
}

static void use_context(void) {
    const host_device host = host_create();
    DESCRIBE(vks_context_desc, desc, vks_context_defaults);
    REQUIRE(ADDED_FIELD(desc) == 0);
    desc->instance = host.instance;
    desc->physical_device = host.physical;
    desc->device = host.device;
    desc->get_instance_proc_addr = vkGetInstanceProcAddr;
    vks_context *context = NULL;
    CALL(vks_context_create(desc, &context, guarded_error()));
    vks_context_destroy(context);

    ADDED_FIELD(desc) = 1;
    REPORT(vks_context_desc, vks_context_create(desc, &context, guarded_error()));
    vks_context_destroy(context);
    host_destroy(&host);
}

int main(void) {
    DESCRIBE(vks_runner_desc, desc, vks_runner_defaults);
    desc->device = DEVICE_NAME;
    CALL(vks_runner_create(desc, &runner, guarded_error()));
    use_canny();
    use_hog_and_info();
    use_model();
    use_context();
    release_all();
    vks_runner_destroy(runner);
    return 0;
}
