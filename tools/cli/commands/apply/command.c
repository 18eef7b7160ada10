#include "commands/apply/chain.h"
#include "io/decoding.h"
#include "io/outputs.h"
#include "io/paths.h"
#include "support/device.h"

typedef struct apply_state {
    const char *output;
    char **paths;
    cli_device device;
    apply_steps steps;
    cli_image pictures[APPLY_MAX_PICTURES];
    apply_chain chain;
    apply_results results;
} apply_state;

static cli_exit read_request(apply_state *state, const cli_parser *parser) {
    if (parser->operand_count < 2)
        return cli_usage_error(parser->command, "give the operators, and then a picture");
    CLI_TRY(apply_parse_steps(parser->operands[0], &state->steps));
    if (parser->operand_count - 1 != state->steps.picture_count)
        return cli_usage_error(parser->command, "'%s' takes %s, not %zu", parser->operands[0],
                               state->steps.picture_count == 1 ? "one picture" : "two pictures",
                               parser->operand_count - 1);
    if (!state->output)
        return cli_usage_error(parser->command, "give -o OUT, or -o - for JSON on standard output");
    if (apply_form_of(state->output) == APPLY_NO_FORM)
        return cli_usage_error(
            parser->command, "--output is '%s'; it must end in .json, .npy, " CLI_SAVED_EXTENSIONS,
            state->output);
    state->paths = parser->operands + 1;
    return CLI_OK;
}

static cli_exit check_output(const apply_state *state) {
    cli_file_set inputs = {0};
    cli_exit status = CLI_OK;
    for (uint32_t i = 0; i < state->steps.picture_count; i++)
        status = cli_worst(status, cli_file_set_add(&inputs, state->paths[i]));
    if (status == CLI_OK && !cli_is_standard_stream(state->output))
        status = cli_check_not_input(&inputs, state->output);
    cli_file_set_free(&inputs);
    return status;
}

/* Drops the padding of a four-channel picture, which would otherwise show in sums and arrays. */
static cli_exit load_picture(const char *path, cli_image *picture) {
    CLI_TRY(cli_image_load(path, picture));
    if (picture->channels != 4)
        return CLI_OK;
    cli_image padded = *picture;
    vks_error error;
    const vks_status status = cli_image_copy_as_rgb(&padded, picture, &error);
    cli_image_free(&padded);
    return status == VKS_OK ? CLI_OK : cli_fail(cli_input_name(path), &error);
}

static cli_exit apply(apply_state *state) {
    const apply_steps *steps = &state->steps;
    const apply_step *last = &steps->list[steps->count - 1];
    const apply_form form = apply_form_of(state->output);
    CLI_TRY(check_output(state));
    for (uint32_t i = 0; i < steps->picture_count; i++)
        CLI_TRY(load_picture(state->paths[i], &state->pictures[i]));
    CLI_TRY(cli_device_open(&state->device));
    state->chain.runner = state->device.runner;
    CLI_TRY(apply_build_chain(&state->chain, steps, state->pictures));
    CLI_TRY(apply_check_form(last->stage, &state->chain.result, form));
    const bool drawn = form == APPLY_PICTURE && last->stage->draw;
    CLI_TRY(apply_run_chain(&state->chain, drawn ? steps->picture_count : 0, &state->results));
    if (last->stage->report)
        last->stage->report(last->state, &state->results);
    return apply_write(last, &state->results, state->output);
}

static cli_exit run(int argc, char **argv) {
    apply_state state = {0};
    const cli_option output = {"output", "OUT",
                               "a .json, .npy, " CLI_SAVED_EXTENSIONS " file;\n"
                               "- is JSON on standard output",
                               .letter = 'o', .text = &state.output};
    cli_parser parser = {.command = &cli_apply_command};
    cli_add_options(&parser, &output, 1);
    cli_add_stretch_option(&parser);
    cli_add_device_options(&parser, &state.device);
    if (!cli_parse(&parser, argc, argv)) {
        if (parser.status == CLI_OK)
            apply_print_stages();
        return parser.status;
    }
    cli_exit status = read_request(&state, &parser);
    if (status == CLI_OK)
        status = apply(&state);
    for (uint32_t i = 0; i < APPLY_MAX_PICTURES; i++) {
        cli_image_free(&state.pictures[i]);
        cli_image_free(&state.results.backdrops[i]);
    }
    apply_free_chain(&state.chain);
    apply_free_steps(&state.steps);
    return cli_device_close(&state.device, status);
}

const cli_command cli_apply_command = {
    .name = "apply",
    .summary = "run a chain of image operators",
    .synopsis = "[OPTION]... OP[:KEY=VALUE]...[,OP]... IMAGE [IMAGE2] -o OUT",
    .description =
        "Runs the operators one after another on the device, and writes the last one's result in\n"
        "the form that OUT's extension names. Colour is R, G, B, and is made grey for an operator\n"
        "that needs it. Before an operator that takes two pictures, the others apply to both.\n",
    .examples = "  vksight apply pyrdown,equalize,canny:low=50:high=150 a.png -o edges.png\n"
                "  vksight apply grey,integral a.png -o sums.npy\n"
                "  vksight apply minmax a.png -o -\n",
    .run = run};
