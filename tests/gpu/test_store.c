/* Results in the host's storage image. The self-test has each format's values. */
#include "gpu/picture.h"

#include <stdlib.h>
#include <vksight/pixels.h>
#include <vksight/runner.h>

enum { WIDTH = 21, HEIGHT = 13, UNTOUCHED = 7 };

static vks_store_desc store_desc(vks_image input) {
    vks_store_desc desc;
    vks_store_defaults(&desc, sizeof desc);
    desc.input = input;
    return desc;
}

/* Gives the RGBA bytes of a view of WIDTH x HEIGHT. */
static host_buffer store(vks_image input, const void *elements) {
    uint8_t before[HEIGHT][WIDTH][4];
    memset(before, UNTOUCHED, sizeof before);
    const picture_desc target = {.size = {WIDTH, HEIGHT},
                                 .format = VK_FORMAT_R8G8B8A8_UNORM,
                                 .layout = VK_IMAGE_LAYOUT_GENERAL,
                                 .texels = before,
                                 .byte_count = sizeof before,
                                 .usage =
                                     VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    const host_picture picture = picture_create(&target);
    const vks_store_desc desc = store_desc(input);
    const host_plan plan = host_plan_create(host.context, &desc.base, elements);
    const host_buffer texels = host_buffer_create(sizeof before);
    const host_commands commands = host_begin();
    ASSERT_INVALID(vks_plan_record, "(the stored image) of slot 0 is not bound", plan.plan, 0,
                   commands.buffer);
    ASSERT_OK(vks_plan_bind_output_view(plan.plan, 0, 0, picture.view, &test_error));
    ASSERT_OK(vks_plan_record(plan.plan, 0, commands.buffer, &test_error));
    const VkImageMemoryBarrier stored = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT,
        .oldLayout = target.layout,
        .newLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
        .image = picture.image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    vk.CmdPipelineBarrier(commands.buffer, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                          VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1, &stored);
    const VkBufferImageCopy whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                     .imageExtent = {WIDTH, HEIGHT, 1}};
    vk.CmdCopyImageToBuffer(commands.buffer, picture.image, stored.newLayout, texels.range.buffer,
                            1, &whole);
    host_finish(&commands);
    host_plan_destroy(&plan);
    picture_destroy(&picture);
    return texels;
}

static int expected_byte(const test_image *image, int32_t x, int32_t y, int32_t channel) {
    if (x >= image->width || y >= image->height)
        return UNTOUCHED;
    if (channel < image->channels)
        return image_at(image, x, y)[channel];
    if (channel == 3)
        return 255;
    return image->channels == 1 ? *image_at(image, x, y) : 0;
}

/* The image is wider than the view, and lower. */
static void missing_channels_are_filled_and_the_rest_is_kept(void **state) {
    (void)state;
    for (int32_t channels = 1; channels <= 4; channels++) {
        test_image image = image_noise(WIDTH + 6, HEIGHT - 2, channels, 1);
        const vks_image input = {image.width, image.height, VKS_TYPE_U8, (uint32_t)channels, 0};
        const host_buffer texels = store(input, image.pixels);
        for (int32_t i = 0; i < WIDTH * HEIGHT * 4; i++)
            assert_int_equal(((uint8_t *)texels.bytes)[i],
                             expected_byte(&image, i / 4 % WIDTH, i / 4 / WIDTH, i % 4));
        host_buffer_destroy(&texels);
        image_free(&image);
    }
}

static void floats_with_gaps_are_clamped_for_bytes(void **state) {
    (void)state;
    const float flow[2][3] = {{-3, 0.2f, 99}, {0.6f, 1.5f, 99}};
    const host_buffer texels = store((vks_image){1, 2, VKS_TYPE_F32, 2, sizeof flow[0]}, flow);
    assert_memory_equal(texels.bytes, ((uint8_t[]){0, 51, 0, 255, UNTOUCHED}), 5);
    assert_memory_equal((uint8_t *)texels.bytes + 4 * WIDTH, ((uint8_t[]){153, 255, 0, 255}), 4);
    host_buffer_destroy(&texels);
}

static void mistakes_are_refused(void **state) {
    (void)state;
    vks_store_desc desc = store_desc((vks_image){4, 4, VKS_TYPE_F32, 2, 0});
    const host_plan plan = host_plan_create(host.context, &desc.base, NULL);
    ASSERT_INVALID(vks_plan_bind_output, "use vks_plan_bind_output_view", plan.plan, 0, 0,
                   &plan.inputs[0].range);
    ASSERT_INVALID(vks_plan_bind_output_view, "view is NULL", plan.plan, 0, 0, VK_NULL_HANDLE);
    ASSERT_INVALID(vks_plan_bind_output_view, "output is 1", plan.plan, 0, 1, VK_NULL_HANDLE);
    host_plan_destroy(&plan);
    const vks_runner_desc settings = gpu_runner_desc();
    vks_runner *runner = NULL;
    ASSERT_OK(vks_runner_create(&settings, &runner, &test_error));
    vks_job *job = NULL;
    ASSERT_INVALID(vks_job_create, "is an image view", runner, &desc.base, &job);
    vks_runner_destroy(runner);

    vks_plan *refused = NULL;
    desc.view_format = VK_FORMAT_R32_SFLOAT;
    ASSERT_INVALID(vks_plan_create, "holds only one", host.context, &desc.base, &refused);
    desc.view_format = VK_FORMAT_R8G8B8A8_SRGB;
    ASSERT_REFUSED(vks_plan_create(host.context, &desc.base, &refused, &test_error),
                   VKS_UNSUPPORTED, "view_format is VkFormat 43");
}

int main(void) {
    const struct CMUnitTest tests[] = {HOST_TEST(missing_channels_are_filled_and_the_rest_is_kept),
                                       HOST_TEST(floats_with_gaps_are_clamped_for_bytes),
                                       HOST_TEST(mistakes_are_refused)};
    host_open(false);
    return RUN_HOST_TESTS(tests);
}
