/* Image views against the same pixels in a buffer. Gradients show a change in any one pixel. */
#include "gpu/picture.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <vksight/pixels.h>

enum { WIDTH = 253 };

/* Where each channel's code lies in a texel, and what it means. */
typedef struct texel_kind {
    uint32_t channels, size;
    uint32_t bits[3], first_bit[3];
    double (*value)(uint32_t code, uint32_t bits);
    bool linear; /* Unless the frame says otherwise. */
} texel_kind;

static double unorm(uint32_t code, uint32_t bits) {
    return code / (ldexp(1, (int)bits) - 1);
}

static double unsigned_float(uint32_t code, int exponent_bits, int fraction_bits) {
    const int exponent = (int)(code >> fraction_bits), top = (1 << exponent_bits) - 1;
    const double fraction = ldexp(code % (1u << fraction_bits), -fraction_bits);
    if (exponent == top)
        return fraction == 0 ? INFINITY : NAN;
    return exponent ? ldexp(1 + fraction, exponent - top / 2) : ldexp(fraction, 1 - top / 2);
}

static double packed_float(uint32_t code, uint32_t bits) {
    return unsigned_float(code, 5, (int)bits - 5);
}

static double half_float(uint32_t code, uint32_t bits) {
    return (code >> (bits - 1) ? -1 : 1) * unsigned_float(code & 0x7fff, 5, 10);
}

/* The upper half of a 32-bit float. */
static double short_float(uint32_t code, uint32_t bits) {
    return (code >> (bits - 1) ? -1 : 1) * unsigned_float(code & 0x7fff, 8, 7);
}

/* The byte that frame.h promises. Negative: either of two neighbours would be right. */
static int to_byte(double value, const texel_kind *kind, const vks_frame *frame) {
    if (!(value > 0))
        return 0;
    if (frame->encoding ? frame->encoding == VKS_ENCODING_SRGB : !kind->linear)
        value = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
    const double light = fmin(value * (frame->exposure == 0 ? 1 : frame->exposure), 1);
    const double level =
        255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
    /* Vulkan's pow is good to a few parts in a million. */
    return fabs(level - floor(level) - 0.5) < 0.001 ? -1 : (int)lround(level);
}

static void put_bits(uint8_t *texel, uint32_t first_bit, uint32_t bits, uint32_t code) {
    for (uint32_t at = first_bit; at < first_bit + bits; at++, code /= 2)
        texel[at / 8] = (uint8_t)((texel[at / 8] & ~(1u << at % 8)) | code % 2 << at % 8);
}

static vks_hog_desc view_gradients(vks_size size, VkFormat format) {
    return host_gradients((vks_frame){.width = size.width,
                                      .height = size.height,
                                      .format = VKS_FORMAT_IMAGE_VIEW,
                                      .view_format = format});
}

/* A colour gradient is that of the steepest channel. So each channel has a band to itself, with
 * every code in it, and a last band has noise in all of them. Alpha is noise throughout. */
static void check_exposed(VkFormat format, texel_kind kind, vks_encoding encoding, float exposure) {
    const uint32_t band = WIDTH * ((1u << kind.bits[kind.channels / 2]) / WIDTH + 3);
    const uint32_t count = band * kind.channels + 8 * WIDTH;
    test_image image = image_create(WIDTH, (int32_t)(count / WIDTH), (int32_t)kind.channels);
    vks_hog_desc desc = view_gradients((vks_size){image.width, image.height}, format);
    desc.frame.encoding = encoding;
    desc.frame.exposure = exposure;
    uint8_t *texels = allocate(count, kind.size);
    test_random random = {format};
    random_fill(&random, texels, count * kind.size);
    for (uint32_t i = 0; i < count * kind.channels; i++) {
        const uint32_t at = i / kind.channels, channel = i % kind.channels,
                       bits = kind.bits[channel];
        uint32_t code = at / band == channel ? at * 40503u : 0;
        code = (at / band >= kind.channels ? random_bits(&random) : code) % (1u << bits);
        const int byte = to_byte(kind.value(code, bits), &kind, &desc.frame);
        image.pixels[i] = (uint8_t)(byte < 0 ? 0 : byte);
        put_bits(texels + at * kind.size, kind.first_bit[channel], bits, byte < 0 ? 0 : code);
        if (kind.value == short_float)
            put_bits(texels + at * kind.size, kind.first_bit[channel] - 16, 16, 0);
    }
    const picture_desc picture = {.size = {image.width, image.height},
                                  .format = format,
                                  .layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                                  .texels = texels,
                                  .byte_count = count * kind.size};
    const vks_hog_desc plain = host_gradients(image_frame(&image));
    assert_view_matches(&desc, &picture, &plain, image.pixels);
    free(texels);
    image_free(&image);
}

static void check_every_code(VkFormat format, texel_kind kind) {
    check_exposed(format, kind, VKS_ENCODING_BY_FORMAT, 0);
}

