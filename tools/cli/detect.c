#include "detector.h"
#include "device.h"
#include "draw/gallery.h"
#include "inputs.h"
#include "paths.h"
#include "results.h"

typedef struct detect_state {
    cli_search search;
    cli_device device;
    const char *list;
    cli_inputs inputs;
    cli_file_set input_files;
    cli_detector detector;
    cli_results results;
    cli_gallery gallery;
    bool output_failed;
} detect_state;

static cli_exit finish_image(detect_state *state, size_t index, const cli_image *image) {
    const char *path = state->inputs.paths[index];
    const vks_box_list *boxes = NULL;
    CLI_TRY(cli_detector_collect(&state->detector, cli_input_name(path), image, &boxes));
    cli_results_write(&state->results, path, (vks_size){image->width, image->height}, boxes);
    state->output_failed = cli_flush_output() != CLI_OK;
    if (state->output_failed)
        return CLI_BAD_INPUT;
    return state->gallery.path ? cli_gallery_add(&state->gallery, path, index + 1, image, boxes)
                               : CLI_OK;
}

static cli_exit load_input(const detect_state *state, size_t index, cli_image *image) {
    *image = (cli_image){0};
    return index < state->inputs.count ? cli_image_load(state->inputs.paths[index], image) : CLI_OK;
}

/* The next file is decoded while the device searches this one. */
static cli_exit search_inputs(detect_state *state) {
    cli_image next;
    cli_exit status = load_input(state, 0, &next);
    for (size_t i = 0; i < state->inputs.count && status != CLI_NO_DEVICE && !state->output_failed;
         i++) {
        cli_image image = next;
        const char *name = cli_input_name(state->inputs.paths[i]);
        cli_exit outcome =
            image.pixels ? cli_detector_submit(&state->detector, name, &image) : CLI_BAD_INPUT;
        status = cli_worst(status, load_input(state, i + 1, &next));
        if (outcome == CLI_OK)
            outcome = finish_image(state, i, &image);
        status = cli_worst(status, outcome);
        cli_image_free(&image);
    }
    cli_image_free(&next);
    return status;
}

static cli_exit open_gallery(detect_state *state) {
    const cli_texts *models = &state->search.options.models;
    CLI_TRY(cli_file_set_add(&state->input_files, state->list));
    for (size_t i = 0; i < models->count; i++)
        CLI_TRY(cli_file_set_add(&state->input_files, models->values[i]));
    for (size_t i = 0; i < state->inputs.count; i++)
        CLI_TRY(cli_file_set_add(&state->input_files, state->inputs.paths[i]));
    state->gallery.inputs = &state->input_files;
    return cli_gallery_open(&state->gallery);
}

/* The command line decides between file and folder, not how many pictures a folder turns out to
 * hold, so that scripts can rely on it. */
static cli_exit choose_gallery(detect_state *state, const cli_parser *parser) {
    const char *path = state->gallery.path;
    const bool several =
        state->list || parser->operand_count > 1 || cli_is_folder(parser->operands[0]);
    const bool names_folder = !*cli_base_name(path) || cli_is_folder(path);
    state->gallery.is_folder = several || names_folder;
    if (several && !names_folder && cli_image_can_save(path))
        return cli_usage_error(parser->command,
                               "--draw is '%s'; with several inputs it must be a folder", path);
    if (!state->gallery.is_folder && !cli_image_can_save(path))
        return cli_usage_error(
            parser->command,
            "--draw is '%s'; it must end in " CLI_SAVED_EXTENSIONS ", or in / for a folder", path);
    return CLI_OK;
}

static cli_exit check_operands(const detect_state *state, const cli_parser *parser) {
    if (parser->operand_count == 0 && !state->list)
        return cli_usage_error(parser->command, "no picture is given");
    size_t readers = state->list && cli_is_standard_stream(state->list);
    for (size_t i = 0; i < parser->operand_count; i++)
        readers += cli_is_standard_stream(parser->operands[i]);
    if (readers > 1)
        return cli_usage_error(parser->command, "standard input ('-') can be read only once");
    return CLI_OK;
}

static cli_exit detect(detect_state *state, const cli_parser *parser) {
    CLI_TRY(check_operands(state, parser));
    if (state->gallery.path)
        CLI_TRY(choose_gallery(state, parser));
    CLI_TRY(cli_search_prepare(&state->search, parser->command));
    CLI_TRY(cli_device_open(&state->device));
    CLI_TRY(cli_check_settings(vks_runner_get_context(state->device.runner), &state->search.desc,
                               parser->command));

    cli_exit status = CLI_OK;
    for (size_t i = 0; i < parser->operand_count; i++)
        status = cli_worst(status, cli_inputs_add(&state->inputs, parser->operands[i]));
    if (state->list)
        status = cli_worst(status, cli_inputs_add_list(&state->inputs, state->list));
    if (state->gallery.path)
        CLI_TRY(open_gallery(state));

    state->detector = (cli_detector){.runner = state->device.runner, .search = &state->search};
    cli_results_begin(&state->results);
    return cli_worst(status, search_inputs(state));
}

static cli_exit run(int argc, char **argv) {
    detect_state state = {0};
    cli_int format = {.value = CLI_JSON_LINES};
    const cli_option options[] = {
        {"list", "FILE", "also search the files that FILE names, one a line; - is standard input",
         .text = &state.list},
        {"format", CLI_RESULT_FORMATS, "the form of the results (default jsonl)",
         .choice = &format},
        {"draw", "OUT",
         "draw the boxes in a " CLI_SAVED_EXTENSIONS " file;\n"
         "with several inputs, a folder or a list, OUT is a folder",
         .text = &state.gallery.path}};
    cli_parser parser = {.command = &cli_detect_command};
    cli_add_search_options(&parser, &state.search);
    cli_add_options(&parser, options, VKS_COUNT(options));
    cli_add_device_options(&parser, &state.device);
    if (!cli_parse(&parser, argc, argv))
        return parser.status;
    state.results = (cli_results){stdout, (cli_result_format)format.value,
                                  .with_model = state.search.options.models.count > 1};

    const cli_exit status = detect(&state, &parser);
    cli_detector_free(&state.detector);
    cli_gallery_free(&state.gallery);
    cli_file_set_free(&state.input_files);
    cli_inputs_free(&state.inputs);
    cli_search_free(&state.search);
    return cli_device_close(&state.device, status);
}

const cli_command cli_detect_command = {
    .name = "detect",
    .summary = "find people, or a model's objects, in pictures",
    .synopsis = "[OPTION]... FILE...",
    .description =
        "Finds people, or the objects of --model, and prints their boxes, best score first.\n"
        "A FILE is a JPEG, PNG, BMP or PNM picture, a folder of them, or - for standard input.\n",
    .examples = "  vksight detect --draw boxes.png photo.jpg\n"
                "  vksight detect --format csv --threshold 0 photos/ > boxes.csv\n"
                "  vksight detect --min-size 52 --roi 0,200,1920,600 street.png\n"
                "  vksight detect --opencv --stride 4 --padding 8 --model hog.xml photo.jpg\n"
                "  find . -name '*.jpg' | vksight detect --list - --draw drawn/\n",
    .run = run};
