#include "passes.h"

#include "backdrop_frag.spv.inc"
#include "copy_frag.spv.inc"
#include "limb_frag.spv.inc"
#include "limb_vert.spv.inc"
#include "screen_vert.spv.inc"

enum { QUAD_VERTICES = 4, LIMB_INSTANCES = 48 };
enum { DRAW_STAGES = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT };

typedef struct shader_code {
    const uint32_t *words;
    size_t size;
} shader_code;

#define SHADER(words) ((shader_code){words, sizeof(words)})

/* A pass that overwrites its one attachment, and hands it to `readers`. */
static VkRenderPass create_pass(VkDevice device, VkFormat format, VkImageLayout final_layout,
                                VkPipelineStageFlags readers, VkAccessFlags reads) {
    const VkAttachmentDescription attachment = {.format = format,
                                                .samples = VK_SAMPLE_COUNT_1_BIT,
                                                .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                                .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                                .finalLayout = final_layout};
    const VkAttachmentReference colour = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1, .pColorAttachments = &colour};
    const VkPipelineStageFlags drawing = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkAccessFlags writes = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;
    const VkSubpassDependency dependencies[] = {
        {VK_SUBPASS_EXTERNAL, 0, drawing | readers, drawing, writes,
         writes | VK_ACCESS_COLOR_ATTACHMENT_READ_BIT, 0},
        {0, VK_SUBPASS_EXTERNAL, drawing, readers, writes, reads, 0}};
    const VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = 1,
                                         .pAttachments = &attachment,
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass,
                                         .dependencyCount = COUNT(dependencies),
                                         .pDependencies = dependencies};
    VkRenderPass pass;
    CHECK(vkCreateRenderPass(device, &info, NULL, &pass));
    return pass;
}

static void create_layout(render_passes *passes, VkDevice device) {
    const VkSamplerCreateInfo sampler = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                         .magFilter = VK_FILTER_LINEAR,
                                         .minFilter = VK_FILTER_LINEAR};
    CHECK(vkCreateSampler(device, &sampler, NULL, &passes->sampler));
    const VkDescriptorSetLayoutBinding scene = {0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1,
                                                VK_SHADER_STAGE_FRAGMENT_BIT, &passes->sampler};
    const VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 1,
        .pBindings = &scene};
    CHECK(vkCreateDescriptorSetLayout(device, &set, NULL, &passes->set_layout));
    const VkPushConstantRange constants = {DRAW_STAGES, 0, sizeof(frame_constants)};
    const VkPipelineLayoutCreateInfo layout = {.sType =
                                                   VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = 1,
                                               .pSetLayouts = &passes->set_layout,
                                               .pushConstantRangeCount = 1,
                                               .pPushConstantRanges = &constants};
    CHECK(vkCreatePipelineLayout(device, &layout, NULL, &passes->layout));
}

static VkPipelineShaderStageCreateInfo create_stage(VkDevice device, VkShaderStageFlagBits stage,
                                                    shader_code code) {
    const VkShaderModuleCreateInfo module = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                             .codeSize = code.size,
                                             .pCode = code.words};
    VkPipelineShaderStageCreateInfo info = {.sType =
                                                VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                            .stage = stage,
                                            .pName = "main"};
    CHECK(vkCreateShaderModule(device, &module, NULL, &info.module));
    return info;
}

