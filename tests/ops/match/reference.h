/* The matcher by its definition: every distance in double precision, and a sort. */
#ifndef TESTS_MATCH_REFERENCE_H
#define TESTS_MATCH_REFERENCE_H

#include <vksight/match.h>

typedef struct match_inputs {
    vks_descriptor_list *queries, *train;
    uint8_t *mask; /* NULL unless the description has a mask. */
} match_inputs;

double ref_distance(const vks_match_desc *desc, const match_inputs *inputs, uint32_t query,
                    uint32_t train);

/* Release it with free. */
vks_match_list *ref_match(const vks_match_desc *desc, const match_inputs *inputs);

#endif
