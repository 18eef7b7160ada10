/* ctest compiles the locales and points LOCPATH to them. */
#include "model/files.h"

#include <locale.h>

static void reads_and_writes_the_same_in_any_locale(void **state) {
    const scratch *place = *state;
    const char *const locales[] = {"de_DE", "ps_AF"};
    const text file = text_of_file(DATA "version1.yml");
    vks_model *model = parsed(&file);
    assert_int_equal(vks_model_save(model, place->other, NULL), VKS_OK);
    vks_model_destroy(model);
    const text expected = text_of_file(place->other);

    for (size_t i = 0; i < COUNT_OF(locales); i++) {
        if (!setlocale(LC_ALL, locales[i]))
            fail_msg("there is no locale %s; run this test through ctest", locales[i]);
        assert_string_not_equal(localeconv()->decimal_point, ".");
        model = parsed(&file);
        expect_version_1(model);
        assert_int_equal(vks_model_save(model, place->path, NULL), VKS_OK);
        vks_model_destroy(model);
        const text saved = text_of_file(place->path);
        assert_string_equal(saved.bytes, expected.bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(reads_and_writes_the_same_in_any_locale)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
