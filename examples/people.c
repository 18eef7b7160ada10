#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stdio.h>
#include <vksight/vksight.h>

int main(int argc, char **argv) {
    int width = 0, height = 0;
    stbi_uc *pixels = argc == 2 ? stbi_load(argv[1], &width, &height, NULL, 3) : NULL;
    vks_hog_desc hog;
    vks_hog_detect_defaults(&hog, sizeof hog, vks_model_people());
    hog.frame = (vks_frame){.width = width, .height = height, .format = VKS_FORMAT_RGB8};

    vks_error error = {.message = "give one readable picture"};
    vks_runner *runner = NULL;
    vks_job *job = NULL;
    const void *found = NULL;
    if (!pixels || vks_runner_create(NULL, &runner, &error) ||
        vks_job_create(runner, &hog.base, &job, &error) || vks_job_run(job, pixels, &found, &error))
        (void)fprintf(stderr, "people: %s\n", error.message);

    const vks_box_list *list = found;
    for (uint32_t i = 0; list && i < list->count; i++) {
        const vks_box box = vks_boxes(list)[i];
        printf("%d x %d at (%d, %d), score %.2f\n", box.width, box.height, box.x, box.y, box.score);
    }
    vks_job_destroy(job);
    vks_runner_destroy(runner);
    stbi_image_free(pixels);
    return list ? 0 : 1;
}
