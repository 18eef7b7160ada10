/* Prints what train and eval would read, without a device. */
#include "io/labels/labels.h"
#include "io/paths.h"

static cli_exit print_picture(void *user, size_t index, const cli_image *image) {
    static const char *const kinds[] = {"", " difficult", " crowd"};
    (void)image;
    const cli_picture *picture = &((const cli_dataset *)user)->pictures[index];
    printf("%s:", cli_base_name(picture->path));
    for (size_t i = 0; i < picture->label_count; i++) {
        const vks_rect rect = picture->labels[i].rect;
        printf(" %d,%d,%d,%d%s", rect.x, rect.y, rect.width, rect.height,
               kinds[picture->labels[i].kind]);
    }
    printf("\n");
    return CLI_OK;
}

int main(int argc, char **argv) {
    cli_dataset dataset = {0};
    cli_parser parser = {.command = &cli_eval_command};
    cli_add_dataset_options(&parser, &dataset);
    if (!cli_parse(&parser, argc - 1, argv + 1))
        return (int)parser.status;
    cli_exit status = cli_dataset_open(&dataset, &parser);
    if (status == CLI_OK)
        status = cli_dataset_visit(&dataset, "pictures read", print_picture, &dataset);
    cli_dataset_free(&dataset);
    return (int)cli_worst(status, dataset.status);
}
