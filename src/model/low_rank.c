#include "model/low_rank.h"

#include "base/error.h"
#include "model/fhog.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SWEEPS = 30 }; /* Ten or so reach full precision. This only bounds the time. */

static double dot(const double *a, const double *b, size_t length) {
    double sum = 0;
    for (size_t i = 0; i < length; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Rotates two rows until they are orthogonal. Returns false if they already were, or if one is far
 * too short to be kept. */
static bool rotate(double *a, double *b, size_t length) {
    const double aa = dot(a, a, length), bb = dot(b, b, length), ab = dot(a, b, length);
    if (ab * ab <= 1e-24 * aa * bb || fmin(aa, bb) < 1e-30)
        return false;
    const double angle = atan(2 * ab / (aa - bb)) / 2, c = cos(angle), s = sin(angle);
    for (size_t i = 0; i < length; i++) {
        const double first = c * a[i] + s * b[i];
        b[i] = c * b[i] - s * a[i];
        a[i] = first;
    }
    return true;
}

/* The one-sided Jacobi method. Each row becomes a right singular vector times its value. */
static void make_orthogonal(double *matrix, size_t rows, size_t columns) {
    bool turned = true;
    for (int sweep = 0; sweep < MOST_SWEEPS && turned; sweep++) {
        turned = false;
        for (size_t i = 0; i < rows; i++)
            for (size_t j = 0; j < i; j++)
                turned |= rotate(matrix + i * columns, matrix + j * columns, columns);
    }
}

/* Adds the projection of each row of `plane` onto `vector`. */
static void add_projection(const float *plane, const double *vector, size_t rows, size_t columns,
                           double *sum) {
    const double squares = dot(vector, vector, columns);
    for (size_t row = 0; row < rows; row++) {
        double product = 0;
        for (size_t i = 0; i < columns; i++)
            product += plane[row * columns + i] * vector[i];
        for (size_t i = 0; i < columns; i++)
            sum[row * columns + i] += product / squares * vector[i];
    }
}

/* Adds the part of `plane` that dlib keeps to `kept`, and returns its rank. */
static size_t reduce_plane(const float *plane, size_t rows, size_t columns, double *work,
                           double *kept) {
    for (size_t i = 0; i < rows * columns; i++)
        work[i] = plane[i];
    make_orthogonal(work, rows, columns);
    double least = 1e-4;
    for (const double *row = work; row < work + rows * columns; row += columns)
        least = fmax(least, sqrt(dot(row, row, columns)) / 1000);
    size_t rank = 0;
    for (const double *row = work; row < work + rows * columns; row += columns) {
        if (sqrt(dot(row, row, columns)) >= least) {
            add_projection(plane, row, rows, columns, kept);
            rank++;
        }
    }
    return rank;
}

vks_status vks_drop_small_ranks(float *weights, vks_size filter, vks_error *error) {
    const size_t rows = (size_t)filter.height, columns = (size_t)filter.width;
    const size_t size = rows * columns, length = VKS_FHOG_PLANES * size;
    double *kept = calloc(length + size, sizeof *kept);
    if (!kept)
        return VKS_FAIL(error, VKS_OUT_OF_MEMORY, "out of host memory for the weights");
    const size_t most = VKS_FHOG_PLANES * (rows < columns ? rows : columns) / 3;
    size_t rank = 0;
    for (size_t at = 0; at < length && rank <= most; at += size)
        rank += reduce_plane(weights + at, rows, columns, kept + length, kept + at);
    for (size_t i = 0; i < length && rank <= most; i++)
        weights[i] = (float)kept[i];
    free(kept);
    return VKS_OK;
}
