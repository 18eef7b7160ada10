/* vks_train: reads its descriptions, and gives the trainer a runner, the pictures and a shape. */
#include "learn/overrides.h"
#include "learn/refine/refine.h"
#include "learn/train/shape.h"
#include "learn/train/trainer.h"

#include <math.h>

void vks_train_defaults(vks_train_desc *desc, size_t size) {
    const vks_train_desc defaults = {
        .margin = -1, .flip = true, .jitter = -1, .rounds = 3, .cost = 0.02, .cache = 1024};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

#ifdef VKS_HAS_LIBLINEAR
static vks_status read_desc(const vks_train_desc *given, vks_train_desc *desc,
                            vks_shape_options *shape, vks_error *error) {
    static const vks_desc_type type = VKS_DESC_TYPE(vks_train_desc, threads);
    VKS_TRY(vks_read_desc(&type, given, desc, error));
    VKS_TRY(vks_check_range("margin", desc->margin, -1, VKS_MODEL_MAX_WINDOW_SIDE, error));
    VKS_TRY(vks_check_range("jitter", desc->jitter, -1, VKS_TRAIN_MAX_JITTER, error));
    VKS_TRY(vks_check_range("rounds", desc->rounds, 0, VKS_TRAIN_MAX_ROUNDS, error));
    VKS_TRY(vks_check_between("cost", desc->cost, 1e-6, 1e3, error));
    VKS_TRY(
        vks_check_range("cache", desc->cache, 1, sizeof(size_t) > 4 ? 1 << 18 : 1 << 11, error));
    VKS_TRY(vks_check_range("refine_steps", desc->refine_steps, 0, VKS_TRAIN_MAX_STEPS, error));
#ifndef VKS_HAS_BLAS
    if (desc->refine)
        return VKS_FAIL(error, VKS_UNSUPPORTED,
                        "this vksight was built without OpenBLAS, so it cannot train a refiner; "
                        "install libopenblas-dev and build again");
#endif
    VKS_TRY(vks_read_overrides(desc->overrides, &shape->overrides, error));
    if (!vks_rect_is_unset(shape->overrides.trim))
        return VKS_INVALID(error, "`trim` is set, but training chooses it; set `margin` instead");
    shape->margin = desc->margin;
    return VKS_OK;
}

static vks_status learn(vks_trainer *trainer, const vks_train_desc *given, vks_runner **own_runner,
                        vks_error *error) {
    vks_shape_options shape;
    VKS_TRY(read_desc(given, &trainer->options, &shape, error));
    VKS_TRY(vks_open_dataset(trainer->options.dataset, trainer->dataset, error));
    if (!trainer->options.runner)
        VKS_TRY(vks_runner_create(NULL, own_runner, error));
    trainer->runner = *own_runner ? *own_runner : trainer->options.runner;
    trainer->keeps_threshold = !isnan(shape.overrides.threshold);
    VKS_TRY(vks_visit_pictures(trainer->dataset, "pictures read", NULL, NULL, error));
    VKS_TRY(vks_choose_shape(trainer->dataset, &shape, &trainer->shape, error));
    VKS_TRY(vks_run_training(trainer, error));
#ifdef VKS_HAS_BLAS
    if (trainer->options.refine)
        VKS_TRY(vks_add_refiner(trainer, error));
#endif
    if (trainer->does_badly)
        VKS_WARN(&trainer->dataset->monitor,
                 "warning: the model does badly on pictures that it has not seen; check that "
                 "every object is labelled, %s",
                 trainer->options.refine ? "or add pictures" : "add pictures, or try `refine`");
    return VKS_OK;
}

vks_status vks_train(const vks_train_desc *desc, vks_model **model, vks_error *error) {
    VKS_REQUIRE(error, model);
    *model = NULL;
    vks_dataset dataset = {0};
    vks_trainer trainer = {.dataset = &dataset};
    vks_runner *own_runner = NULL;
    const vks_status status = learn(&trainer, desc, &own_runner, error);
    if (status == VKS_OK) {
        *model = trainer.model;
        trainer.model = NULL;
    }
    vks_trainer_free(&trainer);
    vks_free_dataset(&dataset);
    vks_runner_destroy(own_runner);
    return status;
}
#else
vks_status vks_train(const vks_train_desc *desc, vks_model **model, vks_error *error) {
    (void)desc;
    VKS_REQUIRE(error, model);
    *model = NULL;
    return VKS_FAIL(error, VKS_UNSUPPORTED,
                    "this vksight was built without LIBLINEAR, so it cannot train; install "
                    "liblinear-dev and build again");
}
#endif
