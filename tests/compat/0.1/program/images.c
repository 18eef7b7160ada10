#include "program.h"

/* `mask` is read only by an operator that was described with one. */
static void apply(const char *title, vks_plan_desc *desc, const void *pixels, const void *mask) {
    vks_job *job = create_job(title, desc);
    RUN(job, pixels, mask);
    finish_job(job);
}

static void move_pixels(void) {
    DESCRIBE(vks_grey_desc, grey, vks_grey_defaults);
    grey->input = colour_image;
    grey->blue_first = true;
    apply("grey", &grey->base, colour_pixels, NULL);

    DESCRIBE(vks_grey_desc, upright, vks_grey_defaults);
    upright->frame = colour_frame;
    upright->frame.rotation = 270;
    apply("grey of a frame", &upright->base, colour_pixels, NULL);

    DESCRIBE(vks_convert_desc, convert, vks_convert_defaults);
    convert->input = grey_image;
    convert->scale = 0.125f;
    convert->delta = -3;
    apply("convert", &convert->base, grey_pixels, NULL);

    DESCRIBE(vks_transpose_desc, transpose, vks_transpose_defaults);
    transpose->input = (vks_image){101, 77, VKS_TYPE_U8, 1, WIDTH};
    apply("transpose", &transpose->base, grey_pixels, NULL);

    DESCRIBE(vks_integral_desc, integral, vks_integral_defaults);
    integral->input = grey_image;
    integral->wide = true;
    apply("integral", &integral->base, grey_pixels, NULL);

    DESCRIBE(vks_copy_desc, copy, vks_copy_defaults);
    copy->size = 1001;
    apply("copy", &copy->base, grey_pixels, NULL);
}

static void resize(void) {
    DESCRIBE(vks_pyramid_desc, down, vks_pyrdown_defaults);
    DESCRIBE(vks_pyramid_desc, up, vks_pyrup_defaults);
    down->input = up->input = grey_image;
    apply("pyrdown", &down->base, grey_pixels, NULL);
    apply("pyrup", &up->base, grey_pixels, NULL);
}

static void reduce(const uint8_t *mask) {
    DESCRIBE(vks_reduce_desc, sum, vks_sum_defaults);
    DESCRIBE(vks_reduce_desc, mean, vks_mean_defaults);
    DESCRIBE(vks_reduce_desc, minmax, vks_minmax_defaults);
    sum->input = mean->input = minmax->input = minmax->mask = grey_image;
    mean->to = VKS_REDUCE_TO_ROW;
    apply("sum", &sum->base, grey_pixels, NULL);
    apply("mean", &mean->base, grey_pixels, NULL);
    apply("minmax", &minmax->base, grey_pixels, mask);
}

static void count_levels(const uint8_t *mask) {
    DESCRIBE(vks_histogram_desc, histogram, vks_histogram_defaults);
    histogram->input = histogram->mask = grey_image;
    histogram->bins = 12;
    histogram->low = 16;
    histogram->high = 208;
    apply("histogram", &histogram->base, grey_pixels, mask);

    DESCRIBE(vks_equalize_desc, equalize, vks_equalize_defaults);
    equalize->input = grey_image;
    apply("equalize", &equalize->base, grey_pixels, NULL);

    DESCRIBE(vks_clahe_desc, clahe, vks_clahe_defaults);
    clahe->input = grey_image;
    clahe->tiles = (vks_size){6, 5};
    clahe->clip_limit = 3;
    vks_job *job = create_job("clahe", &clahe->base);
    show_content(vks_job_get_output_port(job, 0), RUN(job, grey_pixels));
    CALL(vks_clahe_set_clip_limit(vks_job_get_plan(job, 0), 0, 8, guarded_error()));
    RUN(job, grey_pixels);
    finish_job(job);
}

/* The weights are multiples of 1/8, so that every sum is exact. */
static void convolve(const float *tensor) {
    static const float kernel[] = {0.125f, -0.25f, 0.5f, 0.375f, 0.75f, -0.625f};
    DESCRIBE(vks_filter_desc, filter, vks_filter_defaults);
    filter->input = grey_image;
    filter->kernel_size = (vks_size){3, 2};
    filter->kernel = kernel;
    filter->anchor_x = 2;
    filter->anchor_y = 0;
    filter->delta = 4;
    filter->border = VKS_BORDER_WRAP;
    apply("filter", &filter->base, grey_pixels, NULL);

    DESCRIBE(vks_filter_desc, separable, vks_filter_defaults);
    separable->input = grey_image;
    separable->kernel_size = (vks_size){3, 3};
    separable->kernel_x = kernel;
    separable->kernel_y = kernel + 3;
    separable->output_type = VKS_TYPE_F32;
    apply("separable filter", &separable->base, grey_pixels, NULL);

    DESCRIBE(vks_convolve_desc, desc, vks_convolve_defaults);
    desc->rank = 3;
    memcpy(desc->sizes, (uint32_t[]){12, 5, 7}, 3 * sizeof(uint32_t));
    desc->axis_count = 2;
    desc->axes[1] = 2;
    memcpy(desc->kernel_sizes, (uint32_t[]){3, 2}, 2 * sizeof(uint32_t));
    desc->kernel = kernel;
    apply("convolve", &desc->base, tensor, NULL);
}

static void find_edges(void) {
    DESCRIBE(vks_canny_desc, canny, vks_canny_defaults);
    canny->input = grey_image;
    canny->low = 30;
    canny->high = 90;
    canny->l2_gradient = true;
    vks_job *job = create_job("canny", &canny->base);
    show_content(vks_job_get_output_port(job, 0), RUN(job, grey_pixels));
    CALL(vks_canny_set_thresholds(vks_job_get_plan(job, 0), 0, 80, 200, guarded_error()));
    RUN(job, grey_pixels);
    finish_job(job);
}

static void find_lines(const uint8_t *mask) {
    DESCRIBE(vks_nonzero_desc, nonzero, vks_nonzero_defaults);
    nonzero->input = grey_image;
    nonzero->max_points = 100;
    apply("nonzero", &nonzero->base, mask, NULL);

    DESCRIBE(vks_hough_desc, hough, vks_hough_defaults);
    hough->input = grey_image;
    hough->rho = 2;
    hough->theta = 0.125;
    hough->min_theta = 0.25;
    hough->max_theta = 3;
    hough->threshold = 60;
    hough->max_lines = 8;
    vks_job *job = create_job("hough", &hough->base);
    show_content(vks_job_get_output_port(job, 0), RUN(job, mask));
    CALL(vks_hough_set_threshold(vks_job_get_plan(job, 0), 0, 130, guarded_error()));
    RUN(job, mask);
    finish_job(job);
}

void use_image_operators(void) {
    static uint8_t figures[PIXELS];
    static float tensor[PIXELS];
    for (size_t i = 0; i < PIXELS; i++) {
        figures[i] = grey_pixels[0][i] < 100;
        tensor[i] = grey_pixels[0][i];
    }
    move_pixels();
    resize();
    reduce(figures);
    count_levels(figures);
    convolve(tensor);
    find_edges();
    find_lines(figures);
}
