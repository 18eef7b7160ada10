/* The XML of dlib's imglab. */
#include "io/labels/formats/xml.h"

#include <string.h>

typedef struct imglab {
    size_t picture;
    cli_label label;
    char class_name[PATH_MAX];
} imglab;

static cli_exit open_image(cli_xml *xml, imglab *file) {
    const cli_picture_name name = {cli_xml_attribute(xml, "file"),
                                   .stated_size = cli_xml_stated_size(xml), .line = xml->line};
    CLI_TRY(xml->status);
    if (!*name.name)
        return cli_bad_labels(xml->reader, xml->line, "the <image> names no file");
    return cli_add_picture(xml->reader, name, &file->picture);
}

static cli_exit open_box(cli_xml *xml, imglab *file) {
    static const char *const names[] = {"left", "top", "width", "height"};
    double sides[4];
    bool ignored = false;
    CLI_TRY(cli_xml_numbers(xml, names, 4, sides));
    CLI_TRY(cli_xml_mark(xml, "ignore", cli_xml_attribute(xml, "ignore"), &ignored));
    file->label = (cli_label){sides[0], sides[1], sides[2], sides[3],
                              .kind = ignored ? VKS_LABEL_DIFFICULT : VKS_LABEL_OBJECT};
    *file->class_name = '\0';
    return CLI_OK;
}

cli_exit cli_read_imglab(cli_xml *xml) {
    CLI_TRY(cli_require_alone(xml->reader, "imglab"));
    imglab file = {0};
    while (cli_xml_next(xml)) {
        if (cli_xml_opens(xml, "/dataset/images/image"))
            CLI_TRY(open_image(xml, &file));
        else if (cli_xml_opens(xml, "/dataset/images/image/box"))
            CLI_TRY(open_box(xml, &file));
        else if (cli_xml_closes(xml, "/dataset/images/image/box/label"))
            memcpy(file.class_name, xml->text, strlen(xml->text) + 1);
        else if (cli_xml_closes(xml, "/dataset/images/image/box"))
            CLI_TRY(cli_add_box(xml->reader, xml->line, file.picture, file.class_name, NULL,
                                file.label));
    }
    return xml->status;
}
