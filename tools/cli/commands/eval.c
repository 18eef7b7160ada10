#include "draw/figures.h"
#include "io/decoding.h"
#include "io/labels/pictures.h"
#include "support/device.h"
#include "support/search_settings.h"

enum { TEXT_FORMAT, JSON_FORMAT };

typedef struct evaluation {
    cli_dataset dataset;
    cli_device device;
    cli_search search;
    cli_number min_score, overlap;
    cli_int format;
    const char *plot, *mistakes;
} evaluation;

static void print_results(const evaluation *state, const vks_evaluation *result) {
    const double threshold = result->threshold, lowest = result->min_score;
    if (state->format.value == JSON_FORMAT)
        printf("{\"images\": %u, \"objects\": %u, \"iou\": %g, \"min_score\": %.6f, "
               "\"ap\": %.6f, \"log_average_miss_rate\": %.6f, \"threshold\": %.6f, "
               "\"precision\": %.6f, \"recall\": %.6f, \"f1\": %.6f, \"true_positives\": %u, "
               "\"false_positives\": %u, \"false_negatives\": %u}\n",
               result->picture_count, result->object_count, state->overlap.value, lowest,
               result->average_precision, result->log_average_miss_rate, threshold,
               result->precision, result->recall, result->f1, result->found_count,
               result->false_count, result->missed_count);
    else
        printf("%u objects in %u pictures, matched at IoU %g, with scores down to %g\n"
               "  AP                     %.4f\n"
               "  log-average miss rate  %.4f\n"
               "At the threshold of %g: %u found, %u missed, %u false\n"
               "  precision              %.4f\n"
               "  recall                 %.4f\n"
               "  F1                     %.4f\n",
               result->object_count, result->picture_count, state->overlap.value, lowest,
               result->average_precision, result->log_average_miss_rate, threshold,
               result->found_count, result->missed_count, result->false_count, result->precision,
               result->recall, result->f1);
}

static cli_exit report(const evaluation *state, const vks_evaluation *result) {
    print_results(state, result);
    cli_exit status = state->dataset.status;
    char spare[PATH_MAX];
    if (state->plot)
        status = cli_worst(
            status, cli_draw_curve(result, cli_name_result(&state->dataset, state->plot, spare)));
    if (state->mistakes)
        status = cli_worst(
            status, cli_draw_mistakes(&state->dataset, result,
                                      cli_name_result(&state->dataset, state->mistakes, spare)));
    return status;
}

static cli_exit measure(evaluation *state) {
    cli_picture_feed feed;
    cli_feed_open(&feed, &state->dataset);
    vks_evaluate_desc desc;
    vks_evaluate_defaults(&desc, sizeof desc);
    desc.detector = &state->search.detector;
    desc.dataset = &feed.desc;
    desc.min_overlap = state->overlap.value;
    if (state->min_score.given)
        desc.min_score = (float)state->min_score.value;
    if (state->search.options.max_hits.given)
        desc.retry_hits = 0;
    vks_evaluation *result = NULL;
    vks_error error;
    const vks_status measured = vks_evaluate(&desc, &result, &error);
    cli_feed_close(&feed);
    const cli_exit status = measured == VKS_OK ? report(state, result) : cli_fail(NULL, &error);
    vks_evaluation_destroy(result);
    return status;
}

static cli_exit prepare_search(evaluation *state, const cli_command *command) {
    cli_search *search = &state->search;
    if (search->options.models.count > 1)
        return cli_usage_error(command, "give one --model, not %zu", search->options.models.count);
    CLI_TRY(cli_search_prepare(search, command));
    const float threshold = search->desc.thresholds[0];
    if (state->min_score.given && (float)state->min_score.value > threshold)
        return cli_usage_error(command, "--min-score is %g, which is above the threshold, %g",
                               state->min_score.value, (double)threshold);
    return CLI_OK;
}

static cli_exit evaluate(evaluation *state, const cli_parser *parser) {
    CLI_TRY(prepare_search(state, parser->command));
    CLI_TRY(cli_dataset_open(&state->dataset, parser));
    CLI_TRY(cli_file_set_add(&state->dataset.files, state->search.options.models.values[0]));
    CLI_TRY(cli_check_drawing(&state->dataset, parser->command, "plot", state->plot));
    CLI_TRY(cli_check_drawing(&state->dataset, parser->command, "mistakes", state->mistakes));
    CLI_TRY(
        cli_check_distinct(parser->command, "--plot and --mistakes", state->plot, state->mistakes));
    CLI_TRY(cli_worst(cli_check_not_results(state->plot), cli_check_not_results(state->mistakes)));
    CLI_TRY(cli_device_open(&state->device));
    CLI_TRY(cli_search_use_runner(&state->search, state->device.runner, parser->command));
    return measure(state);
}

static cli_exit run(int argc, char **argv) {
    evaluation state = {.overlap.value = 0.5};
    const cli_option options[] = {
        {"format", "text|json", "the form of the results (default text)", .choice = &state.format},
        {"plot", "OUT", "draw the precision-recall curve", .text = &state.plot},
        {"mistakes", "OUT", "draw a sheet of the worst mistakes", .text = &state.mistakes},
        {"iou", "IOU", "the least overlap of a correct detection (default 0.5)",
         .number = &state.overlap, .least = 0.01, .most = 1},
        {"min-score", "T", "where the curve ends (default -1 with nms, else the threshold)",
         .number = &state.min_score, .least = -1e38, .most = 1e38}};
    cli_parser parser = {.command = &cli_eval_command};
    cli_add_dataset_options(&parser, &state.dataset);
    cli_add_options(&parser, options, CLI_COUNT(options));
    cli_add_search_options(&parser, &state.search);
    cli_find_option(&parser, "model")->help =
        "a model file, or a built-in one: 'pedestrians', 'faces', or\n"
        "OpenCV's 'people' (default)";
    cli_add_threads_option(&parser);
    cli_add_stretch_option(&parser);
    cli_add_device_options(&parser, &state.device);
    if (!cli_parse(&parser, argc, argv))
        return parser.status;

    const cli_exit status = evaluate(&state, &parser);
    cli_search_free(&state.search);
    cli_dataset_free(&state.dataset);
    return cli_device_close(&state.device, status);
}

const cli_command cli_eval_command = {
    .name = "eval",
    .summary = "measure a model against labelled boxes",
    .synopsis = "--boxes LABELS --images DIR [OPTION]...",
    .description =
        "Searches the labelled pictures as detect would, with one model. Prints the average\n"
        "precision (AP) and log-average miss rate, and the precision and recall at the threshold.\n"
        "Difficult and crowd boxes count neither way.\n",
    .examples = "  vksight eval --boxes test.csv --images photos/ --model model.yml\n"
                "  vksight eval --boxes coco.json --images val/ --class person --format json\n"
                "  vksight eval --boxes voc/ --images photos/ --plot pr.png --mistakes worst.png\n",
    .run = run};
