/* libxml2 follows the encoding that a file declares. It is not asked to load a DTD or to replace
 * entities, so it opens nothing. */
#include "io/labels/formats/xml.h"

#include "io/labels/formats/formats.h"

#include <libxml/xmlreader.h>
#include <string.h>
#include <strings.h>

#if LIBXML_VERSION >= 21200
typedef const xmlError *xml_fault;
#else
typedef xmlError *xml_fault;
#endif

/* The first fault is the cause of the others. */
static void note_fault(void *user, xml_fault fault) {
    cli_xml *xml = user;
    if (fault->level < XML_ERR_ERROR || fault->domain == XML_FROM_NAMESPACE || *xml->fault)
        return;
    const char *message = fault->code == XML_ERR_NO_MEMORY ? "out of memory"
                          /* The streaming parser calls this extra content, even when too little. */
                          : fault->code == XML_ERR_DOCUMENT_END
                              ? "the file is cut short, or goes on after its last tag"
                          : fault->message ? fault->message
                                           : "it is damaged";
    (void)snprintf(xml->fault, sizeof xml->fault, "%.*s", (int)strcspn(message, "\n"), message);
    xml->fault_line = fault->line > 0 ? (size_t)fault->line : 0;
}

static bool fail(cli_xml *xml, cli_exit status) {
    xml->status = status;
    return false;
}

static bool open_element(cli_xml *xml, const xmlNode *node) {
    const size_t used = strlen(xml->path), room = sizeof xml->path - used;
    if (xmlTextReaderDepth(xml->parser) >= CLI_MAX_LABEL_NESTING ||
        (size_t)snprintf(xml->path + used, room, "/%s", (const char *)node->name) >= room)
        return fail(xml, cli_bad_labels(xml->reader, xml->line,
                                        "the nesting is beyond the limit of %d levels, or of %zu "
                                        "bytes in their names",
                                        CLI_MAX_LABEL_NESTING, sizeof xml->path));
    xml->name = xml->path + used + 1;
    xml->opens = true;
    xml->is_empty = xmlTextReaderIsEmptyElement(xml->parser) == 1;
    *xml->text = '\0';
    return true;
}

static bool close_element(cli_xml *xml) {
    const char *trimmed = cli_trim(xml->text);
    memmove(xml->text, trimmed, strlen(trimmed) + 1);
    xml->name = strrchr(xml->path, '/') + 1;
    xml->opens = xml->is_empty = false;
    xml->has_ended = xml->name == xml->path + 1;
    return true;
}

static void add_text(cli_xml *xml, const xmlNode *node) {
    const size_t used = strlen(xml->text);
    if (node->content)
        strncat(xml->text, (const char *)node->content, sizeof xml->text - used - 1);
}

bool cli_xml_next(cli_xml *xml) {
    if (xml->status != CLI_OK)
        return false;
    if (xml->is_empty)
        return close_element(xml);
    if (!xml->opens && *xml->path)
        *strrchr(xml->path, '/') = *xml->text = '\0';
    int result = 0;
    while ((result = xmlTextReaderRead(xml->parser)) == 1) {
        const int type = xmlTextReaderNodeType(xml->parser);
        const xmlNode *node = xmlTextReaderCurrentNode(xml->parser);
        if (type == XML_READER_TYPE_ELEMENT || type == XML_READER_TYPE_END_ELEMENT) {
            const long line = xmlGetLineNo(node);
            xml->line = line > 0 ? (size_t)line : 0;
            return type == XML_READER_TYPE_ELEMENT ? open_element(xml, node) : close_element(xml);
        }
        if (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE ||
            node->type == XML_ENTITY_REF_NODE)
            add_text(xml, node);
    }
    if (result == 0 && xml->has_ended)
        return false;
    return fail(xml, cli_bad_labels(xml->reader, xml->fault_line, "bad XML: %s",
                                    *xml->fault ? xml->fault : "the file is cut short"));
}

bool cli_xml_opens(const cli_xml *xml, const char *path) {
    return xml->opens && strcasecmp(xml->path, path) == 0;
}

bool cli_xml_closes(const cli_xml *xml, const char *path) {
    return !xml->opens && strcasecmp(xml->path, path) == 0;
}

const char *cli_xml_attribute(cli_xml *xml, const char *name) {
    const xmlAttr *attribute = xmlTextReaderCurrentNode(xml->parser)->properties;
    while (attribute && strcmp((const char *)attribute->name, name) != 0)
        attribute = attribute->next;
    const xmlNode *value = attribute ? attribute->children : NULL;
    if (value && (value->next || value->type != XML_TEXT_NODE) && xml->status == CLI_OK)
        xml->status = cli_bad_labels(xml->reader, xml->line,
                                     "%s uses an entity; write the text itself", name);
    return value && value->content && xml->status == CLI_OK ? (const char *)value->content : "";
}

cli_exit cli_xml_mark(const cli_xml *xml, const char *name, const char *text, bool *value) {
    if (cli_parse_mark(text, value))
        return CLI_OK;
    return cli_bad_labels(xml->reader, xml->line, "%s is '%.40s'; it must be 0 or 1", name, text);
}

cli_exit cli_xml_numbers(cli_xml *xml, const char *const *attributes, size_t count,
                         double *values) {
    for (size_t i = 0; i < count; i++) {
        const char *text = cli_xml_attribute(xml, attributes[i]);
        CLI_TRY(xml->status);
        if (!cli_parse_coordinate(text, &values[i]))
            return cli_bad_labels(xml->reader, xml->line,
                                  "%s of the <%s> is '%.40s'; it must be a number", attributes[i],
                                  xml->name, text);
    }
    return CLI_OK;
}

vks_size cli_xml_stated_size(cli_xml *xml) {
    double width = 0, height = 0;
    return cli_parse_coordinate(cli_xml_attribute(xml, "width"), &width) &&
                   cli_parse_coordinate(cli_xml_attribute(xml, "height"), &height)
               ? cli_stated_size(width, height)
               : (vks_size){0};
}

static cli_exit read_root(cli_xml *xml) {
    if (!cli_xml_next(xml))
        return xml->status;
    if (cli_xml_opens(xml, "/annotation"))
        return cli_read_voc(xml);
    if (cli_xml_opens(xml, "/annotations"))
        return cli_read_cvat(xml);
    if (cli_xml_opens(xml, "/dataset"))
        return cli_read_imglab(xml);
    return cli_bad_labels(xml->reader, xml->line,
                          "the root is <%s>; Pascal VOC's is <annotation>, CVAT's <annotations> "
                          "and imglab's <dataset>",
                          xml->name);
}

cli_exit cli_read_xml(cli_label_reader *reader) {
    cli_xml xml = {.reader = reader};
    xmlSetStructuredErrorFunc(&xml, note_fault);
    xml.parser = xmlReaderForMemory(reader->file->text, (int)reader->file->size, NULL, NULL,
                                    XML_PARSE_NONET | XML_PARSE_BIG_LINES);
    const cli_exit status = xml.parser ? read_root(&xml) : cli_out_of_memory();
    xmlFreeTextReader(xml.parser);
    xmlSetStructuredErrorFunc(NULL, NULL);
    return status;
}
