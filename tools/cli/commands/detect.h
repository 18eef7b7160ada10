/* What the files of detect share. */
#ifndef CLI_DETECT_H
#define CLI_DETECT_H

#include "draw/copies.h"
#include "io/results.h"
#include "io/shots.h"
#include "support/search_settings.h"

typedef struct cli_detection {
    cli_search search;
    cli_int every;
    bool live;

    vks_detector *detector;
    cli_loader loader;
    cli_results results;
    cli_copies copies;
} cli_detection;

/* Gets each shot in its turn, after its reports. `found` is NULL if it was not searched. Returning
 * false ends the search. */
typedef bool (*cli_shot_handler)(void *user, cli_shot *shot, const vks_detections *found);

/* Searches a pool's shots, several at a time. No result waits for a later shot, and the detector is
 * free while the handler has a shot that was left open. Messages go by `name`, or if that is
 * NULL by each shot's path. Returns whether all were handled. */
bool cli_search_shots(vks_detector *detector, cli_pool *pool, const char *name,
                      cli_shot_handler handle, void *user);

/* Writes a still's result and its copies. */
cli_exit cli_finish_still(cli_detection *run, const char *path, size_t number, const cli_shot *shot,
                          const vks_detections *found);

/* Whether a source gives a still picture first, and not a frame. It may read ahead. */
bool cli_is_still(const cli_detection *run, cli_source *source);

/* Searches a video or a pipe, which it takes over. `number` is its place among the inputs. */
cli_exit cli_detect_source(cli_detection *run, cli_source *source, size_t number);

#endif
