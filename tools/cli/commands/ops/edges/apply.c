/* The stage of vksight/edges.h. */
#include "commands/apply/apply.h"

#include <vksight/edges.h>

typedef struct canny_state {
    vks_canny_desc desc;
    cli_number low, high;
} canny_state;

static void canny_parameters(void *state, cli_parser *parser) {
    canny_state *canny = state;
    vks_canny_defaults(&canny->desc, sizeof canny->desc);
    canny->low.value = canny->desc.low;
    canny->high.value = canny->desc.high;
    const cli_option options[] = {{"low", "T", "an edge follows gradients above this (default 50)",
                                   .number = &canny->low, .least = 0, .most = 1e6},
                                  {"high", "T", "and has one above this (default 150)",
                                   .number = &canny->high, .least = 0, .most = 1e6},
                                  {"l2-gradient", NULL,
                                   "use the gradient's length, not |dx| + |dy|",
                                   .flag = &canny->desc.l2_gradient}};
    cli_add_options(parser, options, CLI_COUNT(options));
}

static vks_status add_canny(void *state, apply_chain *chain, apply_value *values,
                            vks_error *error) {
    canny_state *canny = state;
    canny->desc.input = values->port.image;
    canny->desc.low = canny->low.value;
    canny->desc.high = canny->high.value;
    return apply_add_plan(chain, &canny->desc.base, values, values, error);
}

const apply_stage apply_edges_stages[] = {{"canny", "edges, as 255 on 0", sizeof(canny_state),
                                           .grey = true, .bytes = true,
                                           .parameters = canny_parameters, .add = add_canny},
                                          {0}};
