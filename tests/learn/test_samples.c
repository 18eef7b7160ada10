#include "learn/train/samples.h"
#include "support/check.h"

static void a_full_cache_keeps_the_hardest(void **state) {
    (void)state;
    static const float scores[] = {3, 1, 4, 0, 5, 2};
    vks_samples samples = {.length = 1, .capacity = 3};
    for (size_t i = 0; i < VKS_COUNT(scores); i++)
        assert_int_equal(vks_samples_add(&samples, (vks_sample){.picture = i, .score = scores[i]},
                                         &scores[i], NULL),
                         VKS_OK);
    for (size_t i = 0; i < VKS_COUNT(scores); i++)
        assert_int_equal(vks_samples_have(&samples, i, (vks_hog_location){0}), scores[i] >= 3);

    /* The new scores are 4 minus the old. */
    vks_samples_prune(&samples, (const float[]){-1, 4}, 0.5f);
    assert_int_equal(samples.count, 1);
    assert_true(samples.items[0].values[0] == 3 && samples.items[0].score == 1);
    vks_samples_free(&samples);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_full_cache_keeps_the_hardest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
