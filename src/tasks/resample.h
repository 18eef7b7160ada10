/* Changes a frame's size on the host, for the frames that the device cannot take as they are. */
#ifndef VKS_TASKS_RESAMPLE_H
#define VKS_TASKS_RESAMPLE_H

#include <vksight/frame.h>

/* Both frames are valid, lie in buffers, and have one format. */
vks_status vks_resample(const vks_frame *from, const void *pixels, const vks_frame *to,
                        void *resampled, vks_error *error);

#endif
