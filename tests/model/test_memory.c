/* Fails each allocation in turn. The linker sends the calls of the code under test here. */
#include "learn/import/file.h"
#include "model/files.h"

static int calls_to_failure = -1, live_blocks;

static bool must_fail(void) {
    return calls_to_failure-- == 0;
}

static void *counted(void *block) {
    live_blocks += block != NULL;
    return block;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
void __real_free(void *block), __wrap_free(void *block);

void *__wrap_malloc(size_t size) {
    return must_fail() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
    return must_fail() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size) {
    if (!block)
        return __wrap_malloc(size);
    return must_fail() ? NULL : __real_realloc(block, size);
}

void __wrap_free(void *block) {
    live_blocks -= block != NULL;
    __real_free(block);
}
// NOLINTEND(bugprone-reserved-identifier)

static vks_status load(const char *path, vks_error *error) {
    vks_model *model = NULL;
    const vks_status status = vks_model_load(path, &model, error);
    assert_true((status == VKS_OK) == (model != NULL));
    vks_model_destroy(model);
    return status;
}

static vks_status save(const char *path, vks_error *error) {
    return vks_model_save(vks_model_people(), path, error);
}

static vks_status import(const char *path, vks_error *error) {
    const text file = text_of_file(path);
    vks_import result;
    const vks_status status =
        vks_import_bytes(file.bytes, file.size, VKS_IMPORT_MAX_BYTES, &result, error);
    vks_import_free(&result);
    return status;
}

static void fail_each_allocation(vks_status (*action)(const char *, vks_error *),
                                 const char *path) {
    for (int failing = 0;; failing++) {
        vks_error error;
        calls_to_failure = failing;
        const vks_status status = action(path, &error);
        const bool has_failed = calls_to_failure < 0;
        calls_to_failure = -1;
        assert_int_equal(live_blocks, 0);
        assert_int_equal(status, has_failed ? VKS_OUT_OF_MEMORY : VKS_OK);
        if (!has_failed) {
            assert_true(failing > 0);
            return;
        }
        expect_message(&error, "out of host memory");
    }
}

static void survives_each_failed_allocation(void **state) {
    const scratch *place = *state;
    const char *const models[] = {DATA "hog.xml", DATA "hog.json", DATA "version1.yml"};
    const char *const others[] = {DATA "hog.xml.gz", DATA "svm.xml.gz", DATA "svm.yml",
                                  DATA "liblinear.txt", DATA "weights.txt"};
    for (size_t i = 0; i < COUNT_OF(models); i++)
        fail_each_allocation(load, models[i]);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        fail_each_allocation(import, others[i]);
    fail_each_allocation(save, place->path);
    assert_int_equal(count_files(place), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(survives_each_failed_allocation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
