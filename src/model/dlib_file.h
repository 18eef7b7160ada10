/* Reading the files in which dlib saves a HOG detector. They have no magic number. An integer is a
 * byte with its length and sign, and then its magnitude from the lowest byte. A real is two
 * integers: M and E of M * 2^E. */
#ifndef VKS_MODEL_DLIB_FILE_H
#define VKS_MODEL_DLIB_FILE_H

#include <vksight/model.h>

/* The bytes that the two functions below look at. */
enum { VKS_DLIB_HEAD_BYTES = 32 };

/* Whether the bytes begin as a detector does. A file that was cut off may have only a few. */
bool vks_is_dlib_detector(const void *bytes, size_t size);

/* Says what a file is, if it is one of dlib's that people mistake for a detector. Else NULL. */
const char *vks_name_other_dlib_file(const void *bytes, size_t size);

vks_status vks_read_dlib_detector(const void *bytes, size_t size, vks_model **model,
                                  vks_error *error);

#endif
