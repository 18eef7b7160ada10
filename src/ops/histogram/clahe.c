#include "gpu/image.h"
#include "gpu/plan.h"
#include "ops/histogram/counters.h"
#include "ops/histogram/interface.h"

#include <math.h>
#include <vksight/histogram.h>

extern const vks_shader vks_shader_clahe_count, vks_shader_clahe_tables, vks_shader_clahe_map;

enum { LANES = 128, BINS = 256, TABLE_SIZE = 4 * BINS };

/* A tile is counted in pieces, until there are BUSY_GROUPS to fill a large GPU. Each piece writes a
 * histogram that the next pass adds up, so pieces must not be small or many. */
enum { BUSY_GROUPS = 1024, LEAST_PIECE_PIXELS = 16384, MOST_PIECES = 128 };
/* A lane that maps more rows reuses its columns' weights, but makes fewer lanes. So it gets several
 * only once there are BUSY_LANES. */
enum { BUSY_LANES = 1 << 18, MOST_LANE_ROWS = 16 };

static vks_status find_clip(double clip_limit, uint32_t tile_area, uint32_t *clip,
                            vks_error *error) {
    if (!(clip_limit >= 0 && isfinite(clip_limit)))
        return VKS_INVALID(error, "clip_limit is %g; it must be finite, and 0 or more", clip_limit);
    *clip = clip_limit == 0 ? tile_area
                            : (uint32_t)fmin(fmax(clip_limit * tile_area / BINS, 1), tile_area);
    return VKS_OK;
}

static vks_clahe_push lay_out(const vks_image *input, vks_size tiles) {
    /* If either side does not divide evenly, OpenCV pads both. */
    const uint32_t padded = input->width % tiles.width || input->height % tiles.height;
    vks_clahe_push push = {.width = (uint32_t)input->width,
                           .height = (uint32_t)input->height,
                           .source_stride = input->row_stride,
                           .row_words = vks_divide_up((uint32_t)input->width, 4),
                           .tiles_across = (uint32_t)tiles.width,
                           .tiles_down = (uint32_t)tiles.height,
                           .tile_width = (uint32_t)(input->width / tiles.width) + padded,
                           .tile_height = (uint32_t)(input->height / tiles.height) + padded};
    const uint32_t area = push.tile_width * push.tile_height;
    const uint32_t pieces =
        vks_min(BUSY_GROUPS / (push.tiles_across * push.tiles_down), area / LEAST_PIECE_PIXELS);
    push.piece_rows = vks_divide_up(push.tile_height, vks_min(vks_max(pieces, 1), MOST_PIECES));
    push.pieces = vks_divide_up(push.tile_height, push.piece_rows);
    push.lane_rows = vks_min(push.row_words * push.height / BUSY_LANES + 1, MOST_LANE_ROWS);
    push.level_scale = 255.0F / (float)area;
    push.per_tile_width = 1.0F / (float)push.tile_width;
    push.per_tile_height = 1.0F / (float)push.tile_height;
    return push;
}

static void add_passes(vks_recipe *recipe, const vks_image *input, vks_clahe_push push,
                       vks_resource values) {
    vks_image output = {input->width, input->height, VKS_TYPE_U8, 1, 0};
    const vks_counters counters = vks_choose_counters(&recipe->limits, BINS, 1, 0);
    const uint32_t pieces = push.tiles_across * push.tiles_down * push.pieces;
    const uint32_t patches = (push.tiles_across + 1) * (push.tiles_down + 1);
    const uint32_t lanes = push.row_words * vks_divide_up(push.height, push.lane_rows);
    const vks_resource source = vks_recipe_image_input(recipe, "image", *input);
    const vks_resource target = vks_recipe_image_output(recipe, "equalised image", &output);
    const vks_resource counts = vks_recipe_scratch(recipe, "histograms", pieces * TABLE_SIZE);
    const vks_resource tables = vks_recipe_scratch(recipe, "tables", patches * TABLE_SIZE);
    vks_pass passes[] = {
        {.shader = &vks_shader_clahe_count,
         .constants = VKS_CONSTANTS(vks_clahe_constants, .local_size_x = counters.lanes,
                                    .rows = counters.rows, .pitch = counters.pitch),
         .bindings = {source, counts},
         .groups = pieces},
        {.shader = &vks_shader_clahe_tables,
         .bindings = {counts, tables, values},
         .groups = patches},
        {.shader = &vks_shader_clahe_map,
         .bindings = {source, tables, target},
         .groups = vks_divide_up(lanes, LANES)}};
    for (size_t i = 0; i < VKS_COUNT(passes); i++) {
        passes[i].push = VKS_PUSH_FROM(push);
        vks_recipe_pass(recipe, &passes[i]);
    }
}

static vks_status describe(const vks_plan_desc *base, vks_recipe *recipe, vks_error *error) {
    const vks_clahe_desc *desc = (const vks_clahe_desc *)base;
    vks_image input = desc->input;
    VKS_TRY(vks_check_image("input", &input, VKS_TYPE_BIT(VKS_TYPE_U8), 1, error));
    VKS_TRY(vks_check_size("tiles", desc->tiles, 1, VKS_CLAHE_MAX_TILES, error));
    const vks_clahe_push push = lay_out(&input, desc->tiles);
    uint32_t *tile_area = vks_recipe_keep(recipe, sizeof *tile_area);
    vks_clahe_values *values = vks_recipe_allocate(recipe, sizeof *values);
    if (!tile_area || !values)
        return vks_recipe_check(recipe, error);
    *tile_area = push.tile_width * push.tile_height;
    VKS_TRY(find_clip(desc->clip_limit, *tile_area, &values->clip, error));
    add_passes(recipe, &input, push, vks_recipe_values(recipe, values, sizeof *values));
    return VKS_OK;
}

static const vks_operator clahe = {"vksight CLAHE", VKS_DESC_TYPE(vks_clahe_desc, clip_limit),
                                   describe};

void vks_clahe_defaults(vks_clahe_desc *desc, size_t size) {
    const vks_clahe_desc defaults = {
        .base = {.op = &clahe, .slot_count = 1}, .tiles = {8, 8}, .clip_limit = 40};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

static vks_status set_clip_limit(vks_plan *plan, uint32_t slot, double clip_limit,
                                 vks_error *error) {
    VKS_TRY(vks_plan_check_operator(plan, &clahe, error));
    vks_clahe_values values = {0};
    VKS_TRY(find_clip(clip_limit, *(const uint32_t *)plan->state, &values.clip, error));
    return vks_plan_set_values(plan, slot, 0, &values, sizeof values, error);
}

vks_status vks_clahe_set_clip_limit(vks_plan *plan, uint32_t slot, double clip_limit,
                                    vks_error *error) {
    VKS_REQUIRE(error, plan);
    vks_error failure;
    return vks_report(plan->context, set_clip_limit(plan, slot, clip_limit, &failure), &failure,
                      error);
}
