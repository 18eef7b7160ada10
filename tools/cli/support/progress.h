/* A progress bar on standard error, shown only if that is a terminal. One is shown at a time. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct cli_progress {
    const char *unit; /* Plural: "frames". */
    int64_t total;    /* May be an estimate. 0 if unknown. */
    bool on_terminal;
    double started, drawn;
} cli_progress;

cli_progress cli_progress_begin(const char *unit, int64_t total);

/* Cheap: it redraws ten times a second, or at once after a clear. */
void cli_progress_update(cli_progress *progress, int64_t done);

/* Erases the bar, if there is one. Call it at the end. cli_report does so by itself. */
void cli_progress_clear(void);

/* Erases the bar if standard output is a terminal too. Call it before printing results. */
void cli_progress_make_way(void);

#endif
