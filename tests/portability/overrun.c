/* Has a shader write one word past its binding, which only GPU-assisted validation can see. Like
 * any test, it then fails with the layer's message. */
#include "gpu/recipe.h"
#include "support/gpu.h"

enum { WORDS = 16 };

static vks_status describe(const vks_plan_desc *desc, vks_recipe *recipe, vks_error *error) {
    (void)desc, (void)error;
    const vks_pass pass =
        vks_clear_pass(vks_recipe_scratch(recipe, "words", 4ULL * WORDS), WORDS + 1, 0);
    vks_recipe_pass(recipe, &pass);
    return VKS_OK;
}

static void a_shader_overruns_its_binding(void **state) {
    (void)state;
    static const vks_operator overrun = {"overrun", VKS_DESC_TYPE(vks_plan_desc, slot_count),
                                         describe};
    const vks_plan_desc desc = {.struct_size = sizeof desc, .op = &overrun, .slot_count = 1};
    vks_job *job = gpu_job(&desc);
    ASSERT_OK(vks_job_submit(job, 0, &test_error));
    ASSERT_OK(vks_job_wait(job, 0, &test_error));
    vks_job_destroy(job);
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(a_shader_overruns_its_binding)};
    return RUN_GPU_TESTS(tests);
}
