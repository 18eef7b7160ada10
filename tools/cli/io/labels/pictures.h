/* Hands a dataset's pictures and labels to vksight::learn, and shows its progress and messages. */
#ifndef CLI_LABELS_PICTURES_H
#define CLI_LABELS_PICTURES_H

#include "io/labels/labels.h"
#include "support/progress.h"

typedef struct cli_picture_feed {
    vks_dataset_desc desc;

    cli_dataset *dataset;
    cli_pool pool;     /* Reads ahead, from the last picture that was asked for out of turn. */
    size_t fetched;    /* The pool's next picture. */
    size_t next;       /* The one that the pool gives next. */
    vks_label *labels; /* Those of the picture that the library has. */
    cli_progress progress;
} cli_picture_feed;

/* Fills feed->desc. The feed must not move. An unusable picture is reported once and then left out,
 * with a failure in the dataset's status. */
void cli_feed_open(cli_picture_feed *feed, cli_dataset *dataset);
void cli_feed_close(cli_picture_feed *feed);

/* Where a result goes. If pictures were left out, it replaces no file; see cli_name_partial. */
const char *cli_name_result(const cli_dataset *dataset, const char *path, char spare[PATH_MAX]);

#endif
