/* Tells the library's messages in the command's words, with options in the place of fields. */
#ifndef CLI_SUPPORT_WORDING_H
#define CLI_SUPPORT_WORDING_H

#include "support/report.h"

#include <vksight/context.h>

/* Reports a message. It is a vks_log_callback, which ignores `user`. */
void cli_relay(void *user, vks_log_level level, const char *message);

/* The message with its fields replaced, cut to the room. */
vks_error cli_reword(const vks_error *error);

#endif
