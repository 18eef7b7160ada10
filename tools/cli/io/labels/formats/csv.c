/* Boxes in a table, whose header names the columns and shows the delimiter. */
#include "io/labels/formats/columns.h"
#include "io/labels/formats/formats.h"

#include <csv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COLUMNS = 4096, MAX_ROW_BYTES = 1 << 20, MAX_TITLE_ROWS = 50, MAX_NAME = 64 };

typedef struct half_header {
    const char *lacking; /* NULL if no row was half a header. */
    size_t line;
} half_header;

typedef struct table {
    cli_label_reader *reader; /* NULL while the header is only looked for. */
    unsigned char delimiter;
    cli_exit status;
    size_t line, row_count;

    size_t row_line, row_bytes; /* Where the row began, and how much it has so far. */
    char *cells[MAX_COLUMNS];
    int cell_count;
    bool is_too_wide;

    bool has_header;
    half_header half; /* The last one. */
    cli_columns columns;
    char decimal_mark; /* Once a number has shown it. */
    size_t doubtful_line;
    char doubtful[MAX_NAME]; /* The first number whose mark might group thousands. */
} table;

static const char *cell(const table *rows, int place) {
    return place != CLI_ABSENT && place < rows->cell_count ? rows->cells[place] : "";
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
        return cli_bad_labels(rows->reader, rows->row_line, "a coordinate is '%.40s'; %s", text,
                              *text ? "write a plain number of pixels" : "a box needs all four");
    if (!mark)
        return CLI_OK;
    if (!may_group_thousands(rows, text, mark)) {
        rows->decimal_mark = *mark;
    } else if (!rows->doubtful_line) {
        rows->doubtful_line = rows->row_line;
        (void)snprintf(rows->doubtful, sizeof rows->doubtful, "%s", text);
    }
    return CLI_OK;
}

static cli_exit read_mark(const table *rows, int place, vks_label_kind kind, cli_label *label) {
    bool marked = false;
    if (!cli_parse_mark(cell(rows, place), &marked))
        return cli_bad_labels(rows->reader, rows->row_line, "%s is '%.40s'; it must be 0 or 1",
                              kind == VKS_LABEL_CROWD ? "crowd" : "difficult", cell(rows, place));
    if (marked)
        label->kind = kind;
    return CLI_OK;
}

static cli_exit read_box(table *rows, cli_label *label) {
    const cli_columns *columns = &rows->columns;
    double box[4];
    for (size_t i = 0; i < 4; i++)
        CLI_TRY(read_number(rows, cell(rows, columns->box[i]), &box[i]));
    if (columns->form == CLI_CORNERS)
        *label = cli_label_around(&(cli_bounds){box[0], box[1], box[2], box[3], 2});
    else if (columns->form == CLI_CENTRE_AND_SIZE)
        *label = cli_centred_label(box[0], box[1], box[2], box[3]);
    else
        *label = (cli_label){.x = box[0], .y = box[1], .width = box[2], .height = box[3]};
    CLI_TRY(read_mark(rows, columns->difficult, VKS_LABEL_DIFFICULT, label));
    return read_mark(rows, columns->crowd, VKS_LABEL_CROWD, label);
}

/* TensorFlow's tables give the picture's width and height beside the corners, and others the
 * box's, which may count both edges and be rounded. */
static vks_size read_stated_size(const table *rows, const cli_label *label) {
    const cli_columns *columns = &rows->columns;
    double width = 0, height = 0;
    if (!cli_parse_coordinate(cell(rows, columns->picture_size[0]), &width) ||
        !cli_parse_coordinate(cell(rows, columns->picture_size[1]), &height) ||
        (columns->size_may_be_the_box && fabs(width - label->width) < 2 &&
         fabs(height - label->height) < 2))
        return (vks_size){0};
    return cli_stated_size(width, height);
}

/* Whether a line of a quoted cell has several numbers or gaps between delimiters, as a row does. */
static bool holds_row(const table *rows, const char *text) {
    int signs = 0;
    for (text += strcspn(text, "\r\n"); *text && signs < 3; text++) {
        const char next = text[1 + strspn(text + 1, " \"")];
        if (*text == '\r' || *text == '\n')
            signs = 0;
        else if (*text == (char)rows->delimiter && next)
            signs += next == *text || strchr("0123456789.-", next);
    }
    return signs == 3;
}

