#include "learn/import/words.h"

#include <math.h>

vks_status vks_take_number(vks_scanner *scanner, const char *what, double *number,
                           vks_error *error) {
    vks_skip_blank(scanner, VKS_HASH_COMMENTS);
    const vks_scanner start = *scanner;
    return vks_parse_number(vks_take_word(scanner), number) ? VKS_OK
                                                            : vks_expected(&start, what, error);
}

vks_status vks_take_integer(vks_scanner *scanner, const char *key, int32_t least, int32_t most,
                            int32_t *integer, vks_error *error) {
    double number = 0;
    VKS_TRY(vks_take_number(scanner, "an integer", &number, error));
    if (number != floor(number) || number < least || number > most)
        return VKS_BAD_LINE(error, scanner->line, "%s is %g; it must be an integer from %d to %d",
                            key, number, least, most);
    *integer = (int32_t)number;
    return VKS_OK;
}

vks_status vks_take_class_count(vks_scanner *scanner, int32_t *count, vks_error *error) {
    VKS_TRY(vks_take_integer(scanner, "nr_class", 0, INT32_MAX, count, error));
    if (*count != 2)
        return VKS_BAD_LINE(error, scanner->line, "nr_class is %d; a detector has 2 classes",
                            *count);
    return VKS_OK;
}

vks_status vks_take_labels(vks_scanner *scanner, vks_import *import, vks_error *error) {
    import->has_labels = true;
    VKS_TRY(vks_take_integer(scanner, "label", INT32_MIN, INT32_MAX, &import->labels[0], error));
    return vks_take_integer(scanner, "label", INT32_MIN, INT32_MAX, &import->labels[1], error);
}
