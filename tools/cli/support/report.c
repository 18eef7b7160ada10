#include "support/report.h"

#include "support/progress.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void cli_report(const char *format, ...) {
    char line[8192];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *at = line; *at; at++)
        if (iscntrl((unsigned char)*at))
            *at = '?';
    cli_progress_clear();
    (void)fprintf(stderr, "vksight: %s\n", line);
}

cli_exit cli_fail(const char *subject, const vks_error *error) {
    if (subject)
        cli_report("%s: %s", subject, error->message);
    else
        cli_report("%s", error->message);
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
