/* Keeps the device busy with the shots that a pool's threads have made ready. */
#include "commands/detect.h"

#include "io/paths.h"

/* One is uploaded, one is searched, and one waits, so that the device never does. */
enum { SHOTS_IN_FLIGHT = 3 };

static void submit(vks_detector *detector, cli_shot *shot) {
    if (!shot->pixels)
        return;
    if (vks_detector_set_pixel_aspect(detector, cli_shot_pixel_aspect(shot), &shot->refusal) ==
            VKS_OK &&
        vks_detector_submit(detector, &shot->layout, shot->pixels, &shot->refusal) == VKS_OK)
        shot->reserved = NULL;
    else
        shot->pixels = NULL;
}

static const vks_detections *collect(vks_detector *detector, cli_shot *shot, const char *name) {
    const vks_detections *found = NULL;
    if (shot->pixels)
        (void)vks_detector_collect(detector, &found, &shot->refusal);
    cli_print_reports(&shot->base.reports);
    if (shot->refusal.status != VKS_OK)
        shot->status = cli_worst(shot->status, cli_fail(name ? name : shot->path, &shot->refusal));
    return found;
}

bool cli_search_shots(vks_detector *detector, cli_pool *pool, const char *name,
                      cli_shot_handler handle, void *user) {
    bool goes_on = true, must_drain = false;
    for (uint32_t open = 0; goes_on;) {
        const bool has_room = open == 0 || (open < SHOTS_IN_FLIGHT && !must_drain);
        cli_shot *shot = has_room ? cli_pool_take(pool, open == 0) : NULL;
        if (shot) {
            submit(detector, shot);
            must_drain = shot->is_left;
            open++;
        } else if (open > 0) {
            shot = cli_pool_oldest(pool);
            goes_on = handle(user, shot, collect(detector, shot, name));
            cli_pool_release(pool);
            open--;
        } else {
            return true;
        }
    }
    for (const vks_detections *found = NULL; vks_detector_get_pending(detector);)
        (void)vks_detector_collect(detector, &found, NULL);
    return false;
}

cli_exit cli_finish_still(cli_detection *run, const char *path, size_t number, const cli_shot *shot,
                          const vks_detections *found) {
    cli_warn_of_limits(&run->search, found, cli_input_name(path), &(cli_limit_warnings){0});
    cli_results_write(&run->results, path, CLI_STILL, found->frame_size, found->list);
    CLI_TRY(cli_results_flush(&run->results));
    if (!cli_wants_copies(&run->copies))
        return CLI_OK;
    return cli_copy_picture(&run->copies, path, number, &shot->picture,
                            &(cli_marks){.boxes = found->list});
}
