#include "commands/detect_video.h"
#include "draw/gallery.h"
#include "io/inputs.h"
#include "io/paths.h"
#include "io/video/writer.h"
#include "support/device.h"

#include <sys/stat.h>

typedef struct detect_state {
    cli_search search;
    cli_device device;
    const char *list;
    cli_inputs inputs;
    cli_file_set input_files;
    vks_detector *detector;
    cli_results results;
    cli_gallery gallery;
    cli_source early_pipe; /* An input that was opened before its turn, to see what it holds. */
} detect_state;

/* One of the two, or neither after a failure. */
typedef struct loaded_input {
    cli_image image;
    cli_source video;
} loaded_input;

/* Motion JPEG begins like its first frame. */
static bool is_still(const cli_source *source) {
    return cli_image_is_known(source) && !cli_has_extension(source->path, ".mjpeg") &&
           !cli_has_extension(source->path, ".mjpg");
}

static bool is_pipe(const char *path) {
    struct stat info;
    return cli_is_standard_stream(path) || (stat(path, &info) == 0 && S_ISFIFO(info.st_mode));
}

static bool is_video_file(const char *path) {
    cli_source source;
    cli_video video = {0};
    const bool opens = cli_source_open(&source, path, NULL) == VKS_OK && !is_still(&source) &&
                       cli_video_open_source(&video, &source, NULL) == VKS_OK;
    (void)cli_video_close(&video);
    cli_source_close(&source);
    return opens;
}

/* A second pipe counts as video unseen: its writer may be waiting for the first to be read. */
static bool has_video(detect_state *state) {
    cli_source *early = &state->early_pipe;
    for (size_t i = 0; i < state->inputs.count; i++) {
        const char *path = state->inputs.paths[i];
        if (!is_pipe(path)) {
            if (is_video_file(path))
                return true;
        } else if (early->stream ||
                   (cli_source_open(early, path, NULL) == VKS_OK && !is_still(early))) {
            return true;
        }
    }
    return false;
}

static cli_exit load_input(detect_state *state, size_t index, loaded_input *input) {
    *input = (loaded_input){0};
    if (index >= state->inputs.count)
        return CLI_OK;
    const char *path = state->inputs.paths[index];
    cli_source source = state->early_pipe;
    vks_error error;
    if (source.path == path)
        state->early_pipe = (cli_source){0};
    else if (cli_source_open(&source, path, &error) != VKS_OK)
        return cli_fail(cli_input_name(path), &error);
    if (!is_still(&source)) {
        input->video = source;
        return CLI_OK;
    }
    const cli_exit status = cli_image_read(&source, &(cli_decoding){0}, &input->image);
    cli_source_close(&source);
    return status;
}

static void free_input(loaded_input *input) {
    cli_image_free(&input->image);
    cli_source_close(&input->video);
}

static cli_exit start_image(detect_state *state, const char *name, const cli_image *image) {
    const vks_frame frame = cli_image_frame(image);
    vks_error error;
    if (vks_detector_submit(state->detector, &frame, image->pixels, &error) != VKS_OK)
        return cli_fail(name, &error);
    return CLI_OK;
}

static cli_exit finish_image(detect_state *state, size_t index, const cli_image *image) {
    const char *path = state->inputs.paths[index];
    const vks_detections *found = NULL;
    vks_error error;
    if (vks_detector_collect(state->detector, &found, &error) != VKS_OK)
        return cli_fail(cli_input_name(path), &error);
    cli_warn_of_limits(&state->search, found, cli_input_name(path), &(cli_limit_warnings){0});
    cli_results_write(&state->results, path, CLI_STILL, found->frame_size, found->list);
    CLI_TRY(cli_results_flush(&state->results));
    return state->gallery.path
               ? cli_gallery_add(&state->gallery, path, index + 1, image, found->list)
               : CLI_OK;
}

static cli_exit search_and_draw(detect_state *state, size_t index, cli_video *video) {
    char drawn[PATH_MAX];
    CLI_TRY(cli_gallery_name(&state->gallery, video->source.path, index + 1, true, drawn));
    const cli_exit status =
        cli_detect_video(state->detector, &state->search, video, &state->results, drawn);
    return cli_worst(status, cli_file_set_add(&state->gallery.drawn, drawn));
}

static cli_exit search_video(detect_state *state, size_t index, cli_source *source) {
    cli_video video;
    vks_error error;
    if (cli_video_open_source(&video, source, &error) != VKS_OK)
        return cli_fail(cli_input_name(state->inputs.paths[index]), &error);
    const cli_exit status = state->gallery.path ? search_and_draw(state, index, &video)
                                                : cli_detect_video(state->detector, &state->search,
                                                                   &video, &state->results, NULL);
    return cli_worst(status, cli_video_close(&video));
}

