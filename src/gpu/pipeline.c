#include "gpu/pipeline.h"

VkDescriptorType vks_descriptor_type(vks_resource resource) {
    if (resource.texel_format)
        return VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    if (resource.kind == VKS_VIEW)
        return resource.sampler ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER
                                : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    if (resource.kind == VKS_OUTPUT_VIEW)
        return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    return resource.kind == VKS_VALUES ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                       : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

static VkSampler sampler_of(const vks_pass *pass) {
    for (uint32_t i = 0; i < VKS_MAX_BINDINGS; i++)
        if (pass->bindings[i].sampler)
            return pass->bindings[i].sampler;
    return VK_NULL_HANDLE;
}

static vks_status create_layouts(vks_context *context, const vks_pass *pass, vks_pipeline *pipeline,
                                 vks_error *error) {
    const vks_context_desc *host = &context->host;
    VkDescriptorSetLayoutBinding bindings[VKS_MAX_BINDINGS];
    uint32_t count = 0;
    for (; count < VKS_MAX_BINDINGS && pass->bindings[count].kind != VKS_NO_RESOURCE; count++) {
        const vks_resource *resource = &pass->bindings[count];
        bindings[count] = (VkDescriptorSetLayoutBinding){
            .binding = count,
            .descriptorType = vks_descriptor_type(*resource),
            .descriptorCount = 1,
            .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
            .pImmutableSamplers = resource->sampler ? &resource->sampler : NULL};
    }
    const VkDescriptorSetLayoutCreateInfo set_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = count,
        .pBindings = bindings};
    /* Handles go through locals, since a failed call may leave anything in its result. */
    VkDescriptorSetLayout set_layout = VK_NULL_HANDLE;
    VKS_TRY(vks_check_vulkan(context,
                             context->vk.CreateDescriptorSetLayout(
                                 host->device, &set_info, host->host_allocator, &set_layout),
                             "vkCreateDescriptorSetLayout", error));
    pipeline->set_layout = set_layout;

    const VkPushConstantRange push = {VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof pass->push};
    const VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                             .setLayoutCount = 1,
                                             .pSetLayouts = &set_layout,
                                             .pushConstantRangeCount = 1,
                                             .pPushConstantRanges = &push};
    VkPipelineLayout layout = VK_NULL_HANDLE;
    VKS_TRY(vks_check_vulkan(
        context,
        context->vk.CreatePipelineLayout(host->device, &info, host->host_allocator, &layout),
        "vkCreatePipelineLayout", error));
    pipeline->layout = layout;
    return VKS_OK;
}

vks_status vks_create_module(vks_context *context, const vks_shader *shader, VkShaderModule *module,
                             vks_error *error) {
    const vks_context_desc *host = &context->host;
    const VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = shader->size,
                                           .pCode = shader->words};
    VkShaderModule created = VK_NULL_HANDLE;
    VKS_TRY(vks_check_vulkan(
        context,
        context->vk.CreateShaderModule(host->device, &info, host->host_allocator, &created),
        "vkCreateShaderModule", error));
    vks_name_object(context, VK_OBJECT_TYPE_SHADER_MODULE, (uint64_t)created, shader->name);
    *module = created;
    return VKS_OK;
}

static vks_status compile(vks_context *context, vks_pipeline *pipeline, vks_error *error) {
    const vks_context_desc *host = &context->host;
    VkShaderModule module = VK_NULL_HANDLE;
    VKS_TRY(vks_create_module(context, pipeline->shader, &module, error));

    VkSpecializationMapEntry entries[VKS_MAX_CONSTANTS];
    for (uint32_t id = 0; id < VKS_MAX_CONSTANTS; id++)
        entries[id] = (VkSpecializationMapEntry){id, id * 4, 4};
    const VkSpecializationInfo constants = {VKS_MAX_CONSTANTS, entries, sizeof pipeline->constants,
                                            &pipeline->constants};
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = module,
                  .pName = "main",
                  .pSpecializationInfo = &constants},
        .layout = pipeline->layout};
    VkPipeline handle = VK_NULL_HANDLE;
    const VkResult result = context->vk.CreateComputePipelines(
        host->device, host->pipeline_cache, 1, &info, host->host_allocator, &handle);
    context->vk.DestroyShaderModule(host->device, module, host->host_allocator);
    VKS_TRY(vks_check_vulkan(context, result, "vkCreateComputePipelines", error));
    pipeline->handle = handle;
    vks_name_object(context, VK_OBJECT_TYPE_PIPELINE, (uint64_t)handle, pipeline->shader->name);
    vks_log(context, VKS_LOG_INFO, "compiled pipeline %s", pipeline->shader->name);
    return VKS_OK;
}

static void destroy(const vks_context *context, vks_pipeline *pipeline) {
    const vks_context_desc *host = &context->host;
    context->vk.DestroyPipeline(host->device, pipeline->handle, host->host_allocator);
    context->vk.DestroyPipelineLayout(host->device, pipeline->layout, host->host_allocator);
    context->vk.DestroyDescriptorSetLayout(host->device, pipeline->set_layout,
                                           host->host_allocator);
    vks_host_free(host, pipeline);
}

vks_status vks_get_pipeline(vks_context *context, const vks_pass *pass,
                            const vks_pipeline **pipeline, vks_error *error) {
    VkSampler sampler = sampler_of(pass);
    for (const vks_pipeline *known = atomic_load(&context->pipelines); known; known = known->next) {
        if (known->shader == pass->shader && known->sampler == sampler &&
            memcmp(&known->constants, &pass->constants, sizeof pass->constants) == 0) {
            *pipeline = known;
            return VKS_OK;
        }
    }
    vks_pipeline *created = vks_host_allocate(&context->host, sizeof *created);
    if (!created)
        return VKS_NO_HOST_MEMORY(error);
    created->shader = pass->shader;
    created->sampler = sampler;
    created->constants = pass->constants;
    vks_status status = create_layouts(context, pass, created, error);
    if (status == VKS_OK)
        status = compile(context, created, error);
    if (status != VKS_OK) {
        destroy(context, created);
        return status;
    }
    /* Two threads may compile the same pipeline at once. Keeping both is harmless. */
    created->next = atomic_load(&context->pipelines);
    while (!atomic_compare_exchange_weak(&context->pipelines, &created->next, created))
        ;
    *pipeline = created;
    return VKS_OK;
}

void vks_destroy_pipelines(vks_context *context) {
    vks_pipeline *pipeline = atomic_exchange(&context->pipelines, NULL);
    while (pipeline) {
        vks_pipeline *next = pipeline->next;
        destroy(context, pipeline);
        pipeline = next;
    }
}
