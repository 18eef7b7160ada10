#include "game.h"
#include "gpu.h"

int main(int argc, char **argv) {
    game_state *game = game_open(argc, argv);
    vks_error error;
    if (!play(game, &error))
        fail(error.message);
    return game_close(game);
}
