/* Seeded cases for the operators of pixels.h, reduce.h, histogram.h and pyramid.h, and a plain
 * reference in double precision. test_operators.c holds the device to the reference, and
 * test_opencv.py holds the reference to OpenCV, on the same cases. */
#ifndef TESTS_IMAGES_CASES_H
#define TESTS_IMAGES_CASES_H

#include <vksight/vksight.h>

typedef enum image_op {
    OP_GREY,
    OP_CONVERT,
    OP_TRANSPOSE,
    OP_INTEGRAL,
    OP_SUM,
    OP_MEAN,
    OP_MINMAX,
    OP_HISTOGRAM,
    OP_EQUALIZE,
    OP_CLAHE,
    OP_PYRDOWN,
    OP_PYRUP,
    OP_COUNT
} image_op;

extern const char *const op_names[OP_COUNT];

typedef struct image_case {
    image_op op;
    vks_image input, mask;
    uint8_t *pixels, *mask_pixels; /* The gaps between rows hold noise. */
    bool blue_first, wide;
    vks_type type;
    float scale, delta;
    vks_reduce_to to;
    uint32_t bins;
    float low, high;
    vks_size tiles;
    double clip_limit;
} image_case;

/* VKSIGHT_TEST_CASES asks for more. */
uint32_t case_count(image_op op);
image_case case_create(image_op op, uint32_t number);
void case_free(image_case *item);

size_t type_size(vks_type type);
size_t bytes_of(const vks_image *image);
double element_at(const vks_image *image, const void *data, int32_t x, int32_t y, uint32_t channel);

/* Elements in reading order; for minmax, the six fields of each. */
typedef struct reference {
    vks_image shape; /* Without a row_stride. */
    size_t count;
    double *values, *bounds; /* A bound of 0 asks for the exact value. */
} reference;

reference reference_of(const image_case *item);
void reference_free(reference *result);

#endif
