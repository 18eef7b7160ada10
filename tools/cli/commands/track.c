#include "draw/copies.h"
#include "io/decoding.h"
#include "io/results.h"
#include "io/video/frames.h"
#include "support/device.h"
#include "support/progress.h"
#include "support/search_settings.h"

#include <math.h>
#include <vksight/follower.h>

enum { FORMAT_MOT = CLI_CSV + 1 };

typedef struct track_state {
    cli_search search;
    cli_device device;
    cli_int every, format;
    cli_number sure_score, memory;
    vks_tracker_desc tracker;
    vks_timed_tracker_desc timed;
    bool has_frame_options, live;
    cli_copies copies;

    cli_video video;
    vks_follower *follower;
    cli_results results;
    cli_progress progress;
    cli_limit_warnings warned;
    bool warned_of_room;

    /* The last frame's tracks, in the form that writing and drawing take. */
    struct {
        vks_box_list list;
        vks_box boxes[VKS_TRACKER_MAX_TRACKS];
    } shown;
    uint32_t ids[VKS_TRACKER_MAX_TRACKS];

    cli_video_copies copying;
    cli_lingering lingering;
} track_state;

/* Other models keep the tracker, and so the output, of release 0.1. */
static bool counts_time(const track_state *state) {
    return vks_model_get_desc(state->search.desc.models[0])->refiner != NULL;
}

/* MOTChallenge counts frames and pixels from 1. */
static void write_mot(const vks_tracking *tracking, int64_t frame) {
    for (const vks_timed_track *at = tracking->tracks; at < tracking->tracks + tracking->count;
         at++)
        printf("%lld,%u,%d,%d,%d,%d,%.6f,-1,-1,-1\n", (long long)frame + 1, at->id, at->box.x + 1,
               at->box.y + 1, at->box.width, at->box.height, (double)at->box.score);
}

static void take_tracks(track_state *state, const vks_tracking *tracking) {
    const vks_detections *found = tracking->detections;
    if (found)
        cli_warn_of_limits(&state->search, found, state->video.name, &state->warned);
    if (tracking->truncated && !state->warned_of_room)
        cli_report("%s: more than %u objects; raise --max-tracks or --threshold", state->video.name,
                   state->tracker.max_tracks);
    state->warned_of_room |= tracking->truncated;
    state->shown.list =
        (vks_box_list){.count = tracking->count,
                       .truncated = tracking->truncated || (found && found->list->truncated)};
    for (uint32_t i = 0; i < tracking->count; i++) {
        state->shown.boxes[i] = tracking->tracks[i].box;
        state->ids[i] = tracking->tracks[i].id;
    }
}

static uint32_t lingering_frames(const track_state *state) {
    const cli_ratio rate = state->video.info.frame_rate;
    if (!counts_time(state) || rate.numerator <= 0 || rate.denominator <= 0)
        return state->tracker.max_unseen;
    return (uint32_t)fmin(state->timed.max_unseen * rate.numerator / rate.denominator, INT32_MAX);
}

static cli_exit copy_frame(track_state *state, const cli_shot *shot, const vks_tracking *tracking) {
    if (state->copies.galleries[CLI_BLURRED].path)
        CLI_TRY(cli_linger(&state->lingering, tracking, lingering_frames(state)));
    cli_video_copies_add(&state->copying, &shot->picture, shot->frame.time,
                         &(cli_marks){&state->shown.list, state->ids, &state->lingering});
    return CLI_OK;
}

static cli_exit track_frame(track_state *state, cli_shot *shot) {
    cli_print_reports(&shot->base.reports);
    CLI_TRY(shot->status);
    const vks_tracking *tracking = NULL;
    vks_error error;
    if (vks_follower_set_pixel_aspect(state->follower, cli_shot_pixel_aspect(shot), &error) !=
            VKS_OK ||
        vks_follower_run(state->follower, shot->frame.time, &shot->layout, shot->pixels, &tracking,
                         &error) != VKS_OK)
        return cli_fail(state->video.name, &error);
    take_tracks(state, tracking);
    cli_progress_make_way();
    state->results.time = shot->frame.time;
    if (state->format.value == FORMAT_MOT)
        write_mot(tracking, shot->frame.index);
    else
        cli_results_write(&state->results, state->video.source.path, shot->frame.index,
                          tracking->frame_size, &state->shown.list);
    CLI_TRY(cli_results_flush(&state->results));
    CLI_TRY(copy_frame(state, shot, tracking));
    cli_progress_update(&state->progress, shot->frame.index + 1);
    return CLI_OK;
}

