#include "commands/detector.h"
#include "commands/eval/figures.h"
#include "support/device.h"

#include <math.h>

enum { TEXT_FORMAT, JSON_FORMAT };

typedef struct evaluation {
    cli_dataset dataset;
    cli_device device;
    cli_number min_score, overlap;
    cli_int format;
    const char *plot, *mistakes;

    cli_search search, deep_search; /* At the threshold, and down to the lowest score. */
    cli_detector detector, deep_detector;
    cli_tally operating, all;
} evaluation;

static cli_exit find(cli_detector *detector, const char *name, const cli_image *image,
                     const vks_box_list **boxes) {
    CLI_TRY(cli_detector_submit(detector, name, image));
    return cli_detector_collect(detector, name, image, boxes);
}

/* Whether hits below the threshold can change the boxes above it. With suppression, only the rule
 * for nested boxes lets them, and only from a score of 0. */
static bool needs_own_search(const evaluation *state) {
    const vks_hog_desc *desc = &state->search.desc;
    return state->deep_search.desc.thresholds[0] < desc->thresholds[0] &&
           (desc->grouping != VKS_GROUP_NMS || (desc->drop_nested && desc->thresholds[0] > 0));
}

static cli_exit evaluate_picture(void *user, size_t index, const cli_image *image) {
    evaluation *state = user;
    const char *path = state->dataset.pictures[index].path;
    const vks_box_list *boxes = NULL;
    CLI_TRY(find(&state->deep_detector, path, image, &boxes));
    CLI_TRY(cli_tally_add(&state->all, &state->dataset, index, boxes, -INFINITY));
    if (needs_own_search(state))
        CLI_TRY(find(&state->detector, path, image, &boxes));
    /* Mean shift's scores are weights, to which the threshold does not apply. */
    return cli_tally_add(&state->operating, &state->dataset, index, boxes,
                         state->search.meanshift ? -INFINITY : state->search.desc.thresholds[0]);
}

static void print_results(const evaluation *state, cli_operating_point point) {
    const cli_tally *all = &state->all;
    const double threshold = state->search.desc.thresholds[0];
    const double lowest = state->deep_search.desc.thresholds[0];
    const double precision = cli_average_precision(all), misses = cli_log_average_miss_rate(all);
    if (state->format.value == JSON_FORMAT)
        printf("{\"images\": %zu, \"objects\": %zu, \"iou\": %g, \"min_score\": %.6f, "
               "\"ap\": %.6f, \"log_average_miss_rate\": %.6f, \"threshold\": %.6f, "
               "\"precision\": %.6f, \"recall\": %.6f, \"f1\": %.6f, \"true_positives\": %zu, "
               "\"false_positives\": %zu, \"false_negatives\": %zu}\n",
               all->picture_count, all->object_count, all->least_overlap, lowest, precision, misses,
               threshold, point.precision, point.recall, point.f1, point.found, point.wrong,
               point.missed);
    else
        printf("%zu objects in %zu pictures, matched at IoU %g, with scores down to %g\n"
               "  AP                     %.4f\n"
               "  log-average miss rate  %.4f\n"
               "At the threshold of %g: %zu found, %zu missed, %zu false\n"
               "  precision              %.4f\n"
               "  recall                 %.4f\n"
               "  F1                     %.4f\n",
               all->object_count, all->picture_count, all->least_overlap, lowest, precision, misses,
               threshold, point.found, point.missed, point.wrong, point.precision, point.recall,
               point.f1);
}

static cli_exit report(evaluation *state) {
    if (state->all.object_count == 0) {
        cli_report("%s: no usable box is left to measure against", state->dataset.boxes);
        return CLI_BAD_INPUT;
    }
    cli_tally_sort(&state->all);
    cli_tally_sort(&state->operating);
    const cli_operating_point point = cli_operate(&state->operating, -INFINITY);
    print_results(state, point);
    cli_exit status = state->dataset.status;
    if (state->plot)
        status = cli_worst(status, cli_draw_curve(&state->all, point,
                                                  state->search.desc.thresholds[0], state->plot));
    if (state->mistakes)
        status = cli_worst(status, cli_draw_mistakes(&state->dataset, &state->operating,
                                                     &state->all, state->mistakes));
    return status;
}

static cli_exit prepare_searches(evaluation *state, const cli_command *command) {
    cli_search *search = &state->search;
    if (search->options.models.count > 1)
        return cli_usage_error(command, "give one --model, not %zu", search->options.models.count);
    CLI_TRY(cli_search_prepare(search, command));
    const float threshold = search->desc.thresholds[0];
    const bool suppresses = search->desc.grouping == VKS_GROUP_NMS;
    float lowest = suppresses ? fminf(threshold, -1) : threshold;
    if (state->min_score.given)
        lowest = (float)state->min_score.value;
    if (lowest > threshold)
        return cli_usage_error(command, "--min-score is %g, which is above the threshold, %g",
                               (double)lowest, (double)threshold);
    state->deep_search = *search;
    state->deep_search.desc.thresholds[0] = lowest;
    if (suppresses && !search->options.max_hits.given)
        state->deep_search.most_hits = VKS_HOG_MAX_GROUPED_HITS;
    return CLI_OK;
}

static cli_exit evaluate(evaluation *state, const cli_parser *parser) {
    CLI_TRY(prepare_searches(state, parser->command));
    CLI_TRY(cli_dataset_open(&state->dataset, parser));
    CLI_TRY(cli_file_set_add(&state->dataset.files, state->search.options.models.values[0]));
    CLI_TRY(cli_check_drawing(&state->dataset, parser->command, "plot", state->plot));
    CLI_TRY(cli_check_drawing(&state->dataset, parser->command, "mistakes", state->mistakes));
    CLI_TRY(cli_device_open(&state->device));
    vks_runner *runner = state->device.runner;
    CLI_TRY(
        cli_check_settings(vks_runner_get_context(runner), &state->search.desc, parser->command));
    state->detector = (cli_detector){.runner = runner, .search = &state->search};
    state->deep_detector = (cli_detector){.runner = runner, .search = &state->deep_search};
    state->all.least_overlap = state->operating.least_overlap = state->overlap.value;
    CLI_TRY(cli_dataset_visit(&state->dataset, "pictures searched", evaluate_picture, state));
    return report(state);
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
    cli_add_options(&parser, options, VKS_COUNT(options));
    cli_add_search_options(&parser, &state.search);
    cli_find_option(&parser, "model")->help =
        "a model file, or 'people', the built-in one (default)";
    cli_add_device_options(&parser, &state.device);
    if (!cli_parse(&parser, argc, argv))
        return parser.status;

    const cli_exit status = evaluate(&state, &parser);
    cli_tally_free(&state.all);
    cli_tally_free(&state.operating);
    cli_detector_free(&state.detector);
    cli_detector_free(&state.deep_detector);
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
