/* What the HOG operators share while they write a recipe: the checked description, the windows
 * that it asks for, and the tables that grow with each pass. */
#ifndef VKS_HOG_SEARCH_H
#define VKS_HOG_SEARCH_H

#include "base/desc_types.h"
#include "model/model.h"
#include "ops/hog/interface.h"
#include "passes/frame/input.h"

#include <vksight/hog.h>

extern const vks_operator vks_hog_detect_operator, vks_hog_scores_operator,
    vks_hog_locations_operator, vks_hog_describe_operator, vks_hog_gradients_operator;

/* Windows whose stride is no multiple of the block stride fall into `phases` classes. The blocks of
 * one class lie on one grid, and its windows are `step` blocks apart. */
typedef struct vks_lattice {
    uint32_t phases, step;
} vks_lattice;

typedef struct vks_search {
    vks_recipe *recipe;
    const vks_hog_desc *desc;
    /* Those with OpenCV's blocks, and their indexes in the description. A detection may have none.
     */
    const vks_model_desc *models[VKS_HOG_MAX_MODELS];
    uint32_t places[VKS_HOG_MAX_MODELS];
    uint32_t model_count, all_models; /* The second counts dlib models too. */
    vks_rect area;                    /* The region of interest, or the whole upright frame. */
    vks_lattice across, down;
    vks_hog_layout layout; /* Its grids are in the two arrays until the plan keeps them. */
    vks_array grids;       /* Their `model` is an index in `models`. */
    vks_array dlib_grids;

    vks_pixels pixels;
    bool pixels_as_texels; /* For the kernels of a software device. */
    bool screens;          /* Whether any model's windows are screened. */
    vks_array words;       /* Becomes `tables`. */
    vks_resource tables;
    vks_array sheets;
    uint32_t part_count; /* The parts over which the rounds are spread. */
} vks_search;

/* What a HOG plan keeps for the host. */
typedef struct vks_hog_state {
    vks_hog_layout layout;
    vks_rect area;
    uint32_t model_count;
    vks_size box_sizes[VKS_HOG_MAX_MODELS]; /* At scale 1. */
    bool raw_hits;                          /* Its boxes are neither grouped nor clipped. */
    vks_hog_grid grids[];
} vks_hog_state;

/* What vks_hog_detect_defaults gives for a model that is not NULL. */
vks_hog_desc vks_default_search(const vks_model *model);
uint8_t vks_own_upsampling(const vks_model *model);

/* Checks what all the operators read. The layout gets the padding as given. */
vks_status vks_begin_search(const vks_plan_desc *desc, vks_recipe *recipe, vks_search *search,
                            vks_error *error);

/* Checks the stride, rounds the padding up, and sets the lattices. */
vks_status vks_choose_stride(vks_search *search, vks_size default_stride, vks_error *error);

/* Fails if there are several models, as only a pyramid's search can use more than one. */
vks_status vks_check_one_model(const vks_search *search, vks_error *error);

/* The first of a description's models that has OpenCV's blocks, or NULL. */
const vks_model_desc *vks_first_with_blocks(const vks_hog_desc *desc);

/* Checks that a further model's blocks are computed like the first one's. */
vks_status vks_check_same_blocks(const vks_model_desc *first, const vks_model_desc *other,
                                 vks_error *error);

/* The rectangle of a model's window that becomes its box. */
vks_rect vks_box_in_window(const vks_search *search, uint32_t model);

/* The area's size on a level. */
vks_size vks_level_size(const vks_search *search, double scale);

/* Fill the grids, with the whole pyramid or with the unscaled level alone. */
vks_status vks_list_pyramid(vks_search *search, vks_error *error);
vks_status vks_list_one_level(vks_search *search, vks_error *error);

/* Adds the frame as input 0, and starts the tables. */
vks_status vks_open_frame(vks_search *search, bool snapshot, vks_error *error);

/* Copies the layout into the plan's state, and returns that. NULL if memory ran out. */
vks_hog_state *vks_keep_state(vks_search *search);

/* NULL unless it is a HOG plan. */
const vks_hog_state *vks_get_hog_state(const vks_plan *plan);

#endif
