/* A video's frames as shots, which other threads decode and convert. */
#ifndef CLI_VIDEO_FRAMES_H
#define CLI_VIDEO_FRAMES_H

#include "io/shots.h"

#define CLI_LIVE_HELP "drop the frames of a pipe that come faster than they are searched"

enum { CLI_MAX_FRAMES_AHEAD = 20 };

/* It must not move while it is open. */
typedef struct cli_frames {
    cli_pool pool; /* Of cli_shot. */

    cli_video *video;
    const cli_loader *loader;
    int64_t every;
    bool has_begun;

    /* A live video is read by a thread of its own, which keeps only the newest frame. */
    pthread_t reader;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    cli_video_frame newest;
    bool has_newest, ended;
    int64_t dropped;
} cli_frames;

/* Gives frames 0, `every`, twice that and so on. Reports a failure, and then leaves nothing to
 * close. */
cli_exit cli_frames_open(cli_frames *frames, cli_video *video, const cli_loader *loader,
                         int64_t every);

/* If the frames were `all_taken`, it reports how the video ended, and fails if that was badly. */
cli_exit cli_frames_close(cli_frames *frames, bool all_taken);

#endif
