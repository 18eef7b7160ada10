#include "program.h"

enum { RECORDS_SHOWN = 3 };

/* Shows a list's header, its first records and its last one. */
#define SHOW_LIST(list_type, record_type, records, bytes)                                          \
    do {                                                                                           \
        const list_type *const list = (bytes);                                                     \
        SHOW(list_type, list);                                                                     \
        for (uint32_t i = 0; i < list->count; i++)                                                 \
            if (i < RECORDS_SHOWN || i + 1 == list->count)                                         \
                SHOW_RESULT(record_type, &records(list)[i]);                                       \
    } while (0)

/* Memory and passes may change between releases, so they are only compared with the plan's. */
static void check_info(const vks_plan_info *queried, const vks_plan *plan) {
    const vks_plan_info *info = vks_plan_get_info(plan);
    REQUIRE(queried->struct_size == sizeof *queried);
    REQUIRE(queried->working_memory == info->working_memory);
    REQUIRE(queried->pass_count == info->pass_count && info->pass_count > 0);
    REQUIRE(vks_plan_get_pass_name(plan, info->pass_count - 1));
    REQUIRE(!vks_plan_get_pass_name(plan, info->pass_count));
    printf("%u slots, %u parts\n", queried->slot_count, queried->part_count);
}

static void show_port(const vks_port *queried, const vks_port *port) {
    REQUIRE(port && port->size == queried->size && strcmp(port->name, queried->name) == 0);
    SHOW(vks_port, queried);
}

vks_job *create_job(const char *title, vks_plan_desc *desc) {
    printf("\n# %s\n", title);
    vks_plan_info *info = GUARDED(vks_plan_info);
    info->struct_size = sizeof *info;
    CALL(vks_plan_query(vks_runner_get_context(runner), desc, info, guarded_error()));
    vks_job *job = NULL;
    CALL(vks_job_create(runner, desc, &job, guarded_error()));
    release(desc);

    check_info(info, vks_job_get_plan(job, 0));
    for (uint32_t i = 0; i < info->input_count; i++)
        show_port(&info->inputs[i], vks_job_get_input_port(job, i));
    for (uint32_t i = 0; i < info->output_count; i++)
        show_port(&info->outputs[i], vks_job_get_output_port(job, i));
    release(info);
    return job;
}

const void *run_job(vks_job *job, const void *const *inputs) {
    for (uint32_t i = 0; vks_job_get_input_port(job, i); i++)
        memcpy(vks_job_get_input(job, 0, i), inputs[i], vks_job_get_input_port(job, i)->data_size);
    CALL(vks_job_submit(job, 0, guarded_error()));
    CALL(vks_job_wait(job, 0, guarded_error()));
    return vks_job_get_output(job, 0, 0);
}

static void show_image(const vks_image *image, const void *bytes) {
    const size_t elements = (size_t)image->width * image->channels, rows = (size_t)image->height;
    const size_t element_size = image->type == VKS_TYPE_U8    ? 1
                                : image->type == VKS_TYPE_U64 ? 8
                                                              : 4;
    if (image->type == VKS_TYPE_F32) {
        REQUIRE(image->row_stride == elements * element_size);
        show_floats(bytes, elements * rows);
    } else {
        show_hash(bytes, elements * element_size, image->row_stride, rows);
    }
}

static void show_descriptors(const vks_descriptor_list *list) {
    SHOW(vks_descriptor_list, list);
    show_hash(vks_descriptors(list), VKS_ORB_DESCRIPTOR_SIZE, VKS_ORB_DESCRIPTOR_SIZE, list->count);
}

static void show_list(vks_content content, const void *bytes) {
    if (content == VKS_CONTENT_BOXES)
        SHOW_LIST(vks_box_list, vks_box, vks_boxes, bytes);
    else if (content == VKS_CONTENT_POINTS)
        SHOW_LIST(vks_point_list, vks_point, vks_points, bytes);
    else if (content == VKS_CONTENT_LINES)
        SHOW_LIST(vks_line_list, vks_line, vks_lines, bytes);
    else if (content == VKS_CONTENT_KEYPOINTS)
        SHOW_LIST(vks_keypoint_list, vks_keypoint, vks_keypoints, bytes);
    else if (content == VKS_CONTENT_MATCHES)
        SHOW_LIST(vks_match_list, vks_match, vks_matches, bytes);
    else if (content == VKS_CONTENT_FLOWS)
        SHOW_LIST(vks_flow_list, vks_flow, vks_flows, bytes);
    else if (content == VKS_CONTENT_NEEDLES)
        SHOW_LIST(vks_needle_list, vks_needle_vertex, vks_needle_vertices, bytes);
    else if (content == VKS_CONTENT_DESCRIPTORS)
        show_descriptors(bytes);
    else
        stop(__FILE__, __LINE__, "a port has a content that release 0.1 does not know");
}

void show_content(const vks_port *port, const void *bytes) {
    const size_t size = (size_t)port->data_size;
    if (port->content == VKS_CONTENT_BYTES)
        show_hash(bytes, size, size, 1);
    else if (port->content == VKS_CONTENT_IMAGE)
        show_image(&port->image, bytes);
    else if (port->content == VKS_CONTENT_FLOATS)
        show_floats(bytes, size / sizeof(float));
    else if (port->content == VKS_CONTENT_EXTREMES)
        SHOW(vks_extremes, bytes);
    else if (port->content == VKS_CONTENT_HOG_GRADIENTS)
        SHOW_RESULT(vks_hog_gradient,
                    (const vks_hog_gradient *)bytes + size / sizeof(vks_hog_gradient) / 3 + 7);
    else
        show_list(port->content, bytes);
}

void finish_job(vks_job *job) {
    for (uint32_t i = 0; vks_job_get_output_port(job, i); i++)
        show_content(vks_job_get_output_port(job, i), vks_job_get_output(job, 0, i));
    vks_job_destroy(job);
}