static cli_exit refuse_open_quote(const table *rows) {
    return cli_bad_labels(rows->reader, rows->row_line,
                          "a quote opens a cell and is not closed, so it swallows the rows below");
}

static cli_exit check_cells(const table *rows) {
    if (rows->is_too_wide)
        return cli_bad_labels(rows->reader, rows->row_line,
                              "there are more columns than the limit of %d", MAX_COLUMNS);
    for (int i = 0; i < rows->cell_count && rows->line > rows->row_line; i++)
        if (holds_row(rows, rows->cells[i]))
            return refuse_open_quote(rows);
    return CLI_OK;
}

/* A row with a name alone is a picture with no objects. */
static cli_exit read_row(table *rows) {
    cli_label_reader *reader = rows->reader;
    const cli_columns *columns = &rows->columns;
    const size_t line = rows->row_line;
    const char *name = cell(rows, columns->image);
    bool has_box = false;
    for (size_t i = 0; i < 4; i++)
        has_box |= *cell(rows, columns->box[i]) != '\0';
    if (!has_box && cli_names_nothing(name))
        return CLI_OK;
    if (!*name)
        return cli_bad_labels(reader, line, "the box names no picture");
    for (int i = columns->count; i < rows->cell_count; i++)
        if (*rows->cells[i])
            return cli_bad_labels(reader, line,
                                  "there are %d cells under a header of %d; put quotes around a "
                                  "cell that holds a '%c'",
                                  rows->cell_count, columns->count, rows->delimiter);
    cli_label label = {0};
    size_t picture = 0;
    if (has_box)
        CLI_TRY(read_box(rows, &label));
    const cli_picture_name given = {name, .stated_size = read_stated_size(rows, &label),
                                    .line = line};
    CLI_TRY(cli_add_picture(reader, given, &picture));
    const char *class_name = cell(rows, columns->class_name);
    const char *number = cell(rows, columns->class_number);
    return has_box ? cli_add_box(reader, line, picture, *class_name ? class_name : number, number,
                                 label)
                   : CLI_OK;
}

static void note_half_header(table *rows) {
    const char *lacking = cli_header_lacks(rows->cells, rows->cell_count);
    if (lacking)
        rows->half = (half_header){lacking, rows->row_line};
}

/* Joined tables repeat their header, perhaps in another order. */
static cli_exit take_row(table *rows) {
    double number = 0;
    const bool is_header =
        !(rows->has_header && cli_parse_coordinate(cell(rows, rows->columns.box[0]), &number)) &&
        cli_is_header(rows->cells, rows->cell_count);
    const bool is_first = is_header && !rows->has_header;
    rows->has_header |= is_header;
    if (!rows->reader && !rows->has_header)
        note_half_header(rows);
    if (!rows->reader || !rows->has_header)
        return CLI_OK;
    CLI_TRY(check_cells(rows));
    if (!is_header)
        return read_row(rows);
    const int count = rows->columns.count;
    CLI_TRY(cli_read_header(rows->reader, rows->row_line, rows->cells, rows->cell_count,
                            &rows->columns));
    if (is_first || rows->columns.count != count)
        cli_name_ignored_columns(rows->reader, rows->cells, &rows->columns);
    rows->reader->file->takes_fractions = rows->columns.form != CLI_CORNER_AND_SIZE;
    return CLI_OK;
}

static void on_cell(void *text, size_t length, void *user) {
    table *rows = user;
    const char *trimmed = length ? cli_trim(text) : "";
    rows->is_too_wide |= rows->cell_count == MAX_COLUMNS && *trimmed;
    if (rows->status != CLI_OK || rows->cell_count == MAX_COLUMNS)
        return;
    rows->cells[rows->cell_count] = strdup(trimmed);
    if (rows->cells[rows->cell_count])
        rows->cell_count++;
    else
        rows->status = cli_out_of_memory();
}

static void clear_row(table *rows) {
    while (rows->cell_count)
        free(rows->cells[--rows->cell_count]);
    rows->row_bytes = 0;
    rows->is_too_wide = false;
}

