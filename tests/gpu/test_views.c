/* Image views against the same pixels in a buffer. Gradients show a change in any one pixel. */
#include "gpu/picture.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <vksight/pixels.h>

enum { WIDTH = 253 };

/* How a format's texel is stored, and the byte that frame.h promises for each code of a channel. */
typedef struct texel_kind {
    uint32_t channels, bits, size;
    bool blue_first;
    int (*to_byte)(uint32_t code); /* Negative: either of two neighbours would be right. */
} texel_kind;

static int stored_byte(uint32_t code) {
    return (int)code;
}

static int ten_bits_to_byte(uint32_t code) {
    return (int)lround(code * 255.0 / 1023);
}

static int half_to_byte(uint32_t code) {
    const int exponent = (int)(code >> 10 & 31), fraction = (int)(code & 1023);
    if (code >> 15 || (exponent == 31 && fraction))
        return 0; /* Negative, or NaN. */
    const double light =
        fmin(exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24), 1);
    const double level =
        255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
    /* Vulkan's pow is good to a few parts in a million. */
    return fabs(level - floor(level) - 0.5) < 0.001 ? -1 : (int)lround(level);
}

static vks_hog_desc view_gradients(vks_size size, VkFormat format) {
    return host_gradients((vks_frame){.width = size.width,
                                      .height = size.height,
                                      .format = VKS_FORMAT_IMAGE_VIEW,
                                      .view_format = format});
}

/* A colour gradient is that of the steepest channel. So each channel has a band to itself, with
 * every code in it, and a last band has noise in all of them. Alpha is noise throughout. */
static void check_every_code(VkFormat format, texel_kind kind) {
    const uint32_t codes = 1u << kind.bits, band = WIDTH * (codes / WIDTH + 3);
    const uint32_t count = band * kind.channels + 8 * WIDTH;
    test_image image = image_create(WIDTH, (int32_t)(count / WIDTH), (int32_t)kind.channels);
    uint8_t *texels = allocate(count, kind.size);
    test_random random = {format};
    for (uint32_t i = 0; i < count; i++) {
        uint64_t texel = (uint64_t)random_bits(&random) << (kind.bits * kind.channels);
        for (uint32_t channel = 0; channel < kind.channels; channel++) {
            uint32_t code = i / band == channel ? i * 40503u % codes : 0;
            if (i / band >= kind.channels)
                code = random_bits(&random) % codes;
            code = kind.to_byte(code) < 0 ? 0 : code;
            image.pixels[i * kind.channels + channel] = (uint8_t)kind.to_byte(code);
            texel |= (uint64_t)code << (kind.bits * (kind.blue_first ? 2 - channel : channel));
        }
        memcpy(texels + i * kind.size, &texel, kind.size);
    }
    const picture_desc picture = {.size = {image.width, image.height},
                                  .format = format,
                                  .layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                                  .texels = texels,
                                  .byte_count = count * kind.size};
    const vks_hog_desc desc = view_gradients(picture.size, format);
    const vks_hog_desc plain = host_gradients(image_frame(&image));
    assert_view_matches(&desc, &picture, &plain, image.pixels);
    free(texels);
    image_free(&image);
}

static const texel_kind r8 = {1, 8, 1, false, stored_byte}, rgba8 = {3, 8, 4, false, stored_byte},
                        bgra8 = {3, 8, 4, true, stored_byte};

static void unorm_views_give_the_stored_bytes(void **state) {
    (void)state;
    check_every_code(VK_FORMAT_R8_UNORM, r8);
    check_every_code(VK_FORMAT_R8G8B8A8_UNORM, rgba8);
    check_every_code(VK_FORMAT_B8G8R8A8_UNORM, bgra8);
}

static void srgb_views_give_the_stored_bytes(void **state) {
    (void)state;
    check_every_code(VK_FORMAT_R8G8B8A8_SRGB, rgba8);
    check_every_code(VK_FORMAT_B8G8R8A8_SRGB, bgra8);
}

