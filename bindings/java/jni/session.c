#include "session.h"

#include <stdlib.h>

struct session {
    vks_detector *detector;
    vks_follower *follower;
    void *packed; /* A follower lends no memory, so its frames are packed here. */
    size_t room;
};

static vks_status out_of_memory(vks_error *error) {
    *error = (vks_error){VKS_OUT_OF_MEMORY, "out of host memory"};
    return VKS_OUT_OF_MEMORY;
}

static vks_status create(session *self, const session_settings *settings, vks_error *error) {
    vks_hog_desc search;
    vks_hog_detect_defaults(&search, sizeof search, settings->model);
    if (settings->threshold)
        search.thresholds[0] = *settings->threshold;
    search.min_height = settings->min_height;
    search.max_height = settings->max_height;
    vks_detector_desc detector;
    vks_detector_defaults(&detector, sizeof detector, settings->model);
    detector.search = &search;
    detector.frames_in_flight = 1;
    if (!settings->tracks)
        return vks_detector_create(&detector, &self->detector, error);
    vks_follower_desc follower;
    vks_follower_defaults(&follower, sizeof follower);
    follower.detector = &detector;
    return vks_follower_create(&follower, &self->follower, error);
}

vks_status session_open(const session_settings *settings, session **opened, vks_error *error) {
    session *self = calloc(1, sizeof *self);
    const vks_status status = self ? create(self, settings, error) : out_of_memory(error);
    if (status == VKS_OK)
        *opened = self;
    else
        free(self);
    return status;
}

vks_status session_detect(session *self, const session_frame *given, const vks_detections **found,
                          vks_error *error) {
    const vks_frame *frame = &given->frame;
    void *pixels = NULL;
    /* The check comes first, so that a wrong size is refused before a plan is made for it. */
    if (vks_planes_check(frame, given->planes, given->plane_count, NULL, error) ||
        vks_detector_reserve(self->detector, frame, &pixels, error))
        return error->status;
    if (vks_planes_pack(frame, given->planes, given->plane_count, pixels, error) ||
        vks_detector_submit(self->detector, frame, pixels, error)) {
        vks_detector_release(self->detector, pixels);
        return error->status;
    }
    return vks_detector_collect(self->detector, found, error);
}

vks_status session_track(session *self, const session_frame *given, double seconds,
                         const vks_tracking **tracking, vks_error *error) {
    size_t size = 0;
    if (vks_planes_check(&given->frame, given->planes, given->plane_count, &size, error))
        return error->status;
    if (size > self->room) {
        void *grown = realloc(self->packed, size);
        if (!grown)
            return out_of_memory(error);
        self->packed = grown;
        self->room = size;
    }
    if (vks_planes_pack(&given->frame, given->planes, given->plane_count, self->packed, error))
        return error->status;
    return vks_follower_run(self->follower, seconds, &given->frame, self->packed, tracking, error);
}

void session_cut(session *self) {
    vks_follower_cut(self->follower);
}

void session_close(session *self) {
    vks_detector_destroy(self->detector);
    vks_follower_destroy(self->follower);
    free(self->packed);
    free(self);
}
