#include "ops/corners/fast.h"
#include "ops/orb/levels.h"

extern const vks_shader vks_shader_orb_resize, vks_shader_orb_corners, vks_shader_orb_harris,
    vks_shader_orb_choose, vks_shader_orb_describe;

enum {
    LANES = 128,
    LEAST_MARGIN = 18, /* The reach of the turned pattern. */
    COUNT_WORDS = VKS_ORB_MAX_LEVELS * (2 + 256),
    /* The Harris pass has a lane for this many possible corners. Fewer would add idle lanes, since
     * photographs have far fewer corners than they could. More would give a lane several. */
    ROOM_FOR_EACH_LANE = 16
};

typedef struct orb_recipe {
    vks_recipe *recipe;
    const vks_orb_desc *desc;
    vks_image input;
    vks_orb_levels levels;
    vks_resource image, keypoints, descriptors, values, work, corners, shortlist;
} orb_recipe;

static vks_status check(const vks_orb_desc *desc, vks_error *error) {
    VKS_TRY(vks_check_range("max_keypoints", desc->max_keypoints, 1, VKS_ORB_MAX_KEYPOINTS, error));
    VKS_TRY(vks_check_range("max_levels", desc->max_levels, 1, VKS_ORB_MAX_LEVELS, error));
    VKS_TRY(vks_check_range("margin", desc->margin, LEAST_MARGIN, VKS_IMAGE_MAX_SIDE, error));
    if (!(desc->scale <= 2 && desc->scale > 1 && (float)desc->scale > 1))
        return VKS_INVALID(error, "scale is %g; it must be above 1, and at most 2", desc->scale);
    return VKS_OK;
}

/* Each level comes from the one before. The first two read the input, and so may overlap. */
static void add_pyramid(const orb_recipe *orb) {
    const vks_pass clear = vks_clear_pass(orb->corners, COUNT_WORDS, 0);
    vks_recipe_pass(orb->recipe, &clear);
    for (uint32_t i = 0; i < orb->levels.count; i++) {
        const vks_orb_level *from = &orb->levels.list[vks_orb_source_level(i)];
        const vks_orb_level *to = &orb->levels.list[i];
        const bool from_input = i < 2;
        const vks_orb_resize_push push = {.source_offset = from_input ? 0 : from->offset,
                                          .source_stride =
                                              from_input ? orb->input.row_stride : from->stride,
                                          .offset = to->offset,
                                          .pitch = to->stride / 4,
                                          .height = (uint32_t)to->size.height,
                                          .first_tap = orb->levels.first_taps[i]};
        const vks_pass pass = {
            .shader = &vks_shader_orb_resize,
            .bindings = {orb->levels.table, from_input ? orb->image : orb->work, orb->work},
            .push = VKS_PUSH_FROM(push),
            .groups = vks_divide_up(push.pitch * push.height, LANES),
            .independent = from_input};
        vks_recipe_pass(orb->recipe, &pass);
    }
}

typedef uint32_t group_counter(const vks_orb_level *level, uint32_t margin);

/* Tiles start on a whole word. */
static uint32_t count_tiles(const vks_orb_level *level, uint32_t margin) {
    return vks_divide_up((uint32_t)level->size.width - margin - margin / 4 * 4,
                         VKS_FAST_TILE_WIDTH) *
           vks_divide_up((uint32_t)level->size.height - 2 * margin, VKS_FAST_TILE_HEIGHT);
}

static uint32_t count_harris_groups(const vks_orb_level *level, uint32_t margin) {
    return vks_divide_up(vks_orb_most_corners(level, margin), LANES * ROOM_FOR_EACH_LANE);
}

static uint32_t count_share(const vks_orb_level *level, uint32_t margin) {
    (void)margin;
    return level->share;
}

