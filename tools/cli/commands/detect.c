#include "commands/detect.h"

#include "io/decoding.h"
#include "io/inputs.h"
#include "io/paths.h"
#include "io/video/frames.h"
#include "support/device.h"

#include <unistd.h>

_Static_assert(CLI_MAX_PICTURES_AHEAD + CLI_MAX_FRAMES_AHEAD <= VKS_DETECTOR_MAX_FRAMES,
               "the pictures behind a video keep their memory while it is searched");

typedef struct detect_state {
    cli_detection run;
    cli_device device;
    const char *list_path;
    cli_source early_pipe; /* An input that was opened before its turn, to see what it holds. */
    cli_exit status;

    /* The pool's threads have these while it is open. */
    cli_inputs inputs;
    cli_list list; /* Unless it has ended, it refills the inputs. */
    size_t next, fetched;
} detect_state;

static bool is_video_file(const char *path) {
    cli_source source;
    cli_video video = {0};
    const bool opens = cli_source_open(&source, path, NULL) == VKS_OK &&
                       !cli_begins_as_still(&source) &&
                       cli_video_open_source(&video, &source, &(cli_video_desc){0}, NULL) == VKS_OK;
    cli_video_close(&video);
    cli_source_close(&source);
    return opens;
}

/* A second pipe counts as video unseen: its writer may be waiting for the first to be read. */
static bool has_video(detect_state *state) {
    cli_source *early = &state->early_pipe;
    for (size_t i = 0; i < state->inputs.count; i++) {
        const char *path = state->inputs.paths[i];
        if (!cli_is_stream(path)) {
            if (is_video_file(path))
                return true;
        } else if (early->stream || (cli_source_open(early, path, NULL) == VKS_OK &&
                                     !cli_is_still(&state->run, early))) {
            return true;
        }
    }
    return false;
}

static void protect_inputs(const detect_state *state) {
    for (size_t i = 0; cli_wants_copies(&state->run.copies) && i < state->inputs.count; i++)
        cli_protect_input(state->inputs.paths[i]);
}

/* A line that gives only a message gets a shot with no path. */
static bool fetch(void *user, void *item) {
    detect_state *state = user;
    cli_shot *shot = item;
    shot->loader = &state->run.loader;
    while (state->next == state->inputs.count) {
        if (shot->base.reports.text || state->list.ended)
            return shot->base.reports.text != NULL;
        cli_inputs_free(&state->inputs);
        state->inputs.with_video = true;
        state->next = 0;
        shot->status = cli_list_read_line(&state->list, &state->inputs);
        protect_inputs(state);
    }
    shot->path = state->inputs.paths[state->next];
    state->inputs.paths[state->next++] = NULL;
    shot->number = ++state->fetched;
    return true;
}

static void prepare(void *user, void *item) {
    (void)user;
    if (((cli_shot *)item)->path)
        cli_load_file(item);
}

static cli_exit search_left(detect_state *state, cli_shot *shot) {
    vks_error error;
    if (state->early_pipe.path == shot->path) {
        shot->source = state->early_pipe;
        state->early_pipe = (cli_source){0};
    }
    if (!shot->source.stream && cli_source_open(&shot->source, shot->path, &error) != VKS_OK)
        return cli_fail(cli_input_name(shot->path), &error);
    return cli_detect_source(&state->run, &shot->source, shot->number);
}

static bool handle(void *user, cli_shot *shot, const vks_detections *found) {
    detect_state *state = user;
    cli_exit status = CLI_OK;
    if (found)
        status = cli_finish_still(&state->run, shot->path, shot->number, shot, found);
    else if (shot->is_left)
        status = search_left(state, shot);
    state->status = cli_worst(state->status, cli_worst(shot->status, status));
    return state->status != CLI_NO_DEVICE && !state->run.results.failed;
}

