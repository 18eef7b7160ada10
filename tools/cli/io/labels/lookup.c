/* Finds the picture that a label file means by a name. */
#include "io/labels/layout.h"
#include "io/labels/reader.h"
#include "support/list.h"

#include <string.h>
#include <sys/stat.h>

typedef struct finding {
    char path[PATH_MAX];
    char dropped[PATH_MAX]; /* The name's leading folders, if they are not the picture's. */
    bool is_outside;        /* Of --images. */
} finding;

static cli_exit add_folder(cli_label_file *file, const char *path) {
    if (file->folder_count == CLI_MAX_PICTURE_FOLDERS)
        return CLI_OK;
    file->folders[file->folder_count] = strdup(path);
    return file->folders[file->folder_count++] ? CLI_OK : cli_out_of_memory();
}

static cli_exit add_subfolder(cli_label_file *file, const char *folder, const char *name) {
    char path[PATH_MAX];
    return cli_find_folder(path, folder, name) ? add_folder(file, path) : CLI_OK;
}

/* COCO's annotations/instances_val2017.json has its pictures in val2017 or images/val2017. */
static cli_exit add_usual_folders(cli_label_file *file) {
    char own[PATH_MAX], twin[PATH_MAX], parent[PATH_MAX], stem[PATH_MAX];
    if (!cli_folder_of(own, file->path) || !cli_with_extension(stem, cli_base_name(file->path), ""))
        return add_folder(file, "");
    CLI_TRY(add_folder(file, own));
    const char *subset = strrchr(stem, '_') ? strrchr(stem, '_') + 1 : stem;
    const bool has_subset = cli_has_extension(file->path, ".json");
    if (has_subset && cli_swap_folder(parent, own, "annotations", "."))
        CLI_TRY(add_subfolder(file, parent, subset));
    if (cli_find_picture_twin(twin, own)) {
        if (has_subset)
            CLI_TRY(add_subfolder(file, twin, subset));
        CLI_TRY(add_folder(file, twin));
    }
    CLI_TRY(add_subfolder(file, own, "images"));
    return add_subfolder(file, own, "data");
}

static cli_exit list_folders(cli_label_reader *reader) {
    if (reader->file->folder_count)
        return CLI_OK;
    return reader->images ? add_folder(reader->file, reader->images)
                          : add_usual_folders(reader->file);
}

cli_exit cli_add_picture_folder(cli_label_reader *reader, const char *folder, const char *name) {
    CLI_TRY(list_folders(reader));
    return reader->images ? CLI_OK : add_subfolder(reader->file, folder, name);
}

static bool has_folder(const cli_label_file *file, const char *name) {
    char path[PATH_MAX];
    for (size_t i = 0; i < file->folder_count; i++)
        if (cli_find_folder(path, file->folders[i], name))
            return true;
    return false;
}

bool cli_pictures_have_folder(cli_label_reader *reader, const char *name) {
    return list_folders(reader) == CLI_OK && has_folder(reader->file, name);
}

/* Counts the pictures that are named `stem` and an extension, and gives one of them. */
static size_t find_stem(char path[PATH_MAX], const char *folder, const char *stem) {
    static const char *const extensions[][2] = {{"png", "PNG"},   {"jpg", "JPG"}, {"jpeg", "JPEG"},
                                                {"bmp", "BMP"},   {"ppm", "PPM"}, {"pgm", "PGM"},
                                                {"webp", "WEBP"}, {"tif", "TIF"}, {"tiff", "TIFF"}};
    size_t count = 0;
    for (size_t i = 0; i < CLI_COUNT(extensions); i++)
        for (size_t spelling = 0; spelling < 2; spelling++) {
            char name[PATH_MAX], found[PATH_MAX];
            if (snprintf(name, sizeof name, "%s.%s", stem, extensions[i][spelling]) < PATH_MAX &&
                cli_find_file(found, folder, name)) {
                memcpy(path, found, strlen(found) + 1);
                count++;
                break;
            }
        }
    return count;
}

