/* The stages of vksight/pixels.h. */
#include "commands/apply/apply.h"

#include <vksight/pixels.h>

static vks_status add_grey(void *state, apply_chain *chain, apply_value *values, vks_error *error) {
    (void)state;
    return apply_make_grey(chain, values, error);
}

typedef struct convert_state {
    cli_int type;
    cli_number scale, delta;
} convert_state;

static void convert_parameters(void *state, cli_parser *parser) {
    convert_state *convert = state;
    convert->scale.value = 1;
    const cli_option options[] = {
        {"output-type", "f32|u8", "of the result (default f32)", .choice = &convert->type},
        {"scale", "S", "multiplies each element (default 1)", .number = &convert->scale,
         .least = -1e9, .most = 1e9},
        {"delta", "D", "is then added (default 0)", .number = &convert->delta, .least = -1e9,
         .most = 1e9}};
    cli_add_options(parser, options, CLI_COUNT(options));
}

static vks_status add_convert(void *state, apply_chain *chain, apply_value *values,
                              vks_error *error) {
    const convert_state *convert = state;
    vks_convert_desc desc;
    vks_convert_defaults(&desc, sizeof desc);
    desc.input = values->port.image;
    desc.output_type = convert->type.value ? VKS_TYPE_U8 : VKS_TYPE_F32;
    desc.scale = (float)convert->scale.value;
    desc.delta = (float)convert->delta.value;
    return apply_add_plan(chain, &desc.base, values, values, error);
}

static vks_status add_transpose(void *state, apply_chain *chain, apply_value *values,
                                vks_error *error) {
    (void)state;
    vks_transpose_desc desc;
    vks_transpose_defaults(&desc, sizeof desc);
    desc.input = values->port.image;
    return apply_add_plan(chain, &desc.base, values, values, error);
}

static vks_status add_integral(void *state, apply_chain *chain, apply_value *values,
                               vks_error *error) {
    (void)state;
    vks_integral_desc desc;
    vks_integral_defaults(&desc, sizeof desc);
    desc.input = values->port.image;
    desc.wide = desc.input.type == VKS_TYPE_U8 &&
                desc.input.width * desc.input.height > VKS_INTEGRAL_MAX_NARROW_PIXELS;
    return apply_add_plan(chain, &desc.base, values, values, error);
}

const apply_stage apply_pixels_stages[] = {
    {"grey", "colour to grey", .add = add_grey},
    {"convert", "between bytes and floats", sizeof(convert_state), .parameters = convert_parameters,
     .add = add_convert},
    {"transpose", "swap rows and columns", .moves_pixels = true, .add = add_transpose},
    {"integral", "the sum above and left of each corner", .grey = true, .moves_pixels = true,
     .add = add_integral},
    {0}};
