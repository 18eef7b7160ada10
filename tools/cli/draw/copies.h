/* The copies of pictures and videos that --draw and --blur ask for. All failures are reported. */
#ifndef CLI_DRAW_COPIES_H
#define CLI_DRAW_COPIES_H

#include "draw/blur.h"
#include "draw/gallery.h"
#include "io/video/writer.h"

#define CLI_BLUR_WARNING "whatever is missed, such as a face turned away, stays visible"

enum { CLI_DRAWN, CLI_BLURRED, CLI_COPY_KINDS };

typedef struct cli_copies {
    cli_gallery galleries[CLI_COPY_KINDS];
} cli_copies;

/* With no paths yet. */
cli_copies cli_no_copies(void);

static inline bool cli_wants_copies(const cli_copies *copies) {
    return copies->galleries[CLI_DRAWN].path || copies->galleries[CLI_BLURRED].path;
}

/* Call it once the inputs are protected. */
cli_exit cli_copies_open(const cli_copies *copies, const cli_command *command);
void cli_copies_free(cli_copies *copies);

/* What to show in one picture. */
typedef struct cli_marks {
    const vks_box_list *boxes;
    const uint32_t *ids;            /* NULL, or one for each box. */
    const cli_lingering *lingering; /* NULL, or more to blur. */
} cli_marks;

/* `number` is the input's place from 1. The picture has 3 channels, and is drawn on. */
cli_exit cli_copy_picture(cli_copies *copies, const char *input, size_t number,
                          const cli_image *picture, const cli_marks *marks);

/* A failure ends one copy, but neither the other nor the search. It must not move while open. */
typedef struct cli_video_copies {
    cli_copies *copies;
    char paths[CLI_COPY_KINDS][PATH_MAX];
    cli_video_writer writers[CLI_COPY_KINDS];
    cli_exit status;
} cli_video_copies;

/* After a failure there is nothing to close. */
cli_exit cli_video_copies_open(cli_video_copies *opened, cli_copies *copies, const cli_video *video,
                               size_t number);
void cli_video_copies_add(cli_video_copies *opened, const cli_image *picture, double time,
                          const cli_marks *marks);

/* A failed `search` leaves no copy, and a failed `reading` partial ones. Returns the worst status
 * of all. Accepts zeroed copies. */
cli_exit cli_video_copies_close(cli_video_copies *opened, cli_exit search, cli_exit reading);

#endif
