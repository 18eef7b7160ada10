/* A libFuzzer target for the readers of labels. Each input becomes a file in a small data set,
 * which the target makes under the working folder. */
#include "io/labels/labels.h"
#include "io/paths.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SET "fuzzed-labels/data/sets/set/"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void write_file(const char *path, const void *bytes, size_t size) {
    FILE *stream = fopen(path, "wb");
    if (!stream || fwrite(bytes, 1, size, stream) != size || fclose(stream) != 0)
        abort();
}

static void make_data_set(void) {
    static const char *const files[][2] = {{SET "a.png", ""},
                                           {SET "input.png", ""},
                                           {SET "images/train/b.png", ""},
                                           {SET "labels/train/b.txt", "0 .5 .5 .2 .2"},
                                           {SET "Annotations/a.xml", "<annotation/>"},
                                           {SET "train.txt", "images/train/b.png"},
                                           {SET "obj.names", "cat"}};
    if (!cli_make_folders(SET "images/train") || !cli_make_folders(SET "labels/train") ||
        !cli_make_folders(SET "Annotations"))
        abort();
    for (size_t i = 0; i < CLI_COUNT(files); i++)
        write_file(files[i][0], files[i][1], strlen(files[i][1]));
}

/* Lists and descriptions lead to more files, which must be those of the data set. */
static bool may_lead_outside(const uint8_t *bytes, size_t size) {
    if (size && (bytes[0] == '<' || bytes[0] == '{'))
        return false;
    for (size_t i = 0; i < size; i++)
        if (bytes[i] == '\\' || (bytes[i] == '/' && (i == 0 || !isalnum(bytes[i - 1]))) ||
            (bytes[i] == '.' && i > 0 && bytes[i - 1] == '.'))
            return true;
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static bool is_made;
    if (!is_made)
        make_data_set();
    is_made = true;
    if (may_lead_outside(bytes, size))
        return 0;
    write_file(SET "input", bytes, size);
    cli_dataset dataset = {
        .boxes = {1, {SET "input"}}, .classes = {size % 2, {"cat"}}, .is_for_training = size & 2};
    cli_reports reports = {0};
    cli_hold_reports(&reports);
    /* A refusal always says why. */
    if (cli_dataset_open(&dataset, &(cli_parser){0}) != CLI_OK && !reports.size)
        abort();
    cli_hold_reports(NULL);
    cli_drop_reports(&reports);
    cli_dataset_free(&dataset);
    return 0;
}
