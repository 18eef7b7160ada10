#include "io/results.h"

#include "io/paths.h"

#include <string.h>
#include <unistr.h>

/* Writes valid UTF-8, and leaves each ASCII character to `escape`. */
static void write_text(FILE *stream, const char *text, void (*escape)(FILE *stream, int ascii)) {
    const uint8_t *at = (const uint8_t *)text, *end = at + strlen(text);
    while (at < end) {
        ucs4_t character = 0;
        uint8_t bytes[4];
        at += u8_mbtouc(&character, at, (size_t)(end - at));
        if (character < 0x80)
            escape(stream, (int)character);
        else
            (void)fwrite(bytes, 1, (size_t)u8_uctomb(bytes, character, sizeof bytes), stream);
    }
}

static void escape_json(FILE *stream, int ascii) {
    if (ascii < ' ' || ascii == 0x7F)
        (void)fprintf(stream, "\\u%04x", (unsigned)ascii);
    else
        (void)fprintf(stream, "%s%c", ascii == '"' || ascii == '\\' ? "\\" : "", ascii);
}

static void escape_csv(FILE *stream, int ascii) {
    (void)fprintf(stream, "%s%c", ascii == '"' ? "\"" : "", ascii);
}

void cli_write_json_string(FILE *stream, const char *text) {
    (void)fputc('"', stream);
    write_text(stream, text, escape_json);
    (void)fputc('"', stream);
}

/* Whether a spreadsheet could take a relative path for a formula, a number or a date. */
static bool is_evaluated(const char *path) {
    return path[0] != '/' && !cli_is_standard_stream(path) &&
           (strspn(path, "=+-@'\" \t\r\n") > 0 || !path[strspn(path, "0123456789eE+-.,:/% ")]);
}

/* "./" keeps such a path text, and unlike the usual apostrophe it still names the file. */
static void write_csv_path(FILE *stream, const char *path) {
    const char *quote = strpbrk(path, "\",;\t\r\n") ? "\"" : "";
    (void)fprintf(stream, "%s%s", quote, is_evaluated(path) ? "./" : "");
    write_text(stream, path, escape_csv);
    (void)fputs(quote, stream);
}

static void write_csv_frame(const cli_results *results, int64_t frame) {
    if (frame == CLI_STILL) {
        if (results->with_frame)
            (void)fputs(results->with_time ? ",," : ",", results->stream);
        return;
    }
    (void)fprintf(results->stream, ",%lld", (long long)frame);
    if (results->with_time)
        (void)fprintf(results->stream, ",%.6f", results->time);
}

static void write_csv(const cli_results *results, const char *path, int64_t frame,
                      const vks_box_list *boxes) {
    for (const vks_box *box = vks_boxes(boxes); box < vks_boxes(boxes) + boxes->count; box++) {
        write_csv_path(results->stream, path);
        write_csv_frame(results, frame);
        (void)fprintf(results->stream, ",%d,%d,%d,%d,%.6f", box->x, box->y, box->width, box->height,
                      (double)box->score);
        if (results->with_model)
            (void)fprintf(results->stream, ",%u", box->model);
        if (results->with_filter >> box->model & 1)
            (void)fprintf(results->stream, ",%u", box->members - 1);
        else if (results->with_filter)
            (void)fputc(',', results->stream);
        if (results->ids)
            (void)fprintf(results->stream, ",%u", results->ids[box - vks_boxes(boxes)]);
        (void)fputc('\n', results->stream);
    }
}

static void write_json(const cli_results *results, const char *path, int64_t frame, vks_size size,
                       const vks_box_list *boxes) {
    FILE *stream = results->stream;
    (void)fputs("{\"image\": ", stream);
    cli_write_json_string(stream, path);
    if (frame != CLI_STILL)
        (void)fprintf(stream, ", \"frame\": %lld", (long long)frame);
    if (frame != CLI_STILL && results->with_time)
        (void)fprintf(stream, ", \"time\": %.6f", results->time);
    (void)fprintf(stream, ", \"width\": %d, \"height\": %d, \"truncated\": %s, \"detections\": [",
                  size.width, size.height, boxes->truncated ? "true" : "false");
    for (uint32_t i = 0; i < boxes->count; i++) {
        const vks_box *box = &vks_boxes(boxes)[i];
        (void)fprintf(stream, "%s{\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d, \"score\": %.6f",
                      i ? ", " : "", box->x, box->y, box->width, box->height, (double)box->score);
        if (results->with_model)
            (void)fprintf(stream, ", \"model\": %u", box->model);
        if (results->with_filter >> box->model & 1)
            (void)fprintf(stream, ", \"filter\": %u", box->members - 1);
        if (results->ids)
            (void)fprintf(stream, ", \"id\": %u", results->ids[i]);
        (void)fputc('}', stream);
    }
    (void)fputs("]}\n", stream);
}

void cli_results_begin(const cli_results *results) {
    const char *frame = results->with_time ? ",frame,time" : ",frame";
    if (results->format == CLI_CSV)
        (void)fprintf(results->stream, "image%s,x,y,w,h,score%s%s%s\n",
                      results->with_frame ? frame : "", results->with_model ? ",model" : "",
                      results->with_filter ? ",filter" : "", results->ids ? ",id" : "");
}

void cli_results_write(const cli_results *results, const char *path, int64_t frame, vks_size size,
                       const vks_box_list *boxes) {
    if (results->format == CLI_CSV)
        write_csv(results, path, frame, boxes);
    else
        write_json(results, path, frame, size, boxes);
}

cli_exit cli_results_flush(cli_results *results) {
    const cli_exit status = cli_flush_output();
    results->failed |= status != CLI_OK;
    return status;
}
