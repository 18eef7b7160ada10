/* Boxes as JSON Lines or CSV. */
#ifndef CLI_RESULTS_H
#define CLI_RESULTS_H

#include <stdio.h>
#include <vksight/boxes.h>

#define CLI_RESULT_FORMATS "jsonl|csv"
typedef enum cli_result_format { CLI_JSON_LINES, CLI_CSV } cli_result_format;

typedef struct cli_results {
    FILE *stream;
    cli_result_format format;
    bool with_model; /* Each box carries its model's index. */
} cli_results;

void cli_results_begin(const cli_results *results);
void cli_results_write(const cli_results *results, const char *path, vks_size size,
                       const vks_box_list *boxes);

/* With its quotes. Bytes that are not UTF-8 become U+FFFD. */
void cli_write_json_string(FILE *stream, const char *text);

#endif
