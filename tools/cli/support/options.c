#include "support/options.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMN = 26 };

cli_option *cli_find_option(cli_parser *parser, const char *name) {
    for (size_t i = 0; i < parser->option_count; i++)
        if (strcmp(parser->options[i].name, name) == 0)
            return &parser->options[i];
    return NULL;
}

void cli_add_options(cli_parser *parser, const cli_option *options, size_t count) {
    if (count > CLI_MAX_OPTIONS - parser->option_count)
        abort();
    for (size_t i = 0; i < count; i++) {
        if (cli_find_option(parser, options[i].name))
            abort();
        parser->options[parser->option_count++] = options[i];
    }
}

cli_exit cli_usage_error(const cli_command *command, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    cli_report("%s", message);
    (void)fprintf(stderr, "Try 'vksight %s --help'.\n", command->name);
    return CLI_BAD_USAGE;
}

/* After the option's name, which took `column` characters. */
static void print_explanation(const cli_option *option, int column, char separator) {
    if (option->argument)
        column += printf("%c%s", separator, option->argument);
    if (column > HELP_COLUMN - 2) {
        printf("\n");
        column = 0;
    }
    for (const char *line = option->help; *line; column = 0) {
        const int length = (int)strcspn(line, "\n");
        printf("%*s%.*s\n", HELP_COLUMN - column, "", length, line);
        line += length + (line[length] == '\n');
    }
}

static void print_option(const cli_option *option) {
    const int column = option->letter ? printf("  -%c, --%s", option->letter, option->name)
                                      : printf("  --%s", option->name);
    print_explanation(option, column, ' ');
}

void cli_print_parameter(const cli_option *option) {
    print_explanation(option, printf("    :%s%s", option->name, option->flag ? "[=on|off]" : ""),
                      '=');
}

static void print_help(const cli_parser *parser) {
    const cli_command *command = parser->command;
    printf("Usage: vksight %s%s%s\n\n%s\nOptions:\n", command->name, *command->synopsis ? " " : "",
           command->synopsis, command->description);
    for (size_t i = 0; i < parser->option_count; i++)
        print_option(&parser->options[i]);
    print_option(&(cli_option){"help", NULL, "show this help", .letter = 'h'});
    printf("\nExamples:\n%s", command->examples);
}

/* Reads exactly `count` numbers in the option's range. `alphabet` keeps out what else strtod would
 * take: spaces, hexadecimal, "inf" and "nan". */
static bool read_numbers(const cli_option *option, const char *text, const char *alphabet,
                         const char *separator, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char word[64] = {0};
        const size_t length = strspn(text, alphabet);
        if (length == 0 || length >= sizeof word ||
            text[length] != (i + 1 < count ? *separator : '\0'))
            return false;
        char *end = NULL;
        numbers[i] = strtod(memcpy(word, text, length), &end);
        if (*end || numbers[i] < option->least || numbers[i] > option->most)
            return false;
        text += length + 1;
    }
    return true;
}

static bool read_integers(const cli_option *option, const char *text, const char *separator,
                          int32_t *integers, size_t count) {
    double numbers[4];
    if (!read_numbers(option, text, "+-0123456789", separator, numbers, count))
        return false;
    for (size_t i = 0; i < count; i++)
        integers[i] = (int32_t)numbers[i];
    return true;
}

static bool read_size(const cli_option *option, const char *text, vks_size *size) {
    const size_t count = strchr(text, 'x') ? 2 : 1;
    int32_t sides[2];
    if (!read_integers(option, text, "x", sides, count))
        return false;
    *size = (vks_size){sides[0], sides[count - 1]};
    return true;
}

static bool read_rect(const cli_option *option, const char *text, vks_rect *rect) {
    int32_t parts[4];
    if (!read_integers(option, text, ",", parts, 4) || parts[2] < 1 || parts[3] < 1)
        return false;
    *rect = (vks_rect){parts[0], parts[1], parts[2], parts[3]};
    return true;
}

static bool read_choice(const char *words, const char *text, int32_t *place) {
    for (int32_t i = 0; *words; i++) {
        const size_t length = strcspn(words, "|");
        if (strlen(text) == length && strncmp(words, text, length) == 0) {
            *place = i;
            return true;
        }
        words += length + (words[length] == '|');
    }
    return false;
}