static void grey_srgb_views_give_the_stored_bytes(void **state) {
    (void)state;
    VkFormatProperties support;
    vk.GetPhysicalDeviceFormatProperties(host.physical_device, VK_FORMAT_R8_SRGB, &support);
    if (!(support.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT)) {
        print_message("NOT TESTED: this device cannot sample R8_SRGB, an optional format\n");
        skip();
    }
    check_every_code(VK_FORMAT_R8_SRGB, r8);
}

static void ten_bits_are_rounded(void **state) {
    (void)state;
    check_every_code(VK_FORMAT_A2B10G10R10_UNORM_PACK32,
                     (texel_kind){3, 10, 4, false, ten_bits_to_byte});
}

static void every_half_float_is_clamped_and_encoded(void **state) {
    (void)state;
    check_every_code(VK_FORMAT_R16G16B16A16_SFLOAT, (texel_kind){3, 16, 8, false, half_to_byte});
}

static picture_desc grey_picture(const test_image *image, VkImageLayout layout) {
    return (picture_desc){.size = {image->width, image->height},
                          .format = VK_FORMAT_R8_UNORM,
                          .layout = layout,
                          .texels = image->pixels,
                          .byte_count = image_bytes(image)};
}

static void views_turn_and_mirror_in_either_layout(void **state) {
    (void)state;
    test_image stored = image_noise(37, 22, 1, 5), turned = image_noise(37, 22, 1, 5);
    for (uint32_t rotation = 0; rotation < 360; rotation += 90) {
        test_image mirrored = image_mirror(&turned);
        for (int mirror = 0; mirror < 2; mirror++) {
            const test_image *upright = mirror ? &mirrored : &turned;
            const picture_desc picture =
                grey_picture(&stored, mirror ? VK_IMAGE_LAYOUT_GENERAL
                                             : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
            vks_hog_desc desc = view_gradients(picture.size, picture.format);
            desc.frame.rotation = rotation;
            desc.frame.mirror = mirror;
            const vks_hog_desc plain = host_gradients(image_frame(upright));
            assert_view_matches(&desc, &picture, &plain, upright->pixels);
        }
        const test_image next = image_turn_clockwise(&turned);
        image_free(&mirrored);
        image_free(&turned);
        turned = next;
    }
    image_free(&turned);
    image_free(&stored);
}

/* As with dynamic resolution, where a game draws into a corner of its target. */
static void a_frame_may_be_the_corner_of_a_larger_view(void **state) {
    (void)state;
    test_image corner = image_crop(&host.photo, (vks_rect){0, 0, 50, 41});
    const picture_desc picture = grey_picture(&host.photo, VK_IMAGE_LAYOUT_GENERAL);
    const vks_hog_desc desc = view_gradients((vks_size){50, 41}, picture.format);
    const vks_hog_desc plain = host_gradients(image_frame(&corner));
    assert_view_matches(&desc, &picture, &plain, corner.pixels);
    image_free(&corner);
}

static void a_slot_follows_rotating_targets(void **state) {
    (void)state;
    const vks_hog_desc desc = view_gradients((vks_size){20, 10}, VK_FORMAT_R8_UNORM);
    const host_plan plan = host_plan_create(host.context, &desc.base, NULL);
    for (uint64_t seed = 0; seed < 3; seed++) {
        test_image image = image_noise(20, 10, 1, seed);
        const picture_desc picture = grey_picture(&image, VK_IMAGE_LAYOUT_GENERAL);
        const host_picture target = picture_create(&picture);
        const vks_hog_desc plain = host_gradients(image_frame(&image));
        void *expected = host_result(&plain, image.pixels);
        ASSERT_OK(vks_plan_bind_view(plan.plan, 0, 0, target.view, picture.layout, &test_error));
        assert_memory_equal(host_plan_run(&plan, 0), expected, plan.info->outputs[0].size);
        free(expected);
        picture_destroy(&target);
        image_free(&image);
    }
    host_plan_destroy(&plan);
}

/* This is how a view enters a chain of image operators. */
static void a_view_becomes_grey(void **state) {
    (void)state;
    test_image colour = image_noise(37, 22, 4, 3);
    picture_desc picture = grey_picture(&colour, VK_IMAGE_LAYOUT_GENERAL);
    picture.format = VK_FORMAT_B8G8R8A8_UNORM;
    const host_picture target = picture_create(&picture);
    vks_grey_desc desc;
    vks_grey_defaults(&desc, sizeof desc);
    desc.frame = view_gradients(picture.size, picture.format).frame;
    const host_plan plan = host_plan_create(host.context, &desc.base, NULL);
    ASSERT_OK(vks_plan_bind_view(plan.plan, 0, 0, target.view, picture.layout, &test_error));
    const uint8_t *grey = host_plan_run(&plan, 0);
    for (int32_t y = 0; y < colour.height; y++, grey += plan.info->outputs[0].image.row_stride) {
        for (int32_t x = 0; x < colour.width; x++) {
            const uint8_t *bgr = image_at(&colour, x, y); /* cv::cvtColor's weights. */
            assert_int_equal(grey[x],
                             (3735 * bgr[0] + 19235 * bgr[1] + 9798 * bgr[2] + 16384) >> 15);
        }
    }
    host_plan_destroy(&plan);
    picture_destroy(&target);
    image_free(&colour);
}

static void wrong_views_are_refused(void **state) {
    (void)state;
    const picture_desc picture = grey_picture(&host.photo, VK_IMAGE_LAYOUT_GENERAL);
    const host_picture target = picture_create(&picture);
    vks_hog_desc desc = view_gradients(picture.size, picture.format);
    const host_plan plan = host_plan_create(host.context, &desc.base, NULL);
    ASSERT_REFUSED(vks_plan_bind_view(plan.plan, 0, 0, target.view,
                                      VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, &test_error),
                   VKS_INVALID_ARGUMENT, "layout is 2");
    ASSERT_REFUSED(vks_plan_bind_view(plan.plan, 0, 0, VK_NULL_HANDLE, picture.layout, &test_error),
                   VKS_INVALID_ARGUMENT, "view is NULL");
    ASSERT_REFUSED(vks_plan_bind_input(plan.plan, 0, 0, &plan.outputs[0].range, &test_error),
                   VKS_INVALID_ARGUMENT, "use vks_plan_bind_view");
    const host_commands commands = host_begin();
    ASSERT_REFUSED(vks_plan_record(plan.plan, 0, commands.buffer, &test_error),
                   VKS_INVALID_ARGUMENT, "(the frame) of slot 0 is not bound");
    host_finish(&commands);
    host_plan_destroy(&plan);
    picture_destroy(&target);

    vks_plan *refused = NULL;
    desc.batch_size = 2;
    ASSERT_REFUSED(vks_plan_create(host.context, &desc.base, &refused, &test_error),
                   VKS_INVALID_ARGUMENT, "batch_size");
    desc = view_gradients(picture.size, VK_FORMAT_D32_SFLOAT);
    ASSERT_REFUSED(vks_plan_create(host.context, &desc.base, &refused, &test_error),
                   VKS_UNSUPPORTED, "view_format");
}

int main(void) {
    const struct CMUnitTest tests[] = {HOST_TEST(unorm_views_give_the_stored_bytes),
                                       HOST_TEST(srgb_views_give_the_stored_bytes),
                                       HOST_TEST(grey_srgb_views_give_the_stored_bytes),
                                       HOST_TEST(ten_bits_are_rounded),
                                       HOST_TEST(every_half_float_is_clamped_and_encoded),
                                       HOST_TEST(views_turn_and_mirror_in_either_layout),
                                       HOST_TEST(a_frame_may_be_the_corner_of_a_larger_view),
                                       HOST_TEST(a_slot_follows_rotating_targets),
                                       HOST_TEST(a_view_becomes_grey),
                                       HOST_TEST(wrong_views_are_refused)};
    host_open(false);
    return RUN_HOST_TESTS(tests);
}