static cli_exit track_frames(track_state *state, cli_exit *reading) {
    cli_loader loader = cli_loader_for(state->device.runner);
    loader.as_opencv = state->search.options.opencv;
    loader.with_pictures = cli_wants_copies(&state->copies);
    cli_frames frames;
    CLI_TRY(cli_frames_open(&frames, &state->video, &loader, 1));
    state->progress = cli_progress_begin("frames", state->video.info.frame_count);
    cli_exit status = CLI_OK;
    for (cli_shot *shot; status == CLI_OK && (shot = cli_pool_take(&frames.pool, true));) {
        status = track_frame(state, shot);
        cli_pool_release(&frames.pool);
    }
    cli_progress_clear();
    *reading = cli_frames_close(&frames, status == CLI_OK);
    return status;
}

static cli_exit track_video(track_state *state) {
    CLI_TRY(cli_video_copies_open(&state->copying, &state->copies, &state->video, 1));
    state->results = (cli_results){stdout,
                                   state->format.value == CLI_CSV ? CLI_CSV : CLI_JSON_LINES,
                                   .with_model = state->search.options.models.count > 1,
                                   .with_filter = cli_models_with_filters(&state->search),
                                   .with_frame = true,
                                   .with_time = state->live,
                                   .ids = state->ids};
    cli_results_begin(&state->results);
    cli_exit reading = CLI_OK;
    const cli_exit status = track_frames(state, &reading);
    return cli_video_copies_close(&state->copying, status, reading);
}

static cli_exit check_tracker_options(const track_state *state, const cli_parser *parser) {
    if (state->memory.given && !counts_time(state))
        return cli_usage_error(parser->command,
                               "--memory needs a model with a refiner; use --max-unseen");
    if (state->has_frame_options && counts_time(state))
        return cli_usage_error(parser->command,
                               "--min-overlap, --min-detections and --max-unseen are not for a "
                               "model with a refiner; use --threshold and --memory");
    const vks_hog_desc *search = &state->search.desc;
    if (state->sure_score.given && (search->models[0] != vks_model_people() || search->models[1]))
        return cli_usage_error(parser->command, "--sure-score needs the built-in 'people' alone");
    return CLI_OK;
}

static cli_exit create_follower(track_state *state) {
    vks_follower_desc desc;
    vks_follower_defaults(&desc, sizeof desc);
    desc.detector = &state->search.detector;
    vks_task_tracker_defaults(&state->timed, sizeof state->timed, &state->search.desc);
    if (state->search.options.threshold.given)
        state->timed.threshold = state->search.desc.thresholds[0];
    state->timed.max_tracks = state->tracker.max_tracks;
    if (state->memory.given)
        state->timed.max_unseen = state->memory.value;
    if (counts_time(state))
        desc.tracker = &state->timed;
    else
        desc.frame_tracker = &state->tracker;
    if (state->every.given)
        desc.every = (uint32_t)state->every.value;
    vks_error error;
    if (vks_follower_create(&desc, &state->follower, &error) != VKS_OK)
        return cli_fail(NULL, &error);
    return CLI_OK;
}

static cli_exit check_copies(const track_state *state, const cli_parser *parser) {
    for (size_t kind = 0; kind < CLI_COPY_KINDS; kind++) {
        const cli_gallery *gallery = &state->copies.galleries[kind];
        if (gallery->path && !cli_video_can_save(gallery->path))
            return cli_usage_error(parser->command,
                                   "%s is '%s'; it must end in " CLI_VIDEO_EXTENSIONS,
                                   gallery->option, gallery->path);
    }
    const cli_texts *models = &state->search.options.models;
    cli_protect_input(parser->operands[0]);
    for (size_t i = 0; i < models->count; i++)
        cli_protect_input(models->values[i]);
    return cli_copies_open(&state->copies, parser->command);
}

static cli_exit track(track_state *state, const cli_parser *parser) {
    if (parser->operand_count != 1)
        return cli_usage_error(parser->command, "give one video");
    CLI_TRY(check_copies(state, parser));
    CLI_TRY(cli_search_prepare(&state->search, parser->command));
    CLI_TRY(check_tracker_options(state, parser));
    CLI_TRY(cli_device_open(&state->device));
    CLI_TRY(cli_search_use_runner(&state->search, state->device.runner, parser->command));
    CLI_TRY(create_follower(state));
    const cli_video_desc desc = {.live = state->live,
                                 .keeps_sound = state->copies.galleries[CLI_BLURRED].path != NULL,
                                 .by_ffmpeg = true};
    CLI_TRY(cli_video_open(&state->video, parser->operands[0], &desc));
    return track_video(state);
}

