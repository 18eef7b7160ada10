#include "gpu/image.h"
#include "gpu/plan.h"
#include "ops/histogram/counters.h"

#include <math.h>
#include <vksight/histogram.h>

extern const vks_shader vks_shader_clahe_count, vks_shader_clahe_tables, vks_shader_clahe_map;

enum { LANES = 128, BINS = 256, TABLE_SIZE = 4 * BINS };

/* Tiles are counted in parts, until the device is full or the parts would be small. */
enum { BUSY_GROUPS = 1024, LEAST_PART_PIXELS = 16384, MOST_PARTS = 128 };
enum { BUSY_LANES = 1 << 18, MOST_STRIP_ROWS = 16 };

/* The push constants of histogram/clahe.glsl. */
typedef struct clahe_push {
    uint32_t width, height, source_stride, row_words;
    uint32_t tiles_across, tiles_down, tile_width, tile_height;
    uint32_t parts, part_rows, strip_rows;
    float level_scale, per_tile_width, per_tile_height;
} clahe_push;

static vks_status find_clip(double clip_limit, uint32_t tile_area, uint32_t *clip,
                            vks_error *error) {
    if (!(clip_limit >= 0 && isfinite(clip_limit)))
        return VKS_INVALID(error, "clip_limit is %g; it must be finite, and 0 or more", clip_limit);
    *clip = clip_limit == 0 ? tile_area
                            : (uint32_t)fmin(fmax(clip_limit * tile_area / BINS, 1), tile_area);
    return VKS_OK;
}

static clahe_push lay_out(const vks_image *input, vks_size tiles) {
    /* If either side does not divide evenly, OpenCV pads both. */
    const uint32_t padded = input->width % tiles.width || input->height % tiles.height;
    clahe_push push = {.width = (uint32_t)input->width,
                       .height = (uint32_t)input->height,
                       .source_stride = input->row_stride,
                       .row_words = vks_divide_up((uint32_t)input->width, 4),
                       .tiles_across = (uint32_t)tiles.width,
                       .tiles_down = (uint32_t)tiles.height,
                       .tile_width = (uint32_t)(input->width / tiles.width) + padded,
                       .tile_height = (uint32_t)(input->height / tiles.height) + padded};
    const uint32_t area = push.tile_width * push.tile_height;
    const uint32_t parts =
        vks_min(BUSY_GROUPS / (push.tiles_across * push.tiles_down), area / LEAST_PART_PIXELS);
    push.part_rows = vks_divide_up(push.tile_height, vks_min(vks_max(parts, 1), MOST_PARTS));
    push.parts = vks_divide_up(push.tile_height, push.part_rows);
    push.strip_rows = vks_min(push.row_words * push.height / BUSY_LANES + 1, MOST_STRIP_ROWS);
    push.level_scale = 255.0F / (float)area;
    push.per_tile_width = 1.0F / (float)push.tile_width;
    push.per_tile_height = 1.0F / (float)push.tile_height;
    return push;
}

static void add_passes(vks_recipe *recipe, const vks_image *input, clahe_push push,
                       vks_resource values) {
    vks_image output = {input->width, input->height, VKS_TYPE_U8, 1, 0};
    const vks_counters counters = vks_choose_counters(&recipe->limits, BINS, 1, 0);
    const uint32_t parts = push.tiles_across * push.tiles_down * push.parts;
    const uint32_t patches = (push.tiles_across + 1) * (push.tiles_down + 1);
    const uint32_t strips = push.row_words * vks_divide_up(push.height, push.strip_rows);
    const vks_resource source = vks_recipe_image_input(recipe, "image", *input);
    const vks_resource target = vks_recipe_image_output(recipe, "equalised image", &output);
    const vks_resource counts = vks_recipe_scratch(recipe, "histograms", parts * TABLE_SIZE);
    const vks_resource tables = vks_recipe_scratch(recipe, "tables", patches * TABLE_SIZE);
    vks_pass passes[] = {
        {&vks_shader_clahe_count,
         {{[3] = counters.lanes, counters.rows, counters.pitch}},
         {source, counts},
         .groups = parts},
        {&vks_shader_clahe_tables, .bindings = {counts, tables, values}, .groups = patches},
        {&vks_shader_clahe_map, .bindings = {source, tables, target},
         .groups = vks_divide_up(strips, LANES)}};
    for (size_t i = 0; i < VKS_COUNT(passes); i++) {
        memcpy(&passes[i].push, &push, sizeof push);
        vks_recipe_pass(recipe, &passes[i]);
    }
}

static vks_status describe(const vks_plan_desc *base, vks_recipe *recipe, vks_error *error) {
    const vks_clahe_desc *desc = (const vks_clahe_desc *)base;
    vks_image input = desc->input;
    VKS_TRY(vks_check_image("input", &input, VKS_TYPE_BIT(VKS_TYPE_U8), 1, error));
    VKS_TRY(vks_check_size("tiles", desc->tiles, 1, VKS_CLAHE_MAX_TILES, error));
    const clahe_push push = lay_out(&input, desc->tiles);
    /* A uniform block takes at least 16 bytes. */
    const size_t values_size = 16;
    uint32_t *tile_area = vks_recipe_keep(recipe, sizeof *tile_area);
    uint32_t *clip = vks_recipe_allocate(recipe, values_size);
    if (!tile_area || !clip)
        return vks_recipe_check(recipe, error);
    *tile_area = push.tile_width * push.tile_height;
    VKS_TRY(find_clip(desc->clip_limit, *tile_area, clip, error));
    add_passes(recipe, &input, push, vks_recipe_values(recipe, clip, values_size));
    return VKS_OK;
}

static const vks_operator clahe = {"vksight CLAHE", VKS_DESC_TYPE(vks_clahe_desc, clip_limit),
                                   describe};

void vks_clahe_defaults(vks_clahe_desc *desc, size_t size) {
    const vks_clahe_desc defaults = {.base = {0, &clahe, 1}, .tiles = {8, 8}, .clip_limit = 40};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

static vks_status set_clip_limit(vks_plan *plan, uint32_t slot, double clip_limit,
                                 vks_error *error) {
    VKS_TRY(vks_plan_check_operator(plan, &clahe, error));
    uint32_t clip = 0;
    VKS_TRY(find_clip(clip_limit, *(const uint32_t *)plan->state, &clip, error));
    return vks_plan_set_values(plan, slot, 0, &clip, sizeof clip, error);
}

vks_status vks_clahe_set_clip_limit(vks_plan *plan, uint32_t slot, double clip_limit,
                                    vks_error *error) {
    VKS_REQUIRE(error, plan);
    vks_error failure;
    return vks_report(plan->context, set_clip_limit(plan, slot, clip_limit, &failure), &failure,
                      error);
}
