#include "commands/bench/bench.h"
#include "support/device.h"

#include <stdio.h>
#include <string.h>

#define FAMILY(name) bench_##name##_cases,
static const bench_case *const families[] = {
#include "bench_families.inc"
    bench_tracker_cases, NULL};

static bool is_chosen(const char *name, const cli_texts *ops) {
    for (size_t i = 0; i < ops->count; i++)
        if (strcmp(ops->values[i], name) == 0 || strcmp(ops->values[i], "all") == 0)
            return true;
    return false;
}

static cli_exit check_op(const char *op) {
    char names[1024] = "all";
    bool known = strcmp(op, "all") == 0;
    for (const bench_case *const *family = families; *family; family++) {
        for (const bench_case *item = *family; item->name; item++) {
            const size_t used = strlen(names);
            (void)snprintf(names + used, sizeof names - used, ", %s", item->name);
            known = known || strcmp(item->name, op) == 0;
        }
    }
    return known ? CLI_OK
                 : cli_usage_error(&cli_bench_command, "--op is '%s'; it must be one of %s", op,
                                   names);
}

/* Each case has a new Vulkan device. NVIDIA's driver starts one at the full clock, but lowers that
 * after a few seconds in which the GPU mostly waits, as it does while a case is prepared. */
static cli_exit run_cases(cli_device *device, bench_setup setup, const cli_texts *ops) {
    CLI_TRY(cli_check_settings(vks_runner_get_context(device->runner), &setup.search->desc,
                               &cli_bench_command));
    cli_exit status = CLI_OK;
    for (const bench_case *const *family = families; *family; family++) {
        for (const bench_case *item = *family; item->name; item++) {
            if (!is_chosen(item->name, ops))
                continue;
            if (setup.runner)
                CLI_TRY(cli_device_reopen(device));
            setup.runner = device->runner;
            status = cli_worst(status, item->run(&setup, item->name));
        }
    }
    return status;
}

static cli_exit check_request(const cli_parser *parser, cli_search *search, const cli_texts *ops,
                              size_t first_hog_option, size_t end) {
    if (parser->operand_count > 1)
        return cli_usage_error(parser->command, "unexpected argument '%s'", parser->operands[1]);
    for (size_t i = 0; i < ops->count; i++)
        CLI_TRY(check_op(ops->values[i]));
    for (size_t i = first_hog_option; i < end && !is_chosen("hog", ops); i++)
        if (parser->given[i])
            return cli_usage_error(parser->command, "--%s applies only to --op hog",
                                   parser->options[i].name);
    CLI_TRY(cli_search_prepare(search, parser->command));
    if (search->detector.meanshift)
        return cli_usage_error(parser->command,
                               "mean-shift runs on the host, so it has no device time");
    return CLI_OK;
}

static cli_exit run(int argc, char **argv) {
    cli_parser parser = {.command = &cli_bench_command};
    cli_device device = {0};
    cli_search search = {0};
    cli_size size = {0};
    cli_int runs = {0}, batch = {.value = 1};
    cli_texts ops = {0};
    bool json = false, defaults = false;
    const cli_option options[] = {
        {"size", "WxH", "resize the picture first (default: IMAGE's own size, or 1920x1080)",
         .size = &size, .least = 1, .most = VKS_FRAME_MAX_SIDE},
        {"json", NULL, "print a line of JSON for each benchmark", .flag = &json},
        {"op", "NAME", "what to time: hog (default), another operator, or all; it may repeat",
         .texts = &ops},
        {"runs", "N", "time exactly N runs, after one to warm up", .integer = &runs, .least = 1,
         .most = BENCH_MAX_RUNS},
        {"batch", "N", "detect on N frames in each submission", .integer = &batch, .least = 1,
         .most = 1024},
        {"defaults", NULL, "start from the settings of detect, not from those of --opencv",
         .flag = &defaults}};
    cli_add_options(&parser, options, CLI_COUNT(options));
    const size_t first_hog_option = (size_t)(cli_find_option(&parser, "batch") - parser.options);
    cli_add_search_options(&parser, &search);
    const size_t hog_options_end = parser.option_count;
    cli_add_device_options(&parser, &device);
    if (!cli_parse(&parser, argc, argv))
        return parser.status;
    search.options.opencv_implied = !search.options.opencv;
    search.options.opencv = search.options.opencv || !defaults;
    if (ops.count == 0)
        ops.values[ops.count++] = "hog";
    const char *path = parser.operand_count ? parser.operands[0] : NULL;
    if (!path && !size.given)
        size.value = (vks_size){1920, 1080};

    cli_image image = {0};
    cli_exit status = check_request(&parser, &search, &ops, first_hog_option, hog_options_end);
    if (status == CLI_OK)
        status = bench_load_picture(path, size.value, &image);
    if (status == CLI_OK)
        status = cli_device_open(&device);
    if (status == CLI_OK)
        status = run_cases(&device,
                           (bench_setup){.image = &image,
                                         .search = &search,
                                         .batch_size = (uint32_t)batch.value,
                                         .runs = (uint32_t)runs.value,
                                         .json = json,
                                         .size_given = path || size.given},
                           &ops);
    cli_image_free(&image);
    cli_search_free(&search);
    return cli_device_close(&device, status);
}

const cli_command cli_bench_command = {
    .name = "bench",
    .summary = "time the detector and the other operators",
    .synopsis = "[OPTION]... [IMAGE]",
    .description =
        "Times detection on an RGBA frame that is already on the device, up to the grouped boxes.\n"
        "It starts from --opencv; the defaults named below are those of --defaults. Wall time "
        "runs\n"
        "from the submit until the host has the boxes. Pipelined time includes the upload from\n"
        "mapped host memory. Without IMAGE, it uses a built-in photograph. The other operators "
        "take\n"
        "only --size, --json, --runs and the device's options.\n",
    .examples = "  vksight bench\n"
                "  vksight bench --size 640x480 --json street.png\n"
                "  vksight bench --defaults --stride 4\n"
                "  vksight bench --op orb --op transpose\n",
    .run = run};
