/* Names a watcher and one model, so that a test can see what they link. It has no device. */
#include <stdio.h>
#include <vksight/watcher.h>

int main(void) {
    vks_watcher_desc desc;
    vks_watcher_defaults(&desc, sizeof desc, vks_model_faces());
    vks_watcher *watcher = NULL;
    vks_error error;
    const vks_status status = vks_watcher_create(NULL, &desc, &watcher, &error);
    if (status == VKS_OK)
        return (int)vks_watcher_record(watcher, 0, NULL, &desc.frame, VK_NULL_HANDLE, 0, NULL,
                                       &error);
    return puts(error.message) < 0;
}
