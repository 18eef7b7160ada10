/* Making what a box shows unrecognisable. */
#ifndef CLI_DRAW_BLUR_H
#define CLI_DRAW_BLUR_H

#include "io/image/image.h"

#include <vksight/follower.h>

/* Blurs the box and a margin around it, in an image of 3 channels. */
void cli_blur_box(const cli_image *canvas, const vks_box *box);

/* Boxes that stay blurred for a while after the tracker has stopped showing them. It begins zeroed.
 */
typedef struct cli_lingering {
    struct cli_lingering_box {
        vks_box box;
        uint32_t id; /* 0 for a detection that no shown track covered. */
        uint32_t frames_left;
        bool shown; /* It is one of this frame's tracks. */
    } * boxes;
    size_t count, room;
} cli_lingering;

/* Goes on by one frame. A track lingers for `frames` where it was last shown. A detection that
 * has yet to become one lingers at least until the next search. Reports a failure. */
cli_exit cli_linger(cli_lingering *lingering, const vks_tracking *tracking, uint32_t frames);

/* Blurs the boxes that linger, and not the tracks that are shown. */
void cli_blur_lingering(const cli_image *canvas, const cli_lingering *lingering);

void cli_lingering_free(cli_lingering *lingering);

#endif
