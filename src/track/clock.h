/* The rule for the times of pictures, which the follower shares with the timed tracker. */
#ifndef VKS_TRACK_CLOCK_H
#define VKS_TRACK_CLOCK_H

#include "base/error.h"

#include <math.h>

/* `last` is the time of the picture before, or -INFINITY if any time will do. */
static inline vks_status vks_check_time(double time, double last, vks_error *error) {
    if (!isfinite(time))
        return VKS_INVALID(error, "time is %g; it must be finite", time);
    if (time < last)
        return VKS_INVALID(error,
                           "time is %.15g, but the last picture's was %.15g; time cannot run "
                           "backwards without a cut",
                           time, last);
    return VKS_OK;
}

#endif
