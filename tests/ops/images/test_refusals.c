/* Each mistake in a description is refused by name. */
#include "ops/images/device.h"

#include <math.h>

static image_case valid_case(image_op op) {
    return (image_case){.op = op,
                        .input = {20, 10, VKS_TYPE_U8, 1, 0},
                        .type = VKS_TYPE_F32,
                        .bins = 256,
                        .high = 256,
                        .tiles = {8, 8}};
}

static vks_status query(const image_case *item) {
    const any_desc desc = describe_case(item);
    return gpu_query(&desc.base);
}

/* `change` is an expression on `item`. */
#define REFUSED(op, change, words)                                                                 \
    do {                                                                                           \
        image_case item = valid_case(op);                                                          \
        change;                                                                                    \
        ASSERT_REFUSED(query(&item), VKS_INVALID_ARGUMENT, words);                                 \
    } while (0)

static void bad_inputs(void **state) {
    (void)state;
    for (image_op op = 0; op < OP_COUNT; op++) {
        image_case valid = valid_case(op);
        ASSERT_OK(query(&valid));
        REFUSED(op, item.input.width = 0, "input is 0 x 10");
        REFUSED(op, item.input.height = VKS_IMAGE_MAX_SIDE + 1, "input is 20 x 32769");
        REFUSED(op, item.input.type = VKS_TYPE_U64, "input.type");
        REFUSED(op, item.input.channels = 5, "input.channels");
        REFUSED(op, item.input.row_stride = 19, "input.row_stride");
        valid.input = (vks_image){20, 10, VKS_TYPE_U8, 1, UINT32_MAX};
        ASSERT_REFUSED(query(&valid), VKS_UNSUPPORTED, "the image would take");
    }
    REFUSED(OP_SUM, (item.input = (vks_image){20, 10, VKS_TYPE_F32, 1, 82}), "multiple of 4");
    REFUSED(OP_GREY, item.input.channels = 2, "input.channels is 2");
    REFUSED(OP_INTEGRAL, item.input.channels = 3, "input.channels is 3");
    REFUSED(OP_EQUALIZE, item.input.channels = 3, "input.channels is 3");
    REFUSED(OP_CLAHE, item.input.type = VKS_TYPE_F32, "must be U8");
    REFUSED(OP_PYRUP, item.input.width = 16385, "16384");
    REFUSED(OP_INTEGRAL, item.input.width = VKS_IMAGE_MAX_SIDE, "32767");
}

static void bad_masks(void **state) {
    (void)state;
    for (image_op op = OP_SUM; op <= OP_HISTOGRAM; op++) {
        REFUSED(op, (item.mask = (vks_image){20, 11, VKS_TYPE_U8, 1, 0}), "mask is 20 x 11");
        REFUSED(op, (item.mask = (vks_image){20, 10, VKS_TYPE_F32, 1, 0}), "mask.type");
        REFUSED(op, item.mask.row_stride = 20, "mask is 0 x 0");
    }
}

static void bad_parameters(void **state) {
    (void)state;
    REFUSED(OP_CONVERT, item.type = VKS_TYPE_U32, "type is 3");
    REFUSED(OP_CONVERT, item.scale = NAN, "scale is nan");
    REFUSED(OP_INTEGRAL, item.input.width = item.input.height = 4105, "set wide");
    REFUSED(OP_INTEGRAL, (item.wide = true, item.input.type = VKS_TYPE_F32), "wide is set");
    REFUSED(OP_MEAN, item.to = (vks_reduce_to)3, "to is 3");
    REFUSED(OP_HISTOGRAM, item.bins = 0, "bins is 0");
    REFUSED(OP_HISTOGRAM, (item.bins = 1025, item.input.channels = 4), "1024");
    REFUSED(OP_HISTOGRAM, item.low = 256, "low is 256 and high is 256");
    REFUSED(OP_HISTOGRAM, item.high = INFINITY, "high is inf");
    REFUSED(OP_HISTOGRAM, item.low = NAN, "low is nan");
    REFUSED(OP_CLAHE, item.tiles.height = 0, "tiles is 8 x 0");
    REFUSED(OP_CLAHE, item.clip_limit = (double)NAN, "clip_limit is nan");

    vks_copy_desc copy;
    vks_copy_defaults(&copy, sizeof copy);
    ASSERT_REFUSED(gpu_query(&copy.base), VKS_INVALID_ARGUMENT, "size is 0");
    vks_grey_desc grey;
    vks_grey_defaults(&grey, sizeof grey);
    grey.input = valid_case(OP_GREY).input;
    grey.frame = (vks_frame){20, 10, .format = VKS_FORMAT_RGB8};
    ASSERT_REFUSED(gpu_query(&grey.base), VKS_INVALID_ARGUMENT, "both input and frame");
}

static void clip_limit_of_another_plan(void **state) {
    (void)state;
    const image_case item = valid_case(OP_GREY);
    const any_desc desc = describe_case(&item);
    vks_job *job = gpu_job(&desc.base);
    ASSERT_REFUSED(vks_clahe_set_clip_limit(vks_job_get_plan(job, 0), 0, 2, &test_error),
                   VKS_INVALID_ARGUMENT, "must be vksight CLAHE");
    ASSERT_REFUSED(vks_clahe_set_clip_limit(NULL, 0, 2, &test_error), VKS_INVALID_ARGUMENT, "plan");
    vks_job_destroy(job);
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(bad_inputs), GPU_TEST(bad_masks),
                                       GPU_TEST(bad_parameters),
                                       GPU_TEST(clip_limit_of_another_plan)};
    return RUN_GPU_TESTS(tests);
}
