/* Darknet's obj.data, which CVAT writes too: lines of KEY = VALUE. */
#include "io/labels/formats/formats.h"
#include "io/labels/formats/yolo_splits.h"
#include "io/labels/layout.h"

#include <string.h>

static cli_exit read_setting(cli_label_reader *reader, cli_split setting, cli_splits *splits) {
    char path[PATH_MAX];
    if (cli_is_split(setting.key) && *setting.path)
        return cli_add_split(reader, splits, setting);
    if (strcmp(setting.key, "names") != 0)
        return CLI_OK;
    if (!cli_find_described(reader, NULL, setting.path, path))
        return cli_bad_labels(reader, setting.line, "names is '%s', which is not found",
                              setting.path);
    return cli_read_yolo_names(reader, path);
}

cli_exit cli_read_darknet_data(cli_label_reader *reader) {
    cli_splits splits = {0};
    size_t number = 1;
    for (char *rest = reader->file->text, *line = NULL; (line = cli_next_line(&rest)); number++) {
        if (cli_names_nothing(line) || *line == ';')
            continue;
        char *sign = strchr(line, '=');
        if (!sign)
            return cli_bad_labels(reader, number, "expected KEY = VALUE, but found '%.40s'", line);
        *sign = '\0';
        CLI_TRY(
            read_setting(reader, (cli_split){cli_trim(line), cli_trim(sign + 1), number}, &splits));
    }
    return cli_read_splits(reader, &splits);
}
