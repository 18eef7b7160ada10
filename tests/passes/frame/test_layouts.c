/* However a picture is stored, it gives the bits of the same picture in tight grey or RGB rows. */
#include "ops/hog/harness.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

/* Gradients show each pixel. The scores read them through both HOG pipelines, with resizing. */
enum { GRADIENTS, FUSED_SCORES, GENERAL_SCORES, READER_COUNT };

static vks_hog_desc reader_desc(int reader, const test_image *image) {
    vks_hog_desc desc =
        hog_desc(reader == GRADIENTS ? vks_hog_gradients_defaults : vks_hog_scores_defaults,
                 reader == FUSED_SCORES ? small : odd, image);
    desc.padding = (vks_size){16, 16};
    desc.scale = 1.3;
    return desc;
}

static void check_frame(vks_frame frame, const uint8_t *bytes, const test_image *upright,
                        vks_rect roi) {
    for (int reader = 0; reader < READER_COUNT; reader++) {
        vks_hog_desc desc = reader_desc(reader, upright);
        desc.roi = roi;
        const hog_run expected = hog_start(&desc, upright->pixels);
        desc.frame = frame;
        assert_same_output(&expected, &desc, bytes);
        vks_job_destroy(expected.job);
    }
}

static const vks_rect whole = {0};

/* Gaps and alpha hold noise. The last row has no gap after it, as in a camera's buffer. */
static void check_packed(const test_image *image, vks_format format, uint32_t gap) {
    const bool alpha = format == VKS_FORMAT_RGBA8 || format == VKS_FORMAT_BGRA8;
    const bool reversed = format == VKS_FORMAT_BGR8 || format == VKS_FORMAT_BGRA8;
    const size_t pixel_size = (size_t)image->channels + alpha;
    const size_t stride = (size_t)image->width * pixel_size + gap;
    const size_t size = stride * (size_t)image->height - gap;
    uint8_t *bytes = allocate(size, 1);
    random_fill(&(test_random){gap}, bytes, size);
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++) {
            uint8_t *pixel = bytes + (size_t)y * stride + (size_t)x * pixel_size;
            for (int32_t c = 0; c < image->channels; c++)
                pixel[reversed ? 2 - c : c] = image_at(image, x, y)[c];
        }
    vks_frame frame = image_frame(image);
    frame.format = format;
    frame.row_stride = gap ? (uint32_t)stride : 0;
    check_frame(frame, bytes, image, whole);
    free(bytes);
}

static void formats_and_row_strides_change_no_bit(void **state) {
    (void)state;
    const uint32_t gaps[] = {0, 1, 2, 7, 256};
    for (int format = VKS_FORMAT_GREY8; format <= VKS_FORMAT_BGRA8; format++) {
        test_image part =
            image_crop(format == VKS_FORMAT_GREY8 ? &grey : &colour, (vks_rect){20, 30, 83, 67});
        for (size_t i = 0; i < COUNT_OF(gaps); i++)
            check_packed(&part, (vks_format)format, gaps[i]);
        image_free(&part);
    }
}

static test_image make_upright(const test_image *stored, uint32_t rotation, bool mirror) {
    test_image image = *stored;
    image.pixels = duplicate(stored->pixels, image_bytes(stored));
    const uint32_t turns = rotation / 90;
    for (uint32_t step = 0; step < turns + mirror; step++) {
        const test_image next = step < turns ? image_turn_clockwise(&image) : image_mirror(&image);
        image_free(&image);
        image = next;
    }
    return image;
}

static void rotation_and_mirroring_give_the_upright_picture(void **state) {
    (void)state;
    test_image stored = image_crop(&colour, (vks_rect){20, 30, 83, 70});
    for (uint32_t i = 0; i < 8; i++) {
        vks_frame frame = image_frame(&stored);
        frame.rotation = i / 2 * 90;
        frame.mirror = i % 2;
        test_image upright = make_upright(&stored, frame.rotation, frame.mirror);
        check_frame(frame, stored.pixels, &upright, whole);
        check_frame(frame, stored.pixels, &upright, (vks_rect){3, 8, upright.width - 4, 59});
        image_free(&upright);
    }
    image_free(&stored);
}

typedef void (*to_rgb)(vks_ycbcr matrix, int32_t luma, int32_t cb, int32_t cr, uint8_t *rgb);

static uint8_t saturate(double value) {
    return (uint8_t)fmin(255, fmax(0, floor(value + 0.5)));
}

/* OpenCV's fixed point: 20 bits of fraction, and no luma below 16. */
static void opencv_rgb(vks_ycbcr matrix, int32_t luma, int32_t cb, int32_t cr, uint8_t *rgb) {
    (void)matrix;
    const double y = fmax(0, luma - 16) * 1220542;
    rgb[0] = saturate((y + 1673527 * cr) * 0x1p-20);
    rgb[1] = saturate((y - 852492 * cr - 409993 * cb) * 0x1p-20);
    rgb[2] = saturate((y + 2116026 * cb) * 0x1p-20);
}

static void standard_rgb(vks_ycbcr matrix, int32_t luma, int32_t cb, int32_t cr, uint8_t *rgb) {
    const bool bt709 = matrix >= VKS_YCBCR_BT709_FULL, limited = matrix == VKS_YCBCR_BT709_LIMITED;
    const double kr = bt709 ? 0.2126 : 0.299, kb = bt709 ? 0.0722 : 0.114;
    const double y = limited ? (luma - 16) * 255.0 / 219 : luma, gain = limited ? 255.0 / 224 : 1;
    const double red = y + 2 * (1 - kr) * gain * cr, blue = y + 2 * (1 - kb) * gain * cb;
    rgb[0] = saturate(red);
    rgb[1] = saturate((y - kr * red - kb * blue) / (1 - kr - kb));
    rgb[2] = saturate(blue);
}

