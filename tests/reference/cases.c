#include "reference/cases.h"

#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_SIZE = 4096, BOX_FIELDS = 5, GRADIENT_FIELDS = 4 };

static const char *const kind_names[] = {"scores", "describe", "gradients", "boxes", "meanshift"};

vks_model *random_model(vks_model_desc desc, uint64_t seed) {
    vks_model *model = NULL;
    desc.weight_count = 0;
    ASSERT_OK(vks_model_create(&desc, &model, &test_error));
    desc.weight_count = vks_model_get_descriptor_length(model) + 1;
    vks_model_destroy(model);
    float *weights = allocate(desc.weight_count, sizeof *weights);
    test_random random = {seed};
    for (size_t i = 0; i < desc.weight_count; i++)
        weights[i] = random_signed(&random) / 4;
    desc.weights = weights;
    ASSERT_OK(vks_model_create(&desc, &model, &test_error));
    free(weights);
    return model;
}

/* What follows "key=", or "" if the line has no such word. */
static const char *find_value(const char *line, const char *key) {
    const size_t length = strlen(key);
    for (const char *word = line; *word; word += strspn(word, " ")) {
        if (strncmp(word, key, length) == 0 && word[length] == '=')
            return word + length + 1;
        word += strcspn(word, " ");
    }
    return "";
}

static bool has_value(const char *line, const char *key, const char *wanted) {
    const char *value = find_value(line, key);
    return strcspn(value, " ") == strlen(wanted) && strncmp(value, wanted, strlen(wanted)) == 0;
}

static double number(const char *line, const char *key) {
    return strtod(find_value(line, key), NULL);
}

static size_t integers(const char *line, const char *key, int32_t *values, size_t capacity) {
    const char *text = find_value(line, key);
    size_t count = 0;
    for (char *end; *text && *text != ' '; text = end + (*end == ',')) {
        if (count == capacity)
            FAIL("%s has more than %zu numbers in: %s", key, capacity, line);
        values[count++] = (int32_t)strtol(text, &end, 10);
    }
    return count;
}

static vks_size size_value(const char *line, const char *key) {
    int32_t values[2] = {0};
    integers(line, key, values, COUNT_OF(values));
    return (vks_size){values[0], values[1]};
}

static const char *join(char *path, const char *folder, const char *word, const char *extension) {
    (void)snprintf(path, PATH_SIZE, "%s/%.*s%s", folder, (int)strcspn(word, " "), word, extension);
    return path;
}

static vks_model *load_model(const char *folder, const char *line) {
    vks_model *model = NULL;
    const bool random = has_value(line, "weights", "random");
    if (!random && !has_value(line, "weights", "people")) {
        char path[PATH_SIZE];
        join(path, folder, find_value(line, "weights"), "");
        ASSERT_OK(vks_model_load(path, &model, &test_error));
        return model;
    }
    int32_t shape[9] = {0};
    integers(line, "geometry", shape, COUNT_OF(shape));
    vks_model_desc desc;
    vks_model_defaults(&desc, sizeof desc);
    desc.window = (vks_size){shape[0], shape[1]};
    desc.block = (vks_size){shape[2], shape[3]};
    desc.block_stride = (vks_size){shape[4], shape[5]};
    desc.cell = (vks_size){shape[6], shape[7]};
    desc.bins = (uint32_t)shape[8];
    desc.signed_gradients = number(line, "signed") != 0;
    desc.gamma = number(line, "gamma") != 0;
    desc.sigma = number(line, "sigma");
    desc.l2hys_threshold = number(line, "l2hys");
    desc.max_levels = (uint32_t)number(line, "levels");
    if (random)
        return random_model(desc, 0);
    desc.weights = vks_model_get_desc(vks_model_people())->weights;
    desc.weight_count = vks_model_get_desc(vks_model_people())->weight_count;
    ASSERT_OK(vks_model_create(&desc, &model, &test_error));
    return model;
}

static void load_case(opencv_case *item, const char *folder, char *line) {
    char path[PATH_SIZE];
    const char *name = find_value(line, "name");
    item->line = line;
    (void)snprintf(item->name, sizeof item->name, "%.*s", (int)strcspn(name, " "), name);
    while (!has_value(line, "kind", kind_names[item->kind]))
        if (item->kind++ == CASE_MEANSHIFT)
            FAIL("no known kind in: %s", line);
    int32_t crop[4];
    join(path, folder, find_value(line, "image"), "");
    item->image = integers(line, "crop", crop, COUNT_OF(crop)) == COUNT_OF(crop)
                      ? image_load_part(path, (vks_rect){crop[0], crop[1], crop[2], crop[3]})
                      : image_load(path);
    item->model = load_model(folder, line);
    item->group_threshold = number(line, "group");
    item->expected.values =
        read_whole_file(join(path, folder, name, ".f32"), &item->expected.count);
    item->expected.count /= sizeof(float);
}

case_list case_list_load(const char *folder, CMUnitTestFunction check, CMFixtureFunction teardown) {
    char path[PATH_SIZE];
    size_t size, line_count = 1;
    case_list list = {.text = read_whole_file(join(path, folder, "cases", ".txt"), &size)};
    for (size_t i = 0; i < size; i++)
        line_count += list.text[i] == '\n';
    list.cases = allocate(line_count, sizeof *list.cases);
    list.tests = allocate(line_count, sizeof *list.tests);
    for (char *line = strtok(list.text, "\n"); line; line = strtok(NULL, "\n")) {
        opencv_case *item = &list.cases[list.count];
        load_case(item, folder, line);
        list.tests[list.count++] = (struct CMUnitTest){item->name, check, NULL, teardown, item};
    }
    if (list.count == 0)
        FAIL("%s has no cases", folder);
    return list;
}

