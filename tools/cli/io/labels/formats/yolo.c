/* YOLO's text: a file for each picture, and in it a line for each box or polygon. */
#include "io/labels/formats/formats.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { BOX_FIELDS = 5, MAX_CLASS_NUMBER = 1000000 };

typedef struct shape {
    double fields[BOX_FIELDS], last;
    size_t count;
    cli_bounds bounds; /* Of the values after the class, as points. */
} shape;

bool cli_looks_like_yolo(const char *text) {
    text += strspn(text, " \t\r\n");
    while (*text == '#') {
        text += strcspn(text, "\r\n");
        text += strspn(text, " \t\r\n");
    }
    size_t words = 0;
    for (; isdigit((unsigned char)*text) || (words && *text && strchr(".-+", *text)); words++) {
        text += strspn(text, "0123456789.,eE+-");
        text += strspn(text, " \t");
    }
    return (words >= BOX_FIELDS || (!words && !*text)) && strchr("\r\n", *text);
}

static cli_exit read_values(const cli_label_reader *reader, size_t line, char *text, shape *read) {
    char *rest = NULL;
    for (char *word = strtok_r(text, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest)) {
        /* Tools that follow the locale write decimal commas, and fractions have no thousands. */
        char *comma = strchr(word, ',');
        if (comma && comma == strrchr(word, ','))
            *comma = '.';
        double value = 0;
        if (!cli_parse_coordinate(word, &value))
            return cli_bad_labels(reader, line, "'%.40s' is not a number", word);
        if (read->count < BOX_FIELDS)
            read->fields[read->count] = value;
        if (read->count && read->count % 2 == 0)
            cli_add_point(&read->bounds, read->last, value);
        read->last = value;
        read->count++;
    }
    return CLI_OK;
}

static cli_exit find_box(const cli_label_reader *reader, size_t line, const shape *read,
                         cli_label *label) {
    const double *fields = read->fields;
    const bool has_more = read->count > BOX_FIELDS;
    if (read->count == BOX_FIELDS || (has_more && reader->yolo_has_keypoints))
        *label = cli_centred_label(fields[1], fields[2], fields[3], fields[4]);
    else if (has_more && read->count % 2 && fmax(read->bounds.right, read->bounds.bottom) < 2)
        *label = cli_label_around(&read->bounds);
    else
        return cli_bad_labels(reader, line,
                              "there are %zu values; after the class, a YOLO box has centre x, "
                              "centre y, width and height, and a polygon has pairs of fractions. "
                              "Keypoints need a data.yaml with kpt_shape",
                              read->count);
    if (label->width > 2 || label->height > 2)
        return cli_bad_labels(reader, line,
                              "the box is %g x %g; YOLO gives fractions of the picture, not pixels",
                              label->width, label->height);
    label->relative = true;
    return CLI_OK;
}

static cli_exit read_line(cli_label_reader *reader, size_t line, char *text, size_t picture) {
    shape read = {0};
    cli_label label = {0};
    CLI_TRY(read_values(reader, line, text, &read));
    CLI_TRY(find_box(reader, line, &read, &label));
    const double class = read.fields[0];
    if (class < 0 || class > MAX_CLASS_NUMBER || class != floor(class))
        return cli_bad_labels(reader, line, "the class is %g; it must be a whole number from 0",
                              class);
    const size_t index = (size_t) class;
    char number[24];
    (void)snprintf(number, sizeof number, "%zu", index);
    const cli_entry *name =
        reader->yolo_classes && index < CLI_MAX_CLASSES ? reader->yolo_classes[index] : NULL;
    return cli_add_box(reader, line, picture, name ? name->text : number, number, label);
}

cli_exit cli_read_yolo(cli_label_reader *reader) {
    CLI_TRY(cli_require_text(reader));
    CLI_TRY(cli_find_yolo_names(reader));
    size_t picture = 0, number = 1;
    if (reader->file->listed_picture)
        picture = *reader->file->listed_picture;
    else
        CLI_TRY(cli_add_picture(reader, (cli_picture_name){"", .by_file = true}, &picture));
    for (char *rest = reader->file->text, *line = NULL; (line = cli_next_line(&rest)); number++)
        if (!cli_names_nothing(line))
            CLI_TRY(read_line(reader, number, line, picture));
    return CLI_OK;
}
