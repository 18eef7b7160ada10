/* Numbers in the files of LIBLINEAR, LIBSVM and SVMlight, which white space separates. */
#ifndef VKS_LEARN_IMPORT_WORDS_H
#define VKS_LEARN_IMPORT_WORDS_H

#include "learn/import/file.h"

/* `what` says in a failure what was expected. */
vks_status vks_take_number(vks_scanner *scanner, const char *what, double *number,
                           vks_error *error);
vks_status vks_take_integer(vks_scanner *scanner, const char *key, int32_t least, int32_t most,
                            int32_t *integer, vks_error *error);

/* The values of the keys nr_class, which must be 2, and label. */
vks_status vks_take_class_count(vks_scanner *scanner, int32_t *count, vks_error *error);
vks_status vks_take_labels(vks_scanner *scanner, vks_import *import, vks_error *error);

#endif
