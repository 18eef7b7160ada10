/* Where --draw or --blur puts its copies: one file, or a folder with a file for each input. */
#ifndef CLI_DRAW_GALLERY_H
#define CLI_DRAW_GALLERY_H

#include "io/outputs.h"

/* It begins zeroed, but for its path and its option. */
typedef struct cli_gallery {
    const char *path; /* NULL if the option is not given. */
    const char *option;
    const char *video_extension; /* In a folder, for a video of a kind that cannot be written. */
    bool is_folder;
    cli_file_set written;
} cli_gallery;

/* Decides between file and folder, and reports a path that suits neither. */
cli_exit cli_gallery_choose(cli_gallery *gallery, const cli_command *command, bool several_inputs);

/* Creates the folder, or checks the file. */
cli_exit cli_gallery_open(const cli_gallery *gallery);

/* Chooses the file. `number` is the input's place from 1, which tells inputs of one name apart. The
 * caller who writes it adds it to `written`. */
cli_exit cli_gallery_name(const cli_gallery *gallery, const char *input, size_t number,
                          bool is_video, char path[PATH_MAX]);

#endif
