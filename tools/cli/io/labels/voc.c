/* Pascal VOC's XML, in which pixels count from 1 and a box includes its far corner. Expat is given
 * no handler for external entities, so it opens nothing. */
#include "io/labels/reader.h"
#include "support/list.h"

#include <expat.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum { XMIN, YMIN, XMAX, YMAX, WIDTH, HEIGHT, NUMBER_COUNT, MAX_CLASS = 256 };

/* Whole paths, since an object's parts have names and boxes too. */
static const char *const number_paths[NUMBER_COUNT] = {
    "/annotation/object/bndbox/xmin", "/annotation/object/bndbox/ymin",
    "/annotation/object/bndbox/xmax", "/annotation/object/bndbox/ymax",
    "/annotation/size/width",         "/annotation/size/height"};

typedef struct object {
    char class_name[MAX_CLASS];
    cli_label label;
} object;

typedef struct annotation {
    cli_label_reader *reader;
    XML_Parser parser;
    cli_exit status;
    char path[1024], text[PATH_MAX]; /* Of the open element. */

    char picture[PATH_MAX];
    double numbers[NUMBER_COUNT]; /* NaN until read. */
    object next, *objects;
    size_t object_count;
} annotation;

static size_t line(const annotation *file) {
    return XML_GetCurrentLineNumber(file->parser);
}

static bool is_at(const annotation *file, const char *path) {
    return strcasecmp(file->path, path) == 0;
}

static cli_exit open_element(annotation *file, const char *name) {
    if (!*file->path && strcasecmp(name, "annotation") != 0)
        return cli_bad_labels(file->reader, line(file),
                              "the root is <%s>; Pascal VOC's is <annotation>", name);
    const size_t used = strlen(file->path), room = sizeof file->path - used;
    if ((size_t)snprintf(file->path + used, room, "/%s", name) >= room)
        return cli_bad_labels(file->reader, line(file), "the elements nest too deeply");
    *file->text = '\0';
    if (is_at(file, "/annotation/object")) {
        file->next = (object){0};
        for (int i = XMIN; i <= YMAX; i++)
            file->numbers[i] = NAN;
    }
    return CLI_OK;
}

static cli_exit close_object(annotation *file) {
    const double *numbers = file->numbers;
    for (int i = XMIN; i <= YMAX; i++)
        if (isnan(numbers[i]))
            return cli_bad_labels(file->reader, line(file), "the object has no <bndbox> with <%s>",
                                  strrchr(number_paths[i], '/') + 1);
    cli_label *label = &file->next.label;
    label->x = numbers[XMIN] - 1;
    label->y = numbers[YMIN] - 1;
    label->width = numbers[XMAX] - label->x;
    label->height = numbers[YMAX] - label->y;
    CLI_APPEND(file->objects, file->object_count, file->next);
    return CLI_OK;
}

static cli_exit close_element(annotation *file, const char *name) {
    const char *text = cli_trim(file->text);
    for (int i = 0; i < NUMBER_COUNT; i++) {
        if (!is_at(file, number_paths[i]) || !*text)
            continue;
        if (!isnan(file->numbers[i]))
            return cli_bad_labels(file->reader, line(file), "there is a second <%s>", name);
        if (!cli_parse_coordinate(text, &file->numbers[i]))
            return cli_bad_labels(file->reader, line(file), "<%s> is '%.40s'; it must be a number",
                                  name, text);
    }
    if (is_at(file, "/annotation/filename"))
        (void)snprintf(file->picture, sizeof file->picture, "%s", text);
    if (is_at(file, "/annotation/object/name"))
        (void)snprintf(file->next.class_name, MAX_CLASS, "%.*s", MAX_CLASS - 1, text);
    if (is_at(file, "/annotation/object/difficult")) {
        bool difficult = false;
        if (!cli_parse_mark(text, &difficult))
            return cli_bad_labels(file->reader, line(file), "<%s> is '%.40s'; it must be 0 or 1",
                                  name, text);
        file->next.label.kind = difficult ? VKS_LABEL_DIFFICULT : VKS_LABEL_OBJECT;
    }
    if (is_at(file, "/annotation/object"))
        CLI_TRY(close_object(file));
    file->path[strlen(file->path) - strlen(name) - 1] = '\0';
    return CLI_OK;
}

static void on_start(void *user, const char *name, const char **attributes) {
    (void)attributes;
    annotation *file = user;
    if (file->status == CLI_OK)
        file->status = open_element(file, name);
}

static void on_end(void *user, const char *name) {
    annotation *file = user;
    if (file->status == CLI_OK)
        file->status = close_element(file, name);
}

static void on_text(void *user, const char *text, int length) {
    annotation *file = user;
    const size_t used = strlen(file->text), room = sizeof file->text - used - 1;
    const size_t taken = (size_t)length < room ? (size_t)length : room;
    memcpy(file->text + used, text, taken);
    file->text[used + taken] = '\0';
}

static cli_exit parse(annotation *file) {
    cli_label_reader *reader = file->reader;
    XML_SetUserData(file->parser, file);
    XML_SetElementHandler(file->parser, on_start, on_end);
    XML_SetCharacterDataHandler(file->parser, on_text);
    const enum XML_Status parsed = XML_Parse(file->parser, reader->text, (int)reader->size, true);
    CLI_TRY(file->status);
    if (parsed != XML_STATUS_OK)
        return cli_bad_labels(reader, line(file), "bad XML: %s",
                              XML_ErrorString(XML_GetErrorCode(file->parser)));
    CLI_TRY(cli_add_picture(reader, file->picture, true,
                            cli_stated_size(file->numbers[WIDTH], file->numbers[HEIGHT])));
    for (size_t i = 0; i < file->object_count; i++)
        CLI_TRY(cli_add_label(reader, reader->dataset->count - 1, file->objects[i].class_name, NULL,
                              file->objects[i].label));
    return CLI_OK;
}

cli_exit cli_read_voc(cli_label_reader *reader) {
    annotation file = {.reader = reader,
                       .parser = XML_ParserCreate(NULL),
                       .numbers = {[WIDTH] = NAN, [HEIGHT] = NAN}};
    if (!file.parser)
        return cli_out_of_memory();
    const cli_exit status = parse(&file);
    XML_ParserFree(file.parser);
    free(file.objects);
    return status;
}
