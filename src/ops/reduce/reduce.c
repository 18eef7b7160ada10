/* One pass reduces pieces of the image to partial results, and a second merges those. */
#include "ops/reduce/interface.h"
#include "ops/reduce/masked.h"

#include <vksight/reduce.h>

extern const vks_shader vks_shader_reduce_rows, vks_shader_reduce_columns, vks_shader_reduce_finish;

typedef enum statistic { SUM, MEAN, EXTREMES } statistic;

/* A lane that takes more quads leaves fewer partials to merge, but makes fewer lanes. So lanes take
 * more than LEAST_STEPS only once there are BUSY_LANES of them, which fill a large GPU. */
enum { LANES = 128, BUSY_LANES = 1 << 17, LEAST_STEPS = 16, MOST_STEPS = 64 };
enum {
    FINISH_STEPS = 8, /* The partials that a lane of finish.comp loads at once. */
    PARTIAL_SIZE = 16
};

typedef struct reduction {
    vks_masked_image input;
    vks_size size;          /* Of the result. */
    uint32_t partial_count; /* The partials of each of its elements. */
    vks_pass pass;
} reduction;

static uint32_t steps_of(const vks_recipe *recipe, const vks_masked_image *input) {
    const uint32_t quads = input->row_quads * (uint32_t)input->image.height;
    return recipe->limits.cpu ? MOST_STEPS
                              : vks_min(vks_max(quads / BUSY_LANES, LEAST_STEPS), MOST_STEPS);
}

/* A power of two, with a lane for each `steps` items if a workgroup has that many. */
static uint32_t team_for(uint32_t items, uint32_t steps) {
    uint32_t team = 1;
    while (team < LANES && team * steps < items)
        team *= 2;
    return team;
}

static void plan_rows(const vks_recipe *recipe, bool whole, reduction *work) {
    const vks_masked_image *input = &work->input;
    const uint32_t team = vks_max(team_for(input->row_quads, steps_of(recipe, input)), 4);
    const uint32_t walkers = input->image.channels == 3 ? team / 3 * 3 : team;
    work->pass =
        (vks_pass){.shader = &vks_shader_reduce_rows,
                   .push = VKS_PUSH(vks_reduce_rows_push, VKS_MASKED_PUSH(input), .team = team,
                                    .walkers = walkers, .merged = whole ? LANES : team),
                   .groups = vks_divide_up(team * (uint32_t)input->image.height, LANES)};
    work->size = (vks_size){1, whole ? 1 : input->image.height};
    work->partial_count = whole ? work->pass.groups : 1;
}

static void plan_columns(const vks_recipe *recipe, reduction *work) {
    const vks_masked_image *input = &work->input;
    const uint32_t across = vks_divide_up(input->row_quads, 8);
    const uint32_t slab_rows = 16 * (steps_of(recipe, input) / 4 * 4);
    work->size = (vks_size){input->image.width, 1};
    work->partial_count = vks_divide_up((uint32_t)input->image.height, slab_rows);
    work->pass = (vks_pass){.shader = &vks_shader_reduce_columns,
                            .push = VKS_PUSH(vks_reduce_columns_push, VKS_MASKED_PUSH(input),
                                             .groups_across = across, .slab_rows = slab_rows),
                            .groups = across * work->partial_count};
}

static vks_resource add_output(vks_recipe *recipe, const reduction *work, statistic wanted,
                               uint32_t results) {
    if (wanted == EXTREMES)
        return vks_recipe_output(recipe, "extremes", VKS_CONTENT_EXTREMES,
                                 sizeof(vks_extremes) * results, false);
    const bool whole_numbers = wanted == SUM && work->input.image.type == VKS_TYPE_U8;
    vks_image image = {work->size.width, work->size.height,
                       whole_numbers ? VKS_TYPE_U64 : VKS_TYPE_F32, work->input.image.channels, 0};
    return vks_recipe_image_output(recipe, wanted == SUM ? "sums" : "means", &image);
}

static vks_status describe(const vks_plan_desc *base, statistic wanted, vks_recipe *recipe,
                           vks_error *error) {
    const vks_reduce_desc *desc = (const vks_reduce_desc *)base;
    reduction work;
    VKS_TRY(vks_add_masked_input(recipe, desc->input, desc->mask, &work.input, error));
    VKS_TRY(vks_check_range("to", desc->to, VKS_REDUCE_TO_PIXEL, VKS_REDUCE_TO_COLUMN, error));
    if (desc->to == VKS_REDUCE_TO_ROW)
        plan_columns(recipe, &work);
    else
        plan_rows(recipe, desc->to == VKS_REDUCE_TO_PIXEL, &work);

    const uint32_t results = (uint32_t)(work.size.width * work.size.height) * desc->input.channels;
    const vks_resource partials = vks_recipe_scratch(
        recipe, "partial results", (uint64_t)PARTIAL_SIZE * results * work.partial_count);
    const uint32_t team = team_for(work.partial_count, FINISH_STEPS);
    const vks_pass finish = {.shader = &vks_shader_reduce_finish,
                             .constants = VKS_CONSTANTS(vks_reduce_finish_constants,
                                                        .floats = desc->input.type == VKS_TYPE_F32,
                                                        .extremes = wanted == EXTREMES),
                             .bindings = {partials, add_output(recipe, &work, wanted, results)},
                             .push = VKS_PUSH(vks_reduce_finish_push, .results = results,
                                              .partial_count = work.partial_count, .team = team,
                                              .width = (uint32_t)desc->input.width,
                                              .mean = wanted == MEAN),
                             .groups = vks_divide_up(results * team, LANES)};
    work.pass.constants =
        VKS_CONSTANTS(vks_reduce_rows_constants, VKS_MASKED_CONSTANTS(&work.input),
                      .extremes = wanted == EXTREMES);
    work.pass.bindings[0] = work.input.source;
    work.pass.bindings[1] = work.input.mask;
    work.pass.bindings[2] = partials;
    vks_recipe_pass(recipe, &work.pass);
    vks_recipe_pass(recipe, &finish);
    return VKS_OK;
}

static vks_status describe_sum(const vks_plan_desc *desc, vks_recipe *recipe, vks_error *error) {
    return describe(desc, SUM, recipe, error);
}

static vks_status describe_mean(const vks_plan_desc *desc, vks_recipe *recipe, vks_error *error) {
    return describe(desc, MEAN, recipe, error);
}

static vks_status describe_minmax(const vks_plan_desc *desc, vks_recipe *recipe, vks_error *error) {
    return describe(desc, EXTREMES, recipe, error);
}

void vks_sum_defaults(vks_reduce_desc *desc, size_t size) {
    static const vks_operator op = {"vksight sum", VKS_DESC_TYPE(vks_reduce_desc, to),
                                    describe_sum};
    vks_write_desc(desc, size, &(vks_reduce_desc){.base = {.op = &op, .slot_count = 1}},
                   sizeof *desc);
}

void vks_mean_defaults(vks_reduce_desc *desc, size_t size) {
    static const vks_operator op = {"vksight mean", VKS_DESC_TYPE(vks_reduce_desc, to),
                                    describe_mean};
    vks_write_desc(desc, size, &(vks_reduce_desc){.base = {.op = &op, .slot_count = 1}},
                   sizeof *desc);
}

void vks_minmax_defaults(vks_reduce_desc *desc, size_t size) {
    static const vks_operator op = {"vksight minmax", VKS_DESC_TYPE(vks_reduce_desc, to),
                                    describe_minmax};
    vks_write_desc(desc, size, &(vks_reduce_desc){.base = {.op = &op, .slot_count = 1}},
                   sizeof *desc);
}
