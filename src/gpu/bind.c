/* Binds the caller's buffers and views to a plan's slots. */
#include "gpu/plan.h"

void vks_plan_write_descriptors(const vks_plan *plan, uint32_t slot, vks_resource resource,
                                const VkDescriptorBufferInfo *buffer,
                                const VkDescriptorImageInfo *image) {
    const vks_context *context = plan->context;
    for (uint32_t i = 0; i < plan->step_count; i++) {
        const vks_step *step = &plan->steps[i];
        for (uint32_t binding = 0; binding < VKS_MAX_BINDINGS; binding++) {
            const vks_resource bound = step->pass.bindings[binding];
            if (bound.kind != resource.kind || bound.index != resource.index || bound.texel_format)
                continue;
            const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                                .dstSet = step->sets[slot],
                                                .dstBinding = binding,
                                                .descriptorCount = 1,
                                                .descriptorType = vks_descriptor_type(bound),
                                                .pImageInfo = image,
                                                .pBufferInfo = buffer};
            context->vk.UpdateDescriptorSets(context->host.device, 1, &write, 0, NULL);
        }
    }
}

vks_status vks_plan_bind_texels(vks_plan *plan, vks_step *step, const vks_piece *pieces,
                                vks_error *error) {
    vks_context *context = plan->context;
    for (uint32_t binding = 0; binding < VKS_MAX_BINDINGS; binding++) {
        const vks_resource bound = step->pass.bindings[binding];
        if (!bound.texel_format)
            continue;
        const VkDescriptorBufferInfo place = vks_plan_locate(plan, &pieces[bound.index], 0);
        const VkBufferViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                             .buffer = place.buffer,
                                             .format = bound.texel_format,
                                             .offset = place.offset,
                                             .range = place.range};
        VkBufferView view = VK_NULL_HANDLE;
        VKS_TRY(vks_check_vulkan(context,
                                 context->vk.CreateBufferView(context->host.device, &info,
                                                              context->host.host_allocator, &view),
                                 "vkCreateBufferView", error));
        step->texel_views[binding] = view;
        vks_name_object(context, VK_OBJECT_TYPE_BUFFER_VIEW, (uint64_t)view,
                        step->pass.shader->name);
        for (uint32_t slot = 0; slot < plan->info.slot_count; slot++) {
            const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                                .dstSet = step->sets[slot],
                                                .dstBinding = binding,
                                                .descriptorCount = 1,
                                                .descriptorType = vks_descriptor_type(bound),
                                                .pTexelBufferView = &view};
            context->vk.UpdateDescriptorSets(context->host.device, 1, &write, 0, NULL);
        }
    }
    return VKS_OK;
}

static vks_status find_port(const vks_plan *plan, uint32_t slot, vks_resource resource,
                            const vks_port **port, vks_error *error) {
    const bool output = resource.kind == VKS_OUTPUT || resource.kind == VKS_OUTPUT_VIEW;
    const bool view = resource.kind == VKS_VIEW || resource.kind == VKS_OUTPUT_VIEW;
    const uint32_t count = output ? plan->info.output_count : plan->info.input_count;
    VKS_TRY(vks_plan_check_slot(plan, slot, error));
    VKS_TRY(vks_check_range(output ? "output" : "input", resource.index, 0, count - 1LL, error));
    *port = (output ? plan->info.outputs : plan->info.inputs) + resource.index;
    if ((*port)->size == 0 && !view)
        return VKS_INVALID(error, "the %s is an image view; use vks_plan_bind_%s", (*port)->name,
                           output ? "output_view" : "view");
    if ((*port)->size != 0 && view)
        return VKS_INVALID(error, "the %s is a buffer; use vks_plan_bind_%s", (*port)->name,
                           output ? "output" : "input");
    return VKS_OK;
}

