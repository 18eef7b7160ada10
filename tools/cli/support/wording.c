#include "support/wording.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *library, *command;
} phrases[] = {{"`cache`", "--cache"},
               {"`gamma`", "--gamma"},
               {"`margin`", "--margin"},
               {"`max_height`", "--max-size"},
               {"`max_hits`", "--max-hits"},
               {"`max_levels`", "--max-levels"},
               {"`min_height`", "--min-size"},
               {"`min_score`", "--min-score"},
               {"`negate`", "--negate"},
               {"`object_label`", "--object-label"},
               {"`scale`", "--scale"},
               {"`threshold`", "--threshold"},
               {"`window`", "--window"},
               {"add pictures that have no object", "add some with --backgrounds"}};

static void reword(const char *message, char *text, size_t room) {
    size_t used = 0;
    text[0] = '\0';
    while (*message && used < room) {
        size_t i = 0;
        while (i < CLI_COUNT(phrases) &&
               strncmp(message, phrases[i].library, strlen(phrases[i].library)) != 0)
            i++;
        const bool known = i < CLI_COUNT(phrases);
        used += (size_t)snprintf(text + used, room - used, "%.*s", known ? (int)room : 1,
                                 known ? phrases[i].command : message);
        message += known ? strlen(phrases[i].library) : 1;
    }
}

void cli_relay(void *user, vks_log_level level, const char *message) {
    (void)user;
    (void)level;
    char text[8192];
    reword(message, text, sizeof text);
    cli_report("%s", text);
}

vks_error cli_reword(const vks_error *error) {
    vks_error reworded = {.status = error->status};
    reword(error->message, reworded.message, sizeof reworded.message);
    return reworded;
}

cli_exit cli_relay_failure(const char *subject, const vks_error *error) {
    const vks_error reworded = cli_reword(error);
    return cli_fail(subject, &reworded);
}
