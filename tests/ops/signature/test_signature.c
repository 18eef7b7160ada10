/* Signatures of pictures whose histograms are known. The self-test compares a busy one with NumPy.
 */
#include "support/gpu.h"
#include "support/image.h"
#include "track/boxes.h"

#include <string.h>
#include <vksight/hog.h>
#include <vksight/signature.h>

enum { BANDS = 4, BINS = VKS_SIGNATURE_SIZE / BANDS, ROOM = 4 };

typedef struct few_signatures {
    vks_descriptor_list list;
    uint8_t bins[ROOM][BANDS][BINS];
} few_signatures;

static vks_signature_desc signature_desc(vks_frame frame) {
    vks_signature_desc desc;
    vks_signature_defaults(&desc, sizeof desc);
    desc.frame = frame;
    desc.max_boxes = ROOM;
    return desc;
}

static few_signatures take(vks_frame frame, const void *pixels, const few_boxes *few) {
    const vks_signature_desc desc = signature_desc(frame);
    vks_job *job = gpu_job(&desc.base);
    memcpy(vks_job_get_input(job, 0, 1), few, (size_t)vks_job_get_input_port(job, 1)->size);
    const vks_descriptor_list *list = gpu_run(job, pixels);
    few_signatures taken = {0};
    assert_in_range(list->count, 0, ROOM);
    memcpy(&taken, list, sizeof *list + (size_t)list->count * VKS_SIGNATURE_SIZE);
    vks_job_destroy(job);
    return taken;
}

/* The box is at 10, 20. Outside its bands, the picture is green. */
static void each_band_has_the_histogram_of_its_middle(void **state) {
    (void)state;
    static const uint8_t colours[BANDS + 1][3] = {
        {0, 0, 0}, {255, 255, 255}, {115, 75, 75}, {34, 34, 34}, {0, 255, 0}};
    test_image image = image_create(61, 130, 3);
    for (int32_t y = 0; y < image.height; y++)
        for (int32_t x = 0; x < image.width; x++)
            memcpy(image_at(&image, x, y),
                   colours[x >= 20 && x < 40 && y >= 30 && y < 110 ? (y - 30) / 20 : BANDS], 3);
    few_boxes few = {0};
    add_box(&few, 10, 20);
    few_signatures expected = {.list.count = 1,
                               .bins[0] = {{[4] = 255},
                                           {[27 + 4] = 255},
                                           {[9 + 7] = 255},
                                           {[4] = 255 * 3 / 5, [9 + 4] = 255 * 2 / 5}}};
    vks_frame frame = image_frame(&image);
    few_signatures taken = take(frame, image.pixels, &few);
    assert_memory_equal(&taken, &expected, sizeof taken);

    test_image turned = image_turn_clockwise(&image);
    frame = image_frame(&turned);
    frame.rotation = 270;
    taken = take(frame, turned.pixels, &few);
    assert_memory_equal(&taken, &expected, sizeof taken);

    frame = image_frame(&image);
    frame.format = VKS_FORMAT_BGR8;
    expected.bins[0][2][9 + 7] = 0;
    expected.bins[0][2][9 + 5] = 255;
    taken = take(frame, image.pixels, &few);
    assert_memory_equal(&taken, &expected, sizeof taken);
    image_free(&turned);
    image_free(&image);
}

static void wild_boxes_are_clipped_and_lists_cut(void **state) {
    (void)state;
    static const uint8_t pixels[] = {85, 85, 85};
    const vks_frame frame = {.width = 3, .height = 1, .format = VKS_FORMAT_GREY8};
    few_boxes few = {.list.count = UINT32_MAX,
                     .boxes = {{-9, -9, INT32_MAX, INT32_MAX, .score = 1},
                               {INT32_MAX, 0, INT32_MAX, 1, .score = 1},
                               {INT32_MIN, 0, INT32_MAX, 1, .score = 1},
                               {-1, 0, INT32_MIN, 1, .score = 1}}};
    few_signatures expected = {.list.count = ROOM}, taken = take(frame, pixels, &few);
    for (int band = 0; band < BANDS; band++)
        expected.bins[0][band][9 + 4] = 255;
    assert_memory_equal(&taken, &expected, sizeof taken);
    few.list.count = 0;
    assert_int_equal(take(frame, pixels, &few).list.count, 0);

    vks_signature_desc desc = signature_desc(frame);
    desc.max_boxes = 0;
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, "max_boxes");
    desc = signature_desc((vks_frame){0});
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, "frame");
}

static void a_detector_feeds_it_on_the_device(void **state) {
    (void)state;
    test_image image = image_load(GREY_PHOTO);
    vks_hog_desc hog;
    vks_hog_detect_defaults(&hog, sizeof hog, NULL);
    hog.frame = image_frame(&image);
    hog.max_hits = ROOM;
    vks_job *job = gpu_job(&hog.base);
    few_boxes few = {0};
    memcpy(&few, gpu_run(job, image.pixels), (size_t)vks_job_get_output_port(job, 0)->size);
    vks_job_destroy(job);
    assert_int_equal(few.list.count, 1);
    const few_signatures expected = take(hog.frame, image.pixels, &few);

    const vks_signature_desc desc = signature_desc(hog.frame);
    const vks_job_desc chain = {.struct_size = sizeof chain,
                                .plans = {&hog.base, &desc.base},
                                .links = &(vks_link){.to_plan = 1, .input = 1},
                                .link_count = 1};
    ASSERT_OK(vks_job_create_chain(gpu_runner(), &chain, &job, &test_error));
    memcpy(vks_job_get_input(job, 0, 1), image.pixels, image_bytes(&image));
    assert_memory_equal(gpu_run(job, image.pixels), &expected,
                        sizeof expected.list + VKS_SIGNATURE_SIZE);
    vks_job_destroy(job);
    image_free(&image);
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(each_band_has_the_histogram_of_its_middle),
                                       GPU_TEST(wild_boxes_are_clipped_and_lists_cut),
                                       GPU_TEST(a_detector_feeds_it_on_the_device)};
    return RUN_GPU_TESTS(tests);
}
