/* Boxes in a table, whose header names the columns and shows the delimiter. */
#include "io/labels/reader.h"

#include <csv.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COLUMNS = 256, MAX_TITLE_ROWS = 50, MAX_NAME = 64, ABSENT = -1 };

typedef enum column {
    IMAGE,
    X,
    Y,
    WIDTH,
    HEIGHT,
    LEFT,
    TOP,
    RIGHT,
    BOTTOM,
    CLASS,
    DIFFICULT,
    CROWD,
    COLUMN_COUNT
} column;

/* In lower case, with only letters and digits. An earlier name wins over a later one. */
static const char *const column_names[COLUMN_COUNT] = {
    [IMAGE] = " image filename file imagepath filepath path imagename imagefile img imageid ",
    [X] = " x bboxx ",
    [Y] = " y bboxy ",
    [WIDTH] = " w bboxwidth bboxw width ",
    [HEIGHT] = " h bboxheight bboxh height ",
    [LEFT] = " xmin x0 x1 left minx ",
    [TOP] = " ymin y0 y1 top miny ",
    [RIGHT] = " xmax x2 right maxx ",
    [BOTTOM] = " ymax y2 bottom maxy ",
    [CLASS] = " class classname label labelname category classid categoryid ",
    [DIFFICULT] = " difficult ignore ",
    [CROWD] = " iscrowd crowd "};

typedef struct table {
    cli_label_reader *reader;
    unsigned char delimiter;
    cli_exit status;
    size_t line, row_count;
    char *cells[MAX_COLUMNS];
    int cell_count;

    int header_width; /* 0 until the header is found. */
    int places[COLUMN_COUNT];
    column sides[4];   /* x, y, and the width and height or the far corner. */
    char decimal_mark; /* Once a number has shown it. */
    size_t doubtful_line;
    char doubtful[MAX_NAME]; /* The first number whose mark might group thousands. */
} table;

static const char *cell(const table *rows, column which) {
    const int place = rows->places[which];
    return place != ABSENT && place < rows->cell_count ? rows->cells[place] : "";
}

/* Where the heading stands among the column's names, or NULL. A unit in brackets is ignored. */
static const char *find_name(column which, const char *heading) {
    char name[MAX_NAME + 3] = " ";
    size_t length = 1;
    for (; *heading && !strchr("([", *heading) && length <= MAX_NAME; heading++)
        if (isalnum((unsigned char)*heading))
            name[length++] = (char)tolower((unsigned char)*heading);
    name[length] = ' ';
    return strstr(column_names[which], name);
}

/* Returns a heading that stands twice, or NULL. */
static const char *place_columns(table *rows) {
    const char *repeated = NULL;
    for (column which = 0; which < COLUMN_COUNT; which++) {
        const char *best = NULL;
        rows->places[which] = ABSENT;
        for (int i = 0; i < rows->cell_count; i++) {
            const char *name = find_name(which, rows->cells[i]);
            if (name && name == best)
                repeated = rows->cells[i];
            if (name && (!best || name < best)) {
                best = name;
                rows->places[which] = i;
            }
        }
    }
    return repeated;
}

static bool has(const table *rows, column first, column second) {
    return rows->places[first] != ABSENT && rows->places[second] != ABSENT;
}

/* Beside corners, a width and height are the picture's, as TensorFlow's tables have them. */
static cli_exit try_header(table *rows) {
    const char *repeated = place_columns(rows);
    const bool has_corners = has(rows, LEFT, TOP) && has(rows, RIGHT, BOTTOM);
    const bool has_origin = has(rows, X, Y) || has(rows, LEFT, TOP);
    if (rows->places[IMAGE] == ABSENT || !(has_corners || (has_origin && has(rows, WIDTH, HEIGHT))))
        return CLI_OK;
    if (repeated)
        return cli_bad_labels(rows->reader, rows->line, "two columns are named '%s'", repeated);
    if (has(rows, X, Y) && has(rows, LEFT, TOP))
        return cli_bad_labels(rows->reader, rows->line,
                              "both '%s' and '%s' could be a box's left edge; remove one",
                              cell(rows, X), cell(rows, LEFT));
    rows->sides[0] = has(rows, X, Y) ? X : LEFT;
    rows->sides[1] = has(rows, X, Y) ? Y : TOP;
    rows->sides[2] = has_corners ? RIGHT : WIDTH;
    rows->sides[3] = has_corners ? BOTTOM : HEIGHT;
    rows->header_width = rows->cell_count;
    return CLI_OK;
}

/* Whether the number could also be a coordinate with its thousands grouped, as 1,234 could. */
static bool may_group_thousands(const table *rows, const char *text, const char *mark) {
    const long thousands = strtol(text, NULL, 10);
    return (*mark == ',' || rows->delimiter == ';') && strlen(mark + 1) == 3 && thousands >= 1 &&
           thousands <= VKS_FRAME_MAX_SIDE / 1000;
}

