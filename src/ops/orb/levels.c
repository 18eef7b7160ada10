#include "ops/orb/levels.h"

#include <math.h>

static const int8_t pattern[256][4] = {
#include "ops/orb/pattern.inc"
};

/* OpenCV's sizes: dividing instead would change some by a pixel, and so all later levels. */
static int32_t level_side(int32_t side, float scale) {
    const float shrink = 1 / scale;
    return (int32_t)lrintf((float)side * shrink);
}

/* A geometric series, of which the last level takes what rounding leaves. */
static uint32_t level_share(const vks_orb_desc *desc, double step, uint32_t level, uint32_t left) {
    if (level + 1 == desc->max_levels)
        return left;
    const double first =
        desc->max_keypoints * (1 - 1 / step) / (1 - pow(step, -1.0 * desc->max_levels));
    return vks_min((uint32_t)lrint(first / pow(step, level)), left);
}

static void lay_out(const vks_orb_desc *desc, vks_orb_levels *levels) {
    const double step = (float)desc->scale;
    uint32_t shared_out = 0;
    levels->work_size = vks_round_up(8ull * (VKS_ORB_MAX_LEVELS + desc->max_keypoints), 16);
    for (uint32_t i = 0; i < desc->max_levels; i++) {
        vks_orb_level level = {.scale = (float)pow(step, i)};
        level.size = (vks_size){level_side(desc->input.width, level.scale),
                                level_side(desc->input.height, level.scale)};
        const uint32_t width = (uint32_t)level.size.width, height = (uint32_t)level.size.height;
        if (vks_min(width, height) <= 2 * desc->margin)
            return;
        level.offset = (uint32_t)levels->work_size;
        level.stride = (uint32_t)vks_round_up(width, 4);
        level.first_corner = (uint32_t)levels->most_corners;
        level.first_chosen = VKS_ORB_MAX_LEVELS + shared_out;
        level.share = level_share(desc, step, i, desc->max_keypoints - shared_out);
        shared_out += level.share;
        levels->work_size += (uint64_t)level.stride * height;
        levels->most_corners += vks_orb_most_corners(&level, desc->margin);
        levels->list[levels->count++] = level;
    }
}

/* INTER_LINEAR_EXACT, for shrinking. Taps past the level repeat its last. */
static void write_taps(uint32_t *taps, uint32_t count, uint32_t from, uint32_t to) {
    const double ratio = 1 / ((double)to / from);
    for (uint32_t i = 0; i < count; i++) {
        const double source = ratio * (vks_min(i, to - 1) + 0.5) - 0.5, first = floor(source);
        taps[i] = (uint32_t)first << 9 | (uint32_t)lrint(256 * (source - first));
    }
}

void vks_orb_add_levels(vks_recipe *recipe, const vks_orb_desc *desc, vks_orb_levels *levels) {
    *levels = (vks_orb_levels){0};
    lay_out(desc, levels);
    uint32_t tap_count = 0;
    for (uint32_t i = 0; i < levels->count; i++) {
        levels->first_taps[i] = tap_count;
        tap_count += levels->list[i].stride + (uint32_t)levels->list[i].size.height;
    }
    const size_t size = sizeof(vks_orb_table) + (tap_count + 1) * sizeof(uint32_t);
    vks_orb_table *table = vks_recipe_allocate(recipe, size);
    if (!table)
        return;
    memcpy(table->levels, levels->list, sizeof table->levels);
    memcpy(table->pattern, pattern, sizeof pattern);
    for (uint32_t i = 0; i < levels->count; i++) {
        const vks_orb_level *from = &levels->list[vks_orb_source_level(i)], *to = &levels->list[i];
        uint32_t *taps = table->taps + levels->first_taps[i];
        write_taps(taps, to->stride, (uint32_t)from->size.width, (uint32_t)to->size.width);
        write_taps(taps + to->stride, (uint32_t)to->size.height, (uint32_t)from->size.height,
                   (uint32_t)to->size.height);
    }
    levels->table = vks_recipe_table(recipe, "table of levels", table, size);
}
