/* The XML of "CVAT for images". Each shape is a child of its <image>. */
#include "io/labels/formats/xml.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct cvat {
    size_t picture;
    bool has_box; /* The open shape has one. */
    cli_label label;
    char class_name[PATH_MAX];
    vks_label_kind marked; /* What the open <attribute> would make of it. */
} cvat;

/* A project's export has a folder of pictures for each subset. */
static cli_exit open_image(cli_xml *xml, cvat *file) {
    const char *name = cli_xml_attribute(xml, "name"), *subset = cli_xml_attribute(xml, "subset");
    const vks_size size = cli_xml_stated_size(xml);
    CLI_TRY(xml->status);
    if (!*name)
        return cli_bad_labels(xml->reader, xml->line, "the <image> has no name");
    char path[PATH_MAX];
    if (cli_pictures_have_folder(xml->reader, subset) && cli_join_path(path, subset, name))
        name = path;
    return cli_add_picture(xml->reader,
                           (cli_picture_name){name, .stated_size = size, .line = xml->line},
                           &file->picture);
}

static cli_exit turn(cli_xml *xml, bool is_round, cli_label *label) {
    static const char *const name = "rotation";
    double degrees = 0;
    if (*cli_xml_attribute(xml, name))
        CLI_TRY(cli_xml_numbers(xml, &name, 1, &degrees));
    *label = cli_turned_label(*label, degrees, is_round);
    return CLI_OK;
}

static cli_exit read_box(cli_xml *xml, cli_label *label) {
    static const char *const names[] = {"xtl", "ytl", "xbr", "ybr"};
    double edges[4];
    CLI_TRY(cli_xml_numbers(xml, names, 4, edges));
    *label = cli_label_around(&(cli_bounds){edges[0], edges[1], edges[2], edges[3], 2});
    return turn(xml, false, label);
}

static cli_exit read_ellipse(cli_xml *xml, cli_label *label) {
    static const char *const names[] = {"cx", "cy", "rx", "ry"};
    double values[4];
    CLI_TRY(cli_xml_numbers(xml, names, 4, values));
    *label = cli_centred_label(values[0], values[1], 2 * values[2], 2 * values[3]);
    return turn(xml, true, label);
}

static cli_exit read_mask(cli_xml *xml, cli_label *label) {
    static const char *const names[] = {"left", "top", "width", "height"};
    double sides[4];
    CLI_TRY(cli_xml_numbers(xml, names, 4, sides));
    *label = (cli_label){.x = sides[0], .y = sides[1], .width = sides[2], .height = sides[3]};
    return CLI_OK;
}

/* Takes a number and the separator after it, which the last one lacks. */
static bool take_number(const char **text, char separator, double *value) {
    char *end = NULL;
    *value = strtod(*text, &end);
    const bool is_number = end != *text && isfinite(*value) && (!*end || *end == separator);
    *text = end + (*end != '\0');
    return is_number;
}

static cli_exit read_polygon(cli_xml *xml, cli_label *label) {
    const char *text = cli_xml_attribute(xml, "points");
    CLI_TRY(xml->status);
    cli_bounds bounds = {0};
    do {
        double x = 0, y = 0;
        if (!take_number(&text, ',', &x) || !take_number(&text, ';', &y))
            return cli_bad_labels(xml->reader, xml->line, "a polygon's points must be x,y;x,y;...");
        cli_add_point(&bounds, x, y);
    } while (*text);
    *label = cli_label_around(&bounds);
    return CLI_OK;
}

static cli_exit open_shape(cli_xml *xml, cvat *file) {
    static const struct {
        const char *name;
        cli_exit (*read)(cli_xml *xml, cli_label *label);
    } shapes[] = {{"box", read_box},
                  {"ellipse", read_ellipse},
                  {"mask", read_mask},
                  {"polygon", read_polygon}};
    (void)snprintf(file->class_name, PATH_MAX, "%s", cli_xml_attribute(xml, "label"));
    for (size_t i = 0; i < CLI_COUNT(shapes); i++) {
        file->has_box = strcmp(xml->name, shapes[i].name) == 0;
        if (file->has_box)
            return shapes[i].read(xml, &file->label);
    }
    if (strcmp(xml->name, "tag") != 0)
        cli_count(&xml->reader->file->boxless, xml->line);
    return CLI_OK;
}

static void read_attribute(cli_xml *xml, cvat *file) {
    bool is_set = false;
    if (xml->opens) {
        const char *name = cli_xml_attribute(xml, "name");
        file->marked =
            !strcasecmp(name, "difficult") || !strcasecmp(name, "ignore")   ? VKS_LABEL_DIFFICULT
            : !strcasecmp(name, "iscrowd") || !strcasecmp(name, "is_crowd") ? VKS_LABEL_CROWD
                                                                            : VKS_LABEL_OBJECT;
    } else if (cli_parse_mark(xml->text, &is_set) && is_set && file->marked > file->label.kind) {
        file->label.kind = file->marked;
    }
}

static cli_exit read_tag(cli_xml *xml, cvat *file) {
    static const char image[] = "/annotations/image/";
    if (cli_xml_opens(xml, "/annotations/track"))
        return cli_bad_labels(xml->reader, xml->line,
                              "this is 'CVAT for video'; export it as 'CVAT for images'");
    if (cli_xml_opens(xml, "/annotations/image"))
        return open_image(xml, file);
    if (strncasecmp(xml->path, image, strlen(image)) != 0)
        return CLI_OK;
    if (xml->name != xml->path + strlen(image)) {
        if (strcmp(xml->name, "attribute") == 0)
            read_attribute(xml, file);
        return CLI_OK;
    }
    if (xml->opens)
        return open_shape(xml, file);
    return file->has_box ? cli_add_box(xml->reader, xml->line, file->picture, file->class_name,
                                       NULL, file->label)
                         : CLI_OK;
}

cli_exit cli_read_cvat(cli_xml *xml) {
    CLI_TRY(cli_require_alone(xml->reader, "CVAT"));
    cvat file = {0};
    while (cli_xml_next(xml))
        CLI_TRY(read_tag(xml, &file));
    return xml->status;
}
