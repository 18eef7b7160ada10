#include "ops/fhog/harness.h"

#include "gpu/context.h"

#include <math.h>

void use_gpu_kernels(bool wanted) {
    const VkPhysicalDeviceType type = vks_runner_get_device(gpu_runner())->properties.deviceType;
    if (type == VK_PHYSICAL_DEVICE_TYPE_CPU && !gpu_runner_desc().portable_floor)
        vks_runner_get_context(gpu_runner())->limits.cpu = !wanted;
}

test_image grey_of(const test_image *colour) {
    test_image grey = image_create(colour->width, colour->height, 1);
    for (size_t i = 0; i < image_bytes(&grey); i++)
        grey.pixels[i] = colour->pixels[i * (size_t)colour->channels + (colour->channels > 1)];
    return grey;
}

vks_hog_desc search_in(const test_image *image, const vks_model *model, uint8_t upsample) {
    vks_hog_desc desc;
    vks_hog_detect_defaults(&desc, sizeof desc, model);
    desc.frame = image_frame(image);
    desc.upsample[0] = upsample;
    desc.clip = false;
    return desc;
}

vks_hog_desc every_window_in(const test_image *image, const vks_model *model, uint8_t upsample) {
    vks_hog_desc desc = search_in(image, model, upsample);
    desc.thresholds[0] = -INFINITY;
    desc.grouping = VKS_GROUP_NONE;
    desc.max_hits = VKS_HOG_MAX_HITS;
    return desc;
}

vks_box_list *find_boxes(const vks_hog_desc *desc, const void *pixels) {
    vks_job *job = gpu_job(&desc->base);
    const vks_box_list *list = gpu_run(job, pixels);
    vks_box_list *copy = duplicate(list, sizeof *list + list->count * sizeof(vks_box));
    vks_job_destroy(job);
    return copy;
}

void assert_same_boxes(const vks_box_list *actual, const vks_box_list *expected) {
    assert_true(expected->count > 0);
    assert_int_equal(actual->count, expected->count);
    assert_memory_equal(vks_boxes(actual), vks_boxes(expected), expected->count * sizeof(vks_box));
}
