/* COCO's JSON. */
#include "io/labels/reader.h"

#include <jansson.h>
#include <math.h>

enum { MAX_ID = 256 };

typedef struct coco {
    cli_label_reader *reader;
    json_t *pictures;   /* From an image's id to its place in the dataset. */
    json_t *categories; /* From a category's id to its name. */
} coco;

/* Some tools write numbers as strings. NaN if it is neither. */
static double number_of(const json_t *value) {
    double number = 0;
    if (json_is_number(value))
        return json_number_value(value);
    const char *text = json_string_value(value);
    return text && cli_parse_coordinate(text, &number) ? number : (double)NAN;
}

/* An id is a number or a string. Empty if it is neither. */
static const char *id_of(const json_t *entry, const char *key, char id[MAX_ID]) {
    const json_t *value = json_object_get(entry, key);
    if (json_is_integer(value))
        (void)snprintf(id, MAX_ID, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        (void)snprintf(id, MAX_ID, "%.17g", json_real_value(value));
    else
        return json_is_string(value) ? json_string_value(value) : "";
    return id;
}

static cli_exit read_image(const coco *file, size_t index, const json_t *image) {
    char buffer[MAX_ID];
    const char *id = id_of(image, "id", buffer);
    const char *name = json_string_value(json_object_get(image, "file_name"));
    if (!*id || !name || !*name)
        return cli_bad_labels(file->reader, 0, "images[%zu] needs an id and a file_name", index);
    if (json_object_get(file->pictures, id))
        return cli_bad_labels(file->reader, 0, "two images have the id %s", id);
    const json_int_t place = (json_int_t)file->reader->dataset->count;
    if (json_object_set_new(file->pictures, id, json_integer(place)) != 0)
        return cli_out_of_memory();
    return cli_add_picture(file->reader, name, false,
                           cli_stated_size(number_of(json_object_get(image, "width")),
                                           number_of(json_object_get(image, "height"))));
}

static bool is_marked(const json_t *annotation, const char *key) {
    const json_t *value = json_object_get(annotation, key);
    return json_is_true(value) || number_of(value) > 0;
}

static cli_exit read_annotation(const coco *file, size_t index, const json_t *annotation) {
    char buffer[MAX_ID];
    const char *id = id_of(annotation, "image_id", buffer);
    const json_t *picture = json_object_get(file->pictures, id);
    if (!picture)
        return cli_bad_labels(file->reader, 0,
                              "annotations[%zu] has the image_id '%s', which no image has", index,
                              id);
    const json_t *box = json_object_get(annotation, "bbox");
    cli_label label = {.x = number_of(json_array_get(box, 0)),
                       .y = number_of(json_array_get(box, 1)),
                       .width = number_of(json_array_get(box, 2)),
                       .height = number_of(json_array_get(box, 3))};
    if (json_array_size(box) != 4 || isnan(label.x + label.y + label.width + label.height))
        return cli_bad_labels(file->reader, 0, "annotations[%zu] needs a bbox of 4 numbers", index);
    if (is_marked(annotation, "iscrowd"))
        label.kind = VKS_LABEL_CROWD;
    else if (is_marked(annotation, "ignore") || is_marked(annotation, "difficult"))
        label.kind = VKS_LABEL_DIFFICULT;
    id = id_of(annotation, "category_id", buffer);
    const char *name = json_string_value(json_object_get(file->categories, id));
    return cli_add_label(file->reader, (size_t)json_integer_value(picture), name ? name : id, id,
                         label);
}

static cli_exit read_document(const coco *file, const json_t *root) {
    const json_t *images = json_object_get(root, "images");
    const json_t *annotations = json_object_get(root, "annotations");
    const json_t *categories = json_object_get(root, "categories");
    if (!json_is_array(images) || !json_is_array(annotations))
        return cli_bad_labels(file->reader, 0,
                              "this is not COCO: it needs the lists 'images' and 'annotations'");
    for (size_t i = 0; i < json_array_size(categories); i++) {
        char buffer[MAX_ID];
        const json_t *category = json_array_get(categories, i);
        json_t *name = json_object_get(category, "name");
        if (name && json_object_set(file->categories, id_of(category, "id", buffer), name) != 0)
            return cli_out_of_memory();
    }
    for (size_t i = 0; i < json_array_size(images); i++)
        CLI_TRY(read_image(file, i, json_array_get(images, i)));
    for (size_t i = 0; i < json_array_size(annotations); i++)
        CLI_TRY(read_annotation(file, i, json_array_get(annotations, i)));
    return CLI_OK;
}

cli_exit cli_read_coco(cli_label_reader *reader) {
    json_error_t error;
    json_t *root = json_loadb(reader->text, reader->size, JSON_REJECT_DUPLICATES, &error);
    if (!root)
        return cli_bad_labels(reader, error.line > 0 ? (size_t)error.line : 0, "bad JSON: %s",
                              error.text);
    const coco file = {reader, json_object(), json_object()};
    const cli_exit status =
        file.pictures && file.categories ? read_document(&file, root) : cli_out_of_memory();
    json_decref(file.pictures);
    json_decref(file.categories);
    json_decref(root);
    return status;
}