static cli_exit run(int argc, char **argv) {
    track_state state = {.format.value = CLI_JSON_LINES, .copies = cli_no_copies()};
    vks_tracker_desc *desc = &state.tracker;
    vks_tracker_defaults(desc, sizeof *desc);
    state.sure_score.value = desc->sure_score;
    cli_number min_overlap = {.value = desc->min_overlap};
    cli_int min_detections = {.value = (int32_t)desc->min_detections},
            max_unseen = {.value = (int32_t)desc->max_unseen},
            max_tracks = {.value = (int32_t)desc->max_tracks};
    const cli_option options[] = {
        {"every", "N", "detect in every Nth frame (default 5; with a refiner 1)",
         .integer = &state.every, .least = 1, .most = INT32_MAX},
        {"memory", "SECONDS",
         "with a refiner, how long an unseen object keeps its id (default 3);\n"
         "the next four options are for other models",
         .number = &state.memory, .most = 3600},
        {"min-overlap", "IOU", "what lets a detection continue a track (default 0.2)",
         .number = &min_overlap, .most = 1},
        {"min-detections", "N", "show a track from its Nth detection (default 2)",
         .integer = &min_detections, .least = 1, .most = INT32_MAX},
        {"sure-score", "S",
         "with 'people', show a track of boxes below 104 pixels\n"
         "only once it has scored this, or has moved (default 1.5)",
         .number = &state.sure_score, .least = -1e38, .most = 1e38},
        {"max-unseen", "FRAMES", "how long a track outlasts missed detections (default 60)",
         .integer = &max_unseen, .most = INT32_MAX},
        {"max-tracks", "N", "at one time (default 256)", .integer = &max_tracks, .least = 1,
         .most = VKS_TRACKER_MAX_TRACKS},
        {"format", CLI_RESULT_FORMATS "|mot", "mot is MOTChallenge's CSV (default jsonl)",
         .choice = &state.format},
        {"draw", "OUT", "draw the tracks in a " CLI_VIDEO_EXTENSIONS " file",
         .text = &state.copies.galleries[CLI_DRAWN].path},
        {"blur", "OUT",
         "likewise, a copy with its sound, in which boxes stay blurred for\n"
         "--memory or --max-unseen after they were last seen;\n" CLI_BLUR_WARNING,
         .text = &state.copies.galleries[CLI_BLURRED].path},
        {"live", NULL, CLI_LIVE_HELP, .flag = &state.live}};
    cli_parser parser = {.command = &cli_track_command};
    cli_add_options(&parser, options, CLI_COUNT(options));
    cli_add_search_options(&parser, &state.search);
    cli_add_threads_option(&parser);
    cli_add_stretch_option(&parser);
    cli_add_device_options(&parser, &state.device);
    if (!cli_parse(&parser, argc, argv))
        return parser.status;
    state.has_frame_options = min_overlap.given || min_detections.given || max_unseen.given;
    desc->min_overlap = (float)min_overlap.value;
    desc->min_detections = (uint32_t)min_detections.value;
    desc->sure_score = (float)state.sure_score.value;
    desc->max_unseen = (uint32_t)max_unseen.value;
    desc->max_tracks = (uint32_t)max_tracks.value;

    const cli_exit status = track(&state, &parser);
    cli_video_close(&state.video);
    cli_lingering_free(&state.lingering);
    cli_copies_free(&state.copies);
    vks_follower_destroy(state.follower);
    cli_search_free(&state.search);
    return cli_device_close(&state.device, status);
}

const cli_command cli_track_command = {
    .name = "track",
    .summary = "follow people, or a model's objects, through a video",
    .synopsis = "[OPTION]... VIDEO",
    .description =
        "Prints every frame's boxes, each with an id that stays with its object until a cut.\n"
        "VIDEO is a file, or - for standard input. Unlike detect, it implies --keep-nested.\n"
        "A model with a refiner, such as 'pedestrians', searches every frame with 256 proposals,\n"
        "its default --threshold is 0.75 lower than detect's, and boxes up to 3 below that still\n"
        "continue a track.\n"
        "Others search every Nth frame, and optical flow carries the boxes between. In frames\n"
        "below 1080p, 'people' looks for smaller people, down to 52 pixels, unless given\n"
        "--min-size.\n",
    .examples = "  vksight track --model pedestrians --draw tracks.mp4 street.mp4 > tracks.jsonl\n"
                "  vksight track --every 1 --min-detections 3 --format mot street.mp4 > mot.txt\n",
    .run = run};
