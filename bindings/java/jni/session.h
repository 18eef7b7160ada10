/* A detector or a follower that takes frames as planes. It knows no JNI. */
#ifndef VKSIGHT_JNI_SESSION_H
#define VKSIGHT_JNI_SESSION_H

#include <vksight/follower.h>
#include <vksight/planes.h>

typedef struct session session;

typedef struct session_settings {
    const vks_model *model;
    const float *threshold; /* NULL: the model's. */
    int32_t min_height, max_height;
    bool tracks;
} session_settings;

typedef struct session_frame {
    vks_frame frame;
    vks_plane planes[3];
    uint32_t plane_count;
} session_frame;

vks_status session_open(const session_settings *settings, session **opened, vks_error *error);

/* The first is for a session that does not track, and the other two for one that does. */
vks_status session_detect(session *self, const session_frame *given, const vks_detections **found,
                          vks_error *error);
vks_status session_track(session *self, const session_frame *given, double seconds,
                         const vks_tracking **tracking, vks_error *error);
void session_cut(session *self);

void session_close(session *self);

#endif
