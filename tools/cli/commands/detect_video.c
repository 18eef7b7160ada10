/* detect's work on one video, or on the pictures of one pipe. */
#include "commands/detect.h"

#include "io/paths.h"
#include "io/video/frames.h"
#include "support/progress.h"

/* In milliseconds: long enough for a camera's next frame, and once only. */
enum { PATIENCE = 100 };

typedef struct video_search {
    cli_detection *run;
    size_t number;
    cli_video video;
    bool begins_as_still;
    cli_limit_warnings warned;
    cli_progress progress;
    cli_video_copies copies;
    bool has_copies;
    cli_exit status;  /* After a failure, the search ends. */
    cli_exit reading; /* A bad frame is passed over. */
} video_search;

static bool names_video(const cli_gallery *gallery) {
    return gallery->path && !gallery->is_folder && cli_video_can_save(gallery->path);
}

/* The writer may be waiting for the first result, so a second picture is not waited for long. CSV
 * has no row to wait for, and its header must know. */
bool cli_is_still(const cli_detection *run, cli_source *source) {
    const cli_gallery *galleries = run->copies.galleries;
    if (!cli_begins_as_still(source) || run->results.with_time ||
        names_video(&galleries[CLI_DRAWN]) || names_video(&galleries[CLI_BLURRED]))
        return false;
    return !cli_pictures_follow(source, run->results.format == CLI_CSV ? CLI_FOR_EVER : PATIENCE);
}

static cli_exit open_copies(video_search *search) {
    if (search->has_copies)
        return CLI_OK;
    search->has_copies = true;
    return cli_video_copies_open(&search->copies, &search->run->copies, &search->video,
                                 search->number);
}

static cli_exit finish_frame(video_search *search, const cli_shot *shot,
                             const vks_detections *found) {
    cli_detection *run = search->run;
    CLI_TRY(open_copies(search));
    cli_warn_of_limits(&run->search, found, search->video.name, &search->warned);
    cli_progress_make_way();
    run->results.time = shot->frame.time;
    cli_results_write(&run->results, search->video.source.path, shot->frame.index,
                      found->frame_size, found->list);
    CLI_TRY(cli_results_flush(&run->results));
    cli_video_copies_add(&search->copies, &shot->picture, shot->frame.time,
                         &(cli_marks){.boxes = found->list});
    cli_progress_update(&search->progress, shot->frame.index + 1);
    return CLI_OK;
}

/* Pictures stand each for itself. What fails for one frame of a video would fail for the rest. */
static bool handle(void *user, cli_shot *shot, const vks_detections *found) {
    video_search *search = user;
    if (!found && search->video.of_pictures && shot->status != CLI_NO_DEVICE)
        search->reading = shot->status;
    else if (!found)
        search->status = shot->status;
    else if (shot->frame.index == 0 && search->begins_as_still)
        search->status =
            cli_finish_still(search->run, search->video.source.path, search->number, shot, found);
    else
        search->status = finish_frame(search, shot, found);
    return search->status == CLI_OK;
}

static cli_exit search_frames(video_search *search) {
    cli_detection *run = search->run;
    cli_frames frames;
    if (!search->begins_as_still)
        CLI_TRY(open_copies(search));
    CLI_TRY(cli_frames_open(&frames, &search->video, &run->loader, run->every.value));
    search->progress = cli_progress_begin("frames", search->video.info.frame_count);
    const bool all_taken =
        cli_search_shots(run->detector, &frames.pool, search->video.name, handle, search);
    cli_progress_clear();
    search->reading = cli_worst(search->reading, cli_frames_close(&frames, all_taken));
    return search->status;
}

cli_exit cli_detect_source(cli_detection *run, cli_source *source, size_t number) {
    const char *name = cli_input_name(source->path);
    const cli_video_desc desc = {.live = run->live,
                                 .keeps_sound = run->copies.galleries[CLI_BLURRED].path != NULL};
    video_search search = {
        .run = run, .number = number, .begins_as_still = cli_is_still(run, source)};
    vks_error error;
    if (cli_video_open_source(&search.video, source, &desc, &error) != VKS_OK)
        return cli_fail(name, &error);
    cli_exit status = search_frames(&search);
    status = cli_video_copies_close(&search.copies, status, search.reading);
    cli_video_close(&search.video);
    return status;
}
