/* Exit statuses, and messages on standard error. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "support/error.h"

typedef enum cli_exit {
    CLI_OK = 0,
    CLI_BAD_INPUT = 1, /* Or output. */
    CLI_BAD_USAGE = 2,
    CLI_NO_DEVICE = 3
} cli_exit;

/* Returns from the caller if `call`, which reports its own failures, is not CLI_OK. */
#define CLI_TRY(call)                                                                              \
    do {                                                                                           \
        const cli_exit ended_ = (call);                                                            \
        if (ended_ != CLI_OK)                                                                      \
            return ended_;                                                                         \
    } while (0)

/* Prints "vksight: " and one line. Control characters, which a file name may hold, become '?'. */
void cli_report(const char *format, ...) CLI_PRINTF(1);

/* Lines that wait for their turn, so that threads do not change their order. It begins zeroed. */
typedef struct cli_reports {
    char *text;
    size_t size;
} cli_reports;

/* From now on, what this thread reports goes there. Returns where it went before. */
cli_reports *cli_hold_reports(cli_reports *reports);

/* Both leave it empty. */
void cli_print_reports(cli_reports *reports);
void cli_drop_reports(cli_reports *reports);

/* Reports a failure in the command's words, after `subject` unless that is NULL, and returns the
 * status that it calls for. */
cli_exit cli_fail(const char *subject, const vks_error *error);

/* Reports that memory ran out, and returns CLI_BAD_INPUT. */
static inline cli_exit cli_out_of_memory(void) {
    cli_report("out of memory");
    return CLI_BAD_INPUT;
}

/* Flushes standard output. If a write has failed, reports that and returns CLI_BAD_INPUT. */
cli_exit cli_flush_output(void);

static inline cli_exit cli_worst(cli_exit a, cli_exit b) {
    return a > b ? a : b;
}

#endif