/* The next picture is decoded while the device searches this one. */
static cli_exit search_inputs(detect_state *state) {
    loaded_input next;
    cli_exit status = load_input(state, 0, &next);
    for (size_t i = 0; i < state->inputs.count && status != CLI_NO_DEVICE && !state->results.failed;
         i++) {
        loaded_input input = next;
        const char *name = cli_input_name(state->inputs.paths[i]);
        cli_exit outcome = CLI_OK;
        if (input.image.pixels)
            outcome = start_image(state, name, &input.image);
        else if (input.video.stream)
            outcome = search_video(state, i, &input.video);
        status = cli_worst(status, load_input(state, i + 1, &next));
        if (input.image.pixels && outcome == CLI_OK)
            outcome = finish_image(state, i, &input.image);
        status = cli_worst(status, outcome);
        free_input(&input);
    }
    free_input(&next);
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
    const bool names_file = cli_image_can_save(path) || cli_video_can_save(path);
    if (several && !names_folder && names_file)
        return cli_usage_error(parser->command,
                               "--draw is '%s'; with several inputs it must be a folder", path);
    if (!state->gallery.is_folder && !names_file)
        return cli_usage_error(parser->command,
                               "--draw is '%s'; it must end in " CLI_SAVED_EXTENSIONS
                               " for a picture, in " CLI_VIDEO_EXTENSIONS
                               " for a video, or in / for a folder",
                               path);
    return CLI_OK;
}

static cli_exit check_operands(const detect_state *state, const cli_parser *parser) {
    if (parser->operand_count == 0 && !state->list)
        return cli_usage_error(parser->command, "no picture or video is given");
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
    CLI_TRY(cli_search_use_runner(&state->search, state->device.runner, parser->command));
    state->search.detector.frames_in_flight = CLI_FRAMES_IN_FLIGHT;
    vks_error error;
    if (vks_detector_create(&state->search.detector, &state->detector, &error) != VKS_OK)
        return cli_fail(NULL, &error);

    cli_exit status = CLI_OK;
    for (size_t i = 0; i < parser->operand_count; i++)
        status = cli_worst(status, cli_inputs_add(&state->inputs, parser->operands[i]));
    if (state->list)
        status = cli_worst(status, cli_inputs_add_list(&state->inputs, state->list));
    if (state->gallery.path)
        CLI_TRY(open_gallery(state));

    state->results.with_frame = state->results.format == CLI_CSV && has_video(state);
    cli_results_begin(&state->results);
    return cli_worst(status, search_inputs(state));
}

static cli_exit run(int argc, char **argv) {
    /* Each result leaves in one write, so that an interrupt does not cut a line. */
    static char output_buffer[1 << 20];
    (void)setvbuf(stdout, output_buffer, _IOFBF, sizeof output_buffer);
    detect_state state = {.inputs.with_video = true};
    cli_int format = {.value = CLI_JSON_LINES};
    const cli_option options[] = {
        {"list", "FILE", "also search the files that FILE names, one a line; - is standard input",
         .text = &state.list},
        {"format", CLI_RESULT_FORMATS, "the form of the results (default jsonl)",
         .choice = &format},
        {"draw", "OUT",
         "draw the boxes in a " CLI_SAVED_EXTENSIONS " file,\n"
         "or a video's in a " CLI_VIDEO_EXTENSIONS " file;\n"
         "with several inputs, a folder or a list, OUT is a folder",
         .text = &state.gallery.path}};
    cli_parser parser = {.command = &cli_detect_command};
    cli_add_search_options(&parser, &state.search);
    cli_add_options(&parser, options, CLI_COUNT(options));
    cli_add_device_options(&parser, &state.device);
    if (!cli_parse(&parser, argc, argv))
        return parser.status;
    state.results = (cli_results){stdout, (cli_result_format)format.value,
                                  .with_model = state.search.options.models.count > 1};

    const cli_exit status = detect(&state, &parser);
    vks_detector_destroy(state.detector);
    cli_gallery_free(&state.gallery);
    cli_file_set_free(&state.input_files);
    cli_source_close(&state.early_pipe);
    cli_inputs_free(&state.inputs);
    cli_search_free(&state.search);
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
    .examples = "  vksight detect --draw boxes.png photo.jpg\n"
                "  vksight detect --draw boxes.mp4 street.mp4 > boxes.jsonl\n"
                "  vksight detect --format csv --threshold 0 photos/ > boxes.csv\n"
                "  vksight detect --min-size 52 --roi 0,200,1920,600 street.png\n"
                "  vksight detect --opencv --stride 4 --padding 8 --model hog.xml photo.jpg\n"
                "  find . -name '*.jpg' | vksight detect --list - --draw drawn/\n",
    .run = run};
