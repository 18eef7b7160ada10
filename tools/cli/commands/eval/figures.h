/* The pictures that show an evaluation. Both take sorted tallies, and report a failure. */
#ifndef CLI_EVAL_FIGURES_H
#define CLI_EVAL_FIGURES_H

#include "commands/eval/tally.h"

/* Precision against recall, with a mark at the operating point. */
cli_exit cli_draw_curve(const cli_tally *tally, cli_operating_point point, float threshold,
                        const char *path);

/* The strongest false detections of `operating`, and the objects that it missed, with the scores
 * that they reached in `all`. */
cli_exit cli_draw_mistakes(const cli_dataset *dataset, const cli_tally *operating,
                           const cli_tally *all, const char *path);

#endif
