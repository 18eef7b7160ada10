#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stdio.h>
#include <vksight/vksight.h>

int main(int argc, char **argv) {
    vks_error error = {VKS_OK, "give readable pictures"};
    vks_detector *detector = NULL;
    bool ok = argc > 1 && !vks_detector_open(vks_model_pedestrians(), &detector, &error);
    for (int i = 1; ok && i < argc; i++) {
        vks_frame frame = vks_pixel_frame(0, 0, VKS_FORMAT_RGB8);
        stbi_uc *pixels = stbi_load(argv[i], &frame.width, &frame.height, NULL, 3);
        const vks_detections *found = NULL;
        ok = pixels && !vks_detector_run(detector, &frame, pixels, &found, &error);
        for (uint32_t j = 0; ok && j < found->count; j++) {
            const vks_box box = found->boxes[j];
            printf("%s: %d x %d at (%d, %d)\n", argv[i], box.width, box.height, box.x, box.y);
        }
        stbi_image_free(pixels);
    }
    if (!ok)
        (void)fprintf(stderr, "people: %s\n", error.message);
    vks_detector_destroy(detector);
    return !ok;
}
