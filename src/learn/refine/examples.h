/* What a refiner learns from: pictures in memory, the first stage's boxes in them, and what the
 * network should say of any box. */
#ifndef VKS_LEARN_REFINE_EXAMPLES_H
#define VKS_LEARN_REFINE_EXAMPLES_H

#include "learn/dataset.h"
#include "learn/refine/augment.h"

/* A box of the trim's shape, in the dataset's pixels. */
typedef struct vks_example {
    uint32_t picture;
    float x, y, height; /* The first two are its centre. */
} vks_example;

typedef struct vks_example_list {
    vks_example *items;
    size_t count;
} vks_example_list;

typedef struct vks_examples {
    const vks_dataset *dataset;
    vks_refiner shape;
    vks_rect trim;
    bool flip;

    vks_rgba *pictures;  /* Perhaps reduced, or left out, to fit the memory. */
    size_t most_pixels;  /* In one picture. */
    size_t picture_step; /* Every this many pictures is kept. */
    int32_t widest;
    vks_example_list objects, near, background; /* The last two are the first stage's boxes. */
} vks_examples;

/* What the network should say. A box that is `ignored` may be of an object that has no exact label.
 */
typedef struct vks_target {
    bool ignored, has_box;
    float outputs[VKS_REFINER_OUTPUTS]; /* The first is a probability. */
} vks_target;

/* Takes the fields up to `flip` as given. The pictures will take at most `bytes`. */
vks_status vks_begin_examples(vks_examples *examples, uint64_t bytes, vks_error *error);

bool vks_wants_picture(const vks_examples *examples, size_t index);

/* Keeps a picture, its objects, and the first stage's boxes in it. */
vks_status vks_add_examples(vks_examples *examples, size_t index, const vks_picture *picture,
                            const vks_detections *proposals, vks_error *error);

vks_target vks_find_target(const vks_examples *examples, vks_example example);

/* Where the network's box outputs, as in vks_target, move an example. */
vks_example vks_move_example(const vks_examples *examples, vks_example example,
                             const float outputs[VKS_REFINER_OUTPUTS]);

/* A thread's memory for vks_render_example. */
typedef struct vks_easel {
    vks_crop crop, front;
    float row[];
} vks_easel;

/* NULL if memory ran out. Release it with free(). */
vks_easel *vks_create_easel(const vks_examples *examples);

/* Writes the network's input, with random changes, and fits the target to those. Returns true if
 * the example was mirrored. `front` may be laid over a part of it. */
bool vks_render_example(const vks_examples *examples, vks_example example, vks_example front,
                        vks_easel *easel, vks_random *random, vks_target *target, float *channels);

void vks_free_examples(vks_examples *examples);

#endif
