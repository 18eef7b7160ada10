#ifndef VKS_HOG_BOX_GRIDS_H
#define VKS_HOG_BOX_GRIDS_H

#include "ops/hog/dlib.h"

/* Adds the table of vks_box_grid, with one for each of the search's grids and dlib_grids. */
vks_resource vks_add_box_grids(const vks_search *search, const vks_dlib_models *dlib);

#endif