static size_t find_namesakes(const cli_label_file *file, char path[PATH_MAX]) {
    char stem[PATH_MAX];
    size_t count = 0;
    if (cli_with_extension(stem, cli_base_name(file->path), ""))
        for (size_t i = 0; i < file->folder_count && !count; i++)
            count = find_stem(path, file->folders[i], stem);
    return count;
}

/* Returns the folder in which it lies, or NULL. */
static const char *find_inside(const cli_label_file *file, const char *name, char path[PATH_MAX]) {
    for (size_t i = 0; i < file->folder_count; i++)
        if (cli_find_file(path, file->folders[i], name) ||
            find_stem(path, file->folders[i], name) == 1)
            return file->folders[i];
    return NULL;
}

static bool find_as_written(const cli_label_file *file, const char *name, char path[PATH_MAX]) {
    return *name == '/' ? cli_find_file(path, "", name) : find_inside(file, name, path) != NULL;
}

static bool ends_in_folders(const char *path, const char *folders) {
    const size_t length = strlen(path), tail = strlen(folders);
    return length > tail && path[length - tail - 1] == '/' &&
           !strcmp(path + length - tail, folders);
}

static void note_dropped(finding *found, const char *folder, const char *name, const char *tail) {
    char real[PATH_MAX], whole[PATH_MAX];
    (void)snprintf(found->dropped, PATH_MAX, "%.*s", (int)(tail - name), name);
    if (*found->dropped &&
        ((cli_join_path(whole, "/", folder) && cli_join_path(real, whole, "") &&
          ends_in_folders(real, found->dropped)) ||
         (realpath(*folder ? folder : ".", real) && cli_join_path(whole, real, "") &&
          ends_in_folders(whole, found->dropped))))
        *found->dropped = '\0';
}

static bool has_folder_of(const cli_label_file *file, const char *name) {
    char folder[PATH_MAX];
    return cli_folder_of(folder, name) && has_folder(file, folder);
}

/* Labels often hold the paths of the machine that made them, so leading folders may be dropped.
 * One that is here is not, since a picture of the same name elsewhere is another picture. */
static bool find_tail(const cli_label_file *file, const char *name, finding *found) {
    for (const char *tail = name; tail; tail = strchr(tail, '/')) {
        tail = cli_skip_dots(tail);
        const char *folder = find_inside(file, tail, found->path);
        if (folder)
            note_dropped(found, folder, name, tail);
        if (folder || has_folder_of(file, tail))
            return folder != NULL;
    }
    return false;
}

static bool find_named(const cli_label_reader *reader, const char *name, finding *found) {
    const cli_label_file *file = reader->file;
    char clean[PATH_MAX];
    if (!cli_clean_name(clean, name))
        return false;
    const char *inner = cli_skip_dots(clean);
    const bool leads_out = *clean == '/' || strncmp(clean, "../", 3) == 0;
    if (inner == clean && strcmp(clean, name) != 0 && find_inside(file, name, found->path))
        return true;
    if (leads_out && !reader->images) {
        if (find_as_written(file, clean, found->path))
            return true;
        if (*clean != '/' && has_folder_of(file, clean))
            return false;
    }
    if (find_tail(file, inner, found))
        return true;
    found->is_outside = leads_out && find_as_written(file, clean, found->path);
    return found->is_outside;
}

/* A picture is known by its folder's identity and its own name. So two spellings of a path are one
 * picture, and two links to the same pixels are two. */
static cli_exit enter_picture(cli_label_reader *reader, const char *path, const cli_entry *dropped,
                              size_t *picture) {
    cli_dataset *dataset = reader->dataset;
    char folder[PATH_MAX], key[PATH_MAX + 40];
    struct stat info = {0};
    if (cli_folder_of(folder, path))
        (void)stat(*folder ? folder : ".", &info);
    (void)snprintf(key, sizeof key, "%jx/%jx/%s", (uintmax_t)info.st_dev, (uintmax_t)info.st_ino,
                   cli_base_name(path));
    cli_entry *entry = NULL;
    CLI_TRY(cli_index_get(&reader->identities, key, &entry));
    if (entry->value == CLI_UNSET) {
        size_t count = dataset->count;
        CLI_APPEND(reader->dropped, count, dropped); // NOLINT(bugprone-sizeof-expression)
        CLI_APPEND(dataset->pictures, dataset->count, (cli_picture){.path = strdup(path)});
        if (!dataset->pictures[count - 1].path)
            return cli_out_of_memory();
        CLI_TRY(cli_file_set_add(reader->files, path));
        entry->value = count - 1;
    }
    *picture = entry->value;
    return CLI_OK;
}

