/* Pascal VOC's XML, in which pixels count from 1 and a box includes its far corner. */
#include "io/labels/formats/xml.h"

#include <math.h>
#include <string.h>

enum { XMIN, YMIN, XMAX, YMAX, WIDTH, HEIGHT, NUMBER_COUNT };

/* Whole paths, since an object's parts have names and boxes too. */
static const char *const number_paths[NUMBER_COUNT] = {
    "/annotation/object/bndbox/xmin", "/annotation/object/bndbox/ymin",
    "/annotation/object/bndbox/xmax", "/annotation/object/bndbox/ymax",
    "/annotation/size/width",         "/annotation/size/height"};

typedef struct annotation {
    char picture[PATH_MAX];
    double numbers[NUMBER_COUNT]; /* NaN until read. */
    char class_name[PATH_MAX];
    bool difficult;
    bool in_rotation; /* The open <attribute> is that. */
    double degrees;
} annotation;

static void open_object(annotation *file) {
    *file->class_name = '\0';
    file->difficult = false;
    file->degrees = 0;
    for (int i = XMIN; i <= YMAX; i++)
        file->numbers[i] = NAN;
}

static cli_exit close_object(const cli_xml *xml, const annotation *file) {
    const double *numbers = file->numbers;
    for (int i = XMIN; i <= YMAX; i++)
        if (isnan(numbers[i]))
            return cli_bad_labels(xml->reader, xml->line, "the object has no <bndbox> with <%s>",
                                  strrchr(number_paths[i], '/') + 1);
    cli_label label = {.x = numbers[XMIN] - 1,
                       .y = numbers[YMIN] - 1,
                       .kind = file->difficult ? VKS_LABEL_DIFFICULT : VKS_LABEL_OBJECT};
    label.width = numbers[XMAX] - label.x;
    label.height = numbers[YMAX] - label.y;
    return cli_add_box(xml->reader, xml->line, CLI_NO_PICTURE, file->class_name, NULL,
                       cli_turned_label(label, file->degrees, false));
}

/* CVAT writes a turned box upright, with its angle as an attribute. */
static void read_rotation(const cli_xml *xml, annotation *file) {
    if (cli_xml_closes(xml, "/annotation/object/attributes/attribute/name"))
        file->in_rotation = strcmp(xml->text, "rotation") == 0;
    double degrees = 0;
    if (file->in_rotation && cli_xml_closes(xml, "/annotation/object/attributes/attribute/value") &&
        cli_parse_coordinate(xml->text, &degrees))
        file->degrees = degrees;
}

static cli_exit read_tag(const cli_xml *xml, annotation *file) {
    for (int i = 0; i < NUMBER_COUNT; i++) {
        if (!cli_xml_closes(xml, number_paths[i]) || !*xml->text)
            continue;
        if (!isnan(file->numbers[i]))
            return cli_bad_labels(xml->reader, xml->line, "there is a second <%s>", xml->name);
        if (!cli_parse_coordinate(xml->text, &file->numbers[i]))
            return cli_bad_labels(xml->reader, xml->line, "<%s> is '%.40s'; it must be a number",
                                  xml->name, xml->text);
    }
    if (cli_xml_opens(xml, "/annotation/object"))
        open_object(file);
    read_rotation(xml, file);
    if (cli_xml_closes(xml, "/annotation/filename"))
        memcpy(file->picture, xml->text, strlen(xml->text) + 1);
    if (cli_xml_closes(xml, "/annotation/object/name"))
        memcpy(file->class_name, xml->text, strlen(xml->text) + 1);
    if (cli_xml_closes(xml, "/annotation/object/difficult"))
        return cli_xml_mark(xml, "<difficult>", xml->text, &file->difficult);
    return cli_xml_closes(xml, "/annotation/object") ? close_object(xml, file) : CLI_OK;
}

cli_exit cli_read_voc(cli_xml *xml) {
    annotation file = {.numbers = {[WIDTH] = NAN, [HEIGHT] = NAN}};
    while (cli_xml_next(xml))
        CLI_TRY(read_tag(xml, &file));
    CLI_TRY(xml->status);
    return cli_add_own_picture(xml->reader, file.picture,
                               cli_stated_size(file.numbers[WIDTH], file.numbers[HEIGHT]));
}
