/* The overlay's Vulkan objects. */
#include "overlay/overlay.h"

#include "gpu/pipeline.h"

extern const vks_shader vks_shader_overlay_track, vks_shader_overlay_boxes,
    vks_shader_overlay_colour;

#define LOAD(name)                                                                                 \
    overlay->name = (PFN_vk##name)context->vk.GetDeviceProcAddr(context->host.device, "vk" #name); \
    if (!overlay->name)                                                                            \
        return VKS_FAIL(error, VKS_UNSUPPORTED, "get_instance_proc_addr does not provide vk" #name);

static vks_status load_functions(vks_overlay *overlay, vks_error *error) {
    const vks_context *context = overlay->context;
    VKS_DRAWING_FUNCTIONS(LOAD)
    return VKS_OK;
}

static vks_status create_layout(vks_overlay *overlay, vks_error *error) {
    vks_context *context = overlay->context;
    const VkPushConstantRange push = {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(vks_overlay_push)};
    const VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                             .pushConstantRangeCount = 1,
                                             .pPushConstantRanges = &push};
    VkPipelineLayout layout = VK_NULL_HANDLE;
    VKS_TRY(
        vks_check_vulkan(context,
                         context->vk.CreatePipelineLayout(context->host.device, &info,
                                                          context->host.host_allocator, &layout),
                         "vkCreatePipelineLayout", error));
    overlay->layout = layout;
    return VKS_OK;
}

static const VkVertexInputBindingDescription box_binding = {0, sizeof(vks_box),
                                                            VK_VERTEX_INPUT_RATE_INSTANCE};
static const VkVertexInputAttributeDescription box_fields[] = {
    {0, 0, VK_FORMAT_R32G32B32A32_SINT, offsetof(vks_box, x)},
    {1, 0, VK_FORMAT_R32_SFLOAT, offsetof(vks_box, score)},
    {2, 0, VK_FORMAT_R32_UINT, offsetof(vks_box, model)}};
static const VkPipelineVertexInputStateCreateInfo inputs[] = {
    [VKS_OVERLAY_TRACKS] = {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO},
    [VKS_OVERLAY_BOXES] = {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                           .vertexBindingDescriptionCount = 1,
                           .pVertexBindingDescriptions = &box_binding,
                           .vertexAttributeDescriptionCount = VKS_COUNT(box_fields),
                           .pVertexAttributeDescriptions = box_fields}};

static const VkPipelineInputAssemblyStateCreateInfo strips = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
static const VkPipelineViewportStateCreateInfo one_viewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1};
static const VkPipelineRasterizationStateCreateInfo both_faces = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
static const VkPipelineDepthStencilStateCreateInfo no_depth = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
static const VkPipelineColorBlendAttachmentState all_channels = {
    .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                      VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
static const VkPipelineColorBlendStateCreateInfo opaque = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
    .attachmentCount = 1,
    .pAttachments = &all_channels};
static const VkDynamicState area_states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
static const VkPipelineDynamicStateCreateInfo any_area = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = VKS_COUNT(area_states),
    .pDynamicStates = area_states};

static vks_status compile(vks_overlay *overlay, vks_overlay_content content,
                          const VkPipelineShaderStageCreateInfo stages[2], vks_error *error) {
    const vks_overlay_desc *desc = &overlay->desc;
    const vks_context_desc *host = &overlay->context->host;
    const VkPipelineRenderingCreateInfoKHR rendering = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO_KHR,
        .colorAttachmentCount = 1,
        .pColorAttachmentFormats = &desc->colour_format,
        .depthAttachmentFormat = desc->depth_format,
        .stencilAttachmentFormat = desc->stencil_format};
    const VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = desc->samples};
    const VkGraphicsPipelineCreateInfo info = {.sType =
                                                   VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .pNext = desc->render_pass ? NULL : &rendering,
                                               .stageCount = 2,
                                               .pStages = stages,
                                               .pVertexInputState = &inputs[content],
                                               .pInputAssemblyState = &strips,
                                               .pViewportState = &one_viewport,
                                               .pRasterizationState = &both_faces,
                                               .pMultisampleState = &samples,
                                               .pDepthStencilState = &no_depth,
                                               .pColorBlendState = &opaque,
                                               .pDynamicState = &any_area,
                                               .layout = overlay->layout,
                                               .renderPass = desc->render_pass,
                                               .subpass = desc->subpass};
    VkPipeline handle = VK_NULL_HANDLE;
    VKS_TRY(vks_check_vulkan(overlay->context,
                             overlay->CreateGraphicsPipelines(host->device, host->pipeline_cache, 1,
                                                              &info, host->host_allocator, &handle),
                             "vkCreateGraphicsPipelines", error));
    overlay->pipelines[content] = handle;
    vks_name_object(overlay->context, VK_OBJECT_TYPE_PIPELINE, (uint64_t)handle, "overlay");
    return VKS_OK;
}

static vks_status create_pipeline(vks_overlay *overlay, vks_overlay_content content,
                                  const vks_shader *vertices, vks_error *error) {
    vks_context *context = overlay->context;
    const VkStructureType type = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    VkPipelineShaderStageCreateInfo stages[] = {
        {.sType = type, .stage = VK_SHADER_STAGE_VERTEX_BIT, .pName = "main"},
        {.sType = type, .stage = VK_SHADER_STAGE_FRAGMENT_BIT, .pName = "main"}};
    vks_status status = vks_create_module(context, vertices, &stages[0].module, error);
    if (status == VKS_OK)
        status = vks_create_module(context, &vks_shader_overlay_colour, &stages[1].module, error);
    if (status == VKS_OK)
        status = compile(overlay, content, stages, error);
    for (size_t i = 0; i < VKS_COUNT(stages); i++)
        context->vk.DestroyShaderModule(context->host.device, stages[i].module,
                                        context->host.host_allocator);
    return status;
}

vks_status vks_create_overlay_pipelines(vks_overlay *overlay, vks_error *error) {
    VKS_TRY(load_functions(overlay, error));
    VKS_TRY(create_layout(overlay, error));
    VKS_TRY(create_pipeline(overlay, VKS_OVERLAY_TRACKS, &vks_shader_overlay_track, error));
    return create_pipeline(overlay, VKS_OVERLAY_BOXES, &vks_shader_overlay_boxes, error);
}

void vks_destroy_overlay_pipelines(const vks_overlay *overlay) {
    const vks_context *context = overlay->context;
    const vks_context_desc *host = &context->host;
    context->vk.DestroyPipeline(host->device, overlay->pipelines[VKS_OVERLAY_TRACKS],
                                host->host_allocator);
    context->vk.DestroyPipeline(host->device, overlay->pipelines[VKS_OVERLAY_BOXES],
                                host->host_allocator);
    context->vk.DestroyPipelineLayout(host->device, overlay->layout, host->host_allocator);
}
