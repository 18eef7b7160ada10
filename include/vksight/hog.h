/* Histograms of oriented gradients, with the numbers of cv::HOGDescriptor on the CPU. Five
 * operators share one description; the defaults function picks the operator. Input 0 is the frame.
 *
 *   operator    output 0, for each frame of the batch
 *   detect      a vks_box_list with its boxes
 *   scores      a float for each window, grid after grid and row by row
 *   locations   a float for each location: its window's score
 *   describe    descriptor_length floats for each window or location
 *   gradients   a vks_hog_gradient for each pixel of the padded picture, row by row
 *
 * A dlib model can only detect, with dlib's numbers. Its threshold is dlib's adjust_threshold, and
 * NMS follows its own limits. padding, stride, scale, trim, nms_overlap and drop_nested are for the
 * other models of a plan; without any, the first three must keep their defaults.
 *
 * Wherever a call takes a model, NULL means vks_model_people().
 *
 * Threads: as for any plan. */
#ifndef VKSIGHT_HOG_H
#define VKSIGHT_HOG_H

#include <vksight/boxes.h>
#include <vksight/frame.h>
#include <vksight/model.h>
#include <vksight/plan.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VKS_HOG_MAX_MODELS 8
#define VKS_HOG_MAX_WINDOWS 268435456u
#define VKS_HOG_MAX_LOCATIONS 65536
#define VKS_HOG_MAX_HITS 1048576
#define VKS_HOG_MAX_GROUPED_HITS 65536
#define VKS_HOG_MAX_MEANSHIFT_HITS 2048
#define VKS_HOG_MAX_ENLARGEMENT 8
#define VKS_HOG_MAX_PARTS 64
#define VKS_HOG_MAX_PROPOSALS 1024
#define VKS_HOG_DEFAULT_PROPOSALS 128

/* A window to describe or score. It must lie inside the padded picture at its scale. */
typedef struct vks_hog_location {
    int32_t x, y; /* The top-left corner, in pixels of the picture resized by 1 / scale. */
    double scale; /* As a pyramid level's. 0 means 1. */
    bool mirror;  /* Take the window's mirror image. */
} vks_hog_location;

typedef struct vks_hog_desc {
    vks_plan_desc base;

    /* ---- For all operators ---- */
    vks_frame frame;     /* No default. */
    uint32_t batch_size; /* Frames in the input buffer, the port's item_size apart. Default 1. */
    vks_rect roi;        /* Work as if only this part existed. Boxes keep frame coordinates; all
                            other coordinates start at its corner. All 0: the whole frame. */
    const vks_model *models[VKS_HOG_MAX_MODELS]; /* Up to the first NULL; see vks_hog_add_model. */
    vks_size padding; /* Mirrored border in level pixels. Except for gradients and locations, it is
                         rounded up to a multiple of gcd(stride, block stride). */
    VkDeviceSize memory_budget; /* Bounds working memory; more passes make up for it. 256 MiB. */

    /* ---- For detect, scores and describe ---- */
    vks_size stride; /* Between windows. 0 x 0: the block stride, or for describe the cell size. */

    /* ---- For detect and scores ---- */
    double scale;        /* Between pyramid levels; 1 means a single level. The model's. */
    uint32_t max_levels; /* A cap, not counting enlarged levels. Default: the model's. */
    int32_t min_height; /* Of boxes, in frame pixels. Below the model's, it adds enlarged levels. */
    int32_t max_height; /* Of boxes. For either, 0 is no bound. */
    bool trim;          /* Boxes are the model's trim, not the whole window. Default true. */
    bool model_range;   /* A bound of 0 is each model's own, unless the other bound excludes that
                           or there is a single level. Default true. */

    /* ---- For detect ---- */
    float thresholds[VKS_HOG_MAX_MODELS]; /* A window or refined box of this score is a hit. */
    uint32_t max_hits;        /* The strongest this many hits go on to grouping. Default 4096. */
    vks_grouping grouping;    /* Each model's boxes are grouped on their own. Default NMS. */
    float nms_overlap;        /* NMS drops a box whose IoU with a better one exceeds this: 0.4. */
    bool drop_nested;         /* NMS then drops a box that lies more than 60% inside a survivor with
                                 a score >= 0 and at least 1.25 times its height. Default true. */
    uint32_t group_threshold; /* OPENCV keeps clusters of more hits than this; 0 keeps every hit,
                                ungrouped. Default 2. */
    bool clip;                /* Clip to the picture last, and drop empty boxes. Default true. */
    uint32_t vertex_count;    /* Copied to the vks_box_list, for indirect draws. Default 4. */
    uint32_t part_count;      /* Parts of about equal cost, for vks_plan_record_part. Default 1. */

    /* ---- For describe and locations ---- */
    const vks_hog_location *locations; /* For describe, NULL is the window grid, row by row. */
    uint32_t location_count;

    /* ---- For describe ---- */
    uint32_t first_row, row_count; /* A band of the grid, to bound the output. It ends with the
                                      grid; count 0: the rest. */
    bool blocks_by_row; /* cv::cuda::HOG's DESCR_FORMAT_ROW_BY_ROW. Default false: by column. */

    /* ---- For detect, since 0.2 ---- */
    uint64_t reserved;      /* Must be 0. It lies over the padding at the end of 0.1's struct. */
    uint32_t max_proposals; /* The most boxes that each model's refiner judges, which bounds its
                               cost and its results. Default 0, which means 128. */
    uint32_t reserved_word; /* Must be 0. */
    /* For each dlib model, how often the frame is doubled first, to find smaller objects: dlib's
     * upsample_num_times. A min_height below the model's boxes raises it. Default: the model's. */
    uint8_t upsample[VKS_HOG_MAX_MODELS];
} vks_hog_desc;

