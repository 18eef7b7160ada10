/* Every operator refuses an output that overlaps any other port, and names the two. */
#include "gpu/host.h"

#include <stdio.h>
#include <vksight/vksight.h>

static const vks_image grey = {64, 48, VKS_TYPE_U8, 1, 0};

/* Ports are numbered through the inputs and on through the outputs. */
static void bind(vks_plan *plan, uint32_t port, const host_buffer *buffer) {
    const uint32_t inputs = vks_plan_get_info(plan)->input_count;
    ASSERT_OK(port < inputs
                  ? vks_plan_bind_input(plan, 0, port, &buffer->range, &test_error)
                  : vks_plan_bind_output(plan, 0, port - inputs, &buffer->range, &test_error));
}

static const char *name_of(const vks_plan_info *info, uint32_t port) {
    return port < info->input_count ? info->inputs[port].name
                                    : info->outputs[port - info->input_count].name;
}

static void check(const vks_plan_desc *desc) {
    vks_plan *plan = NULL;
    ASSERT_OK(vks_plan_create(host.context, desc, &plan, &test_error));
    const vks_plan_info *info = vks_plan_get_info(plan);
    const uint32_t ports = info->input_count + info->output_count;
    host_buffer buffers[2 * VKS_PLAN_MAX_PORTS];
    for (uint32_t port = 0; port < ports; port++) {
        buffers[port] = host_buffer_create(2 << 20);
        bind(plan, port, &buffers[port]);
    }
    const host_commands commands = host_begin();
    for (uint32_t output = info->input_count; output < ports; output++) {
        for (uint32_t other = 0; other < output; other++) {
            char words[128];
            (void)snprintf(words, sizeof words, "the %s overlaps that of the %s",
                           name_of(info, output), name_of(info, other));
            bind(plan, output, &buffers[other]);
            ASSERT_INVALID(vks_plan_record, words, plan, 0, commands.buffer);
        }
        bind(plan, output, &buffers[output]);
    }
    ASSERT_OK(vks_plan_record(plan, 0, commands.buffer, &test_error));
    host_commands_destroy(&commands);
    vks_plan_destroy(plan);
    for (uint32_t port = 0; port < ports; port++)
        host_buffer_destroy(&buffers[port]);
}

/* The last argument is an expression on `desc`. */
#define CHECK(type, defaults, ...)                                                                 \
    do {                                                                                           \
        type desc;                                                                                 \
        defaults(&desc, sizeof desc);                                                              \
        __VA_ARGS__;                                                                               \
        check(&desc.base);                                                                         \
    } while (0)

static void image_operators(void **state) {
    (void)state;
    CHECK(vks_grey_desc, vks_grey_defaults, desc.input = grey);
    CHECK(vks_convert_desc, vks_convert_defaults, desc.input = grey);
    CHECK(vks_transpose_desc, vks_transpose_defaults, desc.input = grey);
    CHECK(vks_integral_desc, vks_integral_defaults, desc.input = grey);
    CHECK(vks_copy_desc, vks_copy_defaults, desc.size = 100);
    CHECK(vks_pyramid_desc, vks_pyrdown_defaults, desc.input = grey);
    CHECK(vks_pyramid_desc, vks_pyrup_defaults, desc.input = grey);
    CHECK(vks_canny_desc, vks_canny_defaults, desc.input = grey);
    CHECK(vks_nonzero_desc, vks_nonzero_defaults, desc.input = grey);
    CHECK(vks_hough_desc, vks_hough_defaults, desc.input = grey);
}

static void statistics(void **state) {
    (void)state;
    CHECK(vks_reduce_desc, vks_sum_defaults, desc.input = desc.mask = grey);
    CHECK(vks_reduce_desc, vks_mean_defaults, desc.input = desc.mask = grey);
    CHECK(vks_reduce_desc, vks_minmax_defaults, desc.input = desc.mask = grey);
    CHECK(vks_histogram_desc, vks_histogram_defaults, desc.input = desc.mask = grey);
    CHECK(vks_equalize_desc, vks_equalize_defaults, desc.input = grey);
    CHECK(vks_clahe_desc, vks_clahe_defaults, desc.input = grey);
}

static void convolutions(void **state) {
    (void)state;
    static const float kernel[] = {1};
    CHECK(vks_filter_desc, vks_filter_defaults, desc.input = grey, desc.kernel = kernel,
          desc.kernel_size = (vks_size){1, 1});
    CHECK(vks_convolve_desc, vks_convolve_defaults, desc.kernel = kernel,
          desc.rank = desc.sizes[0] = desc.axis_count = desc.kernel_sizes[0] = 1);
}

static void features_and_motion(void **state) {
    (void)state;
    CHECK(vks_fast_desc, vks_fast_defaults, desc.input = grey);
    CHECK(vks_orb_desc, vks_orb_defaults, desc.input = grey);
    CHECK(vks_match_desc, vks_match_defaults, desc.max_train = 64, desc.max_queries = 48,
          desc.mask = grey);
    CHECK(vks_sparse_flow_desc, vks_sparse_flow_defaults, desc.input = grey, desc.max_points = 4,
          desc.guessed = true);
    CHECK(vks_dense_flow_desc, vks_dense_flow_defaults, desc.input = grey);
    CHECK(vks_needles_desc, vks_needles_defaults,
          desc.input = (vks_image){64, 48, VKS_TYPE_F32, 2, 0});
    CHECK(vks_signature_desc, vks_signature_defaults,
          desc.frame = (vks_frame){.width = 64, .height = 48, .format = VKS_FORMAT_GREY8});
}

int main(void) {
    const struct CMUnitTest tests[] = {HOST_TEST(image_operators), HOST_TEST(statistics),
                                       HOST_TEST(convolutions), HOST_TEST(features_and_motion)};
    host_open(false);
    return RUN_HOST_TESTS(tests);
}
