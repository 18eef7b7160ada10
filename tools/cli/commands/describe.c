#include "draw/glyphs.h"
#include "io/decoding.h"
#include "io/npy.h"
#include "io/outputs.h"
#include "io/paths.h"
#include "support/device.h"
#include "support/search_settings.h"

#include <string.h>
#include <vksight/describer.h>

/* In the order of --order's words. */
enum { ORDER_COLUMN, ORDER_ROW };

typedef struct describe_state {
    const char *input, *model_name, *output, *drawing;
    cli_size stride, padding;
    cli_int order;
    cli_device device;
    cli_model model;
    cli_image image, glyphs;
} describe_state;

static vks_status describe_picture(const describe_state *state, const vks_hog_desc *desc,
                                   vks_band_callback take, void *user, vks_error *error) {
    vks_describer *describer = NULL;
    CLI_CHECK(vks_describer_create(state->device.runner, desc, &describer, error));
    const vks_frame frame = cli_image_frame(&state->image);
    const vks_status status =
        vks_describer_run(describer, &frame, state->image.pixels, take, user, error);
    vks_describer_destroy(describer);
    return status;
}

typedef struct npy_writer {
    FILE *stream;
    vks_descriptor_band last;
} npy_writer;

/* A write error ends it early, and is left for the commit to report. */
static bool write_band(void *user, const vks_descriptor_band *band) {
    npy_writer *writer = user;
    writer->last = *band;
    const uint64_t shape[] = {(uint64_t)band->columns * band->rows, band->length};
    if (band->first_row == 0)
        cli_write_npy_header(writer->stream, "f4", shape, CLI_COUNT(shape));
    if (band->row_count)
        (void)fwrite(band->values, band->length * sizeof(float),
                     (size_t)band->columns * band->row_count, writer->stream);
    return !ferror(writer->stream);
}

static cli_exit write_descriptors(const describe_state *state, const vks_hog_desc *desc) {
    const char *name = cli_input_name(state->input);
    vks_output output;
    CLI_TRY(cli_output_open(&output, state->output));
    npy_writer writer = {.stream = output.stream};
    vks_error error;
    const vks_status ended = describe_picture(state, desc, write_band, &writer, &error);
    const bool described = ended == VKS_OK || ended == VKS_CANCELLED;
    const cli_exit status = cli_output_close(&output, described ? CLI_OK : cli_fail(name, &error));
    const vks_size window = vks_model_get_desc(state->model.model)->window;
    if (status == CLI_OK && !writer.last.rows)
        cli_report("%s: no descriptors: the picture is %d x %d, and the window %d x %d", name,
                   state->image.width, state->image.height, window.width, window.height);
    else if (status == CLI_OK)
        cli_report("%s: %u x %u windows of %u values", name, writer.last.columns, writer.last.rows,
                   writer.last.length);
    return status;
}

static bool add_blocks(void *glyphs, const vks_descriptor_band *band) {
    const float *block = band->values;
    for (uint32_t row = band->first_row; row < band->first_row + band->row_count; row++)
        for (uint32_t column = 0; column < band->columns; column++, block += band->length)
            cli_glyphs_add_block(glyphs, (int32_t)column, (int32_t)row, block);
    return true;
}

/* A window of one block, stepping by cells, gives each block of the picture once. */
static vks_status describe_cells(const describe_state *state, cli_glyphs *glyphs,
                                 vks_error *error) {
    vks_model_desc geometry = *glyphs->geometry;
    geometry.window = geometry.block;
    geometry.block_stride = geometry.cell;
    geometry.weight_count = 0;
    geometry.padding = (vks_size){0};
    geometry.trim = (vks_rect){0};
    vks_model *model = NULL;
    CLI_CHECK(vks_model_create(&geometry, &model, error));
    vks_hog_desc desc;
    vks_hog_describe_defaults(&desc, sizeof desc, model);
    const vks_status status = describe_picture(state, &desc, add_blocks, glyphs, error);
    vks_model_destroy(model);
    return status;
}

static cli_exit draw_glyphs(const describe_state *state, cli_image *picture) {
    const vks_size size = {state->image.width, state->image.height};
    cli_glyphs glyphs;
    vks_error error;
    const bool drawn = cli_glyphs_create(&glyphs, vks_model_get_desc(state->model.model), size,
                                         &error) == VKS_OK &&
                       describe_cells(state, &glyphs, &error) == VKS_OK &&
                       cli_glyphs_draw(&glyphs, picture, &error) == VKS_OK;
    cli_glyphs_free(&glyphs);
    return drawn ? CLI_OK : cli_fail(cli_input_name(state->input), &error);
}

