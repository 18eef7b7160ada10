#include "support/models.h"

#include "io/paths.h"

#include <string.h>
#include <sys/stat.h>

/* A user's file keeps its name when a later release gives that name to a built-in model. */
static const vks_model *find_builtin(const char *name) {
    struct stat file;
    if (!name || strcmp(name, "people") == 0)
        return vks_model_people();
    return stat(name, &file) == 0 && !S_ISDIR(file.st_mode) ? NULL : vks_model_find_builtin(name);
}

cli_exit cli_model_open(cli_model *model, const char *name) {
    *model = (cli_model){.model = find_builtin(name)};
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
