/* In a file of its own, since a program that calls this links every built-in model. */
#include "base/error.h"

#include <string.h>
#include <vksight/model.h>

const vks_model *vks_model_find_builtin(const char *name) {
    const vks_model *const models[] = {vks_model_pedestrians(), vks_model_people(),
                                       vks_model_faces()};
    for (size_t i = 0; name && i < VKS_COUNT(models); i++)
        if (strcmp(name, vks_model_get_desc(models[i])->name) == 0)
            return models[i];
    return NULL;
}