static cli_exit check_outputs(const describe_state *state, cli_file_set *inputs) {
    CLI_TRY(cli_file_set_add(inputs, state->input));
    CLI_TRY(cli_file_set_add(inputs, state->model_name));
    CLI_TRY(cli_check_not_input(inputs, state->output));
    CLI_TRY(cli_check_not_input(inputs, state->drawing));
    CLI_TRY(
        cli_check_distinct(&cli_describe_command, "-o and --draw", state->output, state->drawing));
    return state->drawing ? cli_check_writable(state->drawing) : CLI_OK;
}

static cli_exit check_usage(const describe_state *state, const cli_parser *parser) {
    if (parser->operand_count != 1)
        return cli_usage_error(parser->command, "give one picture, not %zu", parser->operand_count);
    if (!state->output && !state->drawing)
        return cli_usage_error(parser->command, "give -o OUT.npy, --draw OUT, or both");
    if (state->drawing && !cli_image_can_save(state->drawing))
        return cli_usage_error(parser->command,
                               "--draw is '%s'; it must end in " CLI_SAVED_EXTENSIONS,
                               state->drawing);
    if (state->output && cli_image_can_save(state->output))
        return cli_usage_error(parser->command,
                               "--output is '%s', but it gets a NumPy file; --draw makes a picture",
                               state->output);
    return CLI_OK;
}

static cli_exit describe(describe_state *state) {
    cli_file_set inputs = {0};
    const cli_exit checked = check_outputs(state, &inputs);
    cli_file_set_free(&inputs);
    CLI_TRY(checked);
    CLI_TRY(cli_model_open(&state->model, state->model_name));
    CLI_TRY(cli_image_load(state->input, &state->image));
    CLI_TRY(cli_device_open(&state->device));

    vks_hog_desc desc;
    vks_hog_describe_defaults(&desc, sizeof desc, state->model.model);
    desc.stride = state->stride.value;
    desc.padding = state->padding.value;
    desc.blocks_by_row = state->order.value == ORDER_ROW;
    CLI_TRY(cli_check_settings(vks_runner_get_context(state->device.runner), &desc,
                               &cli_describe_command));
    /* Nothing is written until the drawing is known to work. */
    if (state->drawing)
        CLI_TRY(draw_glyphs(state, &state->glyphs));
    if (state->output)
        CLI_TRY(write_descriptors(state, &desc));
    return state->drawing ? cli_image_save(&state->glyphs, state->drawing) : CLI_OK;
}

static cli_exit run(int argc, char **argv) {
    describe_state state = {0};
    const cli_option options[] = {
        {"output", "OUT.npy", "where the descriptors go; - is standard output", .letter = 'o',
         .text = &state.output},
        {"model", "FILE", "take the geometry from a model file (default: people, 64 x 128)",
         .text = &state.model_name},
        {"stride", "N|WxH", "the step between windows (default: the cell size)",
         .size = &state.stride, .least = 1, .most = VKS_FRAME_MAX_SIDE},
        {"padding", "N|WxH", "the mirrored border (default 0)", .size = &state.padding,
         .most = VKS_MODEL_MAX_WINDOW_SIDE},
        {"order", "column|row", "of the blocks in a descriptor (default column, as in OpenCV)",
         .choice = &state.order},
        {"draw", "OUT", "draw each cell's histogram in a " CLI_SAVED_EXTENSIONS " file",
         .text = &state.drawing}};
    cli_parser parser = {.command = &cli_describe_command};
    cli_add_options(&parser, options, CLI_COUNT(options));
    cli_add_stretch_option(&parser);
    cli_add_device_options(&parser, &state.device);
    if (!cli_parse(&parser, argc, argv))
        return parser.status;
    CLI_TRY(check_usage(&state, &parser));
    state.input = parser.operands[0];
    if (state.output && cli_is_standard_stream(state.output))
        state.output = "/dev/stdout";

    const cli_exit status = describe(&state);
    cli_image_free(&state.image);
    cli_image_free(&state.glyphs);
    vks_model_destroy(state.model.loaded);
    return cli_device_close(&state.device, status);
}

const cli_command cli_describe_command = {
    .name = "describe",
    .summary = "write a picture's HOG descriptors, or draw them",
    .synopsis = "[OPTION]... IMAGE -o OUT.npy",
    .description =
        "Writes the descriptors of cv::HOGDescriptor::compute as a float32 NumPy array, with a\n"
        "row for each window, left to right and then down. IMAGE may be - for standard input.\n",
    .examples = "  vksight describe crop.png -o crop.npy\n"
                "  vksight describe --model hog.xml --stride 16x32 photo.jpg -o windows.npy\n"
                "  vksight describe photo.jpg --draw glyphs.png\n",
    .run = run};
