#include "io/labels/reader.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistr.h>

/* Returns whether there were bytes that are not UTF-8. */
static bool hide_stray_bytes(char *text) {
    const char *end = text + strlen(text);
    bool found = false;
    for (const uint8_t *stray = NULL;
         (stray = u8_check((const uint8_t *)text, (size_t)(end - text))); found = true) {
        text += (const char *)stray - text;
        *text = '?';
    }
    return found;
}

__attribute__((format(printf, 4, 0))) static void report(const cli_label_file *file, size_t line,
                                                         const char *kind, const char *format,
                                                         va_list arguments) {
    char cause[2048], place[32] = "";
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    if (line)
        (void)snprintf(place, sizeof place, "line %zu: ", line);
    const bool is_misread = hide_stray_bytes(cause) && file->text;
    cli_report("%s: %s%s%s%s", file->path, place, kind, cause,
               is_misread ? " (if '?' stands for a letter, save the file as UTF-8)" : "");
}

cli_exit cli_bad_labels(const cli_label_reader *reader, size_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(reader->file, line, "", format, arguments);
    va_end(arguments);
    return CLI_BAD_INPUT;
}

void cli_warn_of_labels(cli_label_reader *reader, size_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (reader->warning_count++ < CLI_MOST_NAMED)
        report(reader->file, line, "warning: ", format, arguments);
    va_end(arguments);
}

cli_exit cli_require_text(const cli_label_reader *reader) {
    if (strlen(reader->file->text) == reader->file->size)
        return CLI_OK;
    return cli_bad_labels(reader, 0, "this is not UTF-8 text; save it as that");
}

cli_exit cli_require_alone(const cli_label_reader *reader, const char *format) {
    if (!reader->file->is_one_of_many)
        return CLI_OK;
    return cli_bad_labels(reader, 0,
                          "this is a whole data set (%s) among other label files; name the file "
                          "that you want with --boxes",
                          format);
}

static void warn_of(cli_label_reader *reader, cli_tally tally, const char *what) {
    if (tally.count == 1)
        cli_warn_of_labels(reader, tally.first_line, "%s", what);
    else if (tally.count)
        cli_warn_of_labels(reader, tally.first_line, "%s (and %zu more)", what, tally.count - 1);
}

static cli_exit finish_file(cli_label_reader *reader) {
    const cli_label_file *file = reader->file;
    warn_of(reader, file->outside, "a picture is not in --images, so its own path is used");
    warn_of(reader, file->other_dropped,
            "a picture is found without its folders, which differ from the first picture's; "
            "check that it is the one meant");
    warn_of(reader, file->classless, "a box has no class, so --class makes it background");
    warn_of(reader, file->boxless, "a shape that outlines no object, such as a point, is left out");
    return cli_settle_units(reader);
}

cli_exit cli_read_label_file(cli_label_reader *reader, cli_label_file file,
                             cli_format_reader *format) {
    CLI_TRY(cli_file_set_add(reader->files, file.path));
    char *bytes = NULL;
    vks_error error;
    if (vks_read_file(file.path, CLI_MAX_LABEL_BYTES, &bytes, &file.size, &error) != VKS_OK)
        return cli_fail(NULL, &error);
    file.text = cli_skip_byte_order_mark(bytes);
    file.size -= (size_t)(file.text - bytes);
    file.first_box = reader->box_count;
    cli_label_file *outer = reader->file;
    reader->file = &file;
    cli_exit status = format(reader);
    if (status == CLI_OK)
        status = finish_file(reader);
    reader->file = outer;
    for (size_t i = 0; i < file.folder_count; i++)
        free(file.folders[i]);
    cli_index_free(&file.names);
    free(bytes);
    return reader->only_gathers_files ? CLI_OK : status;
}

void cli_label_reader_free(cli_label_reader *reader) {
    cli_index_free(&reader->identities);
    cli_index_free(&reader->prefixes);
    cli_index_free(&reader->classes.spellings);
    cli_index_free(&reader->classes.folded);
    cli_index_free(&reader->yolo_names);
    free(reader->dropped);
    free(reader->boxes);
    free(reader->yolo_classes);
}
