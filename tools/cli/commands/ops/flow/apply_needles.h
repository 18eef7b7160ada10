/* The state and the functions of the stage of the needle map in vksight/flow.h. */
#ifndef CLI_OPS_FLOW_APPLY_NEEDLES_H
#define CLI_OPS_FLOW_APPLY_NEEDLES_H

#include "commands/apply/apply.h"

typedef struct apply_needles {
    cli_number scale, width;
} apply_needles;

void apply_needles_parameters(void *state, cli_parser *parser);
vks_status apply_add_needles(void *state, apply_chain *chain, apply_value *values,
                             vks_error *error);
void apply_write_needles_npy(const void *state, const apply_results *results, FILE *stream);
void apply_write_needles_json(const void *state, const apply_results *results, FILE *stream);
vks_status apply_draw_needles(const void *state, apply_results *results, vks_error *error);
void apply_report_needles(const void *state, const apply_results *results);

#endif