/* Returns NULL, or what the value should have been. */
static const char *store_numbers(const cli_option *option, const char *text) {
    if (option->integer) {
        option->integer->given = read_integers(option, text, "", &option->integer->value, 1);
        return option->integer->given ? NULL : "a whole number";
    }
    if (option->size) {
        option->size->given = read_size(option, text, &option->size->value);
        return option->size->given ? NULL : "N or WxH, whole numbers";
    }
    if (option->rect) {
        option->rect->given = read_rect(option, text, &option->rect->value);
        return option->rect->given ? NULL : "X,Y,W,H with W and H above 0, whole numbers";
    }
    option->number->given =
        read_numbers(option, text, "+-0123456789.eE", "", &option->number->value, 1);
    return option->number->given ? NULL : "a number";
}

/* Messages put `prefix` before the option's name. */
static cli_exit store(const cli_command *command, const char *prefix, const cli_option *option,
                      const char *text) {
    if (option->flag) {
        if (text)
            return cli_usage_error(command, "%s%s takes no value", prefix, option->name);
        *option->flag = true;
    } else if (!text || !*text) {
        return cli_usage_error(command, "%s%s needs a value: %s", prefix, option->name,
                               option->argument);
    } else if (option->text) {
        *option->text = text;
    } else if (option->texts) {
        if (option->texts->count == CLI_MAX_REPEATS)
            return cli_usage_error(command, "%s%s may be given at most %d times", prefix,
                                   option->name, CLI_MAX_REPEATS);
        option->texts->values[option->texts->count++] = text;
    } else if (option->choice) {
        option->choice->given = read_choice(option->argument, text, &option->choice->value);
        if (!option->choice->given)
            return cli_usage_error(command, "%s%s is '%s'; it must be one of %s", prefix,
                                   option->name, text, option->argument);
    } else {
        const char *wanted = store_numbers(option, text);
        if (wanted)
            return cli_usage_error(command, "%s%s is '%s'; it must be %s from %.10g to %.10g",
                                   prefix, option->name, text, wanted, option->least, option->most);
    }
    return CLI_OK;
}

cli_exit cli_set_parameter(cli_parser *parser, const char *owner, const char *name,
                           const char *value) {
    char prefix[64];
    (void)snprintf(prefix, sizeof prefix, "%s:", owner);
    const cli_option *option = cli_find_option(parser, name);
    if (!option)
        return cli_usage_error(parser->command, "%s has no parameter '%s'", owner, name);
    if (!option->flag || !value)
        return store(parser->command, prefix, option, value);
    cli_int on = {0};
    CLI_TRY(store(parser->command, prefix, &(cli_option){name, "off|on", .choice = &on}, value));
    *option->flag = on.value;
    return CLI_OK;
}

/* `word` has `length` characters, dashes included. */
static const cli_option *find_option(const cli_parser *parser, const char *word, size_t length) {
    for (size_t i = 0; i < parser->option_count; i++) {
        const cli_option *option = &parser->options[i];
        if (word[1] == '-' ? strlen(option->name) == length - 2 &&
                                 strncmp(option->name, word + 2, length - 2) == 0
                           : length == 2 && option->letter == word[1])
            return option;
    }
    return NULL;
}

/* Takes the option at argv[*at], and advances past a value that stands on its own. */
static cli_exit take_option(cli_parser *parser, int argc, char **argv, int *at) {
    const char *word = argv[*at];
    const size_t length = strcspn(word, "=");
    const char *text = word[length] ? word + length + 1 : NULL;
    const cli_option *option = find_option(parser, word, length);
    if (!option)
        return cli_usage_error(parser->command, "unknown option '%.*s'", (int)length, word);
    if (!option->flag && !text && *at + 1 < argc)
        text = argv[++*at];
    parser->given[option - parser->options] = true;
    return store(parser->command, "--", option, text);
}

bool cli_parse(cli_parser *parser, int argc, char **argv) {
    bool options_ended = false;
    parser->operands = argv;
    parser->operand_count = 0;
    parser->status = CLI_OK;
    for (int at = 0; at < argc && parser->status == CLI_OK; at++) {
        char *word = argv[at];
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            argv[parser->operand_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            print_help(parser);
            return false;
        } else {
            parser->status = take_option(parser, argc, argv, &at);
        }
    }
    return parser->status == CLI_OK;
}
