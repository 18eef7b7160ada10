/* Two-plane images behind the host's immutable YCbCr sampler, as Android's cameras deliver them. */
#include "gpu/picture.h"
#include "passes/frame/input.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 70, HEIGHT = 46, LUMA_BYTES = WIDTH * HEIGHT, SKIPPED = 77 };

static const VkFormat format = VK_FORMAT_G8_B8R8_2PLANE_420_UNORM;

typedef struct camera {
    VkSamplerYcbcrModelConversion model;
    double red_share, blue_share; /* Of luma. */
    VkSamplerYcbcrConversionInfo conversion;
    VkSampler sampler;
} camera;

static camera cameras[] = {
    {.model = VK_SAMPLER_YCBCR_MODEL_CONVERSION_YCBCR_601, .red_share = .299, .blue_share = .114},
    {.model = VK_SAMPLER_YCBCR_MODEL_CONVERSION_YCBCR_709,
     .red_share = .2126,
     .blue_share = .0722}};

static void create_sampler(camera *source) {
    VkFormatProperties support;
    vk.GetPhysicalDeviceFormatProperties(host.physical_device, format, &support);
    const VkChromaLocation location =
        support.optimalTilingFeatures & VK_FORMAT_FEATURE_MIDPOINT_CHROMA_SAMPLES_BIT
            ? VK_CHROMA_LOCATION_MIDPOINT
            : VK_CHROMA_LOCATION_COSITED_EVEN;
    const VkSamplerYcbcrConversionCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_YCBCR_CONVERSION_CREATE_INFO,
        .format = format,
        .ycbcrModel = source->model,
        .ycbcrRange = VK_SAMPLER_YCBCR_RANGE_ITU_FULL,
        .xChromaOffset = location,
        .yChromaOffset = location,
        .chromaFilter = VK_FILTER_NEAREST};
    source->conversion.sType = VK_STRUCTURE_TYPE_SAMPLER_YCBCR_CONVERSION_INFO;
    ASSERT_VK(
        vk.CreateSamplerYcbcrConversion(host.device, &info, NULL, &source->conversion.conversion));
    const VkSamplerCreateInfo sampler = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                         .pNext = &source->conversion,
                                         .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                         .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                         .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
    ASSERT_VK(vk.CreateSampler(host.device, &sampler, NULL, &source->sampler));
}

/* The standards' conversion. False if a channel lies so near a half that devices may differ. */
static bool convert(const camera *source, int luma, const uint8_t *pair, uint8_t *rgb) {
    const double red = luma + 2 * (1 - source->red_share) * (pair[1] - 128);
    const double blue = luma + 2 * (1 - source->blue_share) * (pair[0] - 128);
    const double green = (luma - source->red_share * red - source->blue_share * blue) /
                         (1 - source->red_share - source->blue_share);
    const double exact[] = {red, green, blue};
    bool clear = true;
    for (int i = 0; i < 3; i++) {
        rgb[i] = (uint8_t)lround(fmin(fmax(exact[i], 0), 255));
        clear = clear && fabs(exact[i] - round(exact[i])) < 0.1;
    }
    return clear;
}

extern const vks_shader vks_shader_test_copy_words;

/* An operator whose output is the converted frame that the others work on. */
typedef struct viewer_desc {
    vks_plan_desc base;
    vks_frame frame;
} viewer_desc;

static vks_status describe_viewer(const vks_plan_desc *desc, vks_recipe *recipe, vks_error *error) {
    vks_pixels pixels;
    VKS_TRY(
        vks_add_frame_input(recipe, &((const viewer_desc *)desc)->frame, false, 0, &pixels, error));
    const vks_pass pass = {
        .shader = &vks_shader_test_copy_words,
        .bindings = {pixels.buffer, vks_recipe_output(recipe, "pixels", VKS_CONTENT_BYTES,
                                                      pixels.item_size, true)},
        .groups = pixels.item_size / 4};
    vks_recipe_pass(recipe, &pass);
    return VKS_OK;
}

static void assert_pixels(const camera *source, const picture_desc *picture, uint32_t rotation,
                          const test_image *expected) {
    static const vks_operator viewer = {"viewer", VKS_DESC_TYPE(viewer_desc, base),
                                        describe_viewer};
    /* Every slot may take a descriptor for each plane. */
    const viewer_desc desc = {{sizeof desc, &viewer, VKS_PLAN_MAX_SLOTS},
                              {.width = WIDTH,
                               .height = HEIGHT,
                               .format = VKS_FORMAT_IMAGE_VIEW,
                               .rotation = rotation,
                               .ycbcr_sampler = source->sampler}};
    const host_picture image = picture_create(picture);
    const host_plan plan = host_plan_create(host.context, &desc.base, NULL);
    ASSERT_OK(vks_plan_bind_view(plan.plan, 1, 0, image.view, picture->layout, &test_error));
    const uint8_t *actual = host_plan_run(&plan, 1);
    int wrong = 0;
    for (int i = 0; i < 3 * WIDTH * HEIGHT; i++)
        if (actual[i / 3 * 4 + i % 3] != expected->pixels[i] && wrong++ < 8)
            print_error("channel %d of pixel %d is %d, not %d\n", i % 3, i / 3,
                        actual[i / 3 * 4 + i % 3], expected->pixels[i]);
    host_plan_destroy(&plan);
    picture_destroy(&image);
    assert_int_equal(wrong, 0);
}

static void check_camera(const camera *source, uint32_t rotation) {
    uint8_t planes[LUMA_BYTES * 3 / 2];
    test_image image = image_create(WIDTH, HEIGHT, 3);
    test_random random = {source->model + rotation};
    random_fill(&random, planes, LUMA_BYTES);
    /* One chroma pair for the whole picture, since samplers differ in where they site them. */
    uint8_t pair[2];
    do
        random_fill(&random, pair, sizeof pair);
    while (!convert(source, 0, pair, image.pixels));
    for (int i = 0; i < LUMA_BYTES; i++) {
        planes[LUMA_BYTES + i / 2] = pair[i / 2 % 2];
        convert(source, planes[i], pair, image.pixels + 3 * i);
    }
    const picture_desc picture = {.size = {WIDTH, HEIGHT},
                                  .format = format,
                                  .layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                                  .texels = planes,
                                  .byte_count = sizeof planes,
                                  .conversion = &source->conversion};
    test_image turned = image_turn_clockwise(&image);
    assert_pixels(source, &picture, rotation, rotation ? &turned : &image);
    image_free(&turned);
    image_free(&image);
}

/* On one context, so that a pipeline with the other sampler would show. */
static void each_sampler_gives_its_own_colours(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cameras); i++)
        create_sampler(&cameras[i]);
    for (uint32_t rotation = 0; rotation <= 90; rotation += 90)
        for (size_t i = 0; i < COUNT_OF(cameras); i++)
            check_camera(&cameras[i], rotation);
    vks_context_destroy(host.context);
    host.context = NULL;
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        vk.DestroySampler(host.device, cameras[i].sampler, NULL);
        vk.DestroySamplerYcbcrConversion(host.device, cameras[i].conversion.conversion, NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {HOST_TEST(each_sampler_gives_its_own_colours)};
    host_open(true);
    if (host.ycbcr)
        return RUN_HOST_TESTS(tests);
    print_error("NOT TESTED: %s has no YCbCr samplers. SwiftShader has them.\n",
                host.properties.deviceName);
    host_close();
    return SKIPPED;
}
