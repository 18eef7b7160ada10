/* Learns to find rings in pictures that it draws itself, as a game could label its own frames, and
 * measures the model on new ones: train OUT.yml */
#include <math.h>
#include <stdio.h>
#include <vksight/vksight.h>

enum { SIDE = 128 };

typedef struct scenes {
    uint32_t first; /* The number of the first scene, so that two sets differ. */
    uint8_t pixels[SIDE][SIDE];
    vks_label ring;
} scenes;

static uint32_t next_random(uint32_t *state, uint32_t below) {
    *state = *state * 1664525U + 1013904223U;
    return (*state >> 16) % below;
}

/* The library asks for each picture several times, so a number must always give the same one. */
static vks_status draw_scene(void *user, uint32_t index, vks_picture *picture, vks_error *error) {
    (void)error;
    scenes *set = user;
    uint32_t state = (set->first + index) * 2654435761U;
    const uint32_t size = 44 + next_random(&state, 12);
    set->ring = (vks_label){.width = size, .height = size};
    set->ring.x = next_random(&state, SIDE - size);
    set->ring.y = next_random(&state, SIDE - size);
    const double radius = size / 2.0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const double distance = hypot(x - set->ring.x - radius, y - set->ring.y - radius);
            const bool on_ring = distance < radius && distance > 0.7 * radius;
            set->pixels[y][x] = (uint8_t)((on_ring ? 180 : 40) + next_random(&state, 60));
        }
    }
    picture->frame = (vks_frame){.width = SIDE, .height = SIDE, .format = VKS_FORMAT_GREY8};
    picture->pixels = set->pixels;
    picture->labels = &set->ring;
    picture->label_count = 1;
    return VKS_OK;
}

static void print_message(void *user, vks_log_level level, const char *message) {
    (void)user;
    (void)level;
    (void)fprintf(stderr, "%s\n", message);
}

static vks_dataset_desc describe_scenes(scenes *set) {
    vks_dataset_desc dataset;
    vks_dataset_defaults(&dataset, sizeof dataset);
    dataset.picture_count = 8;
    dataset.read = draw_scene;
    dataset.log = print_message;
    dataset.user = set;
    return dataset;
}

static vks_status train(vks_model **model, vks_error *error) {
    const vks_dataset_desc dataset = describe_scenes(&(scenes){.first = 1});
    vks_train_desc desc;
    vks_train_defaults(&desc, sizeof desc);
    desc.dataset = &dataset;
    return vks_train(&desc, model, error);
}

static vks_status measure(const vks_model *model, vks_error *error) {
    scenes set = {.first = 100};
    const vks_dataset_desc dataset = describe_scenes(&set);
    vks_detector_desc detector;
    vks_detector_defaults(&detector, sizeof detector, model);
    vks_evaluate_desc desc;
    vks_evaluate_defaults(&desc, sizeof desc);
    desc.detector = &detector;
    desc.dataset = &dataset;
    vks_evaluation *result = NULL;
    const vks_status status = vks_evaluate(&desc, &result, error);
    if (status == VKS_OK)
        printf("AP %.3f on %u new pictures\n", result->average_precision, result->picture_count);
    vks_evaluation_destroy(result);
    return status;
}

int main(int argc, char **argv) {
    vks_error error = {.message = "give the file to write"};
    vks_model *model = NULL;
    const bool ok = argc == 2 && !train(&model, &error) &&
                    !vks_model_save(model, argv[1], &error) && !measure(model, &error);
    if (!ok)
        (void)fprintf(stderr, "train: %s\n", error.message);
    vks_model_destroy(model);
    return !ok;
}
