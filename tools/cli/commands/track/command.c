#include "commands/detector.h"
#include "commands/track/follower.h"
#include "draw/canvas.h"
#include "io/results.h"
#include "io/video/writer.h"
#include "support/device.h"
#include "support/progress.h"

#include <math.h>

enum { FORMAT_MOT = CLI_CSV + 1 };

/* Small frames are enlarged up to this many pixels, which bounds the cost. */
static const double enlarged_pixels = 1920.0 * 1080, most_enlargement = 2;

typedef struct track_state {
    cli_search search;
    cli_device device;
    cli_int every, format;
    cli_number sure_score;
    const char *drawn;

    cli_video video;
    cli_detector detector;
    cli_follower follower;
    cli_results results;
    cli_progress progress;
    bool warned_of_room;

    /* The frame in flight. */
    cli_video_frame frame;
    bool searched;
    cli_image picture;

    cli_video_writer writer;
    cli_exit draw_status; /* A failure ends the drawing, but not the tracking. */
} track_state;

static bool is_drawing(const track_state *state) {
    return state->drawn && state->draw_status == CLI_OK;
}

static bool seeks_people(const cli_search *search) {
    return search->options.models.count <= 1 && search->models[0].model == vks_model_people();
}

static int32_t own_height(const vks_hog_desc *desc) {
    const vks_model_desc *model = vks_model_get_desc(desc->models[0]);
    return desc->trim ? model->trim.height : model->window.height;
}

/* People in a video of low resolution are often shorter than the built-in model's box. */
static void choose_min_size(cli_search *search, const vks_frame *layout) {
    const cli_search_options *options = &search->options;
    vks_hog_desc *desc = &search->desc;
    if (!seeks_people(search) || options->min_size.given || options->opencv || desc->scale <= 1)
        return;
    const double enlargement =
        fmin(sqrt(enlarged_pixels / layout->width / layout->height), most_enlargement);
    const int32_t least = (int32_t)(own_height(desc) / enlargement);
    const bool allowed = !options->max_size.given || least <= options->max_size.value;
    desc->min_height = enlargement > 1 && allowed ? least : 0;
}

static cli_exit start_frame(track_state *state) {
    const cli_video *video = &state->video;
    state->frame = video->frame;
    state->searched = video->frame.index % state->every.value == 0 ||
                      !cli_follower_fits(&state->follower, &video->frame.layout);
    CLI_TRY(cli_follower_start(&state->follower, video, state->searched));
    if (state->searched) {
        void *pixels = NULL;
        choose_min_size(&state->search, &video->frame.layout);
        CLI_TRY(cli_detector_reserve(&state->detector, video->name, &video->frame.layout, &pixels));
        CLI_TRY(cli_video_convert(video, pixels));
        CLI_TRY(cli_detector_start(&state->detector, video->name));
    }
    return is_drawing(state) ? cli_video_picture(video, &state->picture) : CLI_OK;
}

/* MOTChallenge counts frames and pixels from 1. */
static void write_mot(const cli_follower *follower, int64_t frame) {
    for (uint32_t i = 0; i < follower->boxes->count; i++) {
        const vks_box *box = vks_boxes(follower->boxes) + i;
        printf("%lld,%u,%d,%d,%d,%d,%.6f,-1,-1,-1\n", (long long)frame + 1, follower->ids[i],
               box->x + 1, box->y + 1, box->width, box->height, (double)box->score);
    }
}

static cli_exit finish_frame(track_state *state) {
    cli_follower *follower = &state->follower;
    const vks_box_list *detections = NULL;
    if (state->searched)
        CLI_TRY(cli_detector_finish(&state->detector, state->video.name, &detections));
    CLI_TRY(cli_follower_finish(follower, &state->video, detections));
    if (follower->boxes->truncated && !state->warned_of_room)
        cli_report("%s: more than %u objects; raise --max-tracks or --threshold", state->video.name,
                   follower->desc.max_tracks);
    state->warned_of_room |= follower->boxes->truncated != 0;
    follower->boxes->truncated |= detections && detections->truncated;

    cli_progress_make_way();
    if (state->format.value == FORMAT_MOT)
        write_mot(follower, state->frame.index);
    else
        cli_results_write(&state->results, state->video.source.path, state->frame.index,
                          follower->desc.frame_size, follower->boxes);
    CLI_TRY(cli_results_flush(&state->results));
    if (is_drawing(state)) {
        cli_draw_tracks(&state->picture, follower->boxes, follower->ids);
        state->draw_status =
            cli_video_writer_add(&state->writer, &state->picture, state->frame.time);
    }
    cli_progress_update(&state->progress, state->frame.index + 1);
    return CLI_OK;
}

/* The next frame is decoded while the device works on this one. */
static cli_exit track_frames(track_state *state) {
    for (bool more = cli_video_next(&state->video); more;) {
        CLI_TRY(start_frame(state));
        more = cli_video_next(&state->video);
        CLI_TRY(finish_frame(state));
    }
    return CLI_OK;
}

static cli_exit track_video(track_state *state) {
    if (state->drawn)
        CLI_TRY(cli_video_writer_open(&state->writer, state->drawn, &state->video));
    state->detector = (cli_detector){.runner = state->device.runner, .search = &state->search};
    cli_detector_begin_video(&state->detector);
    state->follower.runner = state->device.runner;
    state->results =
        (cli_results){stdout, state->format.value == CLI_CSV ? CLI_CSV : CLI_JSON_LINES,
                      .with_model = state->search.options.models.count > 1, .with_frame = true,
                      .ids = state->follower.ids};
    cli_results_begin(&state->results);
    state->progress = cli_progress_begin("frames", state->video.info.frame_count);
    const cli_exit status = track_frames(state);
    cli_progress_clear();
    return cli_video_writer_close(&state->writer, cli_worst(status, state->draw_status));
}

