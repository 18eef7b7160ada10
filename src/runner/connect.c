/* Gives every port of a job's plans a buffer: a link's, or one that the host can reach. */
#include "runner/job.h"

/* Beyond this, a copy engine fills host memory faster than a shader's stores. */
enum { MOST_DIRECT_OUTPUT = 1 << 20 };

/* The link that feeds each input of each plan, if any. */
typedef struct wiring {
    const vks_buffer *sources[VKS_JOB_MAX_PLANS][VKS_PLAN_MAX_PORTS];
} wiring;

static vks_status create_buffer(vks_job *job, const vks_port *port, VkBufferUsageFlags usage,
                                vks_placement placement, vks_buffer **buffer, vks_error *error) {
    const vks_device_choice *choice = &job->runner->choice;
    const uint32_t families[] = {choice->compute_family, choice->transfer_family};
    const vks_buffer_desc desc = {.struct_size = sizeof desc,
                                  .name = port->name,
                                  .size = port->size,
                                  .usage = usage,
                                  .placement = placement,
                                  .queue_families = families,
                                  .queue_family_count = job->uses_transfer_queue ? 2 : 0};
    if (placement == VKS_ON_DEVICE || job->unified_memory)
        job->device_memory += port->size;
    return vks_buffer_create(job->runner->context, &desc, buffer, error);
}

/* A port without a shape agrees with any. */
static bool shapes_agree(const vks_image *a, const vks_image *b) {
    return !a->width || !b->width ||
           (a->width == b->width && a->height == b->height && a->type == b->type &&
            a->channels == b->channels && (a->row_stride == b->row_stride || a->height == 1));
}

static bool holds_only_floats(const vks_port *port) {
    const vks_image *image = &port->image;
    const size_t row_size = (size_t)image->width * image->channels * sizeof(float);
    return port->content == VKS_CONTENT_FLOATS ||
           (image->type == VKS_TYPE_F32 && (image->row_stride == row_size || image->height == 1));
}

static bool contents_agree(const vks_port *output, const vks_port *input) {
    if (output->content == VKS_CONTENT_BYTES || input->content == VKS_CONTENT_BYTES)
        return true;
    if (output->content != input->content)
        return holds_only_floats(output) && holds_only_floats(input);
    /* An image port with no shape is a frame of several planes or items, which takes only bytes. */
    if (output->content == VKS_CONTENT_IMAGE && !input->image.width)
        return output->image.type == VKS_TYPE_U8;
    return true;
}

static vks_status check_link(const vks_job *job, const vks_link *link, const wiring *wires,
                             vks_error *error) {
    VKS_TRY(vks_check_range("a link's to_plan", link->to_plan, 1, job->plan_count - 1, error));
    VKS_TRY(vks_check_range("a link's from_plan", link->from_plan, 0, link->to_plan - 1, error));
    const vks_plan_info *from = vks_plan_get_info(job->plans[link->from_plan]);
    const vks_plan_info *to = vks_plan_get_info(job->plans[link->to_plan]);
    VKS_TRY(vks_check_range("a link's output", link->output, 0, from->output_count - 1LL, error));
    VKS_TRY(vks_check_range("a link's input", link->input, 0, to->input_count - 1LL, error));
    const vks_port *output = &from->outputs[link->output], *input = &to->inputs[link->input];
    if (wires->sources[link->to_plan][link->input])
        return VKS_INVALID(error, "two links feed the %s of plans[%u]", input->name, link->to_plan);
    if (!contents_agree(output, input))
        return VKS_INVALID(error,
                           "the %s of plans[%u] cannot feed the %s of plans[%u]: they hold "
                           "different kinds of data; check the links",
                           output->name, link->from_plan, input->name, link->to_plan);
    if (output->size != input->size)
        return VKS_INVALID(error,
                           "the %s of plans[%u] has %llu bytes, but the %s of plans[%u] takes %llu",
                           output->name, link->from_plan, (unsigned long long)output->size,
                           input->name, link->to_plan, (unsigned long long)input->size);
    if (!shapes_agree(&output->image, &input->image))
        return VKS_INVALID(error,
                           "the %s of plans[%u] and the %s of plans[%u] are images of different "
                           "shapes; describe the input with the output port's `image`",
                           output->name, link->from_plan, input->name, link->to_plan);
    return VKS_OK;
}