static cli_exit read_number(table *rows, const char *text, double *value) {
    char plain[MAX_NAME];
    const bool fits = snprintf(plain, sizeof plain, "%s", text) < (int)sizeof plain;
    const char *mark = strpbrk(text, ".,");
    if (fits && mark)
        plain[mark - text] = '.';
    if (!fits || !cli_parse_coordinate(plain, value))
        return cli_bad_labels(rows->reader, rows->line, "a coordinate is '%.40s'; %s", text,
                              *text ? "write a plain number of pixels" : "a box needs all four");
    if (!mark)
        return CLI_OK;
    if (!may_group_thousands(rows, text, mark)) {
        rows->decimal_mark = *mark;
    } else if (!rows->doubtful_line) {
        rows->doubtful_line = rows->line;
        (void)snprintf(rows->doubtful, sizeof rows->doubtful, "%s", text);
    }
    return CLI_OK;
}

static cli_exit read_kind(const table *rows, vks_label_kind *kind) {
    for (column which = DIFFICULT; which <= CROWD; which++) {
        bool marked = false;
        if (!cli_parse_mark(cell(rows, which), &marked))
            return cli_bad_labels(rows->reader, rows->line, "%s is '%.40s'; it must be 0 or 1",
                                  which == CROWD ? "crowd" : "difficult", cell(rows, which));
        if (marked)
            *kind = which == CROWD ? VKS_LABEL_CROWD : VKS_LABEL_DIFFICULT;
    }
    return CLI_OK;
}

/* A row with a name alone is a picture with no objects. */
static cli_exit read_row(table *rows) {
    cli_label_reader *reader = rows->reader;
    const char *name = cell(rows, IMAGE);
    bool has_box = false;
    for (size_t i = 0; i < 4; i++)
        has_box |= *cell(rows, rows->sides[i]) != '\0';
    const bool repeats_header =
        find_name(IMAGE, name) && find_name(rows->sides[0], cell(rows, rows->sides[0]));
    if ((!*name && !has_box) || repeats_header || (*name == '#' && !has_box))
        return CLI_OK;
    if (!*name)
        return cli_bad_labels(reader, rows->line, "the box names no picture");
    for (int i = rows->header_width; i < rows->cell_count; i++)
        if (*rows->cells[i])
            return cli_bad_labels(reader, rows->line,
                                  "there are %d cells under a header of %d; put quotes around a "
                                  "cell that holds a '%c'",
                                  rows->cell_count, rows->header_width, rows->delimiter);
    CLI_TRY(cli_add_picture(reader, name, false, (vks_size){0}));
    if (!has_box)
        return CLI_OK;
    double sides[4];
    for (size_t i = 0; i < 4; i++)
        CLI_TRY(read_number(rows, cell(rows, rows->sides[i]), &sides[i]));
    const bool corners = rows->sides[2] == RIGHT;
    cli_label label = {.x = sides[0],
                       .y = sides[1],
                       .width = sides[2] - (corners ? sides[0] : 0),
                       .height = sides[3] - (corners ? sides[1] : 0)};
    CLI_TRY(read_kind(rows, &label.kind));
    return cli_add_label(reader, reader->dataset->count - 1, cell(rows, CLASS), NULL, label);
}

static void on_cell(void *text, size_t length, void *user) {
    table *rows = user;
    if (rows->status != CLI_OK || rows->cell_count == MAX_COLUMNS)
        return;
    const char *trimmed = length ? cli_trim(text) : "";
    rows->cells[rows->cell_count] = strdup(trimmed);
    if (rows->cells[rows->cell_count])
        rows->cell_count++;
    else
        rows->status = cli_out_of_memory();
}

static void clear_row(table *rows) {
    while (rows->cell_count)
        free(rows->cells[--rows->cell_count]);
}

static void on_row(int terminator, void *user) {
    (void)terminator;
    table *rows = user;
    if (rows->status == CLI_OK)
        rows->status = rows->header_width ? read_row(rows) : try_header(rows);
    rows->row_count++;
    clear_row(rows);
}

/* Line by line, so that messages can name one. */
static cli_exit parse(table *rows) {
    struct csv_parser parser;
    (void)csv_init(&parser, CSV_APPEND_NULL);
    csv_set_delim(&parser, rows->delimiter);
    for (const char *text = rows->reader->text;
         *text && rows->status == CLI_OK &&
         (rows->header_width || rows->row_count < MAX_TITLE_ROWS);) {
        size_t length = strcspn(text, "\r\n");
        length += strncmp(text + length, "\r\n", 2) == 0 ? 2 : text[length] != '\0';
        rows->line++;
        if (csv_parse(&parser, text, length, on_cell, on_row, rows) != length)
            rows->status = cli_out_of_memory();
        text += length;
    }
    (void)csv_fini(&parser, on_cell, on_row, rows);
    csv_free(&parser);
    clear_row(rows);
    return rows->status;
}

cli_exit cli_read_csv(cli_label_reader *reader) {
    for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
        table rows = {.reader = reader, .delimiter = (unsigned char)*delimiter};
        CLI_TRY(parse(&rows));
        if (rows.doubtful_line && (!rows.decimal_mark || !strchr(rows.doubtful, rows.decimal_mark)))
            return cli_bad_labels(reader, rows.doubtful_line,
                                  "'%s' could have decimals or thousands; save the numbers with no "
                                  "thousands separator, and not with three decimals",
                                  rows.doubtful);
        if (rows.header_width)
            return CLI_OK;
    }
    return cli_bad_labels(reader, 0,
                          "no header says what the columns are; begin the table with "
                          "image,x,y,w,h or image,xmin,ymin,xmax,ymax");
}
