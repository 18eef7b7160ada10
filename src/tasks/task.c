/* The calls of task.h. */
#include "base/desc_types.h"
#include "tasks/score_scale.h"

void vks_task_tracker_defaults(vks_timed_tracker_desc *desc, size_t size,
                               const vks_hog_desc *search) {
    if (!search || !search->models[0]) {
        vks_timed_tracker_defaults(desc, size, NULL);
        return;
    }
    const vks_timed_tracker_desc defaults = vks_tracker_for_model(search, 0);
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}
