/* Hands a dataset's pictures and labels to vksight::learn, and shows its progress and messages. */
#ifndef CLI_LABELS_PICTURES_H
#define CLI_LABELS_PICTURES_H

#include "io/labels/labels.h"
#include "support/progress.h"

#include <pthread.h>

enum { CLI_READ_AHEAD = 4 };

typedef struct cli_loading {
    const char *path;
    cli_image image;
    pthread_t thread;
    bool threaded;
} cli_loading;

typedef struct cli_picture_feed {
    vks_dataset_desc desc;

    cli_dataset *dataset;
    cli_loading ahead[CLI_READ_AHEAD]; /* From picture `next` on, while `reading`. */
    size_t next;
    bool reading;
    cli_image image; /* Those of the picture that the library has. */
    vks_label *labels;
    cli_progress progress;
} cli_picture_feed;

/* Fills feed->desc. The feed must not move. An unusable picture is reported once and then left out,
 * with a failure in the dataset's status. */
void cli_feed_open(cli_picture_feed *feed, cli_dataset *dataset);
void cli_feed_close(cli_picture_feed *feed);

#endif
