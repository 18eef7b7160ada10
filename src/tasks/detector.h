/* What the follower takes from the detector, beyond its public calls. */
#ifndef VKS_TASKS_DETECTOR_H
#define VKS_TASKS_DETECTOR_H

#include <vksight/detector.h>

vks_runner *vks_detector_runner(const vks_detector *detector);

/* Changes the search's min_height. No frame may be in flight. */
void vks_detector_set_min_height(vks_detector *detector, int32_t min_height);

/* Takes the boxes below their model's threshold out of the result that was collected last. */
void vks_detector_drop_weak(vks_detector *detector, const float *thresholds);

#endif
