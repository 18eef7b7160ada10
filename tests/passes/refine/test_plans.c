/* A refined model gives the same bits however a plan gets its frame or spreads its work.
 * test_reference.py checks the values. */
#include "ops/hog/harness.h"
#include "support/refiner.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static vks_model *refined;

static vks_hog_desc refined_desc(const test_image *image) {
    vks_hog_desc desc = hog_desc(vks_hog_detect_defaults, refined, image);
    desc.max_proposals = 12;
    return desc;
}

static const vks_box_list *list_of(const hog_run *run) {
    return run->output;
}

static hog_run start(const vks_hog_desc *desc, const test_image *image) {
    const hog_run run = hog_start(desc, image->pixels);
    assert_true(list_of(&run)->count > 1);
    return run;
}

static void formats_and_rotations_agree(void **state) {
    (void)state;
    vks_hog_desc desc = refined_desc(&colour);
    const hog_run expected = start(&desc, &colour);
    const size_t pixels = image_bytes(&colour) / 3;
    uint8_t *bgra = allocate(pixels, 4);
    for (size_t i = 0; i < 3 * pixels; i++)
        bgra[i / 3 * 4 + 2 - i % 3] = colour.pixels[i];
    desc.frame.format = VKS_FORMAT_BGRA8;
    assert_same_output(&expected, &desc, bgra);
    test_image turned = image_turn_clockwise(&colour);
    desc.frame = image_frame(&turned);
    desc.frame.rotation = 270;
    assert_same_output(&expected, &desc, turned.pixels);
    image_free(&turned);
    free(bgra);
    vks_job_destroy(expected.job);
}

static void a_region_is_refined_as_if_it_were_the_frame(void **state) {
    (void)state;
    const vks_rect region = {13, 7, 170, 190};
    test_image part = image_crop(&grey, region);
    vks_hog_desc desc = refined_desc(&part);
    const hog_run alone = start(&desc, &part);
    desc = refined_desc(&grey);
    desc.roi = region;
    const hog_run inside = start(&desc, &grey);
    assert_int_equal(list_of(&inside)->count, list_of(&alone)->count);
    for (uint32_t i = 0; i < list_of(&alone)->count; i++) {
        vks_box box = vks_boxes(list_of(&alone))[i];
        box.x += region.x;
        box.y += region.y;
        assert_memory_equal(&box, vks_boxes(list_of(&inside)) + i, sizeof box);
    }
    vks_job_destroy(alone.job);
    vks_job_destroy(inside.job);
    image_free(&part);
}

static void parts_and_batches_agree(void **state) {
    (void)state;
    vks_hog_desc desc = refined_desc(&grey);
    const hog_run expected = start(&desc, &grey);
    for (desc.part_count = 2; desc.part_count <= VKS_HOG_MAX_PARTS; desc.part_count *= 5)
        assert_same_output(&expected, &desc, grey.pixels);
    desc.part_count = 1;
    desc.batch_size = 3;
    vks_job *job = gpu_job(&desc.base);
    const size_t frame_size = vks_job_get_input_port(job, 0)->item_size;
    uint8_t *frames = allocate(3, frame_size);
    memcpy(frames + 2 * frame_size, grey.pixels, image_bytes(&grey));
    const char *lists = gpu_run(job, frames);
    assert_memory_equal(lists + 2 * vks_job_get_output_port(job, 0)->item_size, expected.output,
                        hog_output_size(&expected));
    free(frames);
    vks_job_destroy(job);
    vks_job_destroy(expected.job);
}

static void assert_has_boxes_of(const hog_run *all, uint32_t model, const hog_run *alone) {
    uint32_t taken = 0;
    for (uint32_t i = 0; i < list_of(all)->count; i++) {
        vks_box box = vks_boxes(list_of(all))[i];
        if (box.model != model)
            continue;
        box.model = 0;
        assert_memory_equal(&box, vks_boxes(list_of(alone)) + taken++, sizeof box);
    }
    assert_true(taken > 0 && taken == list_of(alone)->count);
    vks_job_destroy(alone->job);
}

static void each_of_several_models_keeps_its_boxes(void **state) {
    (void)state;
    vks_model *other = refined_model(2);
    const vks_model *const models[] = {refined, vks_model_people(), other};
    vks_hog_desc desc = refined_desc(&grey);
    for (size_t i = 1; i < COUNT_OF(models); i++)
        ASSERT_OK(vks_hog_add_model(&desc, models[i], &test_error));
    desc.thresholds[1] = -2;
    const hog_run all = start(&desc, &grey);
    for (uint32_t i = 0; i < COUNT_OF(models); i++) {
        vks_hog_desc single = refined_desc(&grey);
        single.models[0] = models[i];
        single.thresholds[0] = desc.thresholds[i];
        const hog_run alone = hog_start(&single, grey.pixels);
        assert_has_boxes_of(&all, i, &alone);
    }
    vks_job_destroy(all.job);
    vks_model_destroy(other);
}