/* One workgroup runs even without a level, to write the headers. */
static void add_level_pass(const orb_recipe *orb, const vks_shader *shader, vks_resource third,
                           vks_resource fourth, group_counter *count_groups) {
    vks_orb_levels_push push = {.margin = orb->desc->margin};
    uint32_t groups = 0;
    for (uint32_t i = 0; i < VKS_ORB_MAX_LEVELS; i++) {
        if (i < orb->levels.count)
            groups += count_groups(&orb->levels.list[i], orb->desc->margin);
        push.group_ends[i] = groups;
    }
    const vks_pass pass = {.shader = shader,
                           .bindings = {orb->levels.table, orb->work, third, fourth},
                           .push = VKS_PUSH_FROM(push),
                           .groups = vks_max(groups, 1)};
    vks_recipe_pass(orb->recipe, &pass);
}

static void add_memory(orb_recipe *orb) {
    vks_recipe *recipe = orb->recipe;
    const uint64_t count = orb->desc->max_keypoints;
    const uint64_t list_size = 8 * (orb->levels.most_corners + 1);
    orb->image = vks_recipe_image_input(recipe, "image", orb->input);
    orb->keypoints =
        vks_recipe_output(recipe, "keypoints", VKS_CONTENT_KEYPOINTS,
                          sizeof(vks_keypoint_list) + count * sizeof(vks_keypoint), true);
    orb->descriptors =
        vks_recipe_output(recipe, "descriptors", VKS_CONTENT_DESCRIPTORS,
                          sizeof(vks_descriptor_list) + count * VKS_ORB_DESCRIPTOR_SIZE, true);
    orb->work = vks_recipe_scratch(recipe, "pyramid", orb->levels.work_size);
    orb->corners = vks_recipe_scratch(recipe, "corners", 4ull * COUNT_WORDS + list_size);
    orb->shortlist = vks_recipe_scratch(recipe, "shortlist of corners", list_size);
}

static vks_status describe(const vks_plan_desc *base, vks_recipe *recipe, vks_error *error) {
    const vks_orb_desc *desc = (const vks_orb_desc *)base;
    orb_recipe orb = {.recipe = recipe, .desc = desc, .input = desc->input};
    VKS_TRY(vks_check_image("input", &orb.input, VKS_TYPE_BIT(VKS_TYPE_U8), 1, error));
    VKS_TRY(check(desc, error));
    VKS_TRY(vks_add_corner_threshold(recipe, desc->threshold, &orb.values, error));
    vks_orb_add_levels(recipe, desc, &orb.levels);
    add_memory(&orb);
    VKS_TRY(vks_recipe_check(recipe, error));

    add_pyramid(&orb);
    add_level_pass(&orb, &vks_shader_orb_corners, orb.corners, orb.values, count_tiles);
    add_level_pass(&orb, &vks_shader_orb_harris, orb.corners, orb.shortlist, count_harris_groups);
    const vks_pass choose = {.shader = &vks_shader_orb_choose,
                             .bindings = {orb.levels.table, orb.work, orb.corners, orb.shortlist},
                             .groups = VKS_ORB_MAX_LEVELS};
    vks_recipe_pass(recipe, &choose);
    add_level_pass(&orb, &vks_shader_orb_describe, orb.keypoints, orb.descriptors, count_share);
    return VKS_OK;
}

static const vks_operator orb_operator = {"vksight ORB", VKS_DESC_TYPE(vks_orb_desc, threshold),
                                          describe};

void vks_orb_defaults(vks_orb_desc *desc, size_t size) {
    const vks_orb_desc defaults = {.base = {.op = &orb_operator, .slot_count = 1},
                                   .max_keypoints = 500,
                                   .scale = 1.2,
                                   .max_levels = 8,
                                   .margin = 31,
                                   .threshold = 20};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

vks_status vks_orb_set_threshold(vks_plan *plan, uint32_t slot, uint32_t threshold,
                                 vks_error *error) {
    return vks_set_corner_threshold(&orb_operator, plan, slot, threshold, error);
}
