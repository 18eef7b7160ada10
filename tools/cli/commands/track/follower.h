/* A tracker, and the jobs that follow its points through a video and take detections' signatures.
 */
#ifndef CLI_TRACK_FOLLOWER_H
#define CLI_TRACK_FOLLOWER_H

#include "io/video/reader.h"

#include <vksight/runner.h>
#include <vksight/track.h>

/* Set the first two fields, and zero the rest. */
typedef struct cli_follower {
    vks_runner *runner;
    vks_tracker_desc desc;

    vks_frame layout;
    vks_tracker *tracker;
    vks_job *job, *signature_job;
    uint32_t earlier_ids; /* Those used up before the frames changed their size. */
    uint32_t last_id;

    /* The results of the last finished frame. */
    vks_box_list *boxes;
    uint32_t ids[VKS_TRACKER_MAX_TRACKS];
} cli_follower;

/* If not, starting this frame ends all tracks. */
bool cli_follower_fits(const cli_follower *follower, const vks_frame *layout);

/* Starts on the video's current frame. Both report a failure under the video's name. */
cli_exit cli_follower_start(cli_follower *follower, const cli_video *video, bool searched);

/* `detections` is NULL if that frame was not searched. */
cli_exit cli_follower_finish(cli_follower *follower, const cli_video *video,
                             const vks_box_list *detections);

void cli_follower_free(cli_follower *follower);

#endif
