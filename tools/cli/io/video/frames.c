#include "io/video/frames.h"

#include "io/decoding.h"

/* A thread for each frame that is being converted, and room for those that the device has. */
enum { FRAMES_IN_USE = 4, MAX_THREADS = CLI_MAX_FRAMES_AHEAD - FRAMES_IN_USE };

static bool read_wanted(cli_frames *frames, cli_video_frame *frame) {
    while (!frames->video->stop && cli_video_next(frames->video, frame)) {
        if (frame->index % frames->every == 0)
            return true;
        cli_video_free_frame(frames->video, frame);
    }
    return false;
}

static void *keep_up(void *user) {
    cli_frames *frames = user;
    for (bool more = true; more;) {
        cli_video_frame frame;
        more = read_wanted(frames, &frame);
        (void)pthread_mutex_lock(&frames->lock);
        if (more) {
            cli_video_free_frame(frames->video, &frames->newest);
            frames->dropped += frames->has_newest;
            frames->newest = frame;
            frames->has_newest = true;
        }
        frames->ended = !more;
        (void)pthread_cond_signal(&frames->changed);
        (void)pthread_mutex_unlock(&frames->lock);
    }
    return NULL;
}

static bool take_newest(cli_frames *frames, cli_video_frame *frame) {
    (void)pthread_mutex_lock(&frames->lock);
    while (!frames->has_newest && !frames->ended)
        (void)pthread_cond_wait(&frames->changed, &frames->lock);
    const bool more = frames->has_newest;
    *frame = frames->newest;
    frames->newest = (cli_video_frame){0};
    frames->has_newest = false;
    (void)pthread_mutex_unlock(&frames->lock);
    return more;
}

static bool fetch(void *user, void *item) {
    cli_frames *frames = user;
    cli_shot *shot = item;
    shot->loader = frames->loader;
    shot->is_first = !frames->has_begun;
    frames->has_begun = true;
    return (frames->video->live ? take_newest : read_wanted)(frames, &shot->frame);
}

static void prepare(void *user, void *item) {
    const cli_frames *frames = user;
    cli_load_frame(item, frames->video);
}

static void stop_reader(cli_frames *frames) {
    if (!frames->video->live)
        return;
    (void)pthread_join(frames->reader, NULL);
    cli_video_free_frame(frames->video, &frames->newest);
}

cli_exit cli_frames_open(cli_frames *frames, cli_video *video, const cli_loader *loader,
                         int64_t every) {
    *frames = (cli_frames){.video = video,
                           .loader = loader,
                           .every = every,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .changed = PTHREAD_COND_INITIALIZER};
    const uint32_t threads =
        cli_decoding_threads() < MAX_THREADS ? cli_decoding_threads() : MAX_THREADS;
    /* A live frame is chosen only when the last one is done, or it would be stale. */
    const cli_pool_desc desc = {.item_size = sizeof(cli_shot),
                                .threads = video->live ? 1 : threads,
                                .room = video->live ? 1 : threads + FRAMES_IN_USE,
                                .budget = loader->budget,
                                .fetch = fetch,
                                .prepare = prepare,
                                .clear = cli_clear_shot,
                                .user = frames};
    if (video->live)
        CLI_TRY(cli_start_thread(&frames->reader, keep_up, frames));
    const cli_exit status = cli_pool_open(&frames->pool, &desc);
    if (status != CLI_OK)
        (void)cli_frames_close(frames, false);
    return status;
}

cli_exit cli_frames_close(cli_frames *frames, bool all_taken) {
    frames->video->stop = true;
    cli_pool_close(&frames->pool);
    stop_reader(frames);
    if (frames->dropped)
        cli_report("%s: frames dropped to stay current: %lld", frames->video->name,
                   (long long)frames->dropped);
    return all_taken ? cli_video_report_ending(frames->video) : CLI_OK;
}