/* Draws triangle strips, with no vertex buffer. */
static VkPipeline create_pipeline(VkDevice device, VkPipelineLayout layout, VkRenderPass pass,
                                  shader_code vertex, shader_code fragment, bool blended) {
    const VkPipelineShaderStageCreateInfo stages[] = {
        create_stage(device, VK_SHADER_STAGE_VERTEX_BIT, vertex),
        create_stage(device, VK_SHADER_STAGE_FRAGMENT_BIT, fragment)};
    const VkPipelineVertexInputStateCreateInfo input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo rasterization = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState over = {
        .blendEnable = blended,
        .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
    const VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &over};
    const VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = COUNT(states),
        .pDynamicStates = states};
    const VkGraphicsPipelineCreateInfo info = {.sType =
                                                   VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .stageCount = COUNT(stages),
                                               .pStages = stages,
                                               .pVertexInputState = &input,
                                               .pInputAssemblyState = &assembly,
                                               .pViewportState = &viewport,
                                               .pRasterizationState = &rasterization,
                                               .pMultisampleState = &multisample,
                                               .pColorBlendState = &blend,
                                               .pDynamicState = &dynamic,
                                               .layout = layout,
                                               .renderPass = pass};
    VkPipeline pipeline;
    CHECK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    for (uint32_t i = 0; i < COUNT(stages); i++)
        vkDestroyShaderModule(device, stages[i].module, NULL);
    return pipeline;
}

void passes_create(render_passes *passes, VkDevice device, VkFormat output_format,
                   VkImageLayout output_layout) {
    passes->scene = create_pass(device, SCENE_FORMAT, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                                VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT);
    passes->output = create_pass(device, output_format, output_layout,
                                 VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT);
    create_layout(passes, device);
    passes->backdrop = create_pipeline(device, passes->layout, passes->scene, SHADER(screen_vert),
                                       SHADER(backdrop_frag), false);
    passes->limbs = create_pipeline(device, passes->layout, passes->scene, SHADER(limb_vert),
                                    SHADER(limb_frag), true);
    passes->copy = create_pipeline(device, passes->layout, passes->output, SHADER(screen_vert),
                                   SHADER(copy_frag), false);
}

/* Each pass pushes the constants anew, since vksight's recording replaces them. */
static void begin_pass(VkCommandBuffer commands, VkRenderPass pass, VkPipelineLayout layout,
                       VkFramebuffer target, VkExtent2D size, frame_constants frame) {
    const VkViewport viewport = {0, 0, (float)size.width, (float)size.height, 0, 1};
    const VkRect2D area = {.extent = size};
    const VkRenderPassBeginInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                        .renderPass = pass,
                                        .framebuffer = target,
                                        .renderArea = area};
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &area);
    vkCmdPushConstants(commands, layout, DRAW_STAGES, 0, sizeof frame, &frame);
}

void passes_draw_scene(const render_passes *passes, VkCommandBuffer commands, VkFramebuffer target,
                       frame_constants frame) {
    const VkExtent2D size = {(uint32_t)frame.width, (uint32_t)frame.height};
    begin_pass(commands, passes->scene, passes->layout, target, size, frame);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, passes->backdrop);
    vkCmdDraw(commands, QUAD_VERTICES, 1, 0, 0);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, passes->limbs);
    vkCmdDraw(commands, QUAD_VERTICES, LIMB_INSTANCES, 0, 0);
    vkCmdEndRenderPass(commands);
}

void passes_begin_output(const render_passes *passes, VkCommandBuffer commands,
                         VkFramebuffer target, VkExtent2D size, frame_constants frame,
                         VkDescriptorSet inputs) {
    begin_pass(commands, passes->output, passes->layout, target, size, frame);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, passes->layout, 0, 1,
                            &inputs, 0, NULL);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, passes->copy);
    vkCmdDraw(commands, QUAD_VERTICES, 1, 0, 0);
}

void passes_destroy(render_passes *passes, VkDevice device) {
    const VkPipeline pipelines[] = {passes->backdrop, passes->limbs, passes->copy};
    for (size_t i = 0; i < sizeof pipelines / sizeof(VkPipeline); i++)
        vkDestroyPipeline(device, pipelines[i], NULL);
    vkDestroyPipelineLayout(device, passes->layout, NULL);
    vkDestroyDescriptorSetLayout(device, passes->set_layout, NULL);
    vkDestroySampler(device, passes->sampler, NULL);
    vkDestroyRenderPass(device, passes->scene, NULL);
    vkDestroyRenderPass(device, passes->output, NULL);
}
