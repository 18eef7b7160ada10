/* A HOG model: a geometry, linear SVM weights, and the settings that suit them. Needs no Vulkan.
 *
 * Threads: a model never changes, so any number of threads and plans may share it. A plan copies
 * what it needs. */
#ifndef VKSIGHT_MODEL_H
#define VKSIGHT_MODEL_H

#include <vksight/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VKS_MODEL_MAX_WINDOW_SIDE 1024
#define VKS_MODEL_MAX_CELL_SIDE 64
#define VKS_MODEL_MAX_BINS 128
#define VKS_MODEL_MAX_BLOCK_LENGTH 16384
#define VKS_MODEL_MAX_DESCRIPTOR_LENGTH 131072
#define VKS_MODEL_MAX_LEVELS 1024
#define VKS_MODEL_MAX_FILE_BYTES 16777216
#define VKS_MODEL_MAX_FILE_NESTING 32
#define VKS_REFINER_MAX_CROP_SIDE 128
#define VKS_REFINER_MAX_LAYERS 8
#define VKS_REFINER_MAX_CHANNELS 128
#define VKS_REFINER_MAX_DENSE_INPUTS 4096
#define VKS_REFINER_MAX_WEIGHTS 1048576
#define VKS_FHOG_MAX_CELL_SIDE 32
#define VKS_FHOG_MAX_FILTER_SIDE 64
#define VKS_FHOG_MAX_FILTERS 32
#define VKS_FHOG_MAX_WEIGHTS 262144
#define VKS_FHOG_MAX_UPSAMPLE 8

typedef struct vks_model vks_model;

/* A 3 x 3 convolution that repeats its input's edge, and then a ReLU. */
typedef struct vks_refiner_layer {
    uint32_t channels; /* A multiple of 8. */
    uint32_t stride;   /* 1 or 2. */
} vks_refiner_layer;

/* A small network that judges and moves the SVM's best boxes, as vks_train makes it.
 * docs/pedestrians.md says what it computes. */
typedef struct vks_refiner {
    /* IEEE 16-bit floats. For each layer, its weights by row, column, input and output, and then
     * its biases. The dense layer and the five outputs follow, each by input and output. */
    const uint16_t *weights;
    uint32_t weight_count;
    vks_size crop; /* What the network sees, in pixels: a multiple of 32 x 16. */
    float context; /* The crop's height, as a multiple of the box's: 1 to 4. */
    uint32_t layer_count;
    vks_refiner_layer layers[VKS_REFINER_MAX_LAYERS];
    uint32_t hidden;          /* Units of the dense layer: a multiple of 8. */
    float proposal_threshold; /* No window of a lower SVM score is judged. */
    float svm_weight;         /* A box's score is the network's logit plus this times the SVM's. */
    uint32_t mirror; /* 1 if an object's mirror image is one too. The second look then sees that. */
    uint32_t reserved[3]; /* Must be 0. */
} vks_refiner;

/* Makes a model a dlib model: one with dlib's 31 planes of features, pyramid, boxes and
 * suppression. Of its description, only window, cell (square), max_levels, the weights, threshold
 * and name count. The other settings must stay 0; the rest of the geometry is not read, and bins
 * becomes 0.
 *
 * Each filter has its weights by plane, row and column, and then a bias, which is dlib's threshold
 * with the other sign. The model's threshold is dlib's adjust_threshold. */
typedef struct vks_fhog {
    uint32_t filter_count;
    uint32_t padding;   /* Cells that a filter sees on each side of the window. */
    vks_size min_level; /* The pyramid ends before a level would be smaller than this. */
    /* A box goes if its intersection with a better one is more than the first share of the
     * rectangle around both, or more than the second share of the smaller. Each from 0 to 1. */
    double overlap_limit, cover_limit;
    uint32_t upsample;    /* The default for vks_hog_desc's, as a detector from Python has one. */
    uint32_t reserved[3]; /* Must be 0. */
} vks_fhog;