/* Detection with the padding, threshold, trim and range of heights of `model`, and NMS. */
VKS_API void vks_hog_detect_defaults(vks_hog_desc *desc, size_t size, const vks_model *model);

/* Detection with `model`, and the defaults and results of detectMultiScale: padding 0, threshold 0,
 * whole windows and its grouping. */
VKS_API void vks_hog_opencv_defaults(vks_hog_desc *desc, size_t size, const vks_model *model);

/* The scores of all the windows that vks_hog_detect_defaults would search for `model`. */
VKS_API void vks_hog_scores_defaults(vks_hog_desc *desc, size_t size, const vks_model *model);

/* The scores of `model` at `locations`, as from cv::HOGDescriptor::detect, with padding 0. */
VKS_API void vks_hog_locations_defaults(vks_hog_desc *desc, size_t size, const vks_model *model);

/* cv::HOGDescriptor::compute with the geometry of `model`, and padding 0. */
VKS_API void vks_hog_describe_defaults(vks_hog_desc *desc, size_t size, const vks_model *model);

/* cv::HOGDescriptor::computeGradient with the bins and gamma of `model`, and padding 0. */
VKS_API void vks_hog_gradients_defaults(vks_hog_desc *desc, size_t size, const vks_model *model);

/* Appends `model`, with its own threshold, to be scored over the same features. It may differ from
 * the first in its window, but not in how blocks are computed. A dlib model has its own features,
 * so it goes with any other, in any order.
 * Fails: VKS_INVALID_ARGUMENT if it does not fit, or there are VKS_HOG_MAX_MODELS. */
VKS_API vks_status vks_hog_add_model(vks_hog_desc *desc, const vks_model *model, vks_error *error);

/* Sets the `threshold` of the model at index `model`, for a `slot` that is not in flight. Recorded
 * commands stay valid.
 * Fails: VKS_INVALID_ARGUMENT or a device error. */
VKS_API vks_status vks_hog_set_threshold(vks_plan *plan, uint32_t slot, uint32_t model,
                                         float threshold, vks_error *error);

typedef struct vks_hog_gradient {
    float votes[2]; /* The magnitude, shared between two neighbouring bins. */
    uint16_t bins[2];
} vks_hog_gradient;

/* The windows of one model on one pyramid level. Window (column, row) has its corner at
 * (column * stride.width - padding.width, row * stride.height - padding.height) in level pixels,
 * unless the model is dlib's. */
typedef struct vks_hog_grid {
    double scale; /* Frame pixels for each level pixel. */
    vks_size level_size;
    uint32_t level, model;
    uint32_t columns, rows;
    uint32_t first_window; /* Its place in the scores. */
    int32_t box_height;    /* In frame pixels. */
} vks_hog_grid;

/* What a plan searches. */
typedef struct vks_hog_layout {
    /* By level, smallest objects first, then by model. None is empty. Each dlib model's levels come
     * last, with a grid for each filter. */
    const vks_hog_grid *grids;
    uint32_t grid_count; /* 0 for gradients, locations, and frames that hold no window. */
    uint32_t level_count;
    uint32_t window_count;      /* In the output, for each frame. */
    uint32_t descriptor_length; /* Of the first model. */
    vks_size stride, padding;   /* As used, after defaults and rounding. */
    bool level_cap_reached;     /* max_levels left larger objects unsearched. */
    bool fused;                 /* The geometry runs on the fast kernel. */
} vks_hog_layout;

/* What the plan searches. Valid as long as the plan. NULL if it is not a HOG plan. */
VKS_API const vks_hog_layout *vks_hog_get_layout(const vks_plan *plan);

/* OpenCV's mean-shift grouping, on the host. `hits` is the output of `plan`, which must have
 * VKS_GROUP_NONE and no clip. Modes weighing more than `threshold` go to `result`, clipped and
 * heaviest first. Its `result_size` bytes must hold a vks_box_list and hits->count boxes. Only the
 * strongest VKS_HOG_MAX_MEANSHIFT_HITS count: with more, `truncated` is set.
 * Fails: VKS_INVALID_ARGUMENT or VKS_OUT_OF_MEMORY. */
VKS_API vks_status vks_hog_meanshift(const vks_plan *plan, const vks_box_list *hits,
                                     double threshold, vks_box_list *result, size_t result_size,
                                     vks_error *error);

#ifdef __cplusplus
}
#endif
#endif
