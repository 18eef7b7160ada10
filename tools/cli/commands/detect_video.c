#include "commands/detect_video.h"

#include "draw/canvas.h"
#include "io/video/writer.h"
#include "support/progress.h"

typedef struct waiting_frame {
    cli_video_frame frame;
    cli_image picture; /* Only when drawing. */
} waiting_frame;

typedef struct video_search {
    vks_detector *detector;
    const cli_search *settings;
    cli_limit_warnings warned;
    cli_video *video;
    cli_results *results;
    cli_progress progress;

    waiting_frame waiting[CLI_FRAMES_IN_FLIGHT];
    int64_t started, finished;

    cli_video_writer writer;
    bool drawing; /* A failure ends the drawing, but not the search. */
    cli_exit draw_status;
} video_search;

static void draw(video_search *search, const waiting_frame *done, const vks_box_list *boxes) {
    cli_draw_boxes(&done->picture, boxes);
    search->draw_status = cli_video_writer_add(&search->writer, &done->picture, done->frame.time);
    search->drawing = search->draw_status == CLI_OK;
}

static cli_exit finish_frame(video_search *search) {
    const waiting_frame *done = &search->waiting[search->finished++ % CLI_FRAMES_IN_FLIGHT];
    const vks_detections *found = NULL;
    vks_error error;
    if (vks_detector_collect(search->detector, &found, &error) != VKS_OK)
        return cli_fail(search->video->name, &error);
    cli_warn_of_limits(search->settings, found, search->video->name, &search->warned);
    cli_progress_make_way();
    cli_results_write(search->results, search->video->source.path, done->frame.index,
                      found->frame_size, found->list);
    CLI_TRY(cli_results_flush(search->results));
    if (search->drawing)
        draw(search, done, found->list);
    cli_progress_update(&search->progress, search->finished);
    return CLI_OK;
}

static cli_exit finish_frames(video_search *search, int64_t keep) {
    while (search->started - search->finished > keep)
        CLI_TRY(finish_frame(search));
    return CLI_OK;
}

/* The frame is converted straight into the device's memory. */
static cli_exit submit_frame(vks_detector *detector, const cli_video *video) {
    void *pixels = NULL;
    vks_error error;
    if (vks_detector_reserve(detector, &video->frame.layout, &pixels, &error) != VKS_OK)
        return cli_fail(video->name, &error);
    cli_exit status = cli_video_convert(video, pixels);
    if (status == CLI_OK &&
        vks_detector_submit(detector, &video->frame.layout, pixels, &error) != VKS_OK)
        status = cli_fail(video->name, &error);
    if (status != CLI_OK)
        vks_detector_release(detector, pixels);
    return status;
}

static cli_exit start_frame(video_search *search) {
    const cli_video *video = search->video;
    CLI_TRY(submit_frame(search->detector, video));
    waiting_frame *next = &search->waiting[search->started++ % CLI_FRAMES_IN_FLIGHT];
    next->frame = video->frame;
    return search->drawing ? cli_video_picture(video, &next->picture) : CLI_OK;
}

static cli_exit search_frames(video_search *search) {
    while (cli_video_next(search->video)) {
        const cli_exit started = start_frame(search);
        if (started != CLI_OK)
            return cli_worst(started, finish_frames(search, 0));
        CLI_TRY(finish_frames(search, CLI_FRAMES_IN_FLIGHT - 1));
    }
    return finish_frames(search, 0);
}

cli_exit cli_detect_video(vks_detector *detector, const cli_search *settings, cli_video *video,
                          cli_results *results, const char *drawn) {
    video_search search = {.detector = detector,
                           .settings = settings,
                           .video = video,
                           .results = results,
                           .progress = cli_progress_begin("frames", video->info.frame_count),
                           .drawing = drawn != NULL};
    if (drawn)
        CLI_TRY(cli_video_writer_open(&search.writer, drawn, video));
    const cli_exit status = search_frames(&search);
    cli_progress_clear();
    /* A failure may have left frames behind. */
    for (const vks_detections *found = NULL; vks_detector_get_pending(detector);)
        (void)vks_detector_collect(detector, &found, NULL);
    for (size_t i = 0; i < CLI_COUNT(search.waiting); i++)
        cli_image_free(&search.waiting[i].picture);
    return cli_video_writer_close(&search.writer, cli_worst(status, search.draw_status));
}
