/* Runs a search on one frame after another. The caller is free to decode the next frame between a
 * submit and its collect. */
#ifndef CLI_DETECTOR_H
#define CLI_DETECTOR_H

#include "image/image.h"
#include "search_settings.h"

#include <vksight/runner.h>

/* Set the first two fields, and zero the rest. */
typedef struct cli_detector {
    vks_runner *runner;
    const cli_search *search;

    vks_job *job; /* Kept while the frames' size and format stay the same. */
    vks_hog_desc desc;
    vks_box_list *modes;
} cli_detector;

/* Both report failures and warnings under `name`. */
cli_exit cli_detector_submit(cli_detector *detector, const char *name, const cli_image *image);

/* Takes the image of the last submit again. The boxes are valid until the next submit. */
cli_exit cli_detector_collect(cli_detector *detector, const char *name, const cli_image *image,
                              const vks_box_list **boxes);

void cli_detector_free(cli_detector *detector);

#endif
