#include "tasks/height_cap.h"

#include <math.h>

/* Whether the area holds the model's window on the first level that is too tall for the model. */
static bool outgrows(const vks_hog_desc *desc, const vks_model_desc *model, vks_size area) {
    const double levels = log((model->max_height + 0.5) / model->trim.height) / log(desc->scale);
    const double scale = pow(desc->scale, ceil(levels));
    return rint(area.width / scale) >= model->window.width &&
           rint(area.height / scale) >= model->window.height;
}

int32_t vks_height_cap(const vks_hog_desc *desc, vks_size frame_size) {
    if (!desc->model_range || desc->scale == 1 || desc->max_height)
        return 0;
    const vks_size area =
        desc->roi.width ? (vks_size){desc->roi.width, desc->roi.height} : frame_size;
    for (uint32_t i = 0; i < VKS_HOG_MAX_MODELS && desc->models[i]; i++) {
        const vks_model_desc *model = vks_model_get_desc(desc->models[i]);
        if (model->max_height && desc->min_height <= model->max_height &&
            outgrows(desc, model, area))
            return model->max_height;
    }
    return 0;
}
