/* Steps through an XML file's tags, and keeps little of it in memory. */
#ifndef CLI_LABELS_XML_H
#define CLI_LABELS_XML_H

#include "io/labels/reader.h"

typedef struct cli_xml {
    cli_label_reader *reader;
    cli_exit status;

    /* The tag. An empty element opens and closes like any other. */
    bool opens;
    const char *name;
    size_t line;
    char path[1024];     /* As "/annotation/object". */
    char text[PATH_MAX]; /* At a closing tag, the element's text. Any more is cut. */

    struct _xmlTextReader *parser; // NOLINT(bugprone-reserved-identifier,cert-dcl*): libxml2's.
    bool is_empty, has_ended;
    char fault[200];
    size_t fault_line;
} cli_xml;

/* False at the end, and after a failure, which is left in `status`. */
bool cli_xml_next(cli_xml *xml);

/* Whether the tag is that of a whole path, in any letter case. */
bool cli_xml_opens(const cli_xml *xml, const char *path);
bool cli_xml_closes(const cli_xml *xml, const char *path);

/* Of an opening tag, until the next step. Empty if it is missing. */
const char *cli_xml_attribute(cli_xml *xml, const char *name);

/* These two report a value that does not fit, under its name. */
cli_exit cli_xml_mark(const cli_xml *xml, const char *name, const char *text, bool *value);
cli_exit cli_xml_numbers(cli_xml *xml, const char *const *attributes, size_t count, double *values);

/* From the attributes width and height. */
vks_size cli_xml_stated_size(cli_xml *xml);

/* Each begins after the root has opened. */
cli_exit cli_read_voc(cli_xml *xml);
cli_exit cli_read_cvat(cli_xml *xml);
cli_exit cli_read_imglab(cli_xml *xml);

#endif
