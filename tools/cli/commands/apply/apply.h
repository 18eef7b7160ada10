/* What `vksight apply` shares with the stages of the operator families. A family defines
 * apply_FAMILY_stages in commands/ops/FAMILY/apply.c: an array that ends with a NULL name.
 *
 * A stage adds plans to a chain, which then runs as one job. Stages apply to each picture on its
 * own, up to one that takes two. */
#ifndef CLI_APPLY_APPLY_H
#define CLI_APPLY_APPLY_H

#include "io/image/image.h"
#include "support/options.h"

#include <stdio.h>
#include <vksight/runner.h>

enum { APPLY_MAX_PICTURES = 2, APPLY_MAX_WANTED = 8 };

/* An output of one of the chain's plans, or a picture. */
typedef struct apply_value {
    const cli_image *picture;
    uint32_t plan, output;
    vks_port port; /* port.image is its shape, or all 0 if it is not an image. */
} apply_value;

typedef struct apply_chain apply_chain;

/* Adds a copy of `desc`, fed by a value for each of its inputs. `outputs` has room for each of its
 * outputs, and may be `inputs`. What `desc` points to must last: keep it in the stage's state. */
vks_status apply_add_plan(apply_chain *chain, const vks_plan_desc *desc, const apply_value *inputs,
                          apply_value *outputs, vks_error *error);

/* Asks for a value in apply_results, even if it also feeds a plan. Only the last stage's requests
 * count. */
void apply_want(apply_chain *chain, const apply_value *value);

/* Both add a plan only if `value` needs one. */
vks_status apply_make_grey(apply_chain *chain, apply_value *value, vks_error *error);
vks_status apply_make_type(apply_chain *chain, apply_value *value, vks_type type, vks_error *error);

typedef struct apply_results {
    /* In the order of apply_want. If the last stage wanted nothing, its result. */
    const void *data[APPLY_MAX_WANTED];
    vks_port ports[APPLY_MAX_WANTED];
    /* For `draw`: each picture as RGB, after the last stage that moved its pixels. */
    cli_image backdrops[APPLY_MAX_PICTURES];
} apply_results;

typedef struct apply_stage {
    const char *name;
    const char *help;  /* One line, of at most 80 columns. */
    size_t state_size; /* Each use of the stage gets its own state, zeroed. */
    bool grey;         /* Colour is made grey first. */
    bool bytes;        /* It takes only U8. */
    bool two_images;
    bool moves_pixels; /* Coordinates in its result are not those in its input. */

    /* Optional. Sets defaults, and declares the parameters with cli_add_options. */
    void (*parameters)(void *state, cli_parser *parser);

    /* Optional. Refuses parameters that no picture could suit, before any work. */
    vks_status (*check)(void *state, vks_error *error);

    /* `values` holds one image, or two; colour has 3 channels, R, G, B. The stage leaves its result
     * in values[0], of VKS_PLAN_MAX_PORTS. Only an image can go on to a next stage. */
    vks_status (*add)(void *state, apply_chain *chain, apply_value *values, vks_error *error);

    /* All optional, for the last stage. Without them, an image is written in any form, and
     * anything else in none. write_json writes members of an object, such as `"count": 3`.
     * write_npy begins with cli_write_npy_header. draw changes backdrops[0], or frees and replaces
     * it. `report` may warn with cli_report, for instance of a full list. */
    void (*write_json)(const void *state, const apply_results *results, FILE *stream);
    void (*write_npy)(const void *state, const apply_results *results, FILE *stream);
    vks_status (*draw)(const void *state, apply_results *results, vks_error *error);
    void (*report)(const void *state, const apply_results *results);
} apply_stage;

/* A JSON number that reads back exactly, or null if it is not finite. */
void apply_write_number(FILE *stream, double value, vks_type type);

/* A list's `found` and `truncated`, and then its `key` and the opening bracket. */
void apply_begin_list(FILE *stream, uint32_t found, uint32_t truncated, const char *key);

/* Row `y` as a JSON array of numbers, or of an array for each pixel if it has several channels. */
void apply_write_pixels(FILE *stream, const vks_image *image, const void *data, size_t y);

/* An image's element `index` of row `y`. */
double apply_element(const vks_image *image, const void *data, size_t index, size_t y);

#define FAMILY(name) extern const apply_stage apply_##name##_stages[];
#include "apply_families.inc"
#undef FAMILY

#endif
