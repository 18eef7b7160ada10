/* Other programs' models from which no HOG detector can be made. */
#ifndef VKS_MODEL_FOREIGN_H
#define VKS_MODEL_FOREIGN_H

#include "model/text.h"

/* Fails, naming an SVM's kernel, unless it is linear. */
vks_status vks_check_kernel(vks_token kernel, vks_error *error);

/* Fails for a Python pickle, and for a LIBSVM or SVMlight model whose kernel is not linear. */
vks_status vks_refuse_foreign(const char *bytes, size_t size, vks_file_kind kind, vks_error *error);

#endif