static cli_exit check_drawn(const track_state *state, const cli_parser *parser) {
    if (!cli_video_can_save(state->drawn))
        return cli_usage_error(
            parser->command, "--draw is '%s'; it must end in " CLI_VIDEO_EXTENSIONS, state->drawn);
    const cli_texts *models = &state->search.options.models;
    cli_file_set inputs = {0};
    cli_exit status = cli_file_set_add(&inputs, parser->operands[0]);
    for (size_t i = 0; i < models->count; i++)
        status = cli_worst(status, cli_file_set_add(&inputs, models->values[i]));
    status = cli_worst(status, cli_check_not_input(&inputs, state->drawn));
    cli_file_set_free(&inputs);
    return status;
}

static cli_exit track(track_state *state, const cli_parser *parser) {
    if (parser->operand_count != 1)
        return cli_usage_error(parser->command, "give one video");
    if (state->drawn)
        CLI_TRY(check_drawn(state, parser));
    CLI_TRY(cli_search_prepare(&state->search, parser->command));
    /* A weak, tall box would hide the people inside it. The tracker keeps the better one. */
    state->search.desc.drop_nested = false;
    if (seeks_people(&state->search))
        state->follower.desc.sure_height = own_height(&state->search.desc);
    else if (state->sure_score.given)
        return cli_usage_error(parser->command, "--sure-score needs the built-in model alone");
    CLI_TRY(cli_device_open(&state->device));
    CLI_TRY(cli_check_settings(vks_runner_get_context(state->device.runner), &state->search.desc,
                               parser->command));
    CLI_TRY(cli_video_open(&state->video, parser->operands[0]));
    const cli_exit status = track_video(state);
    return cli_worst(status, cli_video_close(&state->video));
}

static cli_exit run(int argc, char **argv) {
    track_state state = {.every.value = 5, .format.value = CLI_JSON_LINES};
    vks_tracker_desc *desc = &state.follower.desc;
    vks_tracker_defaults(desc, sizeof *desc);
    state.sure_score.value = desc->sure_score;
    cli_number min_overlap = {.value = desc->min_overlap};
    cli_int min_detections = {.value = (int32_t)desc->min_detections},
            max_unseen = {.value = (int32_t)desc->max_unseen},
            max_tracks = {.value = (int32_t)desc->max_tracks};
    const cli_option options[] = {
        {"every", "N", "detect in every Nth frame (default 5)", .integer = &state.every, .least = 1,
         .most = INT32_MAX},
        {"min-overlap", "IOU", "what lets a detection continue a track (default 0.2)",
         .number = &min_overlap, .most = 1},
        {"min-detections", "N", "show a track from its Nth detection (default 2)",
         .integer = &min_detections, .least = 1, .most = INT32_MAX},
        {"sure-score", "S",
         "with the built-in model, show a track of boxes below 104 pixels\n"
         "only once it has scored this, or has moved (default 1.5)",
         .number = &state.sure_score, .least = -1e38, .most = 1e38},
        {"max-unseen", "FRAMES", "how long a track outlasts missed detections (default 60)",
         .integer = &max_unseen, .most = INT32_MAX},
        {"max-tracks", "N", "at one time (default 256)", .integer = &max_tracks, .least = 1,
         .most = VKS_TRACKER_MAX_TRACKS},
        {"format", CLI_RESULT_FORMATS "|mot", "mot is MOTChallenge's CSV (default jsonl)",
         .choice = &state.format},
        {"draw", "OUT", "draw the tracks in a " CLI_VIDEO_EXTENSIONS " file",
         .text = &state.drawn}};
    cli_parser parser = {.command = &cli_track_command};
    cli_add_options(&parser, options, VKS_COUNT(options));
    cli_add_search_options(&parser, &state.search);
    cli_add_device_options(&parser, &state.device);
    if (!cli_parse(&parser, argc, argv))
        return parser.status;
    desc->min_overlap = (float)min_overlap.value;
    desc->min_detections = (uint32_t)min_detections.value;
    desc->sure_score = (float)state.sure_score.value;
    desc->max_unseen = (uint32_t)max_unseen.value;
    desc->max_tracks = (uint32_t)max_tracks.value;

    const cli_exit status = track(&state, &parser);
    cli_image_free(&state.picture);
    cli_follower_free(&state.follower);
    cli_detector_free(&state.detector);
    cli_search_free(&state.search);
    return cli_device_close(&state.device, status);
}

const cli_command cli_track_command = {
    .name = "track",
    .summary = "follow people, or a model's objects, through a video",
    .synopsis = "[OPTION]... VIDEO",
    .description =
        "Detects in every Nth frame, carries the boxes through the frames between by "
        "optical flow,\n"
        "and prints every frame's boxes, each with an id that stays with its object.\n"
        "VIDEO is a file, or - for standard input.\n"
        "Unlike detect, it implies --keep-nested, and in frames below 1080p it looks for\n"
        "smaller people, down to 52 pixels; --min-size overrides that.\n",
    .examples = "  vksight track --draw tracks.mp4 street.mp4 > tracks.jsonl\n"
                "  vksight track --every 1 --min-detections 3 --format mot street.mp4 > mot.txt\n",
    .run = run};
