/* What ORB's stage shares with the stages that start from its keypoints. */
#ifndef CLI_OPS_ORB_APPLY_H
#define CLI_OPS_ORB_APPLY_H

#include "commands/apply/apply.h"

#include <vksight/orb.h>

typedef struct apply_orb {
    cli_int max_keypoints, levels, margin, threshold;
    cli_number scale;
} apply_orb;

/* In a stage with parameters of its own, ORB's are `prefixed` with "orb-". */
void apply_orb_parameters(apply_orb *orb, bool prefixed, cli_parser *parser);

/* From a grey image to keypoints and descriptors. */
vks_status apply_add_orb(const apply_orb *orb, apply_chain *chain, const apply_value *image,
                         apply_value outputs[2], vks_error *error);

#endif
