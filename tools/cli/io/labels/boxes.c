/* Keeps the boxes of the classes that are wanted, and checks their units. */
#include "io/labels/reader.h"
#include "support/list.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>
#include <unicase.h>

/* The name without case or Unicode form, in `folded` if it is UTF-8 and fits. */
static const char *fold(const char *name, char folded[PATH_MAX]) {
    if (!cli_is_utf8(name) || strlen(name) >= PATH_MAX)
        return name;
    size_t size = PATH_MAX;
    uint8_t *result = u8_casefold((const uint8_t *)name, strlen(name) + 1, NULL, UNINORM_NFKC,
                                  (uint8_t *)folded, &size);
    if (result == (uint8_t *)folded)
        return folded;
    free(result);
    return name;
}

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

static bool differ_only_in_signs(const char *a, const char *b) {
    for (;; a++, b++) {
        while (ispunct((unsigned char)*a) || isspace((unsigned char)*a))
            a++;
        while (ispunct((unsigned char)*b) || isspace((unsigned char)*b))
            b++;
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static void warn_of_near_miss(cli_label_reader *reader, size_t line, const char *name) {
    const cli_texts *wanted = &reader->dataset->classes;
    char folded[2][PATH_MAX];
    for (size_t i = 0; i < wanted->count; i++)
        if (differ_only_in_signs(fold(name, folded[0]), fold(wanted->values[i], folded[1])))
            cli_warn_of_labels(reader, line, "the class '%.60s' is not '%s', so it is background",
                               name, wanted->values[i]);
}

static cli_exit match_class(const cli_label_reader *reader, size_t line, const char *name,
                            size_t *options) {
    const cli_texts *wanted = &reader->dataset->classes;
    char folded[2][PATH_MAX];
    const char *own = fold(name, folded[0]);
    *options = 0;
    for (size_t i = 0; i < wanted->count; i++) {
        const char *other = wanted->values[i];
        if (!is_ascii(other) && cli_is_utf8(other) && !cli_is_utf8(name))
            return cli_bad_labels(reader, line,
                                  "the class '%.60s' is in another encoding than --class", name);
        if (strcasecmp(own, fold(other, folded[1])) == 0)
            *options |= (size_t)1 << i;
    }
    return CLI_OK;
}

cli_exit cli_declare_class(cli_label_reader *reader, size_t line, const char *name) {
    size_t options = 0;
    CLI_TRY(match_class(reader, line, name, &options));
    reader->classes.named |= options;
    return CLI_OK;
}

static cli_exit note_class(cli_label_reader *reader, size_t line, const char *name,
                           size_t *options) {
    cli_classes *classes = &reader->classes;
    cli_entry *spelling = NULL, *class = NULL;
    CLI_TRY(cli_index_get(&classes->spellings, name, &spelling));
    if (spelling->value == CLI_UNSET) {
        if (classes->spellings.count > CLI_MAX_CLASSES)
            return cli_bad_labels(reader, line, "there are more than %d classes", CLI_MAX_CLASSES);
        CLI_TRY(match_class(reader, line, name, &spelling->value));
        if (!spelling->value)
            warn_of_near_miss(reader, line, name);
        char folded[PATH_MAX];
        CLI_TRY(cli_index_get(&classes->folded, fold(name, folded), &class));
        const size_t used = strlen(classes->listed), count = classes->folded.count;
        if (class->value == CLI_UNSET && count <= CLI_MOST_NAMED + 1)
            (void)snprintf(classes->listed + used, sizeof classes->listed - used, "%s%.60s",
                           used ? ", " : "", count <= CLI_MOST_NAMED ? name : "...");
        class->value = 0;
    }
    *options = spelling->value;
    return CLI_OK;
}

/* Fractions of a picture reach 2 if a centre is taken for a corner. No object is that small. */
static void note_units(cli_label_file *file, size_t line, const cli_label *label) {
    const double far = fmax(label->x + fabs(label->width), label->y + fabs(label->height));
    const bool is_whole = label->x == floor(label->x) && label->y == floor(label->y) &&
                          label->width == floor(label->width) &&
                          label->height == floor(label->height);
    if (far > 2)
        cli_count(&file->in_pixels, line);
    else if (!is_whole && !label->relative)
        cli_count(&file->in_fractions, line);
}

cli_exit cli_add_box(cli_label_reader *reader, size_t line, size_t picture, const char *class_name,
                     const char *number, cli_label label) {
    const cli_texts *wanted = &reader->dataset->classes;
    size_t by_name = 0, by_number = 0;
    note_units(reader->file, line, &label);
    if (*class_name)
        CLI_TRY(note_class(reader, line, class_name, &by_name));
    else if (wanted->count)
        cli_count(&reader->file->classless, line);
    reader->classes.met |= by_name;
    reader->classes.named |= by_name;
    for (size_t i = 0; i < wanted->count && number && !by_name; i++)
        by_number |= (size_t)(strcmp(wanted->values[i], number) == 0) << i;
    if (!wanted->count || by_name || by_number)
        CLI_APPEND(reader->boxes, reader->box_count, (cli_read_box){label, picture, by_number});
    return CLI_OK;
}

cli_exit cli_settle_units(cli_label_reader *reader) {
    const cli_label_file *file = reader->file;
    const size_t line = file->in_fractions.first_line;
    if (!file->in_fractions.count)
        return CLI_OK;
    if (file->in_pixels.count) {
        cli_warn_of_labels(reader, line,
                           "a box seems to be in fractions, but others are in pixels");
        return CLI_OK;
    }
    if (!file->takes_fractions)
        return cli_bad_labels(reader, line,
                              "the boxes are in fractions of the picture; give pixels, or a table "
                              "with xmin,ymin,xmax,ymax or x_center,y_center,w,h");
    for (size_t i = file->first_box; i < reader->box_count; i++)
        reader->boxes[i].label.relative = true;
    return CLI_OK;
}

/* Where classes are digits, "1" may be one's name and another's number. The name wins. */
cli_exit cli_hand_out_boxes(cli_label_reader *reader) {
    for (size_t i = 0; i < reader->box_count; i++) {
        const cli_read_box *box = &reader->boxes[i];
        const size_t by_number = box->by_number & ~reader->classes.named;
        reader->classes.met |= by_number;
        if (box->picture == CLI_NO_PICTURE || (box->by_number && !by_number))
            continue;
        cli_picture *to = &reader->dataset->pictures[box->picture];
        CLI_APPEND(to->labels, to->label_count, box->label);
    }
    free(reader->boxes);
    reader->boxes = NULL;
    reader->box_count = reader->classes.named = 0;
    return CLI_OK;
}

cli_exit cli_check_classes(const cli_label_reader *reader) {
    const cli_texts *wanted = &reader->dataset->classes;
    const cli_classes *classes = &reader->classes;
    if (wanted->count == 0 && classes->folded.count > 1)
        return cli_bad_labels(reader, 0, "there are %zu classes (%s); choose with --class",
                              classes->folded.count, classes->listed);
    for (size_t i = 0; i < wanted->count; i++)
        if (!(classes->met >> i & 1))
            return cli_bad_labels(reader, 0, "no box has the class '%s'; the classes are: %s",
                                  wanted->values[i], *classes->listed ? classes->listed : "none");
    return CLI_OK;
}
