#include "draw/figures.h"
#include "io/decoding.h"
#include "io/labels/pictures.h"
#include "io/paths.h"
#include "support/device.h"
#include "support/models.h"
#include "support/overrides.h"

typedef struct training {
    cli_dataset dataset;
    cli_device device;
    cli_overrides overrides;
    cli_int margin, jitter, rounds, cache, seed, refine_steps;
    cli_number cost;
    bool no_flip, refine;
    const char *output, *drawing;
} training;

static cli_exit open_files(training *state, const cli_parser *parser) {
    const char *output = state->output;
    if (state->refine_steps.given && !state->refine)
        return cli_usage_error(parser->command, "--refine-steps needs --refine");
    if (!output)
        return cli_usage_error(parser->command, "give the file to write, with -o OUT");
    if (cli_promises_another_format(output))
        return cli_usage_error(parser->command, "-o is '%s', but the output is YAML; name it .yml",
                               output);
    if (cli_is_standard_stream(output))
        state->output = "/dev/stdout";
    CLI_TRY(cli_check_distinct(parser->command, "-o and --draw", state->output, state->drawing));
    CLI_TRY(cli_dataset_open(&state->dataset, parser));
    CLI_TRY(cli_check_output(&state->dataset, state->output));
    return cli_check_drawing(&state->dataset, parser->command, "draw", state->drawing);
}

static vks_train_desc describe(const training *state) {
    vks_train_desc desc;
    vks_train_defaults(&desc, sizeof desc);
    desc.runner = state->device.runner;
    desc.flip = !state->no_flip;
    desc.seed = (uint32_t)state->seed.value;
    desc.refine = state->refine;
    desc.threads = cli_decoding_threads();
    desc.refine_steps = (uint32_t)state->refine_steps.value;
    if (state->margin.given)
        desc.margin = state->margin.value;
    if (state->jitter.given)
        desc.jitter = state->jitter.value;
    if (state->rounds.given)
        desc.rounds = (uint32_t)state->rounds.value;
    if (state->cache.given)
        desc.cache = (uint32_t)state->cache.value;
    if (state->cost.given)
        desc.cost = state->cost.value;
    return desc;
}

static cli_exit learn(training *state, vks_model **model) {
    cli_picture_feed feed;
    cli_feed_open(&feed, &state->dataset);
    const vks_overrides_desc overrides = cli_describe_overrides(&state->overrides);
    vks_train_desc desc = describe(state);
    desc.dataset = &feed.desc;
    desc.overrides = &overrides;
    vks_error error;
    const vks_status status = vks_train(&desc, model, &error);
    cli_feed_close(&feed);
    if (status == VKS_OK)
        return CLI_OK;
    const cli_exit failure = cli_fail(NULL, &error);
    return status == VKS_INVALID_ARGUMENT ? CLI_BAD_USAGE : failure;
}

static cli_exit write_results(const training *state, const vks_model *model) {
    char spare[PATH_MAX];
    const char *output = cli_name_result(&state->dataset, state->output, spare);
    vks_error error;
    if (vks_model_save(model, output, &error) != VKS_OK)
        return cli_fail(NULL, &error);
    cli_report("wrote %s%s", output,
               state->dataset.status == CLI_OK ? "" : ", without the pictures reported above");
    if (state->drawing)
        CLI_TRY(cli_draw_weights(model, cli_name_result(&state->dataset, state->drawing, spare)));
    return state->dataset.status;
}

static cli_exit train(training *state) {
    CLI_TRY(cli_device_open(&state->device));
    vks_model *model = NULL;
    CLI_TRY(learn(state, &model));
    const cli_exit status = write_results(state, model);
    vks_model_destroy(model);
    return status;
}

