/* Where --draw puts its pictures: one file, or a folder with a file for each input. */
#ifndef CLI_DRAW_GALLERY_H
#define CLI_DRAW_GALLERY_H

#include "io/image/image.h"
#include "io/outputs.h"

#include <limits.h>
#include <vksight/boxes.h>

/* Set the first three fields, and zero the rest. */
typedef struct cli_gallery {
    const char *path;
    bool is_folder;
    const cli_file_set *inputs; /* These are never overwritten. */

    cli_file_set drawn;
} cli_gallery;

/* Creates the folder, or checks the file. */
cli_exit cli_gallery_open(const cli_gallery *gallery);

/* `number` is the input's place from 1, which tells inputs of one name apart. */
cli_exit cli_gallery_add(cli_gallery *gallery, const char *input, size_t number,
                         const cli_image *image, const vks_box_list *boxes);

/* Only chooses the file. The caller who writes it adds it to `drawn`. */
cli_exit cli_gallery_name(const cli_gallery *gallery, const char *input, size_t number,
                          bool is_video, char path[PATH_MAX]);

void cli_gallery_free(cli_gallery *gallery);

#endif
