#include "program.h"

enum { SMALL_WEIGHTS = 2 * 4 * 6 + 1, MAX_FILE_SIZE = 4096 };

vks_model *create_small_model(void) {
    float *weights = GUARDED_BYTES(SMALL_WEIGHTS * sizeof(float));
    for (int i = 0; i < SMALL_WEIGHTS; i++)
        weights[i] = (float)(i * 7 % 11 - 5) / 8;
    DESCRIBE(vks_model_desc, desc, vks_model_defaults);
    desc->window = (vks_size){16, 24};
    desc->bins = 6;
    desc->signed_gradients = true;
    desc->gamma = false;
    desc->sigma = 3.5;
    desc->l2hys_threshold = 0.25;
    desc->max_levels = 5;
    desc->weights = weights;
    desc->weight_count = SMALL_WEIGHTS;
    desc->padding = (vks_size){8, 0};
    desc->threshold = 0.75f;
    desc->trim = (vks_rect){1, 2, 14, 20};
    desc->name = "small";
    desc->min_height = 21;
    desc->max_height = 90;
    vks_model *model = NULL;
    CALL(vks_model_create(desc, &model, guarded_error()));
    release(desc);
    release(weights);
    return model;
}

static void show_model(const char *title, const vks_model *model) {
    const vks_model_desc *desc = vks_model_get_desc(model);
    printf("\n# %s, with descriptors of %zu\n", title, vks_model_get_descriptor_length(model));
    SHOW(vks_model_desc, desc);
    show_hash(desc->weights, desc->weight_count * sizeof(float), 0, 1);
}

/* The copy brings the library's struct_size into a struct of this program's size. */
static void change_copy(const vks_model *original) {
    vks_model_desc *desc = GUARDED(vks_model_desc);
    *desc = *vks_model_get_desc(original);
    desc->threshold = -1.5f;
    vks_model *model = NULL;
    CALL(vks_model_create(desc, &model, guarded_error()));
    show_model("a changed copy", model);
    vks_model_destroy(model);

    desc->bins = 1;
    EXPECT(VKS_INVALID_ARGUMENT, vks_model_create(desc, &model, guarded_error()));
    REQUIRE(!model);
}

static void save_and_parse(const vks_model *original) {
    CALL(vks_model_save(original, "saved.yml", guarded_error()));
    char text[MAX_FILE_SIZE];
    FILE *file = fopen("saved.yml", "rb");
    REQUIRE(file);
    const size_t size = fread(text, 1, sizeof text, file);
    REQUIRE(size < sizeof text && fclose(file) == 0);
    printf("\n# saved\n%.*s", (int)size, text);

    vks_model *model = NULL;
    CALL(vks_model_parse(memcpy(GUARDED_BYTES(size), text, size), size, &model, guarded_error()));
    show_model("parsed", model);
    change_copy(model);
    vks_model_destroy(model);
}

static void load_stored(void) {
    vks_model *model = NULL;
    CALL(vks_model_load("stored/rings.yml", &model, guarded_error()));
    show_model("the stored model", model);
    vks_model_destroy(model);
    EXPECT(VKS_BAD_FILE, vks_model_load("first.ppm", &model, guarded_error()));
}

void use_models(void) {
    show_model("people", vks_model_people());
    change_copy(vks_model_people());
    vks_model *small = create_small_model();
    show_model("small", small);
    change_copy(small);
    save_and_parse(small);
    vks_model_destroy(small);
    load_stored();
}
