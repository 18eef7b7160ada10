/* Writing files without losing any. One thread writes. */
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "io/file_set.h"
#include "support/options.h"

#include <limits.h>
#include <vksight/file.h>

/* vks_output_open, which also reports a failure and removes the temporary file if a signal ends the
 * program. Two outputs may be open at a time. They must not move. */
cli_exit cli_output_open(vks_output *output, const char *path);

/* Puts the file in place if `status` is CLI_OK, else abandons it. Returns the final status. */
cli_exit cli_output_close(vks_output *output, cli_exit status);

/* Closes what could be made of a bad input. It goes where cli_name_partial says. */
cli_exit cli_output_close_partial(vks_output *output);

/* Where a result goes that lacks part of its input: `path`, unless a file would be lost. Then it is
 * a new name in `spare`, and that is reported. NULL stays NULL. */
const char *cli_name_partial(const char *path, char spare[PATH_MAX]);

/* Checks, before the long work, that `path` can be written. */
cli_exit cli_check_writable(const char *path);

/* Whether two paths lead to one file or folder, which need not exist. Either may be NULL. */
bool cli_same_output(const char *a, const char *b);

/* Reports that as a usage error of these two options. */
cli_exit cli_check_distinct(const cli_command *command, const char *options, const char *a,
                            const char *b);

/* Reports a failure if the results on standard output go to the same file. */
cli_exit cli_check_not_results(const char *path);

/* ---- Inputs that turn up while outputs are being written ---- */

/* No output replaces this file from now on. Any thread may call it. */
void cli_protect_input(const char *path);
cli_exit cli_check_unprotected(const char *path);

/* Between these two, an output that would replace a file waits under a temporary name, since that
 * file may yet be named as an input. Unless `all_known`, the second discards those outputs. */
void cli_expect_inputs(void);
cli_exit cli_settle_outputs(bool all_known);

#endif
