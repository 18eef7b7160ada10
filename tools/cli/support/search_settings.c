#include "support/search_settings.h"

#include "support/wording.h"

_Static_assert(CLI_MAX_REPEATS <= VKS_HOG_MAX_MODELS, "every --model needs a place");

/* In the order of --group's words. */
typedef enum group { GROUP_NMS, GROUP_OPENCV, GROUP_MEANSHIFT, GROUP_NONE } group;

void cli_add_search_options(cli_parser *parser, cli_search *search) {
    cli_search_options *to = &search->options;
    const cli_option options[] = {
        {"model", "FILE",
         "a model file, or a built-in one: 'pedestrians', 'faces', or\n"
         "OpenCV's 'people' (default);\n"
         "repeat it to search for up to 8 models at once",
         .texts = &to->models},
        {"threshold", "T", "the lowest score of a hit (default: the model's; people 0.5)",
         .number = &to->threshold, .least = -1e38, .most = 1e38},
        {"scale", "S",
         "the step between pyramid levels; 1 is one level\n"
         "(default: the model's; people 1.05)",
         .number = &to->scale, .least = 1, .most = VKS_FRAME_MAX_SIDE},
        {"stride", "N|WxH", "the step between windows (default: the block stride; people 8)",
         .size = &to->stride, .least = 1, .most = VKS_FRAME_MAX_SIDE},
        {"padding", "N|WxH", "the mirrored border (default: the model's; people 16)",
         .size = &to->padding, .most = VKS_MODEL_MAX_WINDOW_SIDE},
        {"min-size", "PX", "the least box height; below the model's own, the picture is enlarged",
         .integer = &to->min_size, .least = 1, .most = 1e6},
        {"upsample", "N",
         "for faces and other dlib models: double the picture N times, to\n"
         "find smaller objects (default: the model's; faces 0)",
         .integer = &to->upsample, .most = VKS_FHOG_MAX_UPSAMPLE},
        {"max-size", "PX", "the greatest box height", .integer = &to->max_size, .least = 1,
         .most = 1e6},
        {"max-levels", "N", "the cap on pyramid levels (default: the model's; people 64)",
         .integer = &to->max_levels, .least = 1, .most = VKS_MODEL_MAX_LEVELS},
        {"roi", "X,Y,W,H", "search only this part; boxes keep the picture's coordinates",
         .rect = &to->roi, .most = VKS_FRAME_MAX_SIDE},
        {"group", "nms|opencv|meanshift|none", "how hits become boxes (default nms)",
         .choice = &to->group},
        {"nms-overlap", "IOU", "nms drops a box that overlaps a better one more (default 0.4)",
         .number = &to->nms_overlap, .most = 1},
        {"keep-nested", NULL, "nms keeps boxes that lie inside a much taller one",
         .flag = &to->keep_nested},
        {"group-threshold", "G",
         "opencv keeps clusters of more hits than this, and meanshift\n"
         "modes of more weight (default 2)",
         .number = &to->group_threshold, .most = VKS_HOG_MAX_GROUPED_HITS},
        {"max-hits", "N", "group only the strongest N hits (default 4096)",
         .integer = &to->max_hits, .least = 1, .most = VKS_HOG_MAX_HITS},
        {"proposals", "N", "the most boxes that a refiner judges; more suits a crowd (default 128)",
         .integer = &to->proposals, .least = 1, .most = VKS_HOG_MAX_PROPOSALS},
        {"no-trim", NULL, "boxes are whole windows, with the margin around the object",
         .flag = &to->no_trim},
        {"opencv", NULL,
         "detectMultiScale's defaults and results: whole windows, padding 0,\n"
         "threshold 0 and its grouping; other options override these",
         .flag = &to->opencv}};
    cli_add_options(parser, options, CLI_COUNT(options));
}

static group chosen_group(const cli_search_options *options) {
    if (options->group.given)
        return (group)options->group.value;
    return options->opencv ? GROUP_OPENCV : GROUP_NMS;
}

/* An option that would do nothing is a mistake that the user wants to hear of. */
static cli_exit check_options(const cli_search_options *options, const cli_command *command) {
    const group chosen = chosen_group(options);
    if (options->group_threshold.given && chosen != GROUP_OPENCV && chosen != GROUP_MEANSHIFT)
        return cli_usage_error(command, "--group-threshold needs --group opencv or meanshift");
    if ((options->nms_overlap.given || options->keep_nested) && chosen != GROUP_NMS)
        return cli_usage_error(command, "--nms-overlap and --keep-nested need --group nms");
    if (options->max_size.given && options->min_size.value > options->max_size.value)
        return cli_usage_error(command, "--min-size is %d, which is above --max-size, %d",
                               options->min_size.value, options->max_size.value);
    return CLI_OK;
}

