/* YOLO's text: a file for each picture, and in it a line for each box. */
#include "io/labels/reader.h"
#include "support/list.h"

#include <math.h>
#include <string.h>

enum { FIELD_COUNT = 5, MAX_CLASS_NUMBER = 1000000 };

/* Cuts off the next line, whatever ends it. NULL at the end. */
static char *next_line(char **rest) {
    char *line = *rest, *end = line + strcspn(line, "\r\n");
    if (!*line)
        return NULL;
    *rest = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
    *end = '\0';
    return cli_trim(line);
}

cli_exit cli_read_yolo_names(cli_label_reader *reader) {
    for (char *rest = reader->text, *line = NULL; (line = next_line(&rest));) {
        if (!*line)
            continue;
        CLI_APPEND(reader->yolo_names, reader->yolo_name_count, strdup(line));
        if (!reader->yolo_names[reader->yolo_name_count - 1])
            return cli_out_of_memory();
    }
    return CLI_OK;
}

static cli_exit read_box(cli_label_reader *reader, size_t line, char *text) {
    double fields[FIELD_COUNT] = {0};
    size_t count = 0;
    char *rest = NULL;
    for (char *word = strtok_r(text, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest)) {
        /* Tools that follow the locale write decimal commas, and fractions have no thousands. */
        char *comma = strchr(word, ',');
        if (comma && comma == strrchr(word, ','))
            *comma = '.';
        if (count < FIELD_COUNT && !cli_parse_coordinate(word, &fields[count]))
            return cli_bad_labels(reader, line, "'%.40s' is not a number", word);
        count++;
    }
    if (count != FIELD_COUNT)
        return cli_bad_labels(reader, line,
                              "there are %zu values; a YOLO box has 5: class, centre x, centre y, "
                              "width and height",
                              count);
    if (fields[0] < 0 || fields[0] > MAX_CLASS_NUMBER || fields[0] != floor(fields[0]))
        return cli_bad_labels(reader, line, "the class is %g; it must be a whole number from 0",
                              fields[0]);
    if (fields[3] > 2 || fields[4] > 2)
        return cli_bad_labels(reader, line,
                              "the box is %g x %g; YOLO gives fractions of the picture, not pixels",
                              fields[3], fields[4]);
    const size_t index = (size_t)fields[0];
    char number[24];
    (void)snprintf(number, sizeof number, "%zu", index);
    const cli_label label = {.x = fields[1] - fields[3] / 2,
                             .y = fields[2] - fields[4] / 2,
                             .width = fields[3],
                             .height = fields[4],
                             .relative = true};
    return cli_add_label(reader, reader->dataset->count - 1,
                         index < reader->yolo_name_count ? reader->yolo_names[index] : number,
                         number, label);
}

cli_exit cli_read_yolo(cli_label_reader *reader) {
    CLI_TRY(cli_add_picture(reader, "", true, (vks_size){0}));
    size_t number = 1;
    for (char *rest = reader->text, *line = NULL; (line = next_line(&rest)); number++)
        if (*line && *line != '#')
            CLI_TRY(read_box(reader, number, line));
    return CLI_OK;
}
