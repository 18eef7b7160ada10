/* LabelMe's JSON: a file for each picture, with its shapes as lists of points. */
#include "io/labels/formats/json.h"
#include "support/list.h"

#include <math.h>
#include <string.h>

typedef struct object {
    cli_bounds bounds;
    vks_label_kind kind;
    const char *class_name;
    size_t line;
} object;

typedef struct labelme {
    cli_label_reader *reader;
    char picture[PATH_MAX];
    double width, height;
    bool has_shapes;
    cli_index classes, groups;
    object *objects;
    size_t count;
} labelme;

static bool read_point(json_object *points, size_t index, double *x, double *y) {
    json_object *point = cli_json_item(points, index);
    *x = cli_json_number(cli_json_item(point, 0));
    *y = cli_json_number(cli_json_item(point, 1));
    return cli_json_length(point) == 2 && !isnan(*x) && !isnan(*y);
}

/* A circle is its centre and a point on its rim. */
static bool add_points(json_object *points, bool is_circle, cli_bounds *bounds) {
    double x = 0, y = 0, centre_x = 0, centre_y = 0;
    if (is_circle) {
        if (!read_point(points, 0, &centre_x, &centre_y) || !read_point(points, 1, &x, &y))
            return false;
        const double radius = hypot(x - centre_x, y - centre_y);
        cli_add_point(bounds, centre_x - radius, centre_y - radius);
        cli_add_point(bounds, centre_x + radius, centre_y + radius);
        return true;
    }
    for (size_t i = 0; i < cli_json_length(points); i++) {
        if (!read_point(points, i, &x, &y))
            return false;
        cli_add_point(bounds, x, y);
    }
    return cli_json_length(points) >= 2;
}

/* Polygons of one class and group are the visible parts of one object. */
static cli_exit find_object(labelme *file, const cli_json *json, bool is_polygon, size_t *index) {
    cli_entry *class = NULL, *group = NULL;
    CLI_TRY(cli_index_get(&file->classes, cli_json_text(cli_json_member(json->value, "label")),
                          &class));
    const double id = cli_json_number(cli_json_member(json->value, "group_id"));
    *index = file->count;
    if (is_polygon && !isnan(id)) {
        char key[PATH_MAX];
        (void)snprintf(key, sizeof key, "%.17g %s", id, class->text);
        CLI_TRY(cli_index_get(&file->groups, key, &group));
        if (group->value == CLI_UNSET)
            group->value = file->count;
        *index = group->value;
    }
    if (*index == file->count)
        CLI_APPEND(file->objects, file->count,
                   (object){.class_name = class->text, .line = json->line});
    return CLI_OK;
}

static cli_exit read_shape(labelme *file, const cli_json *json) {
    const char *type = cli_json_text(cli_json_member(json->value, "shape_type"));
    if (strncmp(type, "point", 5) == 0 || strncmp(type, "line", 4) == 0) {
        cli_count(&file->reader->file->boxless, json->line);
        return CLI_OK;
    }
    size_t index = 0;
    CLI_TRY(find_object(file, json, !*type || strcmp(type, "polygon") == 0, &index));
    object *found = &file->objects[index];
    if (!add_points(cli_json_member(json->value, "points"), strcmp(type, "circle") == 0,
                    &found->bounds))
        return cli_bad_labels(file->reader, json->line,
                              "shapes[%zu] needs points: two or more pairs of numbers",
                              json->index);
    if (cli_json_is_marked(json->value, "difficult") ||
        cli_json_is_marked(cli_json_member(json->value, "flags"), "difficult"))
        found->kind = VKS_LABEL_DIFFICULT;
    return CLI_OK;
}

static cli_exit read_step(labelme *file, const cli_json *json) {
    if (cli_json_is_at(json, "shapes")) {
        file->has_shapes |= json->opens_list;
        return json->is_entry ? read_shape(file, json) : CLI_OK;
    }
    if (json->opens_list)
        return CLI_OK;
    if (cli_json_is_at(json, "imagePath"))
        (void)snprintf(file->picture, sizeof file->picture, "%s", cli_json_text(json->value));
    if (cli_json_is_at(json, "imageWidth"))
        file->width = cli_json_number(json->value);
    if (cli_json_is_at(json, "imageHeight"))
        file->height = cli_json_number(json->value);
    return CLI_OK;
}

static cli_exit read_file(labelme *file, cli_json *json) {
    do
        CLI_TRY(read_step(file, json));
    while (cli_json_next(json));
    CLI_TRY(json->status);
    if (!file->has_shapes)
        return cli_bad_labels(file->reader, 0, "this is not LabelMe: it needs the list 'shapes'");
    for (size_t i = 0; i < file->count; i++) {
        const object *found = &file->objects[i];
        cli_label label = cli_label_around(&found->bounds);
        label.kind = found->kind;
        CLI_TRY(
            cli_add_box(file->reader, found->line, CLI_NO_PICTURE, found->class_name, NULL, label));
    }
    return cli_add_own_picture(file->reader, file->picture,
                               cli_stated_size(file->width, file->height));
}

cli_exit cli_read_labelme(cli_json *json) {
    labelme file = {.reader = json->reader};
    const cli_exit status = read_file(&file, json);
    cli_index_free(&file.classes);
    cli_index_free(&file.groups);
    free(file.objects);
    return status;
}
