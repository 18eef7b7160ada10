/* The command line of the programs. */
#ifndef RENDERER_OPTIONS_H
#define RENDERER_OPTIONS_H

#include "gpu.h"

typedef struct renderer_options {
    VkExtent2D size;
    uint32_t frames; /* 0: no end. */
    uint32_t parts;
    bool dynamic, validate;
    const char *picture;
} renderer_options;

/* Ends the program after --help, or with status 2 on bad usage. */
renderer_options parse_options(int argc, char **argv, bool writes_picture);

#endif
