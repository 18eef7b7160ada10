#include "io/labels/sources.h"

#include "io/labels/formats/formats.h"
#include "io/labels/layout.h"

#include <string.h>

static const char *next_line(const char *text) {
    text += strcspn(text, "\r\n");
    return text + strspn(text, " \t\r\n");
}

/* Whether one of the first lines sets a key that describes a YOLO data set. */
static bool sets_key(const char *text, char sign) {
    static const char *const keys[] = {"names", "train", "val", "valid", "test", "nc"};
    for (int line = 0; *text && line < 100; line++, text = next_line(text))
        for (size_t i = 0; i < CLI_COUNT(keys); i++) {
            const size_t length = strlen(keys[i]);
            if (strncmp(text, keys[i], length) == 0 &&
                text[length + strspn(text + length, " \t")] == sign)
                return true;
        }
    return false;
}

/* A table of boxes has at least 5 columns. */
static bool has_wide_line(const char *text) {
    for (int delimiters = 0; *text; text++) {
        if (*text == '\n' || *text == '\r')
            delimiters = 0;
        else if (strchr(",;\t|", *text) && ++delimiters == 4)
            return true;
    }
    return false;
}

static cli_exit refuse_empty_file(cli_label_reader *reader) {
    return cli_bad_labels(reader, 0, "the file is empty");
}

/* XML and YAML may be UTF-16, which their libraries read. Only the extension can show that. */
static cli_format_reader *choose_reader(const cli_label_file *file) {
    const char *text = file->text + strspn(file->text, " \t\r\n");
    const bool is_yaml =
        cli_has_extension(file->path, ".yaml") || cli_has_extension(file->path, ".yml");
    if (strlen(file->text) != file->size)
        return is_yaml                                 ? cli_read_yolo_yaml
               : cli_has_extension(file->path, ".xml") ? cli_read_xml
                                                       : cli_read_csv;
    if (!*text)
        return refuse_empty_file;
    if (*text == '<')
        return cli_read_xml;
    if (*text == '{' || *text == '[')
        return is_yaml ? cli_read_yolo_yaml : cli_read_json;
    if (cli_looks_like_yolo(text))
        return cli_read_yolo;
    if (cli_has_csv_header(text))
        return cli_read_csv;
    if (is_yaml || sets_key(text, ':'))
        return cli_read_yolo_yaml;
    if (sets_key(text, '='))
        return cli_read_darknet_data;
    return has_wide_line(text) ? cli_read_csv : cli_read_picture_list;
}

cli_exit cli_read_any_format(cli_label_reader *reader) {
    return choose_reader(reader->file)(reader);
}

cli_exit cli_read_label_source(cli_label_reader *reader, const char *path) {
    char folder[PATH_MAX];
    if (cli_is_folder(path))
        return cli_read_label_folder(reader, path);
    /* A list of classes has nothing else, so it stands for its export. */
    if (cli_has_extension(path, ".names") && cli_find_file(folder, "", path) &&
        cli_folder_of(folder, path)) {
        CLI_TRY(cli_read_yolo_names(reader, path));
        return cli_read_label_folder(reader, *folder ? folder : ".");
    }
    return cli_read_label_file(reader, (cli_label_file){.path = path}, cli_read_any_format);
}