void case_list_finish(case_list *list) {
    double largest[COUNT_OF(kind_names)] = {0};
    size_t values[COUNT_OF(kind_names)] = {0};
    for (opencv_case *item = list->cases; item < list->cases + list->count; item++) {
        largest[item->kind] = fmax(largest[item->kind], item->largest_error);
        values[item->kind] += item->expected.count / (item->kind >= CASE_BOXES ? BOX_FIELDS : 1);
        image_free(&item->image);
        vks_model_destroy(item->model);
        free(item->expected.values);
    }
    for (size_t kind = 0; kind < COUNT_OF(kind_names); kind++)
        if (values[kind])
            print_message("%s: %zu results; those that passed are within %.2g of OpenCV's\n",
                          kind_names[kind], values[kind], largest[kind]);
    free(list->cases);
    free(list->tests);
    free(list->text);
}

void case_fill(opencv_case *item, vks_hog_desc *desc) {
    desc->frame = image_frame(&item->image);
    desc->padding = size_value(item->line, "padding");
    if (item->kind == CASE_GRADIENTS)
        return;
    desc->stride = size_value(item->line, "stride");
    if (item->kind == CASE_DESCRIBE) {
        int32_t corners[2 * MAX_CASE_LOCATIONS] = {0};
        desc->location_count =
            (uint32_t)integers(item->line, "locations", corners, COUNT_OF(corners)) / 2;
        for (size_t i = 0; i < desc->location_count; i++)
            item->locations[i] = (vks_hog_location){.x = corners[2 * i], .y = corners[2 * i + 1]};
        desc->locations = desc->location_count ? item->locations : NULL;
        return;
    }
    desc->scale = number(item->line, "scale");
    desc->thresholds[0] = (float)number(item->line, "threshold");
    desc->group_threshold = (uint32_t)item->group_threshold;
    if (item->kind == CASE_MEANSHIFT) {
        desc->grouping = VKS_GROUP_NONE;
        desc->clip = false;
    }
}

void case_check_floats(opencv_case *item, const float *values, size_t count) {
    assert_int_equal(count, item->expected.count);
    item->largest_error =
        assert_floats_close(item->name, values, item->expected.values, count,
                            item->kind == CASE_SCORES ? SCORE_TOLERANCE : DESCRIPTOR_TOLERANCE);
}

static double vote_for(vks_hog_gradient gradient, int32_t bin) {
    return (gradient.bins[0] == bin ? gradient.votes[0] : 0) +
           (gradient.bins[1] == bin ? gradient.votes[1] : 0);
}

double assert_gradients_close(const vks_hog_gradient *actual, const vks_hog_gradient *expected,
                              size_t count, int32_t bins) {
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        assert_in_range(actual[i].bins[0], 0, bins - 1);
        assert_int_equal(actual[i].bins[1], (actual[i].bins[0] + 1) % bins);
        const double magnitude = fmax(1, expected[i].votes[0] + expected[i].votes[1]);
        for (int32_t bin = 0; bin < bins; bin++) {
            const double found = vote_for(actual[i], bin), wanted = vote_for(expected[i], bin);
            if (!(fabs(found - wanted) <= DESCRIPTOR_TOLERANCE * magnitude))
                FAIL("pixel %zu gives bin %d a vote of %.9g, not %.9g", i, bin, found, wanted);
            largest = fmax(largest, fabs(found - wanted) / magnitude);
        }
    }
    return largest;
}

void case_check_gradients(opencv_case *item, const vks_hog_gradient *pixels, size_t count) {
    assert_int_equal(count * GRADIENT_FIELDS, item->expected.count);
    vks_hog_gradient *expected = allocate(count, sizeof *expected);
    for (size_t i = 0; i < count; i++) {
        const float *row = item->expected.values + GRADIENT_FIELDS * i;
        expected[i] = (vks_hog_gradient){{row[0], row[1]}, {(uint16_t)row[2], (uint16_t)row[3]}};
    }
    item->largest_error = assert_gradients_close(pixels, expected, count,
                                                 (int32_t)vks_model_get_desc(item->model)->bins);
    free(expected);
}

static int compare_rows(const void *left, const void *right) {
    const float *a = left, *b = right;
    for (int i = 0; i < BOX_FIELDS; i++)
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    return 0;
}

void case_check_boxes(opencv_case *item, const vks_box *boxes, size_t count) {
    assert_int_equal(count, item->expected.count / BOX_FIELDS);
    float *rows = allocate(count, sizeof(float[BOX_FIELDS]));
    for (size_t i = 0; i < count; i++) {
        const float row[BOX_FIELDS] = {(float)boxes[i].x, (float)boxes[i].y, (float)boxes[i].width,
                                       (float)boxes[i].height, boxes[i].score};
        memcpy(rows + BOX_FIELDS * i, row, sizeof row);
    }
    qsort(rows, count, sizeof(float[BOX_FIELDS]), compare_rows);
    qsort(item->expected.values, count, sizeof(float[BOX_FIELDS]), compare_rows);
    item->largest_error = assert_floats_close(item->name, rows, item->expected.values,
                                              count * BOX_FIELDS, SCORE_TOLERANCE);
    free(rows);
}
