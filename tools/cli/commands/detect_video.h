/* detect's work on one video. */
#ifndef CLI_DETECT_VIDEO_H
#define CLI_DETECT_VIDEO_H

#include "io/results.h"
#include "io/video/reader.h"
#include "support/search_settings.h"

/* The detector must allow this many. */
enum { CLI_FRAMES_IN_FLIGHT = 3 };

/* Searches every frame of an open video and writes the results as they come. `drawn` is the video
 * to draw in, or NULL. Reports its own failures, and leaves the video's to cli_video_close. */
cli_exit cli_detect_video(vks_detector *detector, const cli_search *settings, cli_video *video,
                          cli_results *results, const char *drawn);

#endif
