/* The example renderer's device draws a needle map straight from the plan's output. */
#include "gpu.h"
#include "gpu/shader.h"
#include "support/check.h"

#include <vksight/flow.h>

extern const vks_shader vks_shader_test_arrow_vert, vks_shader_test_arrow_frag;

enum { WIDTH = 64, HEIGHT = 32 };
enum { MAPPABLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT };
static const VkRect2D area = {.extent = {WIDTH, HEIGHT}};

static gpu_device gpu;

static VkRenderPass create_pass(void) {
    const VkAttachmentDescription attachment = {.format = VK_FORMAT_R8_UNORM,
                                                .samples = VK_SAMPLE_COUNT_1_BIT,
                                                .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                                .finalLayout =
                                                    VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    const VkAttachmentReference colour = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1, .pColorAttachments = &colour};
    const VkSubpassDependency to_copy = {0,
                                         VK_SUBPASS_EXTERNAL,
                                         VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                         VK_PIPELINE_STAGE_TRANSFER_BIT,
                                         VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                         VK_ACCESS_TRANSFER_READ_BIT,
                                         0};
    const VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = 1,
                                         .pAttachments = &attachment,
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass,
                                         .dependencyCount = 1,
                                         .pDependencies = &to_copy};
    VkRenderPass pass;
    CHECK(vkCreateRenderPass(gpu.device, &info, NULL, &pass));
    return pass;
}

static VkPipelineShaderStageCreateInfo create_stage(VkShaderStageFlagBits stage,
                                                    const vks_shader *shader) {
    const VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                             .codeSize = shader->size, .pCode = shader->words};
    VkPipelineShaderStageCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                            .stage = stage, .pName = "main"};
    CHECK(vkCreateShaderModule(gpu.device, &module, NULL, &info.module));
    return info;
}

static VkPipeline create_pipeline(VkRenderPass pass, VkPipelineLayout layout) {
    const VkPipelineShaderStageCreateInfo stages[] = {
        create_stage(VK_SHADER_STAGE_VERTEX_BIT, &vks_shader_test_arrow_vert),
        create_stage(VK_SHADER_STAGE_FRAGMENT_BIT, &vks_shader_test_arrow_frag)};
    const VkVertexInputBindingDescription binding = {.stride = sizeof(vks_needle_vertex)};
    const VkVertexInputAttributeDescription vertex = {.format = VK_FORMAT_R32G32B32A32_SFLOAT};
    const VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        NULL,
        0,
        1,
        &binding,
        1,
        &vertex};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkViewport whole = {0, 0, WIDTH, HEIGHT, 0, 1};
    const VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, NULL, 0, 1, &whole, 1, &area};
    const VkPipelineRasterizationStateCreateInfo rasterization = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo multisample = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState red = {.colorWriteMask = VK_COLOR_COMPONENT_R_BIT};
    const VkPipelineColorBlendStateCreateInfo blend = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
        .pAttachments = &red};
    const VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .stageCount = COUNT(stages),
                                               .pStages = stages,
                                               .pVertexInputState = &input,
                                               .pInputAssemblyState = &assembly,
                                               .pViewportState = &viewport,
                                               .pRasterizationState = &rasterization,
                                               .pMultisampleState = &multisample,
                                               .pColorBlendState = &blend,
                                               .layout = layout,
                                               .renderPass = pass};
    VkPipeline pipeline;
    CHECK(vkCreateGraphicsPipelines(gpu.device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    for (uint32_t i = 0; i < COUNT(stages); i++)
        vkDestroyShaderModule(gpu.device, stages[i].module, NULL);
    return pipeline;
}

static VkCommandBuffer begin_commands(VkCommandPool *pool) {
    const VkCommandPoolCreateInfo info = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = gpu.family};
    CHECK(vkCreateCommandPool(gpu.device, &info, NULL, pool));
    const VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                             .commandPool = *pool, .commandBufferCount = 1};
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VkCommandBuffer commands;
    CHECK(vkAllocateCommandBuffers(gpu.device, &one, &commands));
    CHECK(vkBeginCommandBuffer(commands, &begin));
    return commands;
}

