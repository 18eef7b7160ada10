/* The stages of vksight/pyramid.h. */
#include "commands/apply/apply.h"

#include <vksight/pyramid.h>

static vks_status add_level(void (*defaults)(vks_pyramid_desc *, size_t), apply_chain *chain,
                            apply_value *values, vks_error *error) {
    vks_pyramid_desc desc;
    defaults(&desc, sizeof desc);
    desc.input = values->port.image;
    return apply_add_plan(chain, &desc.base, values, values, error);
}

static vks_status add_down(void *state, apply_chain *chain, apply_value *values, vks_error *error) {
    (void)state;
    return add_level(vks_pyrdown_defaults, chain, values, error);
}

static vks_status add_up(void *state, apply_chain *chain, apply_value *values, vks_error *error) {
    (void)state;
    return add_level(vks_pyrup_defaults, chain, values, error);
}

const apply_stage apply_pyramid_stages[] = {
    {"pyrdown", "blur, and halve the size", .moves_pixels = true, .add = add_down},
    {"pyrup", "double the size, and blur", .moves_pixels = true, .add = add_up},
    {0}};
