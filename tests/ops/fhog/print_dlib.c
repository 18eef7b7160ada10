/* Usage: print_dlib WIDTH HEIGHT CHANNELS UPSAMPLE THRESHOLD EVERY_HIT < PIXELS
 * Prints x, y, width, height, score and filter of each face that dlib finds, for Python's tests. */
#include <live_dlib.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    double numbers[6];
    if (argc != 7)
        return EXIT_FAILURE;
    for (int i = 0; i < 6; i++)
        numbers[i] = strtod(argv[i + 1], NULL);
    const size_t size = (size_t)(numbers[0] * numbers[1] * numbers[2]);
    uint8_t *pixels = malloc(size);
    if (!pixels || fread(pixels, 1, size, stdin) != size) {
        free(pixels);
        return EXIT_FAILURE;
    }
    const live_dlib_search search = {.pixels = pixels,
                                     .width = (int32_t)numbers[0],
                                     .height = (int32_t)numbers[1],
                                     .channels = (int32_t)numbers[2],
                                     .upsample = (uint32_t)numbers[3],
                                     .adjust_threshold = numbers[4],
                                     .every_hit = numbers[5] != 0};
    live_dlib *faces = live_dlib_open(NULL, 0);
    size_t count = 0;
    for (const live_dlib_box *box = live_dlib_run(faces, &search, &count); count-- > 0; box++)
        printf("%d %d %d %d %.9f %u\n", box->x, box->y, box->width, box->height, box->score,
               box->filter);
    live_dlib_close(faces);
    free(pixels);
    return EXIT_SUCCESS;
}