/* Runs the plan and draws its output, in one command buffer, and copies the picture to `pixels`. */
static void render(const vks_plan *plan, VkBuffer needles, VkBuffer pixels) {
    VkRenderPass pass = create_pass();
    const VkPipelineLayoutCreateInfo empty = {.sType =
                                                  VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
    VkPipelineLayout layout;
    CHECK(vkCreatePipelineLayout(gpu.device, &empty, NULL, &layout));
    VkPipeline pipeline = create_pipeline(pass, layout);
    const gpu_target target = gpu_create_target(&gpu, pass, VK_FORMAT_R8_UNORM, area.extent,
                                                VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    VkCommandPool pool;
    VkCommandBuffer commands = begin_commands(&pool);

    ASSERT_OK(vks_plan_record(plan, 0, commands, &test_error));
    gpu_barrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT,
                VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_INPUT_BIT,
                VK_ACCESS_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT);
    const VkRenderPassBeginInfo begin = {
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, NULL, pass, target.framebuffer, area, 1,
        &(VkClearValue){.color.float32 = {0}}};
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    const VkDeviceSize first_vertex = sizeof(vks_needle_list);
    vkCmdBindVertexBuffers(commands, 0, 1, &needles, &first_vertex);
    vkCmdDrawIndirect(commands, needles, 0, 1, 0);
    vkCmdEndRenderPass(commands);

    const VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                      .imageExtent = {WIDTH, HEIGHT, 1}};
    vkCmdCopyImageToBuffer(commands, target.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, pixels, 1,
                           &region);
    gpu_barrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,
                VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    CHECK(vkEndCommandBuffer(commands));
    const VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                                 .pCommandBuffers = &commands};
    CHECK(vkQueueSubmit(gpu.queue, 1, &submit, VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(gpu.queue));

    vkDestroyCommandPool(gpu.device, pool, NULL);
    gpu_destroy_target(&gpu, target);
    vkDestroyPipeline(gpu.device, pipeline, NULL);
    vkDestroyPipelineLayout(gpu.device, layout, NULL);
    vkDestroyRenderPass(gpu.device, pass, NULL);
}

static void *map(gpu_buffer buffer) {
    void *bytes = NULL;
    CHECK(vkMapMemory(gpu.device, buffer.memory, 0, VK_WHOLE_SIZE, 0, &bytes));
    return bytes;
}

/* The first tile points 20 pixels to the right from (8, 8), and the last 20 up from (56, 24). */
static void paint_field(float (*field)[WIDTH][2]) {
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            field[y][x][0] = x < 16 && y < 16 ? 20 : 0;
            field[y][x][1] = x >= 48 && y >= 16 ? -20 : 0;
        }
    }
}

static void check_picture(uint8_t (*pixels)[WIDTH]) {
    for (int along = 0; along < 18; along++)
        for (int side = -1; side <= 0; side++)
            assert_true(pixels[8 + side][8 + along] && pixels[23 - along][56 + side]);
    /* Each head is wider than its shaft. */
    assert_true(!pixels[10][12] && pixels[10][20] && !pixels[19][58] && pixels[11][58]);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const bool near =
                (x >= 8 && x < 28 && y >= 4 && y < 12) || (x >= 52 && x < 60 && y >= 4 && y < 24);
            assert_true(near || !pixels[y][x]);
        }
    }
}

static void arrows_are_drawn_from_the_output(void **state) {
    (void)state;
    gpu_create_instance(&gpu, NULL, 0, true);
    gpu_create_device(&gpu, VK_NULL_HANDLE);
    const vks_context_desc host = {sizeof host, gpu.instance, gpu.physical, gpu.device,
                                   .get_instance_proc_addr = vkGetInstanceProcAddr};
    vks_context *context = NULL;
    ASSERT_OK(vks_context_create(&host, &context, &test_error));
    vks_needles_desc desc;
    vks_needles_defaults(&desc, sizeof desc);
    desc.input = (vks_image){WIDTH, HEIGHT, VKS_TYPE_F32, 2, 0};
    desc.width = 2;
    vks_plan *plan = NULL;
    ASSERT_OK(vks_plan_create(context, &desc.base, &plan, &test_error));

    const vks_plan_info *info = vks_plan_get_info(plan);
    const VkBufferUsageFlags storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    const gpu_buffer field = gpu_create_buffer(&gpu, info->inputs[0].size, storage, MAPPABLE);
    const gpu_buffer needles = gpu_create_buffer(&gpu, info->outputs[0].size,
                                                 storage | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                                     VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
                                                 VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    const gpu_buffer pixels =
        gpu_create_buffer(&gpu, WIDTH * HEIGHT, VK_BUFFER_USAGE_TRANSFER_DST_BIT, MAPPABLE);
    const VkDescriptorBufferInfo input = {field.buffer, 0, info->inputs[0].size},
                                 output = {needles.buffer, 0, info->outputs[0].size};
    ASSERT_OK(vks_plan_bind_input(plan, 0, 0, &input, &test_error));
    ASSERT_OK(vks_plan_bind_output(plan, 0, 0, &output, &test_error));
    paint_field(map(field));
    render(plan, needles.buffer, pixels.buffer);
    check_picture(map(pixels));

    gpu_destroy_buffer(&gpu, pixels);
    gpu_destroy_buffer(&gpu, needles);
    gpu_destroy_buffer(&gpu, field);
    vks_plan_destroy(plan);
    vks_context_destroy(context);
    assert_int_equal(gpu_destroy(&gpu), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(arrows_are_drawn_from_the_output)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
