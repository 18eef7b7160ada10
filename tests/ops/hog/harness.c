#include "ops/hog/harness.h"

#include <stdlib.h>
#include <string.h>

test_image grey, colour;
vks_model *small, *odd;

vks_hog_desc hog_desc(hog_defaults defaults, const vks_model *model, const test_image *image) {
    vks_hog_desc desc;
    defaults(&desc, sizeof desc, model);
    desc.frame = image_frame(image);
    return desc;
}

vks_model_desc small_model_desc(vks_size window) {
    vks_model_desc desc;
    vks_model_defaults(&desc, sizeof desc);
    desc.window = window;
    desc.trim = (vks_rect){3, 5, window.width - 7, window.height - 8};
    return desc;
}

static vks_model *odd_model(void) {
    vks_model_desc desc = small_model_desc((vks_size){25, 23});
    desc.block = (vks_size){15, 9};
    desc.block_stride = (vks_size){5, 7};
    desc.cell = (vks_size){5, 3};
    desc.bins = 5;
    desc.signed_gradients = true;
    desc.gamma = false;
    return random_model(desc, 0);
}

int hog_run_tests(const char *name, const struct CMUnitTest *tests, size_t count) {
    grey = image_load(GREY_PHOTO);
    colour = image_load(COLOUR_PHOTO);
    small = random_model(small_model_desc((vks_size){32, 48}), 0);
    odd = odd_model();
    const int status = gpu_run_tests(name, tests, count);
    vks_model_destroy(odd);
    vks_model_destroy(small);
    image_free(&colour);
    image_free(&grey);
    return status;
}

hog_run hog_start(const vks_hog_desc *desc, const void *pixels) {
    vks_hog_desc detector;
    vks_hog_detect_defaults(&detector, sizeof detector, NULL);
    hog_run run = {.job = gpu_job(&desc->base), .is_boxes = desc->base.op == detector.base.op};
    run.plan = vks_job_get_plan(run.job, 0);
    run.layout = vks_hog_get_layout(run.plan);
    run.info = vks_plan_get_info(run.plan);
    run.output = gpu_run(run.job, pixels);
    return run;
}

size_t hog_output_size(const hog_run *run) {
    const vks_box_list *list = run->output;
    return run->is_boxes ? sizeof *list + list->count * sizeof(vks_box)
                         : run->info->outputs[0].data_size;
}

void assert_same_output(const hog_run *expected, const vks_hog_desc *desc, const void *pixels) {
    const hog_run run = hog_start(desc, pixels);
    const size_t size = hog_output_size(&run);
    assert_int_equal(size, hog_output_size(expected));
    assert_true(size > sizeof(vks_box_list));
    const uint8_t *actual = run.output, *wanted = expected->output;
    for (size_t i = 0; i < size; i++)
        if (actual[i] != wanted[i])
            FAIL("the outputs first differ at byte %zu of %zu", i, size);
    vks_job_destroy(run.job);
}

vks_status hog_query(const vks_hog_desc *desc, vks_plan_info *info) {
    *info = (vks_plan_info){.struct_size = sizeof *info};
    return vks_plan_query(vks_runner_get_context(gpu_runner()), &desc->base, info, &test_error);
}

static void assert_same_size(vks_size actual, vks_size expected) {
    assert_int_equal(actual.width, expected.width);
    assert_int_equal(actual.height, expected.height);
}

static void assert_same_layout(const vks_hog_layout *layout, const ref_search *search) {
    assert_same_size(layout->stride, search->stride);
    assert_same_size(layout->padding, search->padding);
    assert_int_equal(layout->grid_count, search->grid_count);
    assert_int_equal(layout->level_count, search->level_count);
    assert_int_equal(layout->window_count, search->scores.count);
    for (uint32_t i = 0; i < search->grid_count; i++) {
        const vks_hog_grid *actual = &layout->grids[i], *expected = &search->grids[i];
        if (actual->scale != expected->scale)
            FAIL("grid %u has scale %.17g, not %.17g", i, actual->scale, expected->scale);
        assert_same_size(actual->level_size, expected->level_size);
        assert_int_equal(actual->level, expected->level);
        assert_int_equal(actual->model, expected->model);
        assert_int_equal(actual->columns, expected->columns);
        assert_int_equal(actual->rows, expected->rows);
        assert_int_equal(actual->first_window, expected->first_window);
        assert_int_equal(actual->box_height, expected->box_height);
    }
}