/* The defaults are those of cv::HOGDescriptor(), whose names stand in the comments. */
typedef struct vks_model_desc {
    size_t struct_size;

    vks_size window;        /* winSize, 64 x 128. Blocks must tile it. */
    vks_size block;         /* blockSize, 16 x 16. Whole cells, with at least 4 values in all. */
    vks_size block_stride;  /* blockStride, 8 x 8. */
    vks_size cell;          /* cellSize, 8 x 8. */
    uint32_t bins;          /* nbins, 9. At least 2. */
    bool signed_gradients;  /* signedGradient, false. */
    bool gamma;             /* gammaCorrection, true. */
    double sigma;           /* winSigma, -1. Up to 0 means (block width + block height) / 8. */
    double l2hys_threshold; /* L2HysThreshold, 0.2. Above 0. */
    uint32_t max_levels;    /* nlevels, 64. */

    /* One weight for each descriptor value, in OpenCV's order, then optionally the bias, which is
     * added. A model with no weights can describe but not detect. */
    const float *weights;
    size_t weight_count;

    /* ---- What vks_hog_detect_defaults takes from the model ---- */
    vks_size padding; /* 0 x 0. Each at most the window's longer side, or 64 if that is more. */
    float threshold;  /* 0. */
    vks_rect trim;    /* The object's place inside the window. All 0, the default: all of it. */
    const char *name; /* Printable UTF-8, at most 255 bytes. NULL, the default, reads as "". */

    /* The range of object heights to search, in frame pixels; 0, the default: no bound. A
     * min_height below the trim's height enlarges the frame. */
    int32_t min_height, max_height;

    /* ---- Since 0.2; a model that sets any is saved in format 2, which 0.1 refuses ---- */
    double scale; /* The step between pyramid levels, above 1. Default 0, which means 1.05. */
    double height_share; /* Raises min_height to this share of the frame's height. Default 0. */
    const vks_refiner *refiner; /* With one, `threshold` is for the final score. Default NULL. */
    const vks_fhog *fhog;       /* Default NULL: the features are OpenCV's blocks. */
} vks_model_desc;

VKS_API void vks_model_defaults(vks_model_desc *desc, size_t size);

/* Checks the description, and copies it with its weights.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, or VKS_OUT_OF_MEMORY. */
VKS_API vks_status vks_model_create(const vks_model_desc *desc, vks_model **model,
                                    vks_error *error);

/* OpenCV's 64 x 128 people detector, with padding 16, threshold 0.5 and a trim to the central
 * 40 x 104. It is a constant: never destroy it. */
VKS_API const vks_model *vks_model_people(void);

/* dlib's frontal face detector, a constant too. Its five filters are for faces that look ahead,
 * left and right, and for faces tilted left and right. */
VKS_API const vks_model *vks_model_faces(void);

/* Finds standing people far better than vks_model_people, and faster: docs/pedestrians.md. It
 * searches from a tenth of the frame's height, and at least 52 pixels. Never destroy it. */
VKS_API const vks_model *vks_model_pedestrians(void);

/* The built-in model of this `name`, or NULL. Calling it links all of them. */
VKS_API const vks_model *vks_model_find_builtin(const char *name);

/* Reads the file at `path`: one of cv::HOGDescriptor::save (XML, YAML or JSON) or of
 * vks_model_save, or a HOG detector that dlib saved. The content decides the format, and the locale
 * plays no part.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED beyond the limits above or from a newer vksight,
 * VKS_BAD_FILE for any other fault of the file, or VKS_OUT_OF_MEMORY. */
VKS_API vks_status vks_model_load(const char *path, vks_model **model, vks_error *error);

/* vks_model_load for a file in memory: `size` bytes at `bytes`, with no need of a zero.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, VKS_BAD_FILE, or VKS_OUT_OF_MEMORY. */
VKS_API vks_status vks_model_parse(const void *bytes, size_t size, vks_model **model,
                                   vks_error *error);

/* Writes YAML to `path`, in the lowest format that holds the model. OpenCV loads format 1 too. It
 * goes through a temporary name, so a failure leaves an existing file whole.
 * Fails: VKS_INVALID_ARGUMENT, VKS_BAD_FILE, or VKS_OUT_OF_MEMORY. */
VKS_API vks_status vks_model_save(const vks_model *model, const char *path, vks_error *error);

/* The model's fields, with sigma and trim resolved. Valid as long as the model. A copy of them may
 * be changed and passed to vks_model_create: the macro below asks for the fields that your headers
 * have. */
VKS_API const vks_model_desc *vks_model_get_desc(const vks_model *model);

/* vks_model_get_desc for a caller whose vks_model_desc has `size` bytes. */
VKS_API const vks_model_desc *vks_model_get_sized_desc(const vks_model *model, size_t size);
#define vks_model_get_desc(model) vks_model_get_sized_desc(model, sizeof(vks_model_desc))

/* The number of values in one window's descriptor. The model has a bias if weight_count is more. */
VKS_API size_t vks_model_get_descriptor_length(const vks_model *model);

/* Not for a built-in model. Plans and detectors have their own copies. */
VKS_API void vks_model_destroy(vks_model *model);

#ifdef __cplusplus
}
#endif
#endif
