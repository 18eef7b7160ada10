#include "commands/convert_import.h"
#include "support/geometry.h"
#include "support/models.h"

#include "model/model.h"

#include <stdlib.h>
#include <string.h>
#include <vksight/file.h>

typedef struct conversion {
    const char *input, *output, *name;
    cli_geometry geometry;
    cli_size padding;
    cli_number threshold;
    cli_rect trim;
    cli_int object_label;
    bool negate;
} conversion;

static bool is_usual_background(int32_t label) {
    return label == 0 || label == -1;
}

static vks_status choose_sign(const conversion *job, cli_import *import, vks_error *error) {
    const cli_int asked = job->object_label;
    const int32_t first = import->labels[0], second = import->labels[1];
    if (!import->has_labels) {
        if (asked.given)
            return VKS_INVALID(error, "the file has no labels for --object-label to choose from; "
                                      "--negate turns its sign");
        if (job->negate)
            cli_import_negate(import);
        return VKS_OK;
    }
    if (job->negate)
        return VKS_INVALID(error,
                           "the labels, %d and %d, fix the sign; use --object-label, not --negate",
                           first, second);
    const int32_t object = asked.given ? asked.value : 1;
    const int32_t other = object == first ? second : first;
    if ((object != first && object != second) || (!asked.given && !is_usual_background(other)))
        return VKS_INVALID(error, "the labels are %d and %d; --object-label must name one of them",
                           first, second);
    if (object != first)
        cli_import_negate(import);
    return VKS_OK;
}

static vks_model_desc describe(const conversion *job, const cli_import *import) {
    vks_model_desc desc;
    vks_model_defaults(&desc, sizeof desc);
    if (import->model) {
        /* A trim and a sigma that only follow the geometry go on following it. */
        desc = *vks_model_get_desc(import->model);
        if (desc.trim.width == desc.window.width && desc.trim.height == desc.window.height)
            desc.trim = (vks_rect){0};
        if (desc.sigma == vks_default_sigma(&desc))
            desc.sigma = -1;
        desc.weight_count = 0;
    }
    cli_apply_geometry(&job->geometry, &desc);
    if (job->padding.given)
        desc.padding = job->padding.value;
    if (job->threshold.given)
        desc.threshold = (float)job->threshold.value;
    if (job->trim.given)
        desc.trim = job->trim.value;
    if (job->name)
        desc.name = job->name;
    return desc;
}

/* Gives the weights to `desc`, whose descriptor has `length` values. */
static vks_status fit_weights(const conversion *job, cli_import *import, size_t length,
                              vks_model_desc *desc, vks_error *error) {
    const size_t count = import->count;
    const bool is_svm = import->source == CLI_OPENCV_SVM || import->source == CLI_LIBLINEAR;
    /* LIBLINEAR drops final features that were always 0. Losing more than a block that way is less
     * likely than a forgotten geometry. */
    const bool fills =
        import->source == CLI_LIBLINEAR && count < length &&
        (job->geometry.window.given || length - count <= (size_t)vks_block_length(desc));
    if (count != length && !fills && (is_svm || (count != length + 1 && count != 0)))
        return VKS_INVALID(
            error,
            "there are %zu weights, but a window of %d x %d with these blocks, cells "
            "and bins needs %zu%s; %s",
            count, desc->window.width, desc->window.height, length,
            is_svm ? "" : ", then optionally a bias",
            import->may_be_decimal_commas
                ? "commas separate numbers, so write decimals with a point"
                : "give the geometry of the training with --window and the like");
    if (fills)
        cli_report("note: the file has %zu weights, and this geometry %zu; the rest are set to 0",
                   count, length);
    if (is_svm)
        import->weights[length] = import->bias;
    desc->weights = import->weights;
    desc->weight_count = is_svm ? length + 1 : count;
    return VKS_OK;
}

static vks_status make_model(const conversion *job, cli_import *import, vks_model **model,
                             vks_error *error) {
    vks_model_desc desc = describe(job, import);
    vks_model *unweighted = NULL;
    VKS_TRY(vks_model_create(&desc, &unweighted, error));
    const size_t length = vks_model_get_descriptor_length(unweighted);
    vks_model_destroy(unweighted);
    VKS_TRY(choose_sign(job, import, error));
    VKS_TRY(fit_weights(job, import, length, &desc, error));
    return vks_model_create(&desc, model, error);
}

