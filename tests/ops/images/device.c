#include "ops/images/device.h"

#include <math.h>
#include <string.h>

#define DESCRIBE(member, defaults)                                                                 \
    (defaults(&desc.member, sizeof desc.member), desc.member.input = item->input)

static any_desc describe_input(const image_case *item) {
    any_desc desc;
    switch (item->op) {
    case OP_GREY:
        DESCRIBE(grey, vks_grey_defaults);
        break;
    case OP_CONVERT:
        DESCRIBE(convert, vks_convert_defaults);
        break;
    case OP_TRANSPOSE:
        DESCRIBE(transpose, vks_transpose_defaults);
        break;
    case OP_INTEGRAL:
        DESCRIBE(integral, vks_integral_defaults);
        break;
    case OP_SUM:
        DESCRIBE(reduce, vks_sum_defaults);
        break;
    case OP_MEAN:
        DESCRIBE(reduce, vks_mean_defaults);
        break;
    case OP_MINMAX:
        DESCRIBE(reduce, vks_minmax_defaults);
        break;
    case OP_HISTOGRAM:
        DESCRIBE(histogram, vks_histogram_defaults);
        break;
    case OP_EQUALIZE:
        DESCRIBE(equalize, vks_equalize_defaults);
        break;
    case OP_CLAHE:
        DESCRIBE(clahe, vks_clahe_defaults);
        break;
    case OP_PYRDOWN:
        DESCRIBE(pyramid, vks_pyrdown_defaults);
        break;
    default:
        DESCRIBE(pyramid, vks_pyrup_defaults);
    }
    return desc;
}

any_desc describe_case(const image_case *item) {
    any_desc desc = describe_input(item);
    if (item->op == OP_GREY) {
        desc.grey.blue_first = item->blue_first;
    } else if (item->op == OP_CONVERT) {
        desc.convert.output_type = item->type;
        desc.convert.scale = item->scale;
        desc.convert.delta = item->delta;
    } else if (item->op == OP_INTEGRAL) {
        desc.integral.wide = item->wide;
    } else if (item->op >= OP_SUM && item->op <= OP_MINMAX) {
        desc.reduce.mask = item->mask;
        desc.reduce.to = item->to;
    } else if (item->op == OP_HISTOGRAM) {
        desc.histogram.mask = item->mask;
        desc.histogram.bins = item->bins;
        desc.histogram.low = item->low;
        desc.histogram.high = item->high;
    } else if (item->op == OP_CLAHE) {
        desc.clahe.tiles = item->tiles;
        desc.clahe.clip_limit = item->clip_limit;
    }
    return desc;
}

static double output_value(const vks_image *shape, const void *output, size_t index) {
    if (shape->width == 0) {
        const vks_extremes *found = (const vks_extremes *)output + index / 6;
        const double fields[] = {(double)found->min, (double)found->max, found->min_x,
                                 found->min_y,       found->max_x,       found->max_y};
        return fields[index % 6];
    }
    const size_t pixel = index / shape->channels, width = (size_t)shape->width;
    return element_at(shape, output, (int32_t)(pixel % width), (int32_t)(pixel / width),
                      (uint32_t)(index % shape->channels));
}

static void compare(const image_case *item, const reference *expected, const vks_job *job) {
    const vks_port *port = vks_job_get_output_port(job, 0);
    const void *output = vks_job_get_output(job, 0, 0);
    if (item->op == OP_MINMAX)
        assert_int_equal(port->data_size, expected->count / 6 * sizeof(vks_extremes));
    else
        assert_memory_equal(&port->image, &expected->shape, offsetof(vks_image, row_stride));
    for (size_t i = 0; i < expected->count; i++) {
        const double value = output_value(&port->image, output, i), wanted = expected->values[i];
        if (value != wanted && !(fabs(value - wanted) <= expected->bounds[i]))
            FAIL("%s of %d x %d x %u, type %d, stride %u, mask stride %u, to %d: value %zu is "
                 "%.9g, not %.9g",
                 op_names[item->op], item->input.width, item->input.height, item->input.channels,
                 item->input.type, item->input.row_stride, item->mask.row_stride, item->to, i,
                 value, wanted);
    }
}

void check_output(const image_case *item, const vks_job *job) {
    reference expected = reference_of(item);
    compare(item, &expected, job);
    reference_free(&expected);
}

void check_case(const image_case *item) {
    const any_desc desc = describe_case(item);
    vks_job *job = gpu_job(&desc.base);
    if (item->mask_pixels)
        memcpy(vks_job_get_input(job, 0, 1), item->mask_pixels, bytes_of(&item->mask));
    reference expected = reference_of(item);
    for (int run = 0; run < 2; run++) {
        gpu_run(job, item->pixels);
        compare(item, &expected, job);
    }
    reference_free(&expected);
    vks_job_destroy(job);
}
