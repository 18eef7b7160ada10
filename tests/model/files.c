#include "model/files.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

text text_of_file(const char *path) {
    text result = {0};
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    result.size = fread(result.bytes, 1, sizeof result.bytes - 1, stream);
    assert_true(feof(stream));
    assert_int_equal(fclose(stream), 0);
    return result;
}

void write_text(const char *path, const char *content) {
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    assert_true(fputs(content, stream) >= 0);
    assert_int_equal(fclose(stream), 0);
}

text edited(const text *original, const char *old, const char *replacement) {
    text result = {0};
    if (!strstr(original->bytes, old))
        fail_msg("there is no '%s' to replace", old);
    for (const char *at = original->bytes; *at;) {
        const bool matches = strncmp(at, old, strlen(old)) == 0;
        const size_t length = matches ? strlen(replacement) : 1;
        assert_true(result.size + length < sizeof result.bytes);
        memcpy(result.bytes + result.size, matches ? replacement : at, length);
        result.size += length;
        at += matches ? strlen(old) : 1;
    }
    return result;
}

vks_model *parsed(const text *file) {
    vks_model *model = NULL;
    vks_error error;
    if (vks_model_parse(file->bytes, file->size, &model, &error) != VKS_OK)
        fail_msg("%s, in:\n%s", error.message, file->bytes);
    return model;
}

void expect_message(const vks_error *error, const char *part) {
    if (!strstr(error->message, part))
        fail_msg("\"%s\" lacks \"%s\"", error->message, part);
}

void expect_fixture(const vks_model *model) {
    const vks_model_desc *desc = vks_model_get_desc(model);
    const vks_size sizes[] = {desc->window, desc->block, desc->block_stride, desc->cell};
    const vks_size expected[] = {{16, 8}, {8, 8}, {8, 4}, {4, 8}};
    assert_memory_equal(sizes, expected, sizeof sizes);
    assert_int_equal(desc->bins, 3);
    assert_int_equal(desc->max_levels, 32);
    assert_true(desc->sigma == 2.5 && desc->l2hys_threshold == 0.25);
    assert_true(desc->signed_gradients && !desc->gamma);
    assert_int_equal(desc->weight_count, 13);
    for (int i = 0; i < 13; i++) {
        const float weight = (float)(i - 6) / 3;
        assert_memory_equal(&desc->weights[i], &weight, sizeof weight);
    }
}

void expect_version_1(const vks_model *model) {
    const vks_model_desc *desc = vks_model_get_desc(model);
    const vks_rect trim = {1, 2, 12, 5};
    expect_fixture(model);
    assert_string_equal(desc->name, "Straße \"1\"");
    assert_true(desc->padding.width == 4 && desc->padding.height == 2);
    assert_true(desc->threshold == -0.75f);
    assert_memory_equal(&desc->trim, &trim, sizeof trim);
    assert_true(desc->min_height == 4 && desc->max_height == 90);
}

int make_scratch(void **state) {
    static scratch place;
    const char *parent = getenv("TMPDIR");
    (void)snprintf(place.folder, sizeof place.folder, "%s/vksight-XXXXXX",
                   parent ? parent : "/tmp");
    if (!mkdtemp(place.folder))
        return -1;
    (void)snprintf(place.path, sizeof place.path, "%s/model.yml", place.folder);
    (void)snprintf(place.other, sizeof place.other, "%s/other.yml", place.folder);
    *state = &place;
    return 0;
}

/* Fails the test if it left a temporary file. */
int remove_scratch(void **state) {
    const scratch *place = *state;
    (void)remove(place->path);
    (void)remove(place->other);
    return remove(place->folder);
}

int count_files(const scratch *place) {
    DIR *folder = opendir(place->folder);
    if (!folder)
        return -1;
    int entries = 0;
    while (readdir(folder))
        entries++;
    (void)closedir(folder);
    return entries - 2;
}
