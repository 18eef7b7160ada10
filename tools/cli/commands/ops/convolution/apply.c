/* The stages of vksight/convolution.h. */
#include "commands/apply/apply.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <vksight/convolution.h>

typedef struct matrix {
    const char *text;
    vks_size size;
    float weights[VKS_CONVOLVE_MAX_WEIGHTS];
} matrix;

typedef struct kernel_state {
    matrix kernel, x, y;
    cli_number scale, delta;
    cli_int border, type;
} kernel_state;

/* Reads rows such as 0_1_0/1_-4_1/0_1_0: commas and colons already divide a chain. */
static vks_status read_matrix(const char *name, matrix *read, double scale, vks_error *error) {
    int32_t count = 0;
    read->size = (vks_size){0, 0};
    for (const char *at = read->text; at;) {
        char *end = NULL;
        const double weight = strtod(at, &end) * scale;
        if (end == at || !strchr("_/", *end) || !(fabs(weight) <= FLT_MAX))
            return CLI_INVALID(error, "%s has '%.20s' where a number belongs; write 1_2_1/2_4_2",
                               name, at);
        if (count == VKS_CONVOLVE_MAX_WEIGHTS)
            return CLI_INVALID(error, "%s has more than %d weights", name, count);
        read->weights[count++] = (float)weight;
        if (*end != '_') {
            read->size.width = read->size.height++ ? read->size.width : count;
            if (count != read->size.width * read->size.height)
                return CLI_INVALID(error, "row %d of %s is not as long as the first",
                                   read->size.height, name);
        }
        at = *end ? end + 1 : NULL;
    }
    return VKS_OK;
}

static vks_status read_factor(const char *name, matrix *factor, double scale, vks_error *error) {
    factor->text = factor->text ? factor->text : "1";
    CLI_CHECK(read_matrix(name, factor, scale, error));
    if (factor->size.height != 1)
        return CLI_INVALID(error, "%s has %d rows; it must have one", name, factor->size.height);
    return VKS_OK;
}

static void convolve_parameters(void *state, cli_parser *parser) {
    kernel_state *given = state;
    given->scale.value = 1;
    const cli_option options[] = {
        {"kernel", "ROWS", "the weights, as in 0_1_0/1_-4_1/0_1_0", .text = &given->kernel.text},
        {"scale", "S", "multiplies the kernel (default 1)", .number = &given->scale, .least = -1e9,
         .most = 1e9}};
    cli_add_options(parser, options, CLI_COUNT(options));
}

static vks_status read_kernel(void *state, vks_error *error) {
    kernel_state *given = state;
    if (!given->kernel.text)
        return CLI_INVALID(error, "give kernel=ROWS");
    return read_matrix("kernel", &given->kernel, given->scale.value, error);
}

static vks_status add_convolve(void *state, apply_chain *chain, apply_value *values,
                               vks_error *error) {
    const kernel_state *given = state;
    CLI_CHECK(apply_make_type(chain, values, VKS_TYPE_F32, error));
    vks_image image = values->port.image;
    const vks_size size = given->kernel.size;
    if (size.width > image.width || size.height > image.height)
        return CLI_INVALID(error, "the kernel is %dx%d, and does not fit in the %dx%d image",
                           size.width, size.height, image.width, image.height);
    vks_convolve_desc desc;
    vks_convolve_defaults(&desc, sizeof desc);
    desc.rank = 3;
    desc.sizes[0] = image.channels;
    desc.sizes[1] = (uint32_t)image.width;
    desc.sizes[2] = (uint32_t)image.height;
    desc.axis_count = 2;
    desc.axes[0] = 1;
    desc.axes[1] = 2;
    desc.kernel_sizes[0] = (uint32_t)size.width;
    desc.kernel_sizes[1] = (uint32_t)size.height;
    desc.kernel = given->kernel.weights;
    CLI_CHECK(apply_add_plan(chain, &desc.base, values, values, error));
    image.width -= size.width - 1;
    image.height -= size.height - 1;
    image.row_stride = (uint32_t)image.width * image.channels * (uint32_t)sizeof(float);
    values->port.image = image;
    return VKS_OK;
}

static void filter_parameters(void *state, cli_parser *parser) {
    kernel_state *given = state;
    convolve_parameters(state, parser);
    given->border.value = VKS_BORDER_REFLECT_101;
    const cli_option options[] = {
        {"kernel-x", "ROW", "instead of kernel, its horizontal factor, as in 1_2_1",
         .text = &given->x.text},
        {"kernel-y", "ROW", "and its vertical factor (each 1 by default)", .text = &given->y.text},
        {"delta", "D", "is added to each result (default 0)", .number = &given->delta,
         .least = -1e9, .most = 1e9},
        {"border", "constant|replicate|reflect|wrap|reflect101", "(default reflect101)",
         .choice = &given->border},
        {"output-type", "same|u8|f32", "of the result (default same)", .choice = &given->type}};
    cli_add_options(parser, options, CLI_COUNT(options));
}

static vks_status read_either_form(void *state, vks_error *error) {
    kernel_state *given = state;
    if (!given->kernel.text == !(given->x.text || given->y.text))
        return CLI_INVALID(error, "give either kernel=ROWS, or kernel-x=ROW and kernel-y=ROW");
    if (given->kernel.text)
        return read_kernel(state, error);
    CLI_CHECK(read_factor("kernel-x", &given->x, given->scale.value, error));
    return read_factor("kernel-y", &given->y, 1, error);
}

static vks_status add_filter(void *state, apply_chain *chain, apply_value *values,
                             vks_error *error) {
    const kernel_state *given = state;
    vks_filter_desc desc;
    vks_filter_defaults(&desc, sizeof desc);
    if (given->kernel.text) {
        desc.kernel = given->kernel.weights;
        desc.kernel_size = given->kernel.size;
    } else {
        desc.kernel_x = given->x.weights;
        desc.kernel_y = given->y.weights;
        desc.kernel_size = (vks_size){given->x.size.width, given->y.size.width};
    }
    desc.input = values->port.image;
    desc.delta = (float)given->delta.value;
    /* The choices are listed in the order of their values. */
    desc.border = (vks_border)given->border.value;
    desc.output_type = (vks_type)given->type.value;
    return apply_add_plan(chain, &desc.base, values, values, error);
}

const apply_stage apply_convolution_stages[] = {
    {"filter", "convolve, keeping the size", sizeof(kernel_state), .parameters = filter_parameters,
     .check = read_either_form, .add = add_filter},
    {"convolve", "convolve as floats, only where the whole kernel fits", sizeof(kernel_state),
     .moves_pixels = true, .parameters = convolve_parameters, .check = read_kernel,
     .add = add_convolve},
    {0}};
