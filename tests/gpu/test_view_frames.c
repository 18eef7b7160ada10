/* vks_plan_set_view_frame, seen through the grey operator, which passes a grey picture on. */
#include "gpu/picture.h"

#include <math.h>
#include <stdlib.h>
#include <vksight/pixels.h>

enum { WIDTH = 48, HEIGHT = 30 };
static const vks_rect whole = {0};

static host_plan create_plan(VkFormat format) {
    vks_grey_desc desc;
    vks_grey_defaults(&desc, sizeof desc);
    desc.frame = vks_view_frame((VkExtent2D){WIDTH, HEIGHT}, format);
    desc.base.slot_count = 2;
    return host_plan_create(host.context, &desc.base, NULL);
}

static vks_frame frame_of(const test_image *image, VkFormat format) {
    return vks_view_frame((VkExtent2D){(uint32_t)image->width, (uint32_t)image->height}, format);
}

static host_picture bind_picture(const host_plan *plan, uint32_t slot, const test_image *image,
                                 VkFormat format) {
    const picture_desc desc = {.size = {image->width, image->height},
                               .format = format,
                               .layout = VK_IMAGE_LAYOUT_GENERAL,
                               .texels = image->pixels,
                               .byte_count = image_bytes(image)};
    const host_picture picture = picture_create(&desc);
    ASSERT_OK(vks_plan_bind_view(plan->plan, slot, 0, picture.view, desc.layout, &test_error));
    return picture;
}

/* The share of texel `at` in a pixel: by area when reducing, and linear when enlarging. */
static double weight(int32_t pixel, int32_t at, double scale) {
    if (scale < 1)
        return fmax(1 - fabs((pixel + 0.5) * scale - 0.5 - at), 0);
    return fmax(fmin((pixel + 1) * scale, at + 1) - fmax(pixel * scale, at), 0) / scale;
}

static int32_t nearest(int32_t at, int32_t count) {
    return at < 0 ? 0 : at < count ? at : count - 1;
}

static double scaled_pixel(const test_image *region, int32_t x, int32_t y) {
    const double scale = fmax((double)region->width / WIDTH, (double)region->height / HEIGHT);
    double sum = 0;
    for (int32_t v = (int32_t)(y * scale) - 1; v <= (y + 1) * scale + 1; v++)
        for (int32_t u = (int32_t)(x * scale) - 1; u <= (x + 1) * scale + 1; u++)
            sum += weight(x, u, scale) * weight(y, v, scale) *
                   *image_at(region, nearest(u, region->width), nearest(v, region->height));
    return sum;
}

static void assert_scaled(const uint8_t *pixels, const test_image *upright, vks_rect part) {
    test_image region = image_crop(upright, part);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const double expected = scaled_pixel(&region, i % WIDTH, i / WIDTH);
        if (fabs(pixels[i] - expected) > 0.51)
            FAIL("of %d x %d at (%d, %d), pixel (%d, %d) is %d and not %.2f", part.width,
                 part.height, part.x, part.y, i % WIDTH, i / WIDTH, pixels[i], expected);
    }
    image_free(&region);
}

static void a_region_moves_and_is_scaled_with_nothing_made(void **state) {
    (void)state;
    static const vks_rect regions[] = {
        {0, 0, WIDTH, HEIGHT}, {153, 91, WIDTH, HEIGHT}, {0, 0, 201, 121}, {9, 5, 77, 48},
        {30, 3, 19, 110},      {2, 100, 190, 21},        {40, 50, 17, 9},  {200, 120, 1, 1}};
    test_image image = image_noise(201, 121, 1, 1);
    const vks_frame frame = frame_of(&image, VK_FORMAT_R8_UNORM);
    const host_plan plan = create_plan(frame.view_format);
    const host_picture picture = bind_picture(&plan, 0, &image, frame.view_format);
    ASSERT_OK(vks_plan_set_view_frame(plan.plan, 0, 0, &frame, whole, &test_error));
    assert_scaled(host_plan_run(&plan, 0), &image, regions[2]);
    spy_reset();
    spy.watch_heap = true;
    for (size_t i = 0; i < COUNT_OF(regions); i++)
        ASSERT_OK(vks_plan_set_view_frame(plan.plan, 0, 0, &frame, regions[i], &test_error));
    assert_int_equal(spy.created, 0);
    spy_reset();
    for (size_t i = 0; i < COUNT_OF(regions); i++) {
        ASSERT_OK(vks_plan_set_view_frame(plan.plan, 0, 0, &frame, regions[i], &test_error));
        assert_scaled(host_plan_run(&plan, 0), &image, regions[i]);
    }
    host_plan_destroy(&plan);
    picture_destroy(&picture);
    image_free(&image);
}

