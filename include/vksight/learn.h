/* vksight::learn: making a model from another program's file or from labelled pictures, and
 * measuring one. It prints nothing. A message names a description's field in backquotes, as
 * `margin`.
 *
 * Threads: a call runs its callbacks on its own thread, and uses its runner as a detector would.
 * Train on one thread at a time: LIBLINEAR shuffles with rand(), which vks_train seeds. */
#ifndef VKSIGHT_LEARN_H
#define VKSIGHT_LEARN_H

#include <vksight/detector.h>

#ifdef __cplusplus
extern "C" {
#endif

/* cv::ml::SVM stores its training vectors too, at about 17 bytes a number. */
#define VKS_IMPORT_MAX_BYTES 1073741824
#define VKS_TRAIN_MAX_ROUNDS 100
#define VKS_TRAIN_MAX_JITTER 100
#define VKS_TRAIN_MAX_STEPS 1000000

/* Called with `done` from 0 to `total` for each step, such as "pictures mined". Returning false
 * ends the call with VKS_CANCELLED. */
typedef bool (*vks_progress_callback)(void *user, const char *step, uint32_t done, uint32_t total);

typedef enum vks_switch { VKS_SWITCH_UNSET = 0, VKS_SWITCH_ON = 1, VKS_SWITCH_OFF = 2 } vks_switch;

/* Fields of vks_model_desc to set in a model that is imported or trained. At their defaults they
 * are left to the file or to the training. That default is 0, unless another is given here. */
typedef struct vks_overrides_desc {
    size_t struct_size;
    vks_size window, block, block_stride, cell;
    uint32_t bins;
    vks_switch signed_gradients, gamma;
    uint32_t max_levels;
    double sigma; /* Below 0: follow the block. */
    double l2hys_threshold;
    vks_size padding; /* Default -1 x -1. */
    vks_rect trim;    /* Training refuses it, and goes by its `margin`. */
    int32_t min_height, max_height;
    float threshold; /* Default NaN. */
    double scale, height_share;
    const char *name;
} vks_overrides_desc;

VKS_API void vks_overrides_defaults(vks_overrides_desc *desc, size_t size);

/* ---- Importing ---- */

typedef struct vks_import_desc {
    size_t struct_size;
    /* An SVM or a list has no geometry, so give the one that it was trained with. NULL: none. */
    const vks_overrides_desc *overrides;
    /* The label that objects had in an SVM's training. NULL: 1, if the other is 0 or -1. */
    const int32_t *object_label;
    bool negate;          /* Turn the sign of weights that have no labels. */
    vks_log_callback log; /* Gets what was assumed, as VKS_LOG_INFO. */
    void *user;
} vks_import_desc;

VKS_API void vks_import_defaults(vks_import_desc *desc, size_t size);

/* Makes a model of `size` bytes at `bytes`: all that vks_model_parse reads, a linear model of
 * OpenCV, LIBLINEAR, LIBSVM or SVMlight, or a list of weights with the bias last. Any of them may
 * be gzipped. A NULL description means the defaults.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED beyond a limit, VKS_BAD_FILE, or
 * VKS_OUT_OF_MEMORY. */
VKS_API vks_status vks_import_model(const void *bytes, size_t size, const vks_import_desc *desc,
                                    vks_model **model, vks_error *error);

/* ---- Labelled pictures ---- */

typedef enum vks_label_kind {
    VKS_LABEL_OBJECT = 0,
    VKS_LABEL_DIFFICULT = 1, /* One object, which counts neither way. */
    VKS_LABEL_CROWD = 2      /* An area in which nothing counts. */
} vks_label_kind;

/* In pixels of the upright picture, from 0. A label is rounded and clipped to the picture. One that
 * is then empty, or repeated, is left out with a warning. Their order never shows in a result. */
typedef struct vks_label {
    double x, y, width, height;
    vks_label_kind kind;
    uint32_t reserved;
} vks_label;

typedef struct vks_picture {
    const char *name;   /* For messages. NULL: its number. */
    vks_frame frame;    /* Any format but VKS_FORMAT_IMAGE_VIEW. */
    const void *pixels; /* NULL leaves the picture out, and it is not asked for again. */
    const vks_label *labels;
    uint32_t label_count;
    uint32_t reserved[3];
} vks_picture;

/* Fills `picture`, which begins zeroed. What it points to must last until the next call. Pictures
 * are asked for in rising order, several times over, and must be the same each time. Any status but
 * VKS_OK ends the work with that status, and with the message that the callback left in `error`. */
typedef vks_status (*vks_picture_callback)(void *user, uint32_t index, vks_picture *picture,
                                           vks_error *error);

typedef struct vks_dataset_desc {
    size_t struct_size;
    uint32_t picture_count;         /* At least 1. No default. */
    vks_picture_callback read;      /* No default. */
    vks_progress_callback progress; /* Optional. */
    /* Optional. Gets warnings of pictures and labels, and as VKS_LOG_INFO each step's result. */
    vks_log_callback log;
    void *user;       /* Passed to the three callbacks. */
    const char *name; /* For messages. Default "the dataset". */
} vks_dataset_desc;

VKS_API void vks_dataset_defaults(vks_dataset_desc *desc, size_t size);

/* ---- Training ---- */

typedef struct vks_train_desc {
    size_t struct_size;
    vks_runner *runner;              /* NULL, the default: the call makes its own. */
    const vks_dataset_desc *dataset; /* Label every object: the rest is learned as background. */
    /* NULL: the window and the least height follow the boxes, and the threshold is the one with
     * the best F1 on held-out pictures. */
    const vks_overrides_desc *overrides;
    int32_t margin;  /* The window's border around the object. Default -1: a cell. */
    bool flip;       /* An object's mirror image is one too. Default true. */
    int32_t jitter;  /* Shifted copies of each box. Default -1: up to 11, fewer for many boxes. */
    uint32_t rounds; /* The most rounds of mining for hard negatives. Default 3. */
    double cost;     /* The SVM's C; more fits the examples more closely. Default 0.02. */
    uint32_t cache;  /* MiB of memory for descriptors. Default 1024. */
    uint32_t seed;   /* The same seed, pictures and device give the same model. Default 0. */

    /* Also learn a refiner, and keep it if held-out pictures show that it helps. The pictures must
     * be upright, and grey or RGB. They stay in memory, reduced to fit `cache`. Default false. */
    bool refine;
    uint32_t refine_steps; /* Of 256 crops each. Default 0: more for more objects. */
    uint32_t threads;      /* They never change the result. Default 0: one for each core. */
} vks_train_desc;

VKS_API void vks_train_defaults(vks_train_desc *desc, size_t size);

/* Learns one class of object, and gives a new `model`.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED (also without LIBLINEAR, or for a refiner OpenBLAS),
 * VKS_BAD_FILE if the pictures offer nothing to learn from, VKS_NO_DEVICE, VKS_CANCELLED, a device
 * error, or with the picture callback's status. */
VKS_API vks_status vks_train(const vks_train_desc *desc, vks_model **model, vks_error *error);

/* ---- Measuring ---- */

typedef struct vks_evaluate_desc {
    size_t struct_size;
    const vks_detector_desc *detector; /* The runner and the search, for one model. */
    const vks_dataset_desc *dataset;
    double min_overlap; /* The intersection over union of a correct detection. Default 0.5. */
    /* Where the curve ends. Default NaN: -100 for a refined model, -1 for others with NMS, and
     * otherwise the search's threshold. */
    float min_score;
    /* With NMS, as a detector's retry_hits, for the search down to min_score. Default: the most. */
    uint32_t retry_hits;
} vks_evaluate_desc;

VKS_API void vks_evaluate_defaults(vks_evaluate_desc *desc, size_t size);

/* A detection that counts, or an object. */
typedef struct vks_outcome {
    uint32_t picture;
    vks_rect rect;
    float score;      /* An object has that of its detection, or -INFINITY. */
    uint32_t correct; /* 1 if a detection and an object were matched. */
    uint32_t reserved;
} vks_outcome;

/* Detections are matched to objects as in Pascal VOC. */
typedef struct vks_evaluation {
    size_t struct_size;
    uint32_t picture_count, object_count;

    /* ---- Over all scores from min_score up ---- */
    float min_score;
    double average_precision;      /* The area under the curve, as in VOC since 2010. */
    double log_average_miss_rate;  /* From 0.01 to 1 false detections a picture, as in Caltech. */
    const vks_outcome *detections; /* Best first. */
    uint32_t detection_count;

    /* ---- At the search's threshold ---- */
    float threshold;
    uint32_t found_count, false_count, missed_count;
    double precision, recall, f1;
    const vks_outcome *false_detections; /* Best first. */
    const vks_outcome *missed_objects;   /* Worst first, by the score that they did reach. */
} vks_evaluation;

/* Searches every picture, and gives a new `evaluation`.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, VKS_BAD_FILE if no picture has an object,
 * VKS_NO_DEVICE, VKS_CANCELLED, a device error, or with the picture callback's status. */
VKS_API vks_status vks_evaluate(const vks_evaluate_desc *desc, vks_evaluation **evaluation,
                                vks_error *error);

/* The labels of the picture at index `picture`, as they counted, or NULL past the last. `count`
 * gets their number. Valid as long as the evaluation. */
VKS_API const vks_label *vks_evaluation_get_labels(const vks_evaluation *evaluation,
                                                   uint32_t picture, uint32_t *count);

VKS_API void vks_evaluation_destroy(vks_evaluation *evaluation);

#ifdef __cplusplus
}
#endif
#endif
