/* Boxes as JSON Lines or CSV. */
#ifndef CLI_RESULTS_H
#define CLI_RESULTS_H

#include "support/report.h"

#include <stdio.h>
#include <vksight/boxes.h>

#define CLI_RESULT_FORMATS "jsonl|csv"
typedef enum cli_result_format { CLI_JSON_LINES, CLI_CSV } cli_result_format;

typedef struct cli_results {
    FILE *stream;
    cli_result_format format;
    bool with_model;      /* Each box carries its model's index. */
    uint32_t with_filter; /* A bit for each model whose boxes carry the filter that fired. */
    bool with_frame;      /* CSV has a column for it. */
    bool with_time;       /* A frame has `time` too. */
    double time;          /* Of the frame that is written, in seconds since the first. */
    bool failed;          /* The stream takes no more. */
    const uint32_t *ids;  /* NULL, or one for each box that is written. */
} cli_results;

void cli_results_begin(const cli_results *results);

/* `frame` is the index in a video, or CLI_STILL. */
enum { CLI_STILL = -1 };
void cli_results_write(const cli_results *results, const char *path, int64_t frame, vks_size size,
                       const vks_box_list *boxes);

/* For results on standard output. Reports a failure, and notes it in `failed`. */
cli_exit cli_results_flush(cli_results *results);

/* With its quotes. Bytes that are not UTF-8 become U+FFFD. */
void cli_write_json_string(FILE *stream, const char *text);

#endif
