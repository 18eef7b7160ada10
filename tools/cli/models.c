#include "models.h"

#include <string.h>

cli_exit cli_model_open(cli_model *model, const char *name) {
    *model = (cli_model){.model = vks_model_people()};
    if (!name || strcmp(name, "people") == 0)
        return CLI_OK;
    vks_error error;
    if (vks_model_load(name, &model->loaded, &error) != VKS_OK)
        return cli_fail(NULL, &error);
    model->model = model->loaded;
    return CLI_OK;
}