static cli_exit open_model(cli_search *search, size_t index) {
    cli_search_options *options = &search->options;
    CLI_TRY(cli_model_open(&search->models[index], options->models.values[index]));
    const vks_model_desc *desc = vks_model_get_desc(search->models[index].model);
    if (options->opencv_implied && (desc->fhog || desc->refiner))
        options->opencv = false;
    return CLI_OK;
}

static cli_exit add_model(cli_search *search, size_t index) {
    const cli_search_options *options = &search->options;
    const char *name = options->models.values[index];
    const vks_model *model = search->models[index].model;
    if (vks_model_get_desc(model)->weight_count == 0) {
        cli_report("%s: the model has no weights (SVMDetector), so it cannot detect", name);
        return CLI_BAD_INPUT;
    }
    vks_hog_desc *desc = &search->desc;
    vks_error error;
    if (index == 0)
        (options->opencv ? vks_hog_opencv_defaults : vks_hog_detect_defaults)(desc, sizeof *desc,
                                                                              model);
    else if (vks_hog_add_model(desc, model, &error) != VKS_OK)
        return cli_fail(name, &error);
    if (options->threshold.given || options->opencv)
        desc->thresholds[index] = (float)options->threshold.value;
    if (options->upsample.given && vks_model_get_desc(model)->fhog)
        desc->upsample[index] = (uint8_t)options->upsample.value;
    return CLI_OK;
}

static const char *option_of_blocks(const cli_search_options *options) {
    const struct {
        const char *name;
        bool given;
    } all[] = {
        {"--scale", options->scale.given},        {"--stride", options->stride.given},
        {"--padding", options->padding.given},    {"--nms-overlap", options->nms_overlap.given},
        {"--keep-nested", options->keep_nested},  {"--no-trim", options->no_trim},
        {"--proposals", options->proposals.given}};
    for (size_t i = 0; i < CLI_COUNT(all); i++)
        if (all[i].given)
            return all[i].name;
    return NULL;
}

/* An option needs some model that it applies to, but the grouping must suit them all. */
static cli_exit check_feature_types(const cli_search *search, const cli_command *command) {
    const cli_search_options *options = &search->options;
    bool any_dlib = false, all_dlib = true;
    for (size_t i = 0; i < VKS_HOG_MAX_MODELS && search->desc.models[i]; i++) {
        const bool dlib = vks_model_get_desc(search->desc.models[i])->fhog != NULL;
        any_dlib |= dlib;
        all_dlib &= dlib;
    }
    if (options->upsample.given && !any_dlib)
        return cli_usage_error(command, "--upsample needs a dlib model, such as faces; for others, "
                                        "a small --min-size enlarges the picture");
    const group chosen = chosen_group(options);
    const char *option = all_dlib ? option_of_blocks(options) : NULL;
    if (any_dlib && (chosen == GROUP_OPENCV || chosen == GROUP_MEANSHIFT))
        option = chosen == GROUP_OPENCV ? "--group opencv" : "--group meanshift";
    if (any_dlib && options->opencv)
        option = "--opencv";
    if (option)
        return cli_usage_error(
            command, "%s does not apply to a dlib model, which searches as dlib does", option);
    return CLI_OK;
}

uint32_t cli_models_with_filters(const cli_search *search) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < VKS_HOG_MAX_MODELS && search->desc.models[i]; i++) {
        const vks_fhog *fhog = vks_model_get_desc(search->desc.models[i])->fhog;
        bits |= (uint32_t)(fhog && fhog->filter_count > 1) << i;
    }
    return bits;
}

static void apply_windows(const cli_search_options *options, vks_hog_desc *desc) {
    if (options->scale.given)
        desc->scale = options->scale.value;
    if (options->stride.given)
        desc->stride = options->stride.value;
    if (options->padding.given)
        desc->padding = options->padding.value;
    if (options->max_levels.given)
        desc->max_levels = (uint32_t)options->max_levels.value;
    if (options->no_trim)
        desc->trim = false;
    desc->min_height = options->min_size.value;
    desc->max_height = options->max_size.value;
    desc->max_proposals = (uint32_t)options->proposals.value;
    desc->roi = options->roi.value;
}

