#include "support/report.h"

#include "support/progress.h"
#include "support/wording.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LINE_FORMAT "vksight: %s\n"

static _Thread_local cli_reports *held;

cli_reports *cli_hold_reports(cli_reports *reports) {
    cli_reports *before = held;
    held = reports;
    return before;
}

static bool hold(const char *line) {
    const size_t room = strlen(line) + sizeof LINE_FORMAT;
    char *text = held ? realloc(held->text, held->size + room) : NULL;
    if (!text)
        return false;
    held->text = text;
    held->size += (size_t)snprintf(text + held->size, room, LINE_FORMAT, line);
    return true;
}

void cli_print_reports(cli_reports *reports) {
    if (!reports->text)
        return;
    cli_progress_clear();
    (void)fputs(reports->text, stderr);
    cli_drop_reports(reports);
}

void cli_drop_reports(cli_reports *reports) {
    free(reports->text);
    *reports = (cli_reports){0};
}

void cli_report(const char *format, ...) {
    char line[8192];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *at = line; *at; at++)
        if (iscntrl((unsigned char)*at))
            *at = '?';
    if (hold(line))
        return;
    cli_progress_clear();
    (void)fprintf(stderr, LINE_FORMAT, line);
}

cli_exit cli_fail(const char *subject, const vks_error *error) {
    const vks_error reworded = cli_reword(error);
    if (subject)
        cli_report("%s: %s", subject, reworded.message);
    else
        cli_report("%s", reworded.message);
    const bool no_device = error->status == VKS_NO_DEVICE || error->status == VKS_DEVICE_LOST;
    return no_device ? CLI_NO_DEVICE : CLI_BAD_INPUT;
}

cli_exit cli_flush_output(void) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return CLI_OK;
    cli_report("cannot write to standard output: %s", strerror(errno));
    clearerr(stdout);
    return CLI_BAD_INPUT;
}