static const texel_kind r8 = {1, 1, {8}, {0}, unorm, false};
static const texel_kind rgba8 = {3, 4, {8, 8, 8}, {0, 8, 16}, unorm, false};
static const texel_kind bgra8 = {3, 4, {8, 8, 8}, {16, 8, 0}, unorm, false};
static const texel_kind rgb565 = {3, 2, {5, 6, 5}, {11, 5, 0}, unorm, false};
static const texel_kind rgb10 = {3, 4, {10, 10, 10}, {0, 10, 20}, unorm, false};
static const texel_kind bgr10 = {3, 4, {10, 10, 10}, {20, 10, 0}, unorm, false};
static const texel_kind rgba16 = {3, 8, {16, 16, 16}, {0, 16, 32}, unorm, false};
static const texel_kind rgb11f = {3, 4, {11, 11, 10}, {0, 11, 22}, packed_float, true};
static const texel_kind rgba16f = {3, 8, {16, 16, 16}, {0, 16, 32}, half_float, true};
static const texel_kind rgba32f = {3, 16, {16, 16, 16}, {16, 48, 80}, short_float, true};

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

static void other_depths_are_rounded(void **state) {
    (void)state;
    check_every_code(VK_FORMAT_R5G6B5_UNORM_PACK16, rgb565);
    check_every_code(VK_FORMAT_A2B10G10R10_UNORM_PACK32, rgb10);
    check_every_code(VK_FORMAT_A2R10G10B10_UNORM_PACK32, bgr10);
    check_every_code(VK_FORMAT_R16G16B16A16_UNORM, rgba16);
}

static void floats_are_clamped_and_encoded(void **state) {
    (void)state;
    check_every_code(VK_FORMAT_B10G11R11_UFLOAT_PACK32, rgb11f);
    check_every_code(VK_FORMAT_R16G16B16A16_SFLOAT, rgba16f);
    check_every_code(VK_FORMAT_R32G32B32A32_SFLOAT, rgba32f);
}

static void the_host_says_how_values_are_encoded(void **state) {
    (void)state;
    check_exposed(VK_FORMAT_A2B10G10R10_UNORM_PACK32, rgb10, VKS_ENCODING_LINEAR, 0);
    check_exposed(VK_FORMAT_B10G11R11_UFLOAT_PACK32, rgb11f, VKS_ENCODING_SRGB, 0);
    check_exposed(VK_FORMAT_R8G8B8A8_SRGB, rgba8, VKS_ENCODING_SRGB, 0);
}

static void exposure_multiplies_the_light(void **state) {
    (void)state;
    check_exposed(VK_FORMAT_B10G11R11_UFLOAT_PACK32, rgb11f, VKS_ENCODING_BY_FORMAT, 0.01f);
    check_exposed(VK_FORMAT_B10G11R11_UFLOAT_PACK32, rgb11f, VKS_ENCODING_SRGB, 0.3f);
    check_exposed(VK_FORMAT_R8_UNORM, r8, VKS_ENCODING_BY_FORMAT, 2.5f);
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
    desc = view_gradients(picture.size, picture.format);
    desc.frame.exposure = NAN;
    ASSERT_INVALID(vks_plan_create, "frame.exposure is nan", host.context, &desc.base, &refused);
    desc.frame.exposure = -1;
    ASSERT_INVALID(vks_plan_create, "frame.exposure is -1", host.context, &desc.base, &refused);
    desc.frame.encoding = (vks_encoding)3;
    ASSERT_INVALID(vks_plan_create, "frame.encoding is 3", host.context, &desc.base, &refused);
    desc.frame.format = VKS_FORMAT_RGBA8;
    ASSERT_INVALID(vks_plan_create, "unless the frame is an image view", host.context, &desc.base,
                   &refused);
}

/* The list is full, so that all of the output is defined. */
static void a_dlib_model_searches_a_view(void **state) {
    (void)state;
    vks_hog_desc plain;
    vks_hog_detect_defaults(&plain, sizeof plain, vks_model_faces());
    plain.frame = image_frame(&host.photo);
    plain.thresholds[0] = -100;
    plain.grouping = VKS_GROUP_NONE;
    plain.max_hits = 64;
    plain.clip = false;
    vks_hog_desc desc = plain;
    desc.frame.format = VKS_FORMAT_IMAGE_VIEW;
    desc.frame.view_format = VK_FORMAT_R8_UNORM;
    const picture_desc picture = {.size = {host.photo.width, host.photo.height},
                                  .format = VK_FORMAT_R8_UNORM,
                                  .layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                                  .texels = host.photo.pixels,
                                  .byte_count = image_bytes(&host.photo)};
    assert_view_matches(&desc, &picture, &plain, host.photo.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {HOST_TEST(unorm_views_give_the_stored_bytes),
                                       HOST_TEST(srgb_views_give_the_stored_bytes),
                                       HOST_TEST(grey_srgb_views_give_the_stored_bytes),
                                       HOST_TEST(other_depths_are_rounded),
                                       HOST_TEST(floats_are_clamped_and_encoded),
                                       HOST_TEST(the_host_says_how_values_are_encoded),
                                       HOST_TEST(exposure_multiplies_the_light),
                                       HOST_TEST(views_turn_and_mirror_in_either_layout),
                                       HOST_TEST(a_frame_may_be_the_corner_of_a_larger_view),
                                       HOST_TEST(a_slot_follows_rotating_targets),
                                       HOST_TEST(a_view_becomes_grey),
                                       HOST_TEST(a_dlib_model_searches_a_view),
                                       HOST_TEST(wrong_views_are_refused)};
    host_open(false);
    return RUN_HOST_TESTS(tests);
}
