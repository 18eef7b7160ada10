#include "io/labels/formats/columns.h"

#include <ctype.h>
#include <string.h>

enum { MAX_HEADING = 64 };

/* Each horizontal one is followed by its vertical twin. */
typedef enum meaning {
    X,
    Y,
    LEFT,
    TOP,
    RIGHT,
    BOTTOM,
    CENTRE_X,
    CENTRE_Y,
    BOX_WIDTH,
    BOX_HEIGHT,
    WIDTH,
    HEIGHT,
    PICTURE_WIDTH,
    PICTURE_HEIGHT,
    IMAGE,
    CLASS,
    CLASS_NUMBER,
    MAYBE_CLASS, /* It may as well be the annotator or a person, so only --class makes it count. */
    DIFFICULT,
    CROWD,
    THIRD_CORNER,
    MEANING_COUNT
} meaning;

/* In lower case, with only letters and digits. An earlier name wins over a later one. */
static const char *const names[MEANING_COUNT] = {
    [X] = " x bboxx boxx ",
    [Y] = " y bboxy boxy ",
    [LEFT] = " xmin x0 x1 left minx xtl bbleft bboxleft bboxxmin bboxx1 roix1 startx ",
    [TOP] = " ymin y0 y1 top miny ytl bbtop bboxtop bboxymin bboxy1 roiy1 starty ",
    [RIGHT] = " xmax x2 right maxx xbr bboxright bboxxmax bboxx2 roix2 endx x1 ",
    [BOTTOM] = " ymax y2 bottom maxy ybr bboxbottom bboxymax bboxy2 roiy2 endy y1 ",
    [CENTRE_X] = " xcenter centerx xcentre centrex cx xc ",
    [CENTRE_Y] = " ycenter centery ycentre centrey cy yc ",
    [BOX_WIDTH] = " bboxwidth bboxw boxwidth boxw bbwidth w ",
    [BOX_HEIGHT] = " bboxheight bboxh boxheight boxh bbheight h ",
    [WIDTH] = " width ",
    [HEIGHT] = " height ",
    [PICTURE_WIDTH] = " imagewidth imgwidth imagew imgw ",
    [PICTURE_HEIGHT] = " imageheight imgheight imageh imgh ",
    [IMAGE] =
        " image filename file imagepath filepath path imagename imagefile img imgname imageid ",
    [CLASS] = " class classname label labelname category categoryname classlabel classes labels ",
    [CLASS_NUMBER] = " classid categoryid labelid cls ",
    [MAYBE_CLASS] = " name type object objectname objecttype tag species ",
    [DIFFICULT] = " difficult ignore ",
    [CROWD] = " iscrowd crowd isgroupof ",
    [THIRD_CORNER] = " x3 "};

typedef struct header {
    int places[MEANING_COUNT];
    const char *repeated[MEANING_COUNT]; /* A heading that stands twice, or NULL. */
    meaning origin, extent;              /* Of a box; MEANING_COUNT if there is none. */
} header;

/* Where the heading stands among the meaning's names, or NULL. A unit in brackets is ignored. */
static const char *find_name(meaning which, const char *heading) {
    char name[MAX_HEADING + 3] = " ";
    size_t length = 1;
    for (; *heading && !strchr("([", *heading) && length <= MAX_HEADING; heading++)
        if (isalnum((unsigned char)*heading))
            name[length++] = (char)tolower((unsigned char)*heading);
    name[length] = ' ';
    return strstr(names[which], name);
}

static void place(header *read, meaning which, char *const *cells, int count) {
    const char *best = NULL;
    read->places[which] = CLI_ABSENT;
    for (int i = 0; i < count; i++) {
        const char *name = find_name(which, cells[i]);
        if (name && name == best)
            read->repeated[which] = cells[i];
        if (name && (!best || name < best)) {
            best = name;
            read->places[which] = i;
        }
    }
}

static bool has(const header *read, meaning pair) {
    return read->places[pair] != CLI_ABSENT && read->places[pair + 1] != CLI_ABSENT;
}

/* x1 is the left edge beside x2 or a width, and the right one beside x0. Beside corners, a width
 * and height are not the box's own. */
static header study(char *const *cells, int count) {
    header read = {.origin = MEANING_COUNT, .extent = MEANING_COUNT};
    for (meaning which = 0; which < MEANING_COUNT; which++)
        place(&read, which, cells, count);
    for (meaning edge = LEFT; edge <= TOP; edge++)
        if (read.places[edge] == read.places[edge + 2])
            read.places[edge + 2] = CLI_ABSENT;
    if (has(&read, CENTRE_X))
        read.origin = CENTRE_X;
    if (has(&read, X) || has(&read, LEFT))
        read.origin = has(&read, X) ? X : LEFT;
    if (has(&read, BOX_WIDTH) || has(&read, WIDTH))
        read.extent = has(&read, BOX_WIDTH) ? BOX_WIDTH : WIDTH;
    if (has(&read, RIGHT) &&
        (read.origin == LEFT || (read.origin == X && read.extent != BOX_WIDTH)))
        read.extent = RIGHT;
    return read;
}

