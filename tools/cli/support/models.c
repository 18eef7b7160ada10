#include "support/models.h"

#include "io/paths.h"

cli_exit cli_model_open(cli_model *model, const char *name) {
    *model = (cli_model){.model = name ? vks_model_find_builtin(name) : vks_model_people()};
    if (model->model)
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
