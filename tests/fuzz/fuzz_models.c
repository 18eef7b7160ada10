/* A libFuzzer target for every reader of model files: the library's, and those of `convert`. */
#include "learn/import/file.h"

#include <stdlib.h>

enum { MAX_UNPACKED_BYTES = 1 << 20 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* A file is never the caller's mistake, and a refusal always says why. */
static void check_refusal(vks_status status, const vks_error *error) {
    if ((status != VKS_BAD_FILE && status != VKS_UNSUPPORTED) || error->status != status ||
        !error->message[0])
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    vks_model *model = NULL;
    vks_error error = {0};
    vks_status status = vks_model_parse(bytes, size, &model, &error);
    if (status != VKS_OK)
        check_refusal(status, &error);
    else if (vks_model_save(model, "/dev/null", NULL) != VKS_OK)
        abort();
    vks_model_destroy(model);

    vks_import import;
    error = (vks_error){0};
    status = vks_import_bytes((const char *)bytes, size, MAX_UNPACKED_BYTES, &import, &error);
    if (status != VKS_OK)
        check_refusal(status, &error);
    else
        vks_import_negate(&import);
    vks_import_free(&import);
    return 0;
}