cli_exit cli_add_background(cli_label_reader *reader, const char *path) {
    size_t picture = 0;
    cli_entry *nothing = NULL;
    CLI_TRY(cli_index_get(&reader->prefixes, "", &nothing));
    return enter_picture(reader, path, nothing, &picture);
}

static cli_exit enter_found(cli_label_reader *reader, const finding *found, cli_picture_name given,
                            size_t *picture) {
    cli_label_file *file = reader->file;
    cli_entry *dropped = NULL;
    CLI_TRY(cli_index_get(&reader->prefixes, found->dropped, &dropped));
    CLI_TRY(enter_picture(reader, found->path, dropped, picture));
    if (reader->dropped[*picture] != dropped)
        return cli_bad_labels(reader, given.line,
                              "'%s' and '%s%s' would both be the picture %s; give the folder that "
                              "holds their folders with --images, or name it in one way",
                              given.name, reader->dropped[*picture]->text,
                              cli_base_name(found->path), found->path);
    if (!file->first_dropped)
        file->first_dropped = dropped;
    if (found->is_outside)
        cli_count(&file->outside, given.line);
    else if (file->first_dropped != dropped)
        cli_count(&file->other_dropped, given.line);
    return CLI_OK;
}

static cli_exit look_up(cli_label_reader *reader, cli_picture_name given, size_t *picture) {
    const cli_label_file *file = reader->file;
    CLI_TRY(list_folders(reader));
    finding found = {0};
    /* The file's own name comes first: renaming a pair of files leaves the old name inside. */
    const size_t namesakes = given.by_file ? find_namesakes(file, found.path) : 0;
    if (namesakes == 1 || find_named(reader, given.name, &found))
        return enter_found(reader, &found, given, picture);
    if (namesakes > 1)
        return cli_bad_labels(reader, 0, "%zu pictures have this file's name; keep one", namesakes);
    *picture = CLI_NO_PICTURE;
    const char *folder = file->folders[file->folder_count > 1 && given.by_file];
    if (reader->missing_count++ < CLI_MOST_NAMED)
        (void)cli_bad_labels(reader, given.line, "there is no picture for '%s' in %s",
                             *given.name ? given.name : cli_base_name(file->path),
                             *folder ? folder : ".");
    return CLI_OK;
}

cli_exit cli_add_picture(cli_label_reader *reader, cli_picture_name given, size_t *picture) {
    cli_entry *entry = NULL;
    CLI_TRY(cli_index_get(&reader->file->names, given.name, &entry));
    if (entry->value == CLI_UNSET)
        CLI_TRY(look_up(reader, given, &entry->value));
    *picture = entry->value;
    const vks_size size = given.stated_size;
    if (*picture == CLI_NO_PICTURE || !size.width)
        return CLI_OK;
    vks_size *known = &reader->dataset->pictures[*picture].stated_size;
    if (known->width && (known->width != size.width || known->height != size.height))
        return cli_bad_labels(reader, given.line,
                              "the picture '%s' is said to be %d x %d here, and %d x %d before",
                              given.name, size.width, size.height, known->width, known->height);
    *known = size;
    return CLI_OK;
}

cli_exit cli_add_own_picture(cli_label_reader *reader, const char *name, vks_size stated_size) {
    size_t picture = 0;
    CLI_TRY(cli_add_picture(
        reader, (cli_picture_name){name, .by_file = true, .stated_size = stated_size}, &picture));
    for (size_t i = reader->file->first_box; i < reader->box_count; i++)
        reader->boxes[i].picture = picture;
    return CLI_OK;
}