static cli_exit search_inputs(detect_state *state) {
    cli_pool_desc desc = cli_picture_pool_defaults();
    desc.item_size = sizeof(cli_shot);
    desc.budget = state->run.loader.budget;
    desc.fetch = fetch;
    desc.prepare = prepare;
    desc.clear = cli_clear_shot;
    desc.user = state;
    cli_pool pool;
    CLI_TRY(cli_pool_open(&pool, &desc));
    const bool all_taken = cli_search_shots(state->run.detector, &pool, NULL, handle, state);
    state->list.stop = true;
    cli_pool_close(&pool);
    return cli_worst(state->status, cli_settle_outputs(all_taken));
}

/* A pipe's names are read as they come, since its writer may be waiting for a result. CSV has no
 * row to wait for, and its header must know of any video. */
static cli_exit gather_inputs(detect_state *state, const cli_parser *parser) {
    cli_exit status = CLI_OK;
    for (size_t i = 0; i < parser->operand_count; i++)
        status = cli_worst(status, cli_inputs_add(&state->inputs, parser->operands[i]));
    if (state->list_path)
        status = cli_worst(status, cli_list_open(&state->list, state->list_path));
    if (state->list.source.seekable || state->run.results.format == CLI_CSV)
        status = cli_worst(status, cli_list_read_all(&state->list, &state->inputs));
    return status;
}

/* A lone input needs no such care: its copy is put in place only when all of it has been read. */
static bool may_meet_more_inputs(const detect_state *state) {
    const cli_inputs *inputs = &state->inputs;
    for (size_t i = 0; inputs->count > 1 && i < inputs->count; i++)
        if (cli_is_stream(inputs->paths[i]) || cli_video_may_name_files(inputs->paths[i]))
            return true;
    return !state->list.ended;
}

static cli_exit open_copies(detect_state *state) {
    const cli_texts *models = &state->run.search.options.models;
    cli_protect_input(state->list_path);
    for (size_t i = 0; i < models->count; i++)
        cli_protect_input(models->values[i]);
    protect_inputs(state);
    if (may_meet_more_inputs(state))
        cli_expect_inputs();
    return cli_copies_open(&state->run.copies, &cli_detect_command);
}

static cli_exit choose_galleries(detect_state *state, const cli_parser *parser) {
    const bool several =
        state->list_path || parser->operand_count > 1 || cli_is_folder(parser->operands[0]);
    for (size_t kind = 0; kind < CLI_COPY_KINDS; kind++)
        if (state->run.copies.galleries[kind].path)
            CLI_TRY(
                cli_gallery_choose(&state->run.copies.galleries[kind], parser->command, several));
    return CLI_OK;
}

static cli_exit check_operands(const detect_state *state, const cli_parser *parser) {
    if (parser->operand_count == 0 && !state->list_path)
        return cli_usage_error(parser->command, "no picture or video is given");
    size_t readers = state->list_path && cli_is_standard_stream(state->list_path);
    for (size_t i = 0; i < parser->operand_count; i++)
        readers += cli_is_standard_stream(parser->operands[i]);
    if (readers > 1)
        return cli_usage_error(parser->command, "standard input ('-') can be read only once");
    return CLI_OK;
}

static cli_exit create_detector(cli_detection *run, vks_runner *runner) {
    CLI_TRY(cli_search_use_runner(&run->search, runner, &cli_detect_command));
    run->search.detector.frames_in_flight = VKS_DETECTOR_MAX_FRAMES;
    run->search.detector.max_plans = VKS_DETECTOR_MAX_PLANS;
    vks_error error;
    if (vks_detector_create(&run->search.detector, &run->detector, &error) != VKS_OK)
        return cli_fail(NULL, &error);
    run->loader = cli_loader_for(runner);
    run->loader.lender = run->detector;
    run->loader.as_opencv = run->search.options.opencv;
    run->loader.with_pictures = cli_wants_copies(&run->copies);
    return CLI_OK;
}

