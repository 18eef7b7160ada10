/* For test_pixels.py: prints "width height channels", a line break, and the pixels of a file. */
#include "io/image/image.h"

#include <stdio.h>

int main(int argc, char **argv) {
    cli_image image;
    if (argc != 2 || cli_image_load(argv[1], &image) != CLI_OK)
        return CLI_BAD_INPUT;
    printf("%d %d %d\n", image.width, image.height, image.channels);
    (void)fwrite(image.pixels, 1, cli_image_bytes(&image), stdout);
    cli_image_free(&image);
    return (int)cli_flush_output();
}