static void report_result(const conversion *job, const cli_import *import, const vks_model *model) {
    const vks_model_desc *desc = vks_model_get_desc(model);
    const size_t length = vks_model_get_descriptor_length(model);
    if (!import->model && !job->geometry.gamma.given)
        cli_report("note: gamma is taken to be on, as in HOGDescriptor(); if the training used the "
                   "constructor that takes sizes, whose default is off, add --gamma off");
    if (desc->weight_count == length)
        cli_report("note: the model has no bias; if it should have one, a number is missing");
    if (import->has_labels)
        cli_report("note: label %d is the object, and %d the background", import->labels[0],
                   import->labels[1]);
    cli_report("wrote %s: window %d x %d, %zu weights, %s", job->output, desc->window.width,
               desc->window.height, desc->weight_count ? length : 0,
               desc->weight_count > length ? "with a bias"
               : desc->weight_count        ? "with no bias"
                                           : "so it can describe but not detect");
}

static cli_exit convert_bytes(const conversion *job, const char *bytes, size_t size) {
    cli_import import;
    vks_model *model = NULL;
    vks_error error;
    cli_exit status = CLI_OK;
    if (cli_import_bytes(bytes, size, CLI_MAX_IMPORT_BYTES, &import, &error) != VKS_OK ||
        make_model(job, &import, &model, &error) != VKS_OK)
        status = cli_fail(job->input, &error);
    else if (vks_model_save(model, job->output, &error) != VKS_OK)
        status = cli_fail(NULL, &error);
    else
        report_result(job, &import, model);
    vks_model_destroy(model);
    cli_import_free(&import);
    return status;
}

static cli_exit convert(conversion *job) {
    const bool is_piped = strcmp(job->input, "-") == 0;
    if (is_piped)
        job->input = "standard input";
    if (strcmp(job->output, "-") == 0)
        job->output = "/dev/stdout";
    char *bytes = NULL;
    size_t size = 0;
    vks_error error;
    if ((is_piped
             ? vks_read_stream(stdin, job->input, CLI_MAX_IMPORT_BYTES, &bytes, &size, &error)
             : vks_read_file(job->input, CLI_MAX_IMPORT_BYTES, &bytes, &size, &error)) != VKS_OK)
        return cli_fail(NULL, &error);
    const cli_exit status = convert_bytes(job, bytes, size);
    free(bytes);
    return status;
}

static cli_exit run(int argc, char **argv) {
    conversion job = {0};
    cli_parser parser = {.command = &cli_convert_command};
    const cli_option options[] = {
        {"output", "OUT", "the YAML file to write", .letter = 'o', .text = &job.output},
        {"object-label", "N",
         "the label that the objects had in training\n(default 1, if the other is 0 or -1)",
         .integer = &job.object_label, .least = INT32_MIN, .most = INT32_MAX},
        {"negate", NULL, "turn the sign of a model that has no labels", .flag = &job.negate},
        {"name", "TEXT", "the model's name", .text = &job.name},
        {"padding", "WxH", "the padding to detect with (default 0)", .size = &job.padding,
         .most = VKS_MODEL_MAX_WINDOW_SIDE},
        {"threshold", "T", "the least score to report (default 0)", .number = &job.threshold,
         .least = -1e30, .most = 1e30},
        {"trim", "X,Y,W,H", "the object's place in the window (default: all of it)",
         .rect = &job.trim, .most = VKS_MODEL_MAX_WINDOW_SIDE}};
    cli_add_options(&parser, options, VKS_COUNT(options));
    cli_add_geometry_options(&parser, &job.geometry);
    if (!cli_parse(&parser, argc, argv))
        return parser.status;
    if (parser.operand_count != 1)
        return cli_usage_error(parser.command, "give one file to convert, not %zu",
                               parser.operand_count);
    if (!job.output)
        return cli_usage_error(parser.command, "give the file to write, with -o OUT");
    if (cli_promises_another_format(job.output))
        return cli_usage_error(parser.command, "-o is '%s', but the output is YAML; name it .yml",
                               job.output);
    job.input = parser.operands[0];
    return convert(&job);
}

const cli_command cli_convert_command = {
    .name = "convert",
    .summary = "make a model file from an OpenCV or LIBLINEAR model, or a list of weights",
    .synopsis = "[OPTION]... IN -o OUT",
    .description =
        "Writes a model that vksight and OpenCV both load. IN is a file of HOGDescriptor::save or\n"
        "cv::ml::SVM::save (XML, YAML or JSON), a vksight or LIBLINEAR model, or a list of "
        "weights\n"
        "with the bias last. It may be gzipped. '-' is standard input or output.\n\n"
        "SVM files and lists have no geometry: give the one used in training. For the others, an\n"
        "option replaces the file's value.\n",
    .examples = "  vksight convert hog.xml.gz -o model.yml\n"
                "  vksight convert svm.xml --window 48x96 --gamma off -o model.yml\n"
                "  vksight convert cars.liblinear --window 96x48 --object-label 2 -o cars.yml\n"
                "  vksight convert model.yml --threshold 0.4 --trim 8,8,48,112 -o model.yml\n",
    .run = run};