static vks_status bind_buffer(vks_plan *plan, uint32_t slot, vks_resource resource,
                              const VkDescriptorBufferInfo *buffer, vks_error *error) {
    const vks_port *port = NULL;
    VKS_TRY(find_port(plan, slot, resource, &port, error));
    VKS_REQUIRE(error, buffer);
    VKS_REQUIRE(error, buffer->buffer);
    const VkDeviceSize alignment = plan->context->properties.limits.minStorageBufferOffsetAlignment;
    if (buffer->offset % alignment)
        return VKS_INVALID(error, "the offset of the %s is %llu; it must be a multiple of %llu",
                           port->name, (unsigned long long)buffer->offset,
                           (unsigned long long)alignment);
    if (buffer->range == VK_WHOLE_SIZE)
        return VKS_INVALID(error,
                           "the range of the %s is VK_WHOLE_SIZE; give it in bytes, at least %llu",
                           port->name, (unsigned long long)port->size);
    if (buffer->range < port->size)
        return VKS_INVALID(error, "the range of the %s is %llu bytes; it must be at least %llu",
                           port->name, (unsigned long long)buffer->range,
                           (unsigned long long)port->size);
    vks_slot *bound = &plan->slots[slot];
    VkDescriptorBufferInfo *range =
        (resource.kind == VKS_OUTPUT ? bound->outputs : bound->inputs) + resource.index;
    *range = (VkDescriptorBufferInfo){buffer->buffer, buffer->offset, port->size};
    vks_plan_write_descriptors(plan, slot, resource, range, NULL);
    return VKS_OK;
}

vks_status vks_check_view_layout(VkImageLayout layout, vks_error *error) {
    if (layout != VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL && layout != VK_IMAGE_LAYOUT_GENERAL &&
        layout != VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL_KHR &&
        layout != VK_IMAGE_LAYOUT_SHARED_PRESENT_KHR)
        return VKS_INVALID(error,
                           "layout is %d; it must be one that shaders can sample, such as "
                           "SHADER_READ_ONLY_OPTIMAL or GENERAL",
                           layout);
    return VKS_OK;
}

static vks_status bind_view(vks_plan *plan, uint32_t slot, vks_resource resource, VkImageView view,
                            VkImageLayout layout, vks_error *error) {
    const vks_port *port = NULL;
    VKS_TRY(find_port(plan, slot, resource, &port, error));
    VKS_REQUIRE(error, view);
    VKS_TRY(vks_check_view_layout(layout, error));
    vks_slot *bound = &plan->slots[slot];
    (resource.kind == VKS_VIEW ? bound->views : bound->output_views)[resource.index] = view;
    const VkDescriptorImageInfo image = {.imageView = view, .imageLayout = layout};
    vks_plan_write_descriptors(plan, slot, resource, NULL, &image);
    return VKS_OK;
}

vks_status vks_plan_bind_input(vks_plan *plan, uint32_t slot, uint32_t input,
                               const VkDescriptorBufferInfo *buffer, vks_error *error) {
    VKS_REQUIRE(error, plan);
    const vks_resource resource = {.kind = VKS_INPUT, .index = input};
    vks_error failure;
    return vks_report(plan->context, bind_buffer(plan, slot, resource, buffer, &failure), &failure,
                      error);
}

vks_status vks_plan_bind_output(vks_plan *plan, uint32_t slot, uint32_t output,
                                const VkDescriptorBufferInfo *buffer, vks_error *error) {
    VKS_REQUIRE(error, plan);
    const vks_resource resource = {.kind = VKS_OUTPUT, .index = output};
    vks_error failure;
    return vks_report(plan->context, bind_buffer(plan, slot, resource, buffer, &failure), &failure,
                      error);
}

vks_status vks_plan_bind_view(vks_plan *plan, uint32_t slot, uint32_t input, VkImageView view,
                              VkImageLayout layout, vks_error *error) {
    VKS_REQUIRE(error, plan);
    const vks_resource resource = {.kind = VKS_VIEW, .index = input};
    vks_error failure;
    return vks_report(plan->context, bind_view(plan, slot, resource, view, layout, &failure),
                      &failure, error);
}

vks_status vks_plan_bind_output_view(vks_plan *plan, uint32_t slot, uint32_t output,
                                     VkImageView view, vks_error *error) {
    VKS_REQUIRE(error, plan);
    const vks_resource resource = {.kind = VKS_OUTPUT_VIEW, .index = output};
    vks_error failure;
    return vks_report(plan->context,
                      bind_view(plan, slot, resource, view, VK_IMAGE_LAYOUT_GENERAL, &failure),
                      &failure, error);
}
