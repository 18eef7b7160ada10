#include "commands/detect_video.h"

#include "draw/canvas.h"
#include "io/video/writer.h"
#include "support/progress.h"

typedef struct waiting_frame {
    cli_video_frame frame;
    cli_image picture; /* Only when drawing. */
} waiting_frame;

typedef struct video_search {
    cli_detector *detector;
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
    const vks_box_list *boxes = NULL;
    CLI_TRY(cli_detector_finish(search->detector, search->video->name, &boxes));
    cli_progress_make_way();
    cli_results_write(search->results, search->video->source.path, done->frame.index,
                      cli_upright_size(&done->frame.layout), boxes);
    CLI_TRY(cli_results_flush(search->results));
    if (search->drawing)
        draw(search, done, boxes);
    cli_progress_update(&search->progress, search->finished);
    return CLI_OK;
}

static cli_exit finish_frames(video_search *search, int64_t keep) {
    while (search->started - search->finished > keep)
        CLI_TRY(finish_frame(search));
    return CLI_OK;
}

static cli_exit start_frame(video_search *search) {
    const cli_video *video = search->video;
    if (!cli_detector_fits(search->detector, &video->frame.layout))
        CLI_TRY(finish_frames(search, 0));
    void *pixels = NULL;
    CLI_TRY(cli_detector_reserve(search->detector, video->name, &video->frame.layout, &pixels));
    CLI_TRY(cli_video_convert(video, pixels));
    CLI_TRY(cli_detector_start(search->detector, video->name));
    waiting_frame *next = &search->waiting[search->started++ % CLI_FRAMES_IN_FLIGHT];
    next->frame = video->frame;
    return search->drawing ? cli_video_picture(video, &next->picture) : CLI_OK;
}

static cli_exit search_frames(video_search *search) {
    while (cli_video_next(search->video)) {
        CLI_TRY(start_frame(search));
        CLI_TRY(finish_frames(search, CLI_FRAMES_IN_FLIGHT - 1));
    }
    return finish_frames(search, 0);
}

cli_exit cli_detect_video(cli_detector *detector, cli_video *video, cli_results *results,
                          const char *drawn) {
    video_search search = {.detector = detector,
                           .video = video,
                           .results = results,
                           .progress = cli_progress_begin("frames", video->info.frame_count),
                           .drawing = drawn != NULL};
    if (drawn)
        CLI_TRY(cli_video_writer_open(&search.writer, drawn, video));
    cli_detector_begin_video(detector);
    const cli_exit status = search_frames(&search);
    cli_progress_clear();
    for (size_t i = 0; i < VKS_COUNT(search.waiting); i++)
        cli_image_free(&search.waiting[i].picture);
    return cli_video_writer_close(&search.writer, cli_worst(status, search.draw_status));
}
