/* Runs a search on one frame after another. The caller is free to decode the next frame between a
 * submit and its collect. */
#ifndef CLI_DETECTOR_H
#define CLI_DETECTOR_H

#include "io/image/image.h"
#include "support/search_settings.h"

#include <vksight/runner.h>

/* Set the first two fields, and zero the rest. */
typedef struct cli_detector {
    vks_runner *runner;
    const cli_search *search;

    vks_job *job; /* Kept while the frames' size and format stay the same. */
    vks_hog_desc desc;
    vks_box_list *modes;
    uint32_t slot_count, oldest_slot, in_flight;
    bool warned_of_levels, warned_of_hits;
} cli_detector;

/* Both report failures and warnings under `name`. */
cli_exit cli_detector_submit(cli_detector *detector, const char *name, const cli_image *image);

/* Takes the image of the last submit again. The boxes are valid until the next submit. */
cli_exit cli_detector_collect(cli_detector *detector, const char *name, const cli_image *image,
                              const vks_box_list **boxes);

/* A video keeps several frames in flight, and gets each warning once. For each frame: reserve, fill
 * the pixels, and start. Finish returns the oldest frame's boxes, valid until the next call. */
enum { CLI_FRAMES_IN_FLIGHT = 3 };

void cli_detector_begin_video(cli_detector *detector);

/* If not, every frame in flight must be finished before this one is reserved. */
bool cli_detector_fits(const cli_detector *detector, const vks_frame *frame);

cli_exit cli_detector_reserve(cli_detector *detector, const char *name, const vks_frame *frame,
                              void **pixels);
cli_exit cli_detector_start(cli_detector *detector, const char *name);
cli_exit cli_detector_finish(cli_detector *detector, const char *name, const vks_box_list **boxes);

void cli_detector_free(cli_detector *detector);

#endif
