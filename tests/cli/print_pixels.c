/* For test_pixels.py: prints "width height channels", a line break, and the pixels of a file. */
#include "io/decoding.h"
#include "io/image/image.h"

#include <stdio.h>

int main(int argc, char **argv) {
    cli_image image;
    cli_parser parser = {.command = &cli_describe_command};
    cli_add_stretch_option(&parser);
    if (!cli_parse(&parser, argc - 1, argv + 1) || parser.operand_count != 1 ||
        cli_image_load(parser.operands[0], &image) != CLI_OK)
        return CLI_BAD_INPUT;
    printf("%d %d %d\n", image.width, image.height, image.channels);
    (void)fwrite(image.pixels, 1, cli_image_bytes(&image), stdout);
    cli_image_free(&image);
    return (int)cli_flush_output();
}
