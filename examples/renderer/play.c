#include "game.h"
#include <vksight/overlay.h>

bool play(game_state *game, vks_error *error) {
    vks_context *context = NULL;
    vks_watcher *watcher = NULL;
    vks_overlay *overlay = NULL;
    vks_watcher_desc desc;
    vks_watcher_defaults(&desc, sizeof desc, vks_model_pedestrians());
    desc.frame = vks_view_frame(game->size, game->format);
    desc.part_count = game->parts;
    bool ok = !vks_context_open(game->instance, game->physical_device, game->device,
                                vkGetInstanceProcAddr, game->fast_paths, &context, error) &&
              !vks_watcher_create(context, &desc, &watcher, error) &&
              !vks_overlay_open(watcher, game->output_pass, &overlay, error);
    while (ok && game_draw_scene(game)) {
        const vks_frame frame = vks_view_frame(game->size, game->format);
        ok = !vks_watcher_record(watcher, game->slot, game->commands, &frame, game->view,
                                 game->seconds, NULL, error);
        game_begin_output(game);
        ok &= !vks_overlay_draw(overlay, game->commands, VKS_OVERLAY_TRACKS, game->screen, error);
        game_submit(game);
    }
    vkDeviceWaitIdle(game->device);
    vks_overlay_destroy(overlay);
    vks_watcher_destroy(watcher);
    vks_context_destroy(context);
    return ok;
}