size_t check_scores(const vks_hog_desc *desc, const test_image *image) {
    const hog_run run = hog_start(desc, image->pixels);
    ref_search search = ref_score(desc, image);
    const size_t count = search.scores.count;
    assert_same_layout(run.layout, &search);
    assert_int_equal(run.info->outputs[0].data_size, count * sizeof(float));
    assert_floats_close("scores", run.output, search.scores.values, count, SCORE_TOLERANCE);
    ref_search_free(&search);
    vks_job_destroy(run.job);
    return count;
}

size_t check_descriptors(const vks_hog_desc *desc, const test_image *image) {
    const hog_run run = hog_start(desc, image->pixels);
    const ref_floats expected = ref_describe(desc, image);
    const size_t count = run.layout->window_count;
    assert_int_equal(run.layout->descriptor_length,
                     vks_model_get_descriptor_length(desc->models[0]));
    assert_int_equal(count * run.layout->descriptor_length, expected.count);
    assert_int_equal(run.info->outputs[0].data_size, expected.count * sizeof(float));
    assert_floats_close("descriptors", run.output, expected.values, expected.count,
                        DESCRIPTOR_TOLERANCE);
    free(expected.values);
    vks_job_destroy(run.job);
    return count;
}

size_t check_gradients(const vks_hog_desc *desc, const test_image *image) {
    const vks_model_desc *model = vks_model_get_desc(desc->models[0]);
    const hog_run run = hog_start(desc, image->pixels);
    const ref_gradients expected = ref_compute_gradients(model, image, desc->padding);
    const size_t count = (size_t)expected.size.width * (size_t)expected.size.height;
    assert_int_equal(run.info->outputs[0].data_size, count * sizeof(vks_hog_gradient));
    assert_gradients_close(run.output, expected.pixels, count, (int32_t)model->bins);
    free(expected.pixels);
    vks_job_destroy(run.job);
    return count;
}

ref_boxes detect_boxes(const vks_hog_desc *desc, const test_image *image) {
    const hog_run run = hog_start(desc, image->pixels);
    const vks_box_list *list = run.output;
    assert_false(list->truncated);
    const ref_boxes found = {.boxes = duplicate(vks_boxes(list), list->count * sizeof(vks_box)),
                             .count = list->count};
    vks_job_destroy(run.job);
    return found;
}

ref_boxes detect_hits(vks_hog_desc desc, const test_image *image) {
    desc.grouping = VKS_GROUP_NONE;
    desc.clip = false;
    desc.max_hits = 32768;
    return detect_boxes(&desc, image);
}

static void print_box(const char *title, const vks_box *box) {
    print_error("%s %d x %d at (%d, %d), score %.9g, model %u, level %u, %u members\n", title,
                box->width, box->height, box->x, box->y, (double)box->score, box->model, box->level,
                box->members);
}

static bool same_box(const vks_box *a, const vks_box *b) {
    return ref_compare_scores(a, b) == 0 && a->width == b->width && a->height == b->height &&
           a->members == b->members;
}

void assert_same_boxes(const vks_box *actual, size_t count, const ref_boxes *expected) {
    for (size_t i = 0; i < count && i < expected->count; i++)
        if (!same_box(&actual[i], &expected->boxes[i])) {
            print_box("found   ", &actual[i]);
            print_box("expected", &expected->boxes[i]);
            FAIL("box %zu differs; there are %zu, and %zu are expected", i, count, expected->count);
        }
    assert_int_equal(count, expected->count);
}
