/* The table of stages, and the text that names a chain of them. */
#include "commands/apply/chain.h"

#include <stdlib.h>
#include <string.h>

#define FAMILY(name) apply_##name##_stages,
static const apply_stage *const families[] = {
#include "apply_families.inc"
    NULL};

static const apply_stage *find_stage(const char *name) {
    for (const apply_stage *const *family = families; *family; family++)
        for (const apply_stage *stage = *family; stage->name; stage++)
            if (strcmp(stage->name, name) == 0)
                return stage;
    return NULL;
}

/* NULL if out of memory. */
static void *create_state(const apply_stage *stage, cli_parser *parser) {
    *parser = (cli_parser){.command = &cli_apply_command};
    void *state = calloc(1, stage->state_size + 1);
    if (state && stage->parameters)
        stage->parameters(state, parser);
    return state;
}

void apply_print_stages(void) {
    printf("\nOperators and their parameters:\n");
    for (const apply_stage *const *family = families; *family; family++) {
        for (const apply_stage *stage = *family; stage->name; stage++) {
            cli_parser parser;
            void *state = create_state(stage, &parser);
            printf("  %-12s %s\n", stage->name, stage->help);
            for (size_t i = 0; i < parser.option_count; i++)
                cli_print_parameter(&parser.options[i]);
            free(state);
        }
    }
}

/* Ends `text` at its first `separator`, and returns what follows, or NULL. */
static char *cut(char *text, char separator) {
    char *found = strchr(text, separator);
    if (!found)
        return NULL;
    *found = '\0';
    return found + 1;
}

static cli_exit parse_step(char *text, apply_step *step) {
    char *rest = cut(text, ':');
    step->stage = find_stage(strcmp(text, "gray") == 0 ? "grey" : text);
    if (!step->stage)
        return cli_usage_error(&cli_apply_command, "unknown operator '%s'", text);
    cli_parser parser;
    step->state = create_state(step->stage, &parser);
    if (!step->state)
        return cli_out_of_memory();
    while (rest) {
        char *key = rest;
        rest = cut(key, ':');
        const char *value = cut(key, '=');
        CLI_TRY(cli_set_parameter(&parser, text, key, value));
    }
    vks_error error;
    if (step->stage->check && step->stage->check(step->state, &error) != VKS_OK)
        return cli_usage_error(&cli_apply_command, "%s: %s", text, error.message);
    return CLI_OK;
}

cli_exit apply_parse_steps(const char *text, apply_steps *steps) {
    steps->text = strdup(text);
    if (!steps->text)
        return cli_out_of_memory();
    steps->picture_count = 1;
    for (char *rest = steps->text; rest;) {
        char *word = rest;
        rest = cut(word, ',');
        if (steps->count == VKS_JOB_MAX_PLANS)
            return cli_usage_error(&cli_apply_command, "give at most %d operators",
                                   VKS_JOB_MAX_PLANS);
        apply_step *step = &steps->list[steps->count++];
        CLI_TRY(parse_step(word, step));
        if (step->stage->two_images && steps->picture_count++ > 1)
            return cli_usage_error(&cli_apply_command,
                                   "%s takes two images, but only one is left by then", word);
    }
    return CLI_OK;
}

void apply_free_steps(apply_steps *steps) {
    for (uint32_t i = 0; i < steps->count; i++)
        free(steps->list[i].state);
    free(steps->text);
}