static void apply_grouping(cli_search *search) {
    const cli_search_options *options = &search->options;
    const group chosen = chosen_group(options);
    vks_hog_desc *desc = &search->desc;
    const double threshold =
        options->group_threshold.given ? options->group_threshold.value : desc->group_threshold;
    desc->group_threshold = (uint32_t)threshold;
    if (chosen == GROUP_NMS)
        desc->grouping = VKS_GROUP_NMS;
    else if (chosen == GROUP_OPENCV && desc->group_threshold > 0)
        desc->grouping = VKS_GROUP_OPENCV;
    else
        desc->grouping = VKS_GROUP_NONE;
    vks_detector_desc *detector = &search->detector;
    vks_detector_defaults(detector, sizeof *detector, NULL);
    detector->search = desc;
    detector->meanshift = chosen == GROUP_MEANSHIFT;
    detector->meanshift_threshold = threshold;
    desc->drop_nested = !options->keep_nested;
    if (options->nms_overlap.given)
        desc->nms_overlap = (float)options->nms_overlap.value;

    if (options->max_hits.given)
        desc->max_hits = (uint32_t)options->max_hits.value;
    /* OpenCV loses no hit. Mean shift could not use more. */
    if (options->opencv && !options->max_hits.given && !detector->meanshift)
        detector->retry_hits = VKS_HOG_MAX_HITS;
}

cli_exit cli_search_prepare(cli_search *search, const cli_command *command) {
    CLI_TRY(check_options(&search->options, command));
    for (size_t i = 0; i == 0 || i < search->options.models.count; i++)
        CLI_TRY(open_model(search, i));
    for (size_t i = 0; i == 0 || i < search->options.models.count; i++)
        CLI_TRY(add_model(search, i));
    CLI_TRY(check_feature_types(search, command));
    apply_windows(&search->options, &search->desc);
    apply_grouping(search);
    return CLI_OK;
}

cli_exit cli_check_settings(vks_context *context, const vks_hog_desc *desc,
                            const cli_command *command) {
    vks_hog_desc probe = *desc;
    probe.frame = (vks_frame){.width = 1, .height = 1, .format = VKS_FORMAT_GREY8};
    probe.roi = (vks_rect){0};
    vks_plan_info info = {.struct_size = sizeof info};
    vks_error error;
    const vks_status status = vks_plan_query(context, &probe.base, &info, &error);
    if (status == VKS_INVALID_ARGUMENT || status == VKS_UNSUPPORTED)
        return cli_usage_error(command, "%s", cli_reword(&error).message);
    return status == VKS_OK ? CLI_OK : cli_fail(NULL, &error);
}

cli_exit cli_search_use_runner(cli_search *search, vks_runner *runner, const cli_command *command) {
    search->detector.runner = runner;
    return cli_check_settings(vks_runner_get_context(runner), &search->desc, command);
}

void cli_warn_of_limits(const cli_search *search, const vks_detections *found, const char *name,
                        cli_limit_warnings *warned) {
    if (found->reduced_size.width && !warned->size)
        cli_report("%s: too large for this device, so it was searched at %d x %d; the smallest "
                   "objects may be missed",
                   name, found->reduced_size.width, found->reduced_size.height);
    warned->size |= found->reduced_size.width > 0;
    if (found->level_cap_reached && !warned->levels)
        cli_report("%s: the cap of %u levels left larger objects unsearched; raise --max-levels "
                   "or --scale",
                   name, search->desc.max_levels);
    warned->levels |= found->level_cap_reached;
    if (found->height_cap && !warned->heights)
        cli_report(
            "%s: a model's greatest height, %d pixels, left larger objects unsearched; raise "
            "--max-size",
            name, found->height_cap);
    warned->heights |= found->height_cap != 0;
    if (!found->list->truncated || warned->hits)
        return;
    warned->hits = true;
    uint32_t most =
        search->desc.grouping == VKS_GROUP_NONE ? VKS_HOG_MAX_HITS : VKS_HOG_MAX_GROUPED_HITS;
    if (search->detector.meanshift)
        most = VKS_HOG_MAX_MEANSHIFT_HITS;
    cli_report("%s: truncated to the strongest %u of %u hits; raise --threshold%s", name,
               found->hit_limit, found->list->hit_count,
               found->hit_limit < most ? " or --max-hits" : "");
}

void cli_search_free(cli_search *search) {
    for (size_t i = 0; i < CLI_COUNT(search->models); i++)
        vks_model_destroy(search->models[i].loaded);
}