static void on_row(int terminator, void *user) {
    (void)terminator;
    table *rows = user;
    if (rows->status == CLI_OK)
        rows->status = take_row(rows);
    rows->row_count++;
    clear_row(rows);
}

static bool goes_on(const table *rows) {
    return rows->status == CLI_OK &&
           (rows->reader || (!rows->has_header && rows->row_count < MAX_TITLE_ROWS));
}

static cli_exit refuse_long_row(const table *rows) {
    if (!rows->reader)
        return CLI_BAD_INPUT;
    if (rows->line > rows->row_line)
        return refuse_open_quote(rows);
    return cli_bad_labels(rows->reader, rows->line, "the row is longer than the limit of %d bytes",
                          MAX_ROW_BYTES);
}

static bool is_blank(const char *text) {
    return strchr("\r\n", text[strspn(text, " \t")]);
}

static void parse_line(table *rows, struct csv_parser *parser, const char *text, size_t length) {
    rows->line++;
    if (!rows->row_bytes) {
        rows->row_line = rows->line;
        if (is_blank(text))
            return;
    }
    rows->row_bytes += length;
    if (rows->row_bytes > MAX_ROW_BYTES)
        rows->status = refuse_long_row(rows);
    else if (csv_parse(parser, text, length, on_cell, on_row, rows) != length)
        rows->status = cli_out_of_memory();
}

/* Line by line, so that messages can name one. */
static cli_exit parse(table *rows, const char *text) {
    struct csv_parser parser;
    (void)csv_init(&parser, CSV_APPEND_NULL);
    csv_set_delim(&parser, rows->delimiter);
    for (size_t length = 0; *text && goes_on(rows); text += length) {
        length = strcspn(text, "\r\n");
        length += strncmp(text + length, "\r\n", 2) == 0 ? 2 : text[length] != '\0';
        parse_line(rows, &parser, text, length);
    }
    /* A line break ends the last row, unless a quote is open. */
    if (goes_on(rows) && rows->row_bytes)
        (void)csv_parse(&parser, "\n", 1, on_cell, on_row, rows);
    if (goes_on(rows) && rows->row_bytes && rows->reader)
        rows->status = refuse_open_quote(rows);
    csv_free(&parser);
    clear_row(rows);
    return rows->status;
}

/* 0 if none gives a header. `half` then has the first half of one that any gave. */
static unsigned char find_delimiter(const char *text, half_header *half) {
    const char *delimiter = ",;\t|";
    for (; *delimiter; delimiter++) {
        table rows = {.delimiter = (unsigned char)*delimiter};
        if (parse(&rows, text) != CLI_OK)
            continue;
        if (rows.has_header)
            break;
        if (!half->lacking)
            *half = rows.half;
    }
    return (unsigned char)*delimiter;
}

static cli_exit refuse_missing_header(const cli_label_reader *reader, half_header half) {
    static const char good[] = "image,x,y,w,h or image,xmin,ymin,xmax,ymax";
    if (half.lacking)
        return cli_bad_labels(reader, half.line, "the header lacks %s; use %s", half.lacking, good);
    return cli_bad_labels(reader, 0, "no header says what the columns are; begin the table with %s",
                          good);
}

bool cli_has_csv_header(const char *text) {
    return find_delimiter(text, &(half_header){0}) != 0;
}

cli_exit cli_read_csv(cli_label_reader *reader) {
    CLI_TRY(cli_require_text(reader));
    CLI_TRY(cli_require_alone(reader, "a table"));
    half_header half = {0};
    table rows = {.reader = reader, .delimiter = find_delimiter(reader->file->text, &half)};
    if (!rows.delimiter)
        return refuse_missing_header(reader, half);
    CLI_TRY(parse(&rows, reader->file->text));
    if (rows.doubtful_line && (!rows.decimal_mark || !strchr(rows.doubtful, rows.decimal_mark)))
        return cli_bad_labels(reader, rows.doubtful_line,
                              "'%s' could have decimals or thousands; save the numbers with no "
                              "thousands separator, and not with three decimals",
                              rows.doubtful);
    return CLI_OK;
}
