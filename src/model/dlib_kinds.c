/* Tells dlib's files apart by their first bytes. */
#include "model/dlib_file.h"

#include <string.h>

#define NOT_A_DETECTOR "; vksight runs only dlib's HOG detectors, which are usually named .svm"

static bool has_at(const void *bytes, size_t size, size_t at, const char *text, size_t length) {
    return size >= at + length && memcmp((const char *)bytes + at, text, length) == 0;
}

#define HAS_AT(bytes, size, at, text) has_at(bytes, size, at, text, sizeof(text) - 1)

/* The detector's version, the scanner's, and the scanner's empty array of features. */
bool vks_is_dlib_detector(const void *bytes, size_t size) {
    static const char heads[][8] = {{1, 2, 1, 1, 1, 0, 1, 0}, {1, 1, 1, 1, 1, 0, 1, 0}};
    const size_t length = size < sizeof heads[0] ? size : sizeof heads[0];
    return HAS_AT(bytes, size, 0, "\1") &&
           (memcmp(bytes, heads[0], length) == 0 || memcmp(bytes, heads[1], length) == 0);
}

const char *vks_name_other_dlib_file(const void *bytes, size_t size) {
    if (HAS_AT(bytes, size, 0, "BZh") && HAS_AT(bytes, size, 4, "1AY&SY"))
        return "the file is packed with bzip2; run bunzip2 on it first";
    if (!HAS_AT(bytes, size, 0, "\1") || vks_is_dlib_detector(bytes, size))
        return NULL;
    /* A network's version, and the length and name of its loss. */
    if (HAS_AT(bytes, size, 4, "loss_mmod"))
        return "this is a dlib CNN detector" NOT_A_DETECTOR;
    if (HAS_AT(bytes, size, 4, "loss_"))
        return "this is a dlib neural network" NOT_A_DETECTOR;
    /* Its version, and a matrix of one column: the mean shape. */
    if (HAS_AT(bytes, size, 1, "\1") &&
        (HAS_AT(bytes, size, 4, "\x81\1") || HAS_AT(bytes, size, 5, "\x81\1")))
        return "this is a dlib shape predictor, which places landmarks" NOT_A_DETECTOR;
    if (size > 10 && vks_is_dlib_detector((const char *)bytes + 2, size - 2))
        return "this is a list of dlib detectors; save each in a file of its own, or join them "
               "with object_detector's constructor";
    return NULL;
}
