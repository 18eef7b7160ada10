/* Finds the objects of a model that `vksight train` wrote: own_model MODEL PICTURE */
#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stdio.h>
#include <vksight/vksight.h>

static vks_status print_boxes(const vks_model *model, vks_frame frame, const void *pixels,
                              vks_error *error) {
    /* The model brings its threshold, trim, padding and range of sizes. */
    vks_detector *detector = NULL;
    const vks_detections *found = NULL;
    vks_status status = vks_detector_open(model, &detector, error);
    if (status == VKS_OK)
        status = vks_detector_run(detector, &frame, pixels, &found, error);
    for (uint32_t i = 0; status == VKS_OK && i < found->count; i++) {
        const vks_box box = found->boxes[i];
        printf("%d,%d,%d,%d,%.6f\n", box.x, box.y, box.width, box.height, box.score);
    }
    vks_detector_destroy(detector);
    return status;
}

int main(int argc, char **argv) {
    vks_frame frame = {.format = VKS_FORMAT_RGB8};
    stbi_uc *pixels = argc == 3 ? stbi_load(argv[2], &frame.width, &frame.height, NULL, 3) : NULL;
    vks_error error = {.message = "give a model file and a readable picture"};
    vks_model *model = NULL;
    const bool done = pixels && vks_model_load(argv[1], &model, &error) == VKS_OK &&
                      print_boxes(model, frame, pixels, &error) == VKS_OK;
    if (!done)
        (void)fprintf(stderr, "own_model: %s\n", error.message);
    vks_model_destroy(model);
    stbi_image_free(pixels);
    return done ? 0 : 1;
}
