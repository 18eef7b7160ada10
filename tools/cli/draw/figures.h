/* The pictures that show a model or an evaluation. Each reports a failure. */
#ifndef CLI_DRAW_FIGURES_H
#define CLI_DRAW_FIGURES_H

#include "io/labels/labels.h"

/* The weights that speak for the object, and beside them those that speak against it. */
cli_exit cli_draw_weights(const vks_model *model, const char *path);

/* Precision against recall, with a mark at the threshold. */
cli_exit cli_draw_curve(const vks_evaluation *evaluation, const char *path);

/* The strongest false detections, and the missed objects with the scores that they reached. */
cli_exit cli_draw_mistakes(const cli_dataset *dataset, const vks_evaluation *evaluation,
                           const char *path);

#endif