static cli_exit detect(detect_state *state, const cli_parser *parser) {
    cli_detection *run = &state->run;
    CLI_TRY(check_operands(state, parser));
    CLI_TRY(choose_galleries(state, parser));
    CLI_TRY(cli_search_prepare(&run->search, parser->command));
    const cli_search_options *options = &run->search.options;
    if (options->models.count == 0 && !options->opencv && isatty(STDERR_FILENO))
        cli_report("note: --model pedestrians finds people far better than the default model");
    CLI_TRY(cli_device_open(&state->device));
    CLI_TRY(create_detector(run, state->device.runner));
    state->status = gather_inputs(state, parser);
    if (cli_wants_copies(&run->copies))
        CLI_TRY(open_copies(state));
    run->results.with_frame = run->results.format == CLI_CSV && has_video(state);
    run->results.with_filter = cli_models_with_filters(&run->search);
    cli_results_begin(&run->results);
    return search_inputs(state);
}

static cli_exit run(int argc, char **argv) {
    /* Each result leaves in one write, so that an interrupt does not cut a line. */
    static char output_buffer[1 << 20];
    (void)setvbuf(stdout, output_buffer, _IOFBF, sizeof output_buffer);
    detect_state state = {.run = {.every.value = 1, .copies = cli_no_copies()},
                          .inputs.with_video = true,
                          .list.ended = true};
    cli_gallery *galleries = state.run.copies.galleries;
    cli_int format = {.value = CLI_JSON_LINES};
    const cli_option options[] = {
        {"list", "FILE", "also search the files that FILE names, one a line; - is standard input",
         .text = &state.list_path},
        {"format", CLI_RESULT_FORMATS, "the form of the results (default jsonl)",
         .choice = &format},
        {"draw", "OUT",
         "draw the boxes in a " CLI_SAVED_EXTENSIONS " file,\n"
         "or a video's in a " CLI_VIDEO_EXTENSIONS " file;\n"
         "with several inputs, a folder or a list, OUT is a folder",
         .text = &galleries[CLI_DRAWN].path},
        {"blur", "OUT",
         "likewise, a copy with the boxes blurred and a video's sound kept;\n" CLI_BLUR_WARNING,
         .text = &galleries[CLI_BLURRED].path},
        {"every", "N", "search every Nth frame of a video (default 1)", .integer = &state.run.every,
         .least = 1, .most = INT32_MAX},
        {"live", NULL, CLI_LIVE_HELP, .flag = &state.run.live}};
    cli_parser parser = {.command = &cli_detect_command};
    cli_add_search_options(&parser, &state.run.search);
    cli_add_options(&parser, options, CLI_COUNT(options));
    cli_add_threads_option(&parser);
    cli_add_stretch_option(&parser);
    cli_add_device_options(&parser, &state.device);
    if (!cli_parse(&parser, argc, argv))
        return parser.status;
    state.run.results = (cli_results){stdout, (cli_result_format)format.value,
                                      .with_model = state.run.search.options.models.count > 1,
                                      .with_time = state.run.every.given || state.run.live};

    const cli_exit status = detect(&state, &parser);
    vks_detector_destroy(state.run.detector);
    cli_copies_free(&state.run.copies);
    cli_list_close(&state.list);
    cli_source_close(&state.early_pipe);
    cli_inputs_free(&state.inputs);
    cli_search_free(&state.run.search);
    return cli_device_close(&state.device, status);
}

const cli_command cli_detect_command = {
    .name = "detect",
    .summary = "find people, or a model's objects, in pictures and videos",
    .synopsis = "[OPTION]... FILE...",
    .description =
        "Finds people, or the objects of --model, and prints their boxes, best score first.\n"
        "A FILE is a " CLI_IMAGE_FORMATS " picture, a video, a folder of them,\n"
        "or - for standard input.\n",
    .examples = "  vksight detect --model pedestrians --draw boxes.png photo.jpg\n"
                "  vksight detect --model pedestrians --draw boxes.mp4 street.mp4 > boxes.jsonl\n"
                "  vksight detect --model faces --blur shared/ photos/\n"
                "  vksight detect --format csv --threshold 0 photos/ > boxes.csv\n"
                "  vksight detect --min-size 52 --roi 0,200,1920,600 street.png\n"
                "  vksight detect --opencv --stride 4 --padding 8 --model hog.xml photo.jpg\n"
                "  find . -name '*.jpg' | vksight detect --list - --draw drawn/\n",
    .run = run};