static void the_threshold_cuts_the_final_scores(void **state) {
    (void)state;
    const vks_hog_desc desc = refined_desc(&grey);
    const hog_run run = start(&desc, &grey);
    vks_box *before = duplicate(vks_boxes(list_of(&run)), 2 * sizeof *before);
    ASSERT_OK(vks_hog_set_threshold(run.plan, 0, 0, before[1].score, &test_error));
    const vks_box_list *after = gpu_run(run.job, grey.pixels);
    assert_int_equal(after->count, 2);
    assert_memory_equal(vks_boxes(after), before, 2 * sizeof *before);
    free(before);
    vks_job_destroy(run.job);
}

static void replays_give_the_same_bits(void **state) {
    (void)state;
    test_image image = image_crop(
        &colour, (vks_rect){0, 0, gpu_long_sweeps() ? 1920 : 80, gpu_long_sweeps() ? 1080 : 130});
    vks_hog_desc desc = refined_desc(&image);
    if (gpu_long_sweeps()) {
        vks_hog_detect_defaults(&desc, sizeof desc, vks_model_pedestrians());
        desc.frame = image_frame(&image);
        desc.thresholds[0] = -100;
    }
    const hog_run run = start(&desc, &image);
    const size_t size = hog_output_size(&run);
    void *first = duplicate(run.output, size);
    for (int i = 0; i < 1000; i++)
        assert_memory_equal(gpu_run(run.job, image.pixels), first, size);
    free(first);
    image_free(&image);
    vks_job_destroy(run.job);
}

static uint32_t count_boxes(const vks_refiner *refiner, const test_image *image) {
    vks_model_desc changed = *vks_model_get_desc(refined);
    changed.refiner = refiner;
    vks_model *model = NULL;
    ASSERT_OK(vks_model_create(&changed, &model, &test_error));
    vks_hog_desc desc = refined_desc(image);
    desc.models[0] = model;
    const hog_run run = hog_start(&desc, image->pixels);
    const uint32_t count = list_of(&run)->count;
    for (const vks_box *box = vks_boxes(list_of(&run)); box < vks_boxes(list_of(&run)) + count;
         box++)
        assert_true(isfinite(box->score) && box->x >= 0 && box->x + box->width <= image->width);
    vks_job_destroy(run.job);
    vks_model_destroy(model);
    return count;
}

static void extremes_give_clean_results(void **state) {
    (void)state;
    vks_refiner refiner = *vks_model_get_desc(refined)->refiner;
    test_image tiny = image_noise(5, 3, 3, 1), flat = image_create(150, 200, 1);
    assert_int_equal(count_boxes(&refiner, &tiny), 0);
    refiner.proposal_threshold = -100;
    assert_true(count_boxes(&refiner, &flat) <= 12);
    uint16_t *largest = allocate(refiner.weight_count, sizeof *largest);
    for (size_t i = 0; i < refiner.weight_count; i++)
        largest[i] = 0x7bff;
    refiner.weights = largest;
    assert_true(count_boxes(&refiner, &grey) <= 12);
    refiner.proposal_threshold = 100;
    assert_int_equal(count_boxes(&refiner, &grey), 0);
    free(largest);
    image_free(&tiny);
    image_free(&flat);
}

static void settings_that_do_not_apply_are_refused(void **state) {
    (void)state;
    vks_hog_desc desc = refined_desc(&grey);
    desc.max_proposals = VKS_HOG_MAX_PROPOSALS + 1;
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, "max_proposals is 1025");
    desc = refined_desc(&grey);
    desc.trim = false;
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, "draws its own boxes");
    desc = hog_desc(vks_hog_opencv_defaults, refined, &grey);
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, "OpenCV's grouping");
}

static int32_t least_height(vks_size size, uint32_t rotation, int32_t min_height) {
    vks_hog_desc desc;
    vks_hog_detect_defaults(&desc, sizeof desc, vks_model_pedestrians());
    desc.frame = (vks_frame){size.width, size.height, VKS_FORMAT_GREY8, .rotation = rotation};
    desc.min_height = min_height;
    vks_job *job = gpu_job(&desc.base);
    const int32_t height = vks_hog_get_layout(vks_job_get_plan(job, 0))->grids[0].box_height;
    vks_job_destroy(job);
    return height;
}

static void the_least_height_follows_the_frame(void **state) {
    (void)state;
    assert_int_equal(least_height((vks_size){320, 240}, 0, 0), 52);
    assert_int_equal(least_height((vks_size){320, 1080}, 0, 0), 104);
    assert_int_equal(least_height((vks_size){1080, 320}, 90, 0), 104);
    assert_int_equal(least_height((vks_size){320, 1080}, 0, 52), 52);
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(formats_and_rotations_agree),
                                       GPU_TEST(a_region_is_refined_as_if_it_were_the_frame),
                                       GPU_TEST(parts_and_batches_agree),
                                       GPU_TEST(each_of_several_models_keeps_its_boxes),
                                       GPU_TEST(the_threshold_cuts_the_final_scores),
                                       GPU_TEST(replays_give_the_same_bits),
                                       GPU_TEST(extremes_give_clean_results),
                                       GPU_TEST(settings_that_do_not_apply_are_refused),
                                       GPU_TEST(the_least_height_follows_the_frame)};
    refined = refined_model(1);
    const int status = RUN_HOG_TESTS(tests);
    vks_model_destroy(refined);
    return status;
}
