#include "support/models.h"

#include "io/paths.h"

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

bool cli_promises_another_format(const char *path) {
    return cli_has_extension(path, ".xml") || cli_has_extension(path, ".json") ||
           cli_has_extension(path, ".gz");
}
