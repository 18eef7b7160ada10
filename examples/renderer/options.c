#include "options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <vksight/hog.h>

enum { BAD_USAGE = 2, MAX_FRAMES = 100000 };

static _Noreturn void exit_with_usage(const char *program, bool writes_picture, int status) {
    (void)fprintf(status ? stderr : stdout,
                  "Usage: %s [OPTION...]%s\n"
                  "  --width N, --height N   the size in pixels: 960 x 540\n"
                  "  --frames N              how many frames to draw: %s\n"
                  "  --parts N               spread each detection over N frames: 1\n"
                  "  --dynamic               change the resolution in every frame\n"
                  "  --validate              fail on any message of the validation layer\n",
                  program, writes_picture ? " PICTURE.png" : "",
                  writes_picture ? "60" : "until Escape");
    exit(status);
}

static uint32_t parse_count(const char *option, const char *text, long most) {
    char *end = NULL;
    const long value = strtol(text, &end, 10);
    if (*end || value < 1 || value > most) {
        (void)fprintf(stderr, "renderer: %s is '%s'; it must be from 1 to %ld\n", option, text,
                      most);
        exit(BAD_USAGE);
    }
    return (uint32_t)value;
}

renderer_options parse_options(int argc, char **argv, bool writes_picture) {
    static const struct option known[] = {
        {"width", required_argument, NULL, 'x'},  {"height", required_argument, NULL, 'y'},
        {"frames", required_argument, NULL, 'f'}, {"parts", required_argument, NULL, 'p'},
        {"dynamic", no_argument, NULL, 'd'},      {"validate", no_argument, NULL, 'v'},
        {"help", no_argument, NULL, 'h'},         {0}};
    renderer_options options = {.size = {960, 540}, .frames = writes_picture ? 60 : 0, .parts = 1};
    for (int option; (option = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        if (option == 'x')
            options.size.width = parse_count("--width", optarg, VKS_FRAME_MAX_SIDE);
        else if (option == 'y')
            options.size.height = parse_count("--height", optarg, VKS_FRAME_MAX_SIDE);
        else if (option == 'f')
            options.frames = parse_count("--frames", optarg, MAX_FRAMES);
        else if (option == 'p')
            options.parts = parse_count("--parts", optarg, VKS_HOG_MAX_PARTS);
        else if (option == 'd')
            options.dynamic = true;
        else if (option == 'v')
            options.validate = true;
        else
            exit_with_usage(argv[0], writes_picture, option == 'h' ? EXIT_SUCCESS : BAD_USAGE);
    }
    if (argc - optind != (writes_picture ? 1 : 0))
        exit_with_usage(argv[0], writes_picture, BAD_USAGE);
    options.picture = argv[optind];
    return options;
}
