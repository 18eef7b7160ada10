#include "support/wording.h"

#include <stdio.h>
#include <string.h>

/* The core writes its fields bare. Those of one word read as their options do, and stay. */
static const struct {
    const char *library, *command;
} phrases[] = {{"`bins`", "--bins"},
               {"`block`", "--block"},
               {"`block_stride`", "--block-stride"},
               {"`cache`", "--cache"},
               {"`cell`", "--cell"},
               {"`gamma`", "--gamma"},
               {"`l2hys_threshold`", "--l2hys"},
               {"`margin`", "--margin"},
               {"`max_height`", "--max-size"},
               {"`max_hits`", "--max-hits"},
               {"`max_levels`", "--max-levels"},
               {"`min_height`", "--min-size"},
               {"`min_score`", "--min-score"},
               {"`negate`", "--negate"},
               {"`object_label`", "--object-label"},
               {"`padding`", "--padding"},
               {"`refine`", "--refine"},
               {"`scale`", "--scale"},
               {"`sigma`", "--sigma"},
               {"`signed_gradients`", "--signed"},
               {"`threshold`", "--threshold"},
               {"`trim`", "--trim"},
               {"`window`", "--window"},
               {"add pictures that have no object", "add some with --backgrounds"},
               {"raise memory_budget, or lower batch_size or", "search less with --roi, or lower"},
               {"raise stride, scale or", "raise --stride, --scale or"},
               {"block_stride", "--block-stride"},
               {"group_threshold", "--group-threshold"},
               {"l2hys_threshold", "--l2hys"},
               {"max_height", "--max-size"},
               {"max_hits", "--max-hits"},
               {"max_levels", "--max-levels"},
               {"max_points", "max-points"},
               {"min_height", "--min-size"},
               {"nms_overlap", "--nms-overlap"}};

/* A bare field must stand alone, since a file's name may hold the same letters. */
static bool is_at(const char *message, const char *at, const char *phrase) {
    const size_t length = strlen(phrase);
    return strncmp(at, phrase, length) == 0 &&
           (*phrase == '`' || ((at == message || at[-1] == ' ') && strchr(" ,;", at[length])));
}

static void reword(const char *message, char *text, size_t room) {
    size_t used = 0;
    text[0] = '\0';
    for (const char *at = message; *at && used < room;) {
        size_t i = 0;
        while (i < CLI_COUNT(phrases) && !is_at(message, at, phrases[i].library))
            i++;
        const bool known = i < CLI_COUNT(phrases);
        used += (size_t)snprintf(text + used, room - used, "%.*s", known ? (int)room : 1,
                                 known ? phrases[i].command : at);
        at += known ? strlen(phrases[i].library) : 1;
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
