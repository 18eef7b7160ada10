/* detect's work on one video. */
#ifndef CLI_DETECT_VIDEO_H
#define CLI_DETECT_VIDEO_H

#include "commands/detector.h"
#include "io/results.h"
#include "io/video/reader.h"

/* Searches every frame of an open video and writes the results as they come. `drawn` is the video
 * to draw in, or NULL. Reports its own failures, and leaves the video's to cli_video_close. */
cli_exit cli_detect_video(cli_detector *detector, cli_video *video, cli_results *results,
                          const char *drawn);

#endif
