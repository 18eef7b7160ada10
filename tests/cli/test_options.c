#include "support/check.h"
#include "support/options.h"

#include <stdio.h>
#include <string.h>

typedef struct parsed {
    char line[256], *words[32];
    cli_parser parser;
    bool flag;
    const char *text;
    cli_texts texts;
    cli_int integer, choice;
    cli_number number;
    cli_size size;
    cli_rect rect;
} parsed;

static bool parse(parsed *to, const char *line) {
    static const cli_command command = {.name = "test"};
    *to = (parsed){.parser.command = &command, .integer.value = 7};
    const cli_option options[] = {
        {"flag", NULL, "", .flag = &to->flag},
        {"text", "T", "", .letter = 't', .text = &to->text},
        {"texts", "T", "", .texts = &to->texts},
        {"integer", "N", "", .integer = &to->integer, .least = -5, .most = 100},
        {"choice", "one|two|three", "", .choice = &to->choice},
        {"number", "X", "", .number = &to->number, .least = -10, .most = 10},
        {"size", "N|WxH", "", .size = &to->size, .most = 64},
        {"rect", "X,Y,W,H", "", .rect = &to->rect, .most = 100}};
    cli_add_options(&to->parser, options, COUNT_OF(options));
    (void)snprintf(to->line, sizeof to->line, "%s", line);
    int count = 0;
    for (char *word = strtok(to->line, " "); word; word = strtok(NULL, " "))
        to->words[count++] = word;
    return cli_parse(&to->parser, count, to->words);
}

static void values_arrive(void **state) {
    (void)state;
    parsed got;
    assert_true(parse(&got, "--number -2.5e-1 --size=0x16 --rect 1,2,3,4 --choice three --flag "
                            "-t x --text=a=b --texts p --texts q"));
    assert_true(got.number.given && got.number.value == -0.25);
    assert_memory_equal(&got.size.value, (&(vks_size){0, 16}), sizeof(vks_size));
    assert_memory_equal(&got.rect.value, (&(vks_rect){1, 2, 3, 4}), sizeof(vks_rect));
    assert_int_equal(got.choice.value, 2);
    assert_true(got.flag);
    assert_string_equal(got.text, "a=b");
    assert_int_equal(got.texts.count, 2);
    assert_string_equal(got.texts.values[1], "q");
    assert_true(!got.integer.given && got.integer.value == 7);

    assert_true(parse(&got, "--size 8 --integer 010"));
    assert_memory_equal(&got.size.value, (&(vks_size){8, 8}), sizeof(vks_size));
    assert_int_equal(got.integer.value, 10);
}

static void operands_keep_their_order(void **state) {
    (void)state;
    parsed got;
    assert_true(parse(&got, "a --integer -5 - -- --flag --"));
    const char *const expected[] = {"a", "-", "--flag", "--"};
    assert_int_equal(got.parser.operand_count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(got.parser.operands[i], expected[i]);
    assert_false(got.flag);
}

static void mistakes_are_usage_errors(void **state) {
    (void)state;
    static const char *const lines[] = {
        "--fla",
        "-x",
        "-tx",
        "--=1",
        "--flag=1",
        "--text",
        "--text=",
        "--integer 101",
        "--integer -6",
        "--integer 1.0",
        "--integer 1e1",
        "--integer 4294967297",
        "--integer 1-",
        "--number nan",
        "--number inf",
        "--number 0x1",
        "--number 1,5",
        "--number 1e999",
        "--number .",
        "--size 8x",
        "--size x8",
        "--size 8x8x8",
        "--size 8x65",
        "--size -1",
        "--rect 1,2,3",
        "--rect 1,2,3,4,",
        "--rect 1,2,0,4",
        "--choice on",
        "--choice one|two",
        ("--texts 1 --texts 2 --texts 3 --texts 4 --texts 5 --texts 6 --texts 7 --texts 8 "
         "--texts 9")};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        parsed got;
        if (parse(&got, lines[i]) || got.parser.status != CLI_BAD_USAGE)
            FAIL("'%s' was accepted", lines[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(values_arrive),
                                       cmocka_unit_test(operands_keep_their_order),
                                       cmocka_unit_test(mistakes_are_usage_errors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