static void add_options(cli_parser *parser, training *state) {
    const cli_option options[] = {
        {"output", "OUT", "the YAML file to write", .letter = 'o', .text = &state->output},
        {"refine", NULL, "add a small network that judges and moves the boxes, if that helps",
         .flag = &state->refine},
        {"refine-steps", "N", "how long it learns (default: more for more boxes)",
         .integer = &state->refine_steps, .least = 2, .most = VKS_TRAIN_MAX_STEPS},
        {"draw", "OUT", "draw the learned weights", .text = &state->drawing},
        {"name", "TEXT", "the model's name", .text = &state->overrides.name},
        {"no-flip", NULL, "an object's mirror image is not one, as with letters and arrows",
         .flag = &state->no_flip},
        {"jitter", "N", "shifted copies of each box (default: up to 11, fewer for many boxes)",
         .integer = &state->jitter, .most = 100},
        {"rounds", "N", "the most rounds of mining for hard negatives (default 3)",
         .integer = &state->rounds, .most = 100},
        {"cost", "C", "the SVM's C; more fits the examples more closely (default 0.02)",
         .number = &state->cost, .least = 1e-6, .most = 1e3},
        {"threshold", "T", "store this threshold (default: the best F1 on held-out pictures)",
         .number = &state->overrides.threshold, .least = -1e30, .most = 1e30},
        {"cache", "MIB", "the memory for descriptors (default 1024)", .integer = &state->cache,
         .least = 1, .most = 1 << 18},
        {"seed", "N", "the start of the random choices (default 0)", .integer = &state->seed,
         .most = INT32_MAX},
        {"min-size", "PX", "the least object height to search for (default: from the boxes)",
         .integer = &state->overrides.min_size, .least = 1, .most = 1e6},
        {"max-size", "PX", "the greatest (default: no bound)",
         .integer = &state->overrides.max_size, .least = 1, .most = 1e6},
        {"margin", "PX", "the window's border around the object (default: a cell)",
         .integer = &state->margin, .most = VKS_MODEL_MAX_WINDOW_SIDE},
        {"padding", "N|WxH", "the padding to detect with (default: the margin and a cell)",
         .size = &state->overrides.padding, .most = VKS_MODEL_MAX_WINDOW_SIDE}};
    cli_add_dataset_options(parser, &state->dataset);
    cli_add_options(parser, options, CLI_COUNT(options));
    cli_add_geometry_options(parser, &state->overrides);
    for (cli_option *at = parser->options; at < parser->options + parser->option_count; at++) {
        if (at->size == &state->overrides.window)
            at->help = "winSize (default: from the boxes)";
        if (at->size == &state->overrides.block)
            at->help = "blockSize (default: 2 x 2 cells)";
        if (at->size == &state->overrides.block_stride)
            at->help = "blockStride (default: a cell)";
    }
    cli_add_threads_option(parser);
    cli_add_stretch_option(parser);
    cli_add_device_options(parser, &state->device);
}

static cli_exit run(int argc, char **argv) {
    training state = {.dataset.is_for_training = true};
    cli_parser parser = {.command = &cli_train_command};
    add_options(&parser, &state);
    if (!cli_parse(&parser, argc, argv))
        return parser.status;
    cli_exit status = open_files(&state, &parser);
    if (status == CLI_OK)
        status = train(&state);
    cli_dataset_free(&state.dataset);
    return cli_device_close(&state.device, status);
}

const cli_command cli_train_command = {
    .name = "train",
    .summary = "learn a model from labelled boxes",
    .synopsis = "--boxes LABELS --images DIR -o OUT [OPTION]...",
    .description =
        "Learns one class of object, and writes a model that vksight and OpenCV both load. The\n"
        "window, the range of sizes and the threshold are chosen from the data. Label every "
        "object\n"
        "in a picture: the rest of it is learned as background.\n",
    .examples = "  vksight train --boxes boxes.csv --images photos/ -o model.yml\n"
                "  vksight train --boxes coco.json --images train/ --class car -o car.yml\n"
                "  vksight train --boxes labels/ --images shots/ --no-flip --draw w.png -o m.yml\n",
    .run = run};
