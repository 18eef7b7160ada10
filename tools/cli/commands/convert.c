#include "support/models.h"
#include "support/overrides.h"
#include "support/wording.h"

#include <stdlib.h>
#include <string.h>
#include <vksight/file.h>

typedef struct conversion {
    const char *input, *output;
    cli_overrides overrides;
    cli_int object_label;
    bool negate;
} conversion;

static void report_result(const conversion *job, const vks_model *model) {
    const vks_model_desc *desc = vks_model_get_desc(model);
    const size_t length = vks_model_get_descriptor_length(model);
    if (desc->fhog) {
        cli_report("wrote %s: a dlib model, window %d x %d, %u filter%s", job->output,
                   desc->window.width, desc->window.height, desc->fhog->filter_count,
                   desc->fhog->filter_count == 1 ? "" : "s");
        return;
    }
    cli_report("wrote %s: window %d x %d, %zu weights, %s", job->output, desc->window.width,
               desc->window.height, desc->weight_count ? length : 0,
               desc->weight_count > length ? "with a bias"
               : desc->weight_count        ? "with no bias"
                                           : "so it can describe but not detect");
}

static cli_exit convert_bytes(const conversion *job, const char *bytes, size_t size) {
    const vks_overrides_desc overrides = cli_describe_overrides(&job->overrides);
    vks_import_desc desc;
    vks_import_defaults(&desc, sizeof desc);
    desc.overrides = &overrides;
    desc.object_label = job->object_label.given ? &job->object_label.value : NULL;
    desc.negate = job->negate;
    desc.log = cli_relay;
    vks_model *model = NULL;
    vks_error error;
    if (vks_import_model(bytes, size, &desc, &model, &error) != VKS_OK)
        return cli_fail(job->input, &error);
    const bool saved = vks_model_save(model, job->output, &error) == VKS_OK;
    if (saved)
        report_result(job, model);
    vks_model_destroy(model);
    return saved ? CLI_OK : cli_fail(NULL, &error);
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
             ? vks_read_stream(stdin, job->input, VKS_IMPORT_MAX_BYTES, &bytes, &size, &error)
             : vks_read_file(job->input, VKS_IMPORT_MAX_BYTES, &bytes, &size, &error)) != VKS_OK)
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
        {"name", "TEXT", "the model's name", .text = &job.overrides.name},
        {"padding", "WxH", "the padding to detect with (default 0)", .size = &job.overrides.padding,
         .most = VKS_MODEL_MAX_WINDOW_SIDE},
        {"threshold", "T", "the least score to report (default 0)",
         .number = &job.overrides.threshold, .least = -1e30, .most = 1e30},
        {"trim", "X,Y,W,H", "the object's place in the window (default: all of it)",
         .rect = &job.overrides.trim, .most = VKS_MODEL_MAX_WINDOW_SIDE}};
    cli_add_options(&parser, options, CLI_COUNT(options));
    cli_add_geometry_options(&parser, &job.overrides);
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
    .summary = "make a model file from a linear SVM, or a list of weights",
    .synopsis = "[OPTION]... IN -o OUT",
    .description =
        "Writes a model that vksight and OpenCV both load. IN is a file of HOGDescriptor::save or\n"
        "cv::ml::SVM::save (XML, YAML or JSON), a vksight, LIBLINEAR, LIBSVM or SVMlight model,\n"
        "or a list of weights with the bias last. It may be gzipped. '-' is standard input or\n"
        "output. A dlib HOG detector (.svm) gives a model for vksight alone.\n\n"
        "SVM files and lists have no geometry: give the one used in training. For the others, an\n"
        "option replaces the file's value.\n",
    .examples = "  vksight convert hog.xml.gz -o model.yml\n"
                "  vksight convert svm.xml --window 48x96 --gamma off -o model.yml\n"
                "  vksight convert cars.liblinear --window 96x48 --object-label 2 -o cars.yml\n"
                "  vksight convert model.yml --threshold 0.4 --trim 8,8,48,112 -o model.yml\n",
    .run = run};