static vks_status add_link(vks_job *job, const vks_link *link, wiring *wires, vks_error *error) {
    VKS_TRY(check_link(job, link, wires, error));
    vks_buffer **buffer = &job->links[link->from_plan][link->output];
    if (!*buffer)
        VKS_TRY(create_buffer(
            job, &vks_plan_get_info(job->plans[link->from_plan])->outputs[link->output],
            VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, VKS_ON_DEVICE, buffer, error));
    wires->sources[link->to_plan][link->input] = *buffer;
    return VKS_OK;
}

static vks_status create_input(vks_job *job, vks_job_port *input, vks_error *error) {
    const VkBufferUsageFlags storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    if (job->unified_memory)
        return create_buffer(job, &input->port, storage, VKS_HOST_WRITTEN, &input->host, error);
    VKS_TRY(create_buffer(job, &input->port, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, VKS_STAGING,
                          &input->host, error));
    return create_buffer(job, &input->port, storage | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                         VKS_ON_DEVICE, &input->device, error);
}

static vks_status create_output(vks_job *job, vks_job_port *output, vks_error *error) {
    const VkBufferUsageFlags storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    if (job->unified_memory || (output->port.write_only && output->port.size <= MOST_DIRECT_OUTPUT))
        return create_buffer(job, &output->port, storage, VKS_HOST_READ, &output->host, error);
    VKS_TRY(create_buffer(job, &output->port, VK_BUFFER_USAGE_TRANSFER_DST_BIT, VKS_HOST_READ,
                          &output->host, error));
    return create_buffer(job, &output->port, storage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                         VKS_ON_DEVICE, &output->device, error);
}

/* Binds a port in every slot: to `link`, or if that is NULL to new buffers for the host. */
static vks_status connect_port(vks_job *job, vks_plan *plan, bool output, uint32_t index,
                               const vks_buffer *link, vks_error *error) {
    const vks_plan_info *info = vks_plan_get_info(plan);
    const vks_port *port = (output ? info->outputs : info->inputs) + index;
    if (port->size == 0)
        return VKS_INVALID(error, "the %s is an image view; a job takes pixels in buffers",
                           port->name);
    const uint32_t number = link ? 0 : (*(output ? &job->output_count : &job->input_count))++;
    for (uint32_t slot = 0; slot < job->slot_count; slot++) {
        const vks_buffer *bound = link;
        if (!link) {
            vks_job_port *own =
                (output ? job->slots[slot].outputs : job->slots[slot].inputs) + number;
            own->port = *port;
            VKS_TRY((output ? create_output : create_input)(job, own, error));
            bound = own->device ? own->device : own->host;
        }
        VKS_TRY((output ? vks_plan_bind_output : vks_plan_bind_input)(
            plan, slot, index, vks_buffer_get_range(bound), error));
    }
    return VKS_OK;
}

vks_status vks_connect_job(vks_job *job, const vks_job_desc *desc, vks_error *error) {
    wiring wires = {0};
    if (desc->link_count)
        VKS_REQUIRE(error, desc->links);
    for (uint32_t i = 0; i < (desc->links ? desc->link_count : job->plan_count - 1); i++) {
        const vks_link straight = {.from_plan = i, .to_plan = i + 1};
        VKS_TRY(add_link(job, desc->links ? &desc->links[i] : &straight, &wires, error));
    }
    for (uint32_t plan = 0; plan < job->plan_count; plan++) {
        const vks_plan_info *info = vks_plan_get_info(job->plans[plan]);
        for (uint32_t input = 0; input < info->input_count; input++)
            VKS_TRY(connect_port(job, job->plans[plan], false, input, wires.sources[plan][input],
                                 error));
        for (uint32_t output = 0; output < info->output_count; output++)
            VKS_TRY(
                connect_port(job, job->plans[plan], true, output, job->links[plan][output], error));
    }
    return VKS_OK;
}
