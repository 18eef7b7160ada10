#include "program.h"

uint8_t colour_pixels[2][3 * PIXELS], grey_pixels[2][PIXELS];
const vks_image colour_image = {WIDTH, HEIGHT, VKS_TYPE_U8, 3, 0};
const vks_image grey_image = {WIDTH, HEIGHT, VKS_TYPE_U8, 1, 0};
const vks_frame colour_frame = {.width = WIDTH, .height = HEIGHT, .format = VKS_FORMAT_RGB8};
vks_runner *runner;

/* The pixels are the end of a PPM file. */
static void load_frame(int frame, const char *path) {
    FILE *file = fopen(path, "rb");
    REQUIRE(file && fseek(file, -3L * PIXELS, SEEK_END) == 0);
    REQUIRE(fread(colour_pixels[frame], 3, PIXELS, file) == PIXELS && fclose(file) == 0);
    for (size_t i = 0; i < PIXELS; i++)
        grey_pixels[frame][i] = colour_pixels[frame][3 * i + 1];
}

static void use_names(void) {
    printf("headers of %d.%d\n", VKS_VERSION_MAJOR, VKS_VERSION_MINOR);
    REQUIRE(strspn(vks_version(), "0123456789.") == strlen(vks_version()));
    for (int status = VKS_OK; status <= VKS_VULKAN_ERROR; status++)
        printf("status %d: %s\n", status, vks_status_name((vks_status)status));
}

static void create_runner(void) {
    DESCRIBE(vks_runner_desc, desc, vks_runner_defaults);
    desc->device = DEVICE_NAME;
    CALL(vks_runner_create(desc, &runner, guarded_error()));
}

int main(void) {
    /* So that the output shows how far a run came before it crashed. */
    REQUIRE(setvbuf(stdout, NULL, _IOLBF, 0) == 0);
    load_frame(0, "first.ppm");
    load_frame(1, "second.ppm");
    void (*const parts[])(void) = {
        use_names,           use_defaults,          use_models,  create_runner, use_runner, use_hog,
        use_image_operators, use_feature_operators, use_tracker, use_own_device};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        parts[i]();
        release_all();
    }
    vks_runner_destroy(runner);
    return 0;
}
