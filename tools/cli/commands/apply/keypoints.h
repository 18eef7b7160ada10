/* Writes and draws a stage's first result, a list of keypoints. A second result, if there is one,
 * holds their ORB descriptors. */
#ifndef CLI_APPLY_KEYPOINTS_H
#define CLI_APPLY_KEYPOINTS_H

#include "commands/apply/apply.h"

void apply_write_keypoints_json(const void *state, const apply_results *results, FILE *stream);
void apply_write_keypoints_npy(const void *state, const apply_results *results, FILE *stream);
vks_status apply_draw_keypoints(const void *state, apply_results *results, vks_error *error);

#endif
