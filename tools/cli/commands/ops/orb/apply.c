/* The stage of vksight/orb.h. */
#include "commands/ops/orb/apply.h"

#include "commands/apply/keypoints.h"

#include <string.h>

void apply_orb_parameters(apply_orb *orb, bool prefixed, cli_parser *parser) {
    vks_orb_desc desc;
    vks_orb_defaults(&desc, sizeof desc);
    *orb = (apply_orb){.max_keypoints.value = (int32_t)desc.max_keypoints,
                       .levels.value = (int32_t)desc.max_levels,
                       .margin.value = (int32_t)desc.margin,
                       .threshold.value = (int32_t)desc.threshold,
                       .scale.value = desc.scale};
    cli_option options[] = {
        {"orb-max-keypoints", "N", "in a picture (default 500)", .integer = &orb->max_keypoints,
         .least = 1, .most = VKS_ORB_MAX_KEYPOINTS},
        {"orb-scale", "S", "between levels (default 1.2)", .number = &orb->scale, .least = 1.001,
         .most = 2},
        {"orb-max-levels", "N", "of the pyramid (default 8)", .integer = &orb->levels, .least = 1,
         .most = VKS_ORB_MAX_LEVELS},
        {"orb-margin", "PX", "without keypoints (default 31)", .integer = &orb->margin, .least = 18,
         .most = VKS_IMAGE_MAX_SIDE},
        {"orb-threshold", "T", "of FAST (default 20)", .integer = &orb->threshold, .most = 255}};
    for (size_t i = 0; !prefixed && i < CLI_COUNT(options); i++)
        options[i].name += strlen("orb-");
    cli_add_options(parser, options, CLI_COUNT(options));
}

vks_status apply_add_orb(const apply_orb *orb, apply_chain *chain, const apply_value *image,
                         apply_value outputs[2], vks_error *error) {
    vks_orb_desc desc;
    vks_orb_defaults(&desc, sizeof desc);
    desc.input = image->port.image;
    desc.max_keypoints = (uint32_t)orb->max_keypoints.value;
    desc.scale = orb->scale.value;
    desc.max_levels = (uint32_t)orb->levels.value;
    desc.margin = (uint32_t)orb->margin.value;
    desc.threshold = (uint32_t)orb->threshold.value;
    return apply_add_plan(chain, &desc.base, image, outputs, error);
}

static void orb_parameters(void *state, cli_parser *parser) {
    apply_orb_parameters(state, false, parser);
}

static vks_status add_orb(void *state, apply_chain *chain, apply_value *values, vks_error *error) {
    CLI_CHECK(apply_add_orb(state, chain, values, values, error));
    apply_want(chain, &values[0]);
    apply_want(chain, &values[1]);
    return VKS_OK;
}

const apply_stage apply_orb_stages[] = {
    {"orb", "ORB keypoints and descriptors", sizeof(apply_orb), .grey = true, .bytes = true,
     .parameters = orb_parameters, .add = add_orb, .write_json = apply_write_keypoints_json,
     .write_npy = apply_write_keypoints_npy, .draw = apply_draw_keypoints},
    {0}};