static bool names_image(char *const *cells, int count) {
    for (int i = 0; i < count; i++)
        if (find_name(IMAGE, cells[i]))
            return true;
    return false;
}

static bool names_box(char *const *cells, int count) {
    const header read = study(cells, count);
    return read.origin != MEANING_COUNT && read.extent != MEANING_COUNT;
}

bool cli_is_header(char *const *cells, int count) {
    return names_image(cells, count) && names_box(cells, count);
}

const char *cli_header_lacks(char *const *cells, int count) {
    const bool has_box = names_box(cells, count);
    if (count < 2 || has_box == names_image(cells, count))
        return NULL;
    return has_box ? "a column for the picture" : "a column for each of a box's four numbers";
}

static bool has_heading(char *const *cells, int count, const char *name) {
    for (int i = 0; i < count; i++) {
        const char *found = find_name(LEFT, cells[i]);
        if (found && strncmp(found, name, strlen(name)) == 0)
            return true;
    }
    return false;
}

static cli_exit check_header(const cli_label_reader *reader, size_t line, char *const *cells,
                             int count, const header *read) {
    const char *left = cells[read->places[read->origin]];
    for (meaning which = 0; which < MEANING_COUNT; which++)
        if (read->repeated[which] && which != MAYBE_CLASS)
            return cli_bad_labels(reader, line, "two columns are named '%s'",
                                  read->repeated[which]);
    if (has(read, X) && has(read, LEFT))
        return cli_bad_labels(reader, line,
                              "both '%s' and '%s' could be a box's left edge; remove one", left,
                              cells[read->places[LEFT]]);
    const bool is_numbered = read->extent == RIGHT && strchr(cells[read->places[RIGHT]], '2');
    if (is_numbered && (read->places[THIRD_CORNER] != CLI_ABSENT ||
                        (has_heading(cells, count, " x0 ") && has_heading(cells, count, " x1 "))))
        return cli_bad_labels(reader, line,
                              "the columns number more than two corners; give a box's bounds as "
                              "xmin,ymin,xmax,ymax");
    if (strchr(left, '%'))
        return cli_bad_labels(reader, line, "'%s' is in per cent; give pixels", left);
    return CLI_OK;
}

static void choose_picture_size(const header *read, cli_columns *columns) {
    const meaning size = has(read, PICTURE_WIDTH) ? PICTURE_WIDTH : WIDTH;
    const bool is_stated = has(read, size) && size != read->extent;
    columns->picture_size[0] = is_stated ? read->places[size] : CLI_ABSENT;
    columns->picture_size[1] = is_stated ? read->places[size + 1] : CLI_ABSENT;
    columns->size_may_be_the_box = size == WIDTH;
}

cli_exit cli_read_header(const cli_label_reader *reader, size_t line, char *const *cells, int count,
                         cli_columns *columns) {
    const header read = study(cells, count);
    const int *places = read.places;
    CLI_TRY(check_header(reader, line, cells, count, &read));
    *columns = (cli_columns){.count = count,
                             .form = read.extent == RIGHT      ? CLI_CORNERS
                                     : read.origin == CENTRE_X ? CLI_CENTRE_AND_SIZE
                                                               : CLI_CORNER_AND_SIZE,
                             .image = places[IMAGE],
                             .box = {places[read.origin], places[read.origin + 1],
                                     places[read.extent], places[read.extent + 1]},
                             .class_name = places[CLASS],
                             .class_number = places[CLASS_NUMBER],
                             .difficult = places[DIFFICULT],
                             .crowd = places[CROWD]};
    if (columns->class_name == CLI_ABSENT && columns->class_number == CLI_ABSENT &&
        reader->dataset->classes.count)
        columns->class_name = places[MAYBE_CLASS];
    choose_picture_size(&read, columns);
    return CLI_OK;
}

static bool is_used(const cli_columns *columns, int place) {
    const int used[] = {columns->image,           columns->box[0],     columns->box[1],
                        columns->box[2],          columns->box[3],     columns->picture_size[0],
                        columns->picture_size[1], columns->class_name, columns->class_number,
                        columns->difficult,       columns->crowd};
    for (size_t i = 0; i < CLI_COUNT(used); i++)
        if (used[i] == place)
            return true;
    return false;
}

void cli_name_ignored_columns(const cli_label_reader *reader, char *const *cells,
                              const cli_columns *columns) {
    char ignored[1024] = "";
    for (int i = 0; i < columns->count; i++) {
        const size_t used = strlen(ignored);
        if (*cells[i] && !is_used(columns, i))
            (void)snprintf(ignored + used, sizeof ignored - used, "%s'%.60s'", used ? ", " : "",
                           cells[i]);
    }
    if (*ignored)
        (void)cli_bad_labels(reader, 0, "columns that are ignored: %s", ignored);
}
