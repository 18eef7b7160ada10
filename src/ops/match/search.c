#include "ops/match/search.h"

extern const vks_shader vks_shader_match_search, vks_shader_match_merge;

enum {
    /* A lane keeps the nearest neighbours in registers. More ranks at once need fewer sweeps over
     * the train set, but make each insertion slower. */
    FEW_RANKS = 2,
    MOST_RANKS = 8,
    TILE_WORDS =
        2048, /* Of shared memory. A larger tile needs fewer barriers, but fewer fit a core. */
    /* More segments give a large GPU enough workgroups, but leave more results to merge. */
    BUSY_GROUPS = 2048,
    SHORTEST_SEGMENT = 64,
    MOST_SEGMENTS_FOR_SPEED = 64,
    MOST_STEPS = 32768 /* Of a lane's loops: lavapipe ends them at 65,535. */
};

static uint32_t count_segments(const vks_recipe *recipe, const vks_match_search *search,
                               uint32_t steps_for_each) {
    const uint32_t trains = search->train.capacity;
    const uint32_t groups = vks_divide_up(search->queries.capacity, VKS_MATCH_LANES);
    const uint32_t wanted = (recipe->limits.cpu ? 16 : BUSY_GROUPS) / groups;
    const uint32_t useful =
        vks_min(vks_divide_up(trains, SHORTEST_SEGMENT), MOST_SEGMENTS_FOR_SPEED);
    return vks_max(vks_min(wanted, useful), vks_divide_up(trains, MOST_STEPS / steps_for_each));
}

vks_resource vks_add_match_search(vks_recipe *recipe, const vks_match_search *search) {
    const vks_match_desc *desc = search->desc;
    const uint32_t words = desc->descriptor_size / 4, chunks = vks_divide_up(words, 8);
    const uint32_t batch = chunks == 1 ? 4 : 16;
    const uint32_t tile_rows = vks_max(TILE_WORDS / (8 * chunks) / batch, 1) * batch;
    const uint32_t held = search->ranks <= FEW_RANKS ? FEW_RANKS : MOST_RANKS;
    const uint32_t segments = count_segments(recipe, search, 2 * chunks + 2);
    const uint32_t queries = search->queries.capacity;
    const uint32_t groups = vks_divide_up(queries, VKS_MATCH_LANES);
    const vks_resource neighbours = vks_recipe_scratch(
        recipe, "nearest neighbours", 8ull * queries * (search->ranks + 1 + segments * (held + 1)));

    for (uint32_t rank = 0; rank < search->ranks; rank += held) {
        const bool counting = desc->mode == VKS_MATCH_RADIUS && rank == 0;
        const vks_match_search_constants constants = {.k = held,
                                                      .norm = desc->norm,
                                                      .words = words,
                                                      .batch = batch,
                                                      .tile_rows = tile_rows,
                                                      .masked = desc->mask.width != 0,
                                                      .counting = counting,
                                                      .resuming = rank > 0};
        const vks_match_search_push push = {.max_queries = queries,
                                            .max_train = search->train.capacity,
                                            .segments = segments,
                                            .ranks = search->ranks,
                                            .first_rank = rank,
                                            .mask_query_step = search->queries.mask_step,
                                            .mask_train_step = search->train.mask_step};
        const vks_pass sweep = {.shader = &vks_shader_match_search,
                                .constants = VKS_CONSTANTS_FROM(constants),
                                .bindings = {search->queries.list, search->train.list, search->mask,
                                             neighbours, search->values},
                                .push = VKS_PUSH_FROM(push),
                                .groups = groups * segments,
                                .work = (uint64_t)queries * search->train.capacity *
                                        (24 * chunks + 4 * held)};
        const vks_pass merge = {.shader = &vks_shader_match_merge,
                                .constants = VKS_CONSTANTS(vks_match_search_constants, .k = held),
                                .bindings = {search->queries.list, neighbours},
                                .push = VKS_PUSH_FROM(push),
                                .groups = groups};
        vks_recipe_long_pass(recipe, &sweep, offsetof(vks_match_search_push, first_group));
        vks_recipe_pass(recipe, &merge);
    }
    return neighbours;
}
