/* Reading chosen keys from OpenCV's storage files: XML, YAML and JSON.
 *
 * No tree is built. One pass checks the whole file's syntax and keeps only the values asked for,
 * since an SVM file can hold hundreds of megabytes of vectors that nobody needs. */
#ifndef VKS_MODEL_DOCUMENT_H
#define VKS_MODEL_DOCUMENT_H

#include "model/text.h"

/* A key of the file's first top-level map. Lists, and lists of lists, are read flat. */
typedef struct vks_field {
    const char *key; /* "a.b" is b in the map, or list of maps, of a. */
    size_t capacity; /* The most numbers to keep. */

    /* Faults wait here until the field is used, so that the caller chooses which comes first. */
    int line, repeat_line, stray_line; /* Of the key, its repeat, and a namesake outside the map. */
    size_t count;                      /* Of all values, kept or not. */
    vks_token first, not_number;
    double *numbers;
} vks_field;

/* The fields point into `bytes`. Free them even after a failure. */
vks_status vks_read_fields(const char *bytes, size_t size, vks_field *fields, size_t count,
                           vks_error *error);
void vks_free_fields(vks_field *fields, size_t count);

/* Each of these fails, naming the key and its line, unless the field is there and fits. */
vks_status vks_field_numbers(const vks_field *field, size_t least, size_t most, vks_error *error);
vks_status vks_field_integers(const vks_field *field, size_t count, int32_t *values,
                              vks_error *error);
/* Reads as many integers as the field's capacity. */
vks_status vks_field_bounded(const vks_field *field, int32_t least, int32_t most, int32_t *values,
                             vks_error *error);
vks_status vks_field_real(const vks_field *field, double *value, vks_error *error);
vks_status vks_field_flag(const vks_field *field, bool *value, vks_error *error);
vks_status vks_field_text(const vks_field *field, char *text, size_t size, vks_error *error);

#endif
