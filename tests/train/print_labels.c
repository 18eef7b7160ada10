/* Prints what train and eval would read, without a device. */
#include "io/labels/pictures.h"
#include "io/paths.h"
#include "learn/dataset.h"

static vks_status print_picture(void *user, size_t index, const vks_picture *given,
                                vks_error *error) {
    static const char *const kinds[] = {"", " difficult", " crowd"};
    (void)error;
    const vks_labelled *picture = &((const vks_dataset *)user)->pictures[index];
    printf("%s:", cli_base_name(given->name));
    for (size_t i = 0; i < picture->label_count; i++) {
        const vks_rect rect = vks_label_rect(&picture->labels[i]);
        printf(" %d,%d,%d,%d%s", rect.x, rect.y, rect.width, rect.height,
               kinds[picture->labels[i].kind]);
    }
    printf("\n");
    return VKS_OK;
}

static cli_exit print_pictures(cli_dataset *files) {
    cli_picture_feed feed;
    cli_feed_open(&feed, files);
    vks_dataset dataset;
    vks_error error;
    vks_status status = vks_open_dataset(&feed.desc, &dataset, &error);
    if (status == VKS_OK)
        status = vks_visit_pictures(&dataset, "pictures read", print_picture, &dataset, &error);
    vks_free_dataset(&dataset);
    cli_feed_close(&feed);
    return status == VKS_OK ? CLI_OK : cli_fail(NULL, &error);
}

int main(int argc, char **argv) {
    cli_dataset dataset = {0};
    cli_parser parser = {.command = &cli_eval_command};
    cli_add_dataset_options(&parser, &dataset);
    const char *output = NULL;
    const cli_option options[] = {
        {"to-train", NULL, "read as train does", .flag = &dataset.is_for_training},
        {"output", "OUT", "check that it could be written", .text = &output}};
    cli_add_options(&parser, options, CLI_COUNT(options));
    if (!cli_parse(&parser, argc - 1, argv + 1))
        return (int)parser.status;
    cli_exit status = cli_dataset_open(&dataset, &parser);
    if (status == CLI_OK && output)
        status = cli_check_output(&dataset, output);
    if (status == CLI_OK)
        status = print_pictures(&dataset);
    cli_dataset_free(&dataset);
    return (int)cli_worst(status, dataset.status);
}
