/* Follows people through a video's frames, given as pictures in order, 10 for each second:
 * track FRAME... */
#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stdio.h>
#include <vksight/vksight.h>

int main(int argc, char **argv) {
    vks_error error = {.message = "give readable pictures"};
    vks_follower *follower = NULL;
    bool ok = argc > 1 && !vks_follower_open(vks_model_pedestrians(), &follower, &error);
    for (int i = 1; ok && i < argc; i++) {
        vks_frame frame = {.format = VKS_FORMAT_RGB8};
        stbi_uc *pixels = stbi_load(argv[i], &frame.width, &frame.height, NULL, 3);
        const vks_tracking *now = NULL;
        ok = pixels && !vks_follower_run(follower, i / 10.0, &frame, pixels, &now, &error);
        for (uint32_t j = 0; ok && j < now->count; j++) {
            const vks_box box = now->tracks[j].box;
            printf("frame %d: id %u is %d x %d at (%d, %d)\n", i, now->tracks[j].id, box.width,
                   box.height, box.x, box.y);
        }
        stbi_image_free(pixels);
    }
    if (!ok)
        (void)fprintf(stderr, "track: %s\n", error.message);
    vks_follower_destroy(follower);
    return !ok;
}
