/* The models that --model names. */
#ifndef CLI_MODELS_H
#define CLI_MODELS_H

#include "support/report.h"

#include <vksight/model.h>

typedef struct cli_model {
    const vks_model *model;
    vks_model *loaded; /* For vks_model_destroy. NULL for the built-in model. */
} cli_model;

/* NULL is the people model. A name that is no built-in model's is a file. Reports a failure. */
cli_exit cli_model_open(cli_model *model, const char *name);

/* Whether the extension belies the YAML that a model is saved as. */
bool cli_promises_another_format(const char *path);

#endif