static void a_region_is_of_the_upright_picture(void **state) {
    (void)state;
    test_image stored = image_noise(90, 70, 1, 2), turned = image_noise(90, 70, 1, 2);
    vks_frame frame = frame_of(&stored, VK_FORMAT_R8_UNORM);
    const host_plan plan = create_plan(frame.view_format);
    const host_picture picture = bind_picture(&plan, 0, &stored, frame.view_format);
    const vks_rect region = {3, 11, 64, 40};
    for (frame.rotation = 0; frame.rotation < 360; frame.rotation += 90) {
        test_image mirrored = image_mirror(&turned);
        for (int mirror = 0; mirror < 2; mirror++) {
            frame.mirror = mirror;
            ASSERT_OK(vks_plan_set_view_frame(plan.plan, 0, 0, &frame, region, &test_error));
            assert_scaled(host_plan_run(&plan, 0), mirror ? &mirrored : &turned, region);
        }
        const test_image next = image_turn_clockwise(&turned);
        image_free(&mirrored);
        image_free(&turned);
        turned = next;
    }
    host_plan_destroy(&plan);
    picture_destroy(&picture);
    image_free(&turned);
    image_free(&stored);
}

/* Half of the light of level 200 is level 146. The other slot keeps the plan's own frame. */
static void format_and_exposure_change_for_one_slot(void **state) {
    (void)state;
    test_image image = image_create(WIDTH, HEIGHT, 4);
    memset(image.pixels, 200, image_bytes(&image));
    vks_frame frame = frame_of(&image, VK_FORMAT_B8G8R8A8_SRGB);
    const host_plan plan = create_plan(VK_FORMAT_R8G8B8A8_UNORM);
    const host_picture own = bind_picture(&plan, 0, &image, VK_FORMAT_R8G8B8A8_UNORM);
    const host_picture other = bind_picture(&plan, 1, &image, frame.view_format);
    for (int dark = 0; dark < 2; dark++) {
        frame.exposure = dark ? 0.5f : 1;
        ASSERT_OK(vks_plan_set_view_frame(plan.plan, 1, 0, &frame, whole, &test_error));
        assert_int_equal(*(const uint8_t *)host_plan_run(&plan, 1), dark ? 146 : 200);
        assert_int_equal(*(const uint8_t *)host_plan_run(&plan, 0), 200);
    }
    host_plan_destroy(&plan);
    picture_destroy(&own);
    picture_destroy(&other);
    image_free(&image);
}

static void wrong_frames_are_refused_and_change_nothing(void **state) {
    (void)state;
    test_image image = image_noise(100, 60, 1, 3);
    const vks_frame good = frame_of(&image, VK_FORMAT_R8_UNORM),
                    colour = frame_of(&image, VK_FORMAT_R8G8B8A8_UNORM),
                    depth = frame_of(&image, VK_FORMAT_D32_SFLOAT), bytes = image_frame(&image),
                    huge = vks_view_frame((VkExtent2D){64 * WIDTH + 1, 1}, good.view_format);
    const host_plan made = create_plan(good.view_format);
    vks_plan *plan = made.plan;
    const host_picture picture = bind_picture(&made, 0, &image, good.view_format);
    const vks_rect region = {1, 2, 80, 50}, outside = {21, 2, 80, 50};
    ASSERT_OK(vks_plan_set_view_frame(plan, 0, 0, &good, region, &test_error));
    ASSERT_INVALID(vks_plan_set_view_frame, "region is 80 x 50 at (21, 2)", plan, 0, 0, &good,
                   outside);
    ASSERT_INVALID(vks_plan_set_view_frame, "slot is 2", plan, 2, 0, &good, whole);
    ASSERT_INVALID(vks_plan_set_view_frame, "input is 1", plan, 0, 1, &good, whole);
    ASSERT_INVALID(vks_plan_set_view_frame, "frame is NULL", plan, 0, 0, NULL, whole);
    ASSERT_INVALID(vks_plan_set_view_frame, "it must be grey", plan, 0, 0, &colour, whole);
    ASSERT_INVALID(vks_plan_set_view_frame, "VKS_FORMAT_IMAGE_VIEW", plan, 0, 0, &bytes, whole);
    ASSERT_REFUSED(vks_plan_set_view_frame(plan, 0, 0, &depth, whole, &test_error), VKS_UNSUPPORTED,
                   "view_format");
    ASSERT_REFUSED(vks_plan_set_view_frame(plan, 0, 0, &huge, whole, &test_error), VKS_UNSUPPORTED,
                   "at most 64 times");
    assert_scaled(host_plan_run(&made, 0), &image, region);
    host_plan_destroy(&made);
    picture_destroy(&picture);

    const vks_hog_desc desc = host_gradients(bytes);
    const host_plan buffered = host_plan_create(host.context, &desc.base, NULL);
    ASSERT_INVALID(vks_plan_set_view_frame, "is a buffer", buffered.plan, 0, 0, &good, whole);
    host_plan_destroy(&buffered);
    image_free(&image);
}

int main(void) {
    const struct CMUnitTest tests[] = {HOST_TEST(a_region_moves_and_is_scaled_with_nothing_made),
                                       HOST_TEST(a_region_is_of_the_upright_picture),
                                       HOST_TEST(format_and_exposure_change_for_one_slot),
                                       HOST_TEST(wrong_frames_are_refused_and_change_nothing)};
    host_open(false);
    return RUN_HOST_TESTS(tests);
}
