/* The readers of the label formats. Each reads the reader's current file. */
#ifndef CLI_LABELS_FORMATS_H
#define CLI_LABELS_FORMATS_H

#include "io/labels/reader.h"

cli_format_reader cli_read_csv;
bool cli_has_csv_header(const char *text);

cli_format_reader cli_read_xml;  /* Pascal VOC, CVAT or imglab. */
cli_format_reader cli_read_json; /* COCO or LabelMe. */

/* The names of pictures, which have VOC or YOLO files. */
cli_format_reader cli_read_picture_list;

/* One picture's boxes. An empty text looks like them too. */
cli_format_reader cli_read_yolo;
bool cli_looks_like_yolo(const char *text);

/* A YOLO data set's description, which leads to its splits: data.yaml or obj.data. */
cli_format_reader cli_read_yolo_yaml, cli_read_darknet_data;
bool cli_is_yolo_description(const char *path);

/* YOLO's classes, which last until they are forgotten. */
cli_exit cli_read_yolo_names(cli_label_reader *reader, const char *path);
cli_exit cli_name_yolo_class(cli_label_reader *reader, size_t line, size_t number,
                             const char *name);
cli_format_reader cli_read_yolo_yaml_names;
bool cli_is_yolo_names(const char *path);
void cli_forget_yolo_description(cli_label_reader *reader);

/* Looks for the classes near the current file, unless they are known. */
cli_exit cli_find_yolo_names(cli_label_reader *reader);

#endif
