/* COCO's JSON. Its three lists may come in any order, so the boxes wait for the end. */
#include "io/labels/formats/json.h"
#include "support/list.h"

#include <math.h>

enum { MAX_ID = 32 };

typedef struct annotation {
    cli_label label;
    const cli_entry *image, *category;
    size_t line;
} annotation;

typedef struct coco {
    cli_label_reader *reader;
    cli_index images;     /* From an id to its picture. */
    cli_index categories; /* From an id to its place in `names`. */
    cli_index spellings;
    const cli_entry **names;
    size_t name_count;
    annotation *annotations;
    size_t count;
    bool has_images, has_annotations;
} coco;

/* An id is a number or a string. Empty if it is neither. */
static const char *id_of(json_object *entry, const char *key, char id[MAX_ID]) {
    json_object *value = cli_json_member(entry, key);
    if (json_object_is_type(value, json_type_int))
        return json_object_get_string(value);
    if (!json_object_is_type(value, json_type_double))
        return cli_json_text(value);
    (void)snprintf(id, MAX_ID, "%.17g", json_object_get_double(value));
    return id;
}

static cli_exit find_id(cli_index *index, const cli_json *json, const char *key,
                        cli_entry **entry) {
    char buffer[MAX_ID];
    const char *id = id_of(json->value, key, buffer);
    return id ? cli_index_get(index, id, entry) : cli_out_of_memory();
}

static cli_exit read_image(coco *file, const cli_json *json) {
    cli_entry *image = NULL;
    CLI_TRY(find_id(&file->images, json, "id", &image));
    const char *name = cli_json_text(cli_json_member(json->value, "file_name"));
    if (!*image->text || !*name)
        return cli_bad_labels(file->reader, json->line, "images[%zu] needs an id and a file_name",
                              json->index);
    if (image->value != CLI_UNSET)
        return cli_bad_labels(file->reader, json->line, "two images have the id %s", image->text);
    const vks_size size = cli_stated_size(cli_json_number(cli_json_member(json->value, "width")),
                                          cli_json_number(cli_json_member(json->value, "height")));
    return cli_add_picture(file->reader,
                           (cli_picture_name){name, .stated_size = size, .line = json->line},
                           &image->value);
}

static cli_exit read_category(coco *file, const cli_json *json) {
    const char *name = cli_json_text(cli_json_member(json->value, "name"));
    if (!*name)
        return CLI_OK;
    cli_entry *category = NULL, *spelling = NULL;
    CLI_TRY(find_id(&file->categories, json, "id", &category));
    CLI_TRY(cli_index_get(&file->spellings, name, &spelling));
    if (category->value != CLI_UNSET && file->names[category->value] != spelling)
        return cli_bad_labels(file->reader, json->line, "two categories have the id %s",
                              category->text);
    category->value = file->name_count;
    CLI_APPEND(file->names, file->name_count, spelling); // NOLINT(bugprone-sizeof-expression)
    return cli_declare_class(file->reader, json->line, name);
}

static cli_exit read_annotation(coco *file, const cli_json *json) {
    json_object *box = cli_json_member(json->value, "bbox");
    cli_label label = {.x = cli_json_number(cli_json_item(box, 0)),
                       .y = cli_json_number(cli_json_item(box, 1)),
                       .width = cli_json_number(cli_json_item(box, 2)),
                       .height = cli_json_number(cli_json_item(box, 3))};
    if (cli_json_length(box) != 4 || isnan(label.x + label.y + label.width + label.height))
        return cli_bad_labels(file->reader, json->line,
                              "annotations[%zu] needs a bbox of 4 numbers", json->index);
    /* CVAT writes a turned box upright, with its angle as an attribute. */
    const double degrees =
        cli_json_number(cli_json_member(cli_json_member(json->value, "attributes"), "rotation"));
    label = cli_turned_label(label, isnan(degrees) ? 0 : degrees, false);
    if (cli_json_is_marked(json->value, "iscrowd"))
        label.kind = VKS_LABEL_CROWD;
    else if (cli_json_is_marked(json->value, "ignore") ||
             cli_json_is_marked(json->value, "difficult"))
        label.kind = VKS_LABEL_DIFFICULT;
    cli_entry *image = NULL, *category = NULL;
    CLI_TRY(find_id(&file->images, json, "image_id", &image));
    CLI_TRY(find_id(&file->categories, json, "category_id", &category));
    CLI_APPEND(file->annotations, file->count, (annotation){label, image, category, json->line});
    return CLI_OK;
}

static cli_exit read_step(coco *file, const cli_json *json) {
    if (cli_json_is_at(json, "images")) {
        file->has_images |= json->opens_list;
        return json->is_entry ? read_image(file, json) : CLI_OK;
    }
    if (cli_json_is_at(json, "annotations")) {
        file->has_annotations |= json->opens_list;
        return json->is_entry ? read_annotation(file, json) : CLI_OK;
    }
    return json->is_entry && cli_json_is_at(json, "categories") ? read_category(file, json)
                                                                : CLI_OK;
}

static cli_exit add_boxes(const coco *file) {
    for (size_t i = 0; i < file->count; i++) {
        const annotation *box = &file->annotations[i];
        const char *id = box->category->text;
        if (box->image->value == CLI_UNSET)
            return cli_bad_labels(file->reader, box->line,
                                  "annotations[%zu] has the image_id '%s', which no image has", i,
                                  box->image->text);
        const size_t named = box->category->value;
        CLI_TRY(cli_add_box(file->reader, box->line, box->image->value,
                            named == CLI_UNSET ? id : file->names[named]->text, id, box->label));
    }
    return CLI_OK;
}

static cli_exit read_lists(coco *file, cli_json *json) {
    do
        CLI_TRY(read_step(file, json));
    while (cli_json_next(json));
    CLI_TRY(json->status);
    if (!file->has_images || !file->has_annotations)
        return cli_bad_labels(file->reader, 0,
                              "this is not COCO: it needs the lists 'images' and 'annotations'");
    return add_boxes(file);
}

cli_exit cli_read_coco(cli_json *json) {
    CLI_TRY(cli_require_alone(json->reader, "COCO"));
    coco file = {.reader = json->reader};
    const cli_exit status = read_lists(&file, json);
    cli_index_free(&file.images);
    cli_index_free(&file.categories);
    cli_index_free(&file.spellings);
    free(file.names);
    free(file.annotations);
    return status;
}