static test_image decode(vks_frame frame, const uint8_t *bytes, to_rgb convert) {
    const size_t width = (size_t)frame.width, stride = frame.row_stride ? frame.row_stride : width;
    const size_t offset = frame.chroma_offset ? frame.chroma_offset : stride * (size_t)frame.height;
    const size_t chroma_stride = frame.chroma_stride ? frame.chroma_stride
                                 : stride > width    ? stride
                                                     : width + width % 2;
    const bool cr_first = frame.format == VKS_FORMAT_NV21;
    const test_image image = image_create(frame.width, frame.height, 3);
    for (size_t y = 0; y < (size_t)frame.height; y++)
        for (size_t x = 0; x < width; x++) {
            const uint8_t *pair = bytes + offset + y / 2 * chroma_stride + x / 2 * 2;
            convert(frame.ycbcr, bytes[y * stride + x], pair[cr_first] - 128, pair[!cr_first] - 128,
                    image_at(&image, (int32_t)x, (int32_t)y));
        }
    return image;
}

static void nv12_gives_the_colours_that_opencv_gave(void **state) {
    (void)state;
    test_image planes = image_load(COMMITTED_CASES "/nv12_planes.png");
    test_image expected = image_load(COMMITTED_CASES "/nv12_colour.png");
    vks_frame frame = image_frame(&expected);
    frame.format = VKS_FORMAT_NV12;
    frame.ycbcr = VKS_YCBCR_BT601_LIMITED;
    test_image decoded = decode(frame, planes.pixels, opencv_rgb);
    assert_memory_equal(decoded.pixels, expected.pixels, image_bytes(&expected));
    check_frame(frame, planes.pixels, &expected, whole);
    image_free(&decoded);
    image_free(&expected);
    image_free(&planes);
}

static void planes_may_have_any_size_stride_and_place(void **state) {
    (void)state;
    static const vks_frame frames[] = {
        {.width = 130, .height = 98},
        {.width = 83, .height = 67},
        {.width = 83, .height = 66, .row_stride = 85, .rotation = 90},
        {.width = 82, .height = 67, .row_stride = 96, .rotation = 270, .mirror = true},
        {.width = 83, .height = 67, .row_stride = 87, .chroma_offset = 6001, .chroma_stride = 91}};
    test_image noise = image_noise(200, 100, 1, 3);
    for (size_t i = 0; i < 2 * COUNT_OF(frames); i++) {
        vks_frame frame = frames[i / 2];
        frame.format = i % 2 ? VKS_FORMAT_NV21 : VKS_FORMAT_NV12;
        frame.ycbcr = VKS_YCBCR_BT601_LIMITED;
        test_image stored = decode(frame, noise.pixels, opencv_rgb);
        test_image upright = make_upright(&stored, frame.rotation, frame.mirror);
        check_frame(frame, noise.pixels, &upright, i % 2 ? whole : (vks_rect){5, 3, 55, 61});
        image_free(&upright);
        image_free(&stored);
    }
    image_free(&noise);
}

/* Their rounding is not promised: one level in each of four neighbours moves a magnitude by less
 * than 3. */
static void the_other_matrices_follow_their_standards(void **state) {
    (void)state;
    const vks_ycbcr matrices[] = {VKS_YCBCR_BT601_FULL, VKS_YCBCR_BT709_FULL,
                                  VKS_YCBCR_BT709_LIMITED};
    test_image noise = image_noise(64, 96, 1, 4);
    for (size_t i = 0; i < image_bytes(&noise); i++)
        noise.pixels[i] = (uint8_t)(16 + noise.pixels[i] * 219 / 255);
    for (size_t i = 0; i < COUNT_OF(matrices); i++) {
        vks_hog_desc desc = hog_desc(vks_hog_gradients_defaults, odd, &noise);
        desc.frame =
            (vks_frame){.width = 64, .height = 64, .format = VKS_FORMAT_NV12, .ycbcr = matrices[i]};
        test_image decoded = decode(desc.frame, noise.pixels, standard_rgb);
        const ref_gradients expected =
            ref_compute_gradients(vks_model_get_desc(odd), &decoded, desc.padding);
        const hog_run run = hog_start(&desc, noise.pixels);
        const vks_hog_gradient *found = run.output;
        for (int32_t at = 0; at < 64 * 64; at++) {
            const float magnitude = found[at].votes[0] + found[at].votes[1];
            const float wanted = expected.pixels[at].votes[0] + expected.pixels[at].votes[1];
            assert_floats_close("magnitude", &magnitude, &wanted, 1, 3);
        }
        vks_job_destroy(run.job);
        free(expected.pixels);
        image_free(&decoded);
    }
    image_free(&noise);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(formats_and_row_strides_change_no_bit),
        GPU_TEST(rotation_and_mirroring_give_the_upright_picture),
        GPU_TEST(nv12_gives_the_colours_that_opencv_gave),
        GPU_TEST(planes_may_have_any_size_stride_and_place),
        GPU_TEST(the_other_matrices_follow_their_standards),
    };
    return RUN_HOG_TESTS(tests);
}
