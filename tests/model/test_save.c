/* Saving, and through it the writing of any file by way of a temporary name. */
#include "model/files.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void expect_saved(const char *path, const vks_model *model) {
    vks_model *loaded = NULL;
    assert_int_equal(vks_model_load(path, &loaded, NULL), VKS_OK);
    const vks_model_desc *got = vks_model_get_desc(loaded), *saved = vks_model_get_desc(model);
    assert_int_equal(got->weight_count, saved->weight_count);
    assert_memory_equal(got->weights, saved->weights, saved->weight_count * sizeof(float));
    assert_string_equal(got->name, saved->name);
    assert_true(got->sigma == saved->sigma && got->l2hys_threshold == saved->l2hys_threshold);
    assert_true(got->threshold == saved->threshold);
    vks_model_destroy(loaded);
}

static void keeps_every_bit_of_the_largest_model(void **state) {
    const scratch *place = *state;
    static float weights[VKS_MODEL_MAX_DESCRIPTOR_LENGTH + 1];
    for (uint32_t i = 0; i < COUNT_OF(weights); i++) {
        /* Both zeros, subnormals, and every exponent up to the bound on weights. */
        const uint32_t bits = (i & 1) << 31 | (uint32_t)(i / 2 * 2654435761U) % 0x71000000U;
        memcpy(&weights[i], &bits, sizeof bits);
    }
    vks_model_desc desc;
    vks_model_defaults(&desc, sizeof desc);
    desc.window = (vks_size){520, 520};
    desc.bins = 8;
    desc.weights = weights;
    desc.weight_count = COUNT_OF(weights);
    desc.sigma = 10.0 / 3;
    desc.l2hys_threshold = 1e-7;
    desc.threshold = 1e20f / 3;
    desc.name = " '行人' \\\"#: [😀] \\";
    vks_model *model = NULL;
    assert_int_equal(vks_model_create(&desc, &model, NULL), VKS_OK);
    assert_int_equal(vks_model_save(model, place->path, NULL), VKS_OK);
    expect_saved(place->path, model);
    vks_model_destroy(model);
}

static void keeps_the_old_file_if_writing_fails(void **state) {
    const scratch *place = *state;
    write_text(place->path, "old");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){10000, usual.rlim_max}), 0);
    vks_error error;
    const vks_status status = vks_model_save(vks_model_people(), place->path, &error);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(status, VKS_BAD_FILE);
    expect_message(&error, "cannot write the file: File too large");
    const text kept = text_of_file(place->path);
    assert_string_equal(kept.bytes, "old");
}

static void reports_a_path_that_cannot_be_written(void **state) {
    const scratch *place = *state;
    assert_int_equal(symlink("model.yml", place->path), 0);
    const char *const paths[] = {place->folder, place->path, DATA "absent/model.yml", ""};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        vks_error error;
        assert_int_equal(vks_model_save(vks_model_people(), paths[i], &error), VKS_BAD_FILE);
        expect_message(&error, "cannot write the file");
    }
}

static void follows_a_link_and_keeps_permissions(void **state) {
    const scratch *place = *state;
    struct stat info;
    assert_int_equal(symlink("other.yml", place->path), 0);
    assert_int_equal(vks_model_save(vks_model_people(), place->path, NULL), VKS_OK);
    assert_int_equal(chmod(place->other, 0662), 0);
    assert_int_equal(vks_model_save(vks_model_people(), place->path, NULL), VKS_OK);
    assert_true(lstat(place->path, &info) == 0 && S_ISLNK(info.st_mode));
    assert_true(lstat(place->other, &info) == 0 && (info.st_mode & 0777) == 0662);
    expect_saved(place->other, vks_model_people());
}

static void writes_into_a_pipe(void **state) {
    const scratch *place = *state;
    const text file = text_of_file(DATA "version1.yml");
    vks_model *model = parsed(&file);
    assert_int_equal(mkfifo(place->path, 0600), 0);
    const int reader = open(place->path, O_RDONLY | O_NONBLOCK);
    assert_int_equal(vks_model_save(model, place->path, NULL), VKS_OK);
    vks_model_destroy(model);
    text piped = {0};
    piped.size = (size_t)read(reader, piped.bytes, sizeof piped.bytes);
    assert_int_equal(close(reader), 0);
    model = parsed(&piped);
    expect_version_1(model);
    vks_model_destroy(model);
}

static void stays_whole_under_concurrent_writers(void **state) {
    const scratch *place = *state;
    enum { WRITERS = 3, SAVES = 5 };
    assert_int_equal(vks_model_save(vks_model_people(), place->path, NULL), VKS_OK);
    for (int i = 0; i < WRITERS; i++)
        if (fork() == 0) {
            for (int save = 0; save < SAVES; save++)
                if (vks_model_save(vks_model_people(), place->path, NULL) != VKS_OK)
                    _Exit(1);
            _Exit(0);
        }
    for (int i = 0; i < WRITERS; i++) {
        for (int read = 0; read < SAVES; read++)
            expect_saved(place->path, vks_model_people());
        int status = -1;
        assert_true(wait(&status) > 0 && status == 0);
    }
    assert_int_equal(count_files(place), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(keeps_every_bit_of_the_largest_model),
                                       SCRATCH_TEST(keeps_the_old_file_if_writing_fails),
                                       SCRATCH_TEST(reports_a_path_that_cannot_be_written),
                                       SCRATCH_TEST(follows_a_link_and_keeps_permissions),
                                       SCRATCH_TEST(writes_into_a_pipe),
                                       SCRATCH_TEST(stays_whole_under_concurrent_writers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
