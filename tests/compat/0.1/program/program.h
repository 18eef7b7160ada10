/* A program written against release 0.1. It uses every public struct and function, and prints what
 * it gets; ../expected/program.txt is what it printed with that release. It runs in a folder that
 * holds the files of ../inputs.py. Change it only to test more: it stands for programs that cannot
 * be changed. */
#ifndef TESTS_COMPAT_PROGRAM_H
#define TESTS_COMPAT_PROGRAM_H

#include "structs.h"

#include <vksight/vksight.h>

#include <stdio.h>
#include <string.h>

#define DEVICE_NAME "llvmpipe"

/* Declares `name` as a guarded description with its defaults. */
#define DESCRIBE(type, name, defaults)                                                             \
    type *const name = GUARDED(type);                                                              \
    defaults(name, sizeof(type))
#define DESCRIBE_HOG(name, defaults, model)                                                        \
    vks_hog_desc *const name = GUARDED(vks_hog_desc);                                              \
    defaults(name, sizeof(vks_hog_desc), model)

enum { WIDTH = 192, HEIGHT = 160, PIXELS = WIDTH * HEIGHT };

/* Two frames of a video, in which two figures move. */
extern uint8_t colour_pixels[2][3 * PIXELS], grey_pixels[2][PIXELS];
extern const vks_image colour_image, grey_image;
extern const vks_frame colour_frame;

extern vks_runner *runner;

/* Queries a description and makes its job, then releases it and shows the job's ports. */
vks_job *create_job(const char *title, vks_plan_desc *desc);

/* Runs slot 0 on as many inputs as the job has, and returns output 0. */
#define RUN(job, ...) run_job(job, (const void *const[]){__VA_ARGS__})
const void *run_job(vks_job *job, const void *const *inputs);

/* Shows the start of a list, or a digest of an array. */
void show_content(const vks_port *port, const void *bytes);

/* Shows each output of slot 0, and destroys the job. */
void finish_job(vks_job *job);

/* A model of 16 x 24 pixels, with every field set. */
vks_model *create_small_model(void);

void use_defaults(void);
void use_models(void);
void use_runner(void);
void use_hog(void);
void use_image_operators(void);
void use_feature_operators(void);
void use_tracker(void);
void use_own_device(void);

#endif
