/* A small game, as the code that adds vksight sees it. window.c and offscreen.c each provide one.
 */
#ifndef RENDERER_GAME_H
#define RENDERER_GAME_H

#include <stdbool.h>
#include <vksight/base.h>
#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct game_state {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    uint64_t fast_paths; /* Those of vksight that the device was created with. */
    VkQueue queue;
    VkRenderPass output_pass;
    struct GLFWwindow *window; /* NULL with no display. */
    uint32_t parts;            /* The user's --parts. */

    /* The frame that is being recorded. */
    VkCommandBuffer commands;
    uint32_t slot;
    double seconds;
    VkImageView view; /* The scene lies in its top-left corner. */
    VkExtent2D size;
    VkFormat format;
    VkRect2D screen; /* Where the output pass shows the scene. */
} game_state;

/* These end the program if they fail. game_close returns its exit status. */
game_state *game_open(int argc, char **argv);
int game_close(game_state *game);

/* A frame is these three. The first waits for the slot's fence, and is false at the game's end. The
 * last ends the output pass. */
bool game_draw_scene(game_state *game);
void game_begin_output(game_state *game);
void game_submit(game_state *game);

/* Runs the game with vksight in it. */
bool play(game_state *game, vks_error *error);

#ifdef __cplusplus
}
#endif
#endif
