#include "ops/match/search.h"

extern const vks_shader vks_shader_match_search, vks_shader_match_merge;

enum {
    FEW_RANKS = 2, /* A lane keeps this many in registers, or else MOST_RANKS in each round. */
    MOST_RANKS = 8,
    TILE_WORDS = 2048,
    BUSY_GROUPS = 2048,
    SHORTEST_SLICE = 64,
    MOST_SLICES_FOR_SPEED = 64,
    MOST_STEPS = 32768 /* Of a lane's loops: lavapipe ends them at 65,535. */
};

/* Slices of the train set give a large device enough workgroups. */
static uint32_t count_slices(const vks_recipe *recipe, const vks_match_search *search,
                             uint32_t steps_for_each) {
    const uint32_t trains = search->train.capacity;
    const uint32_t groups = vks_divide_up(search->queries.capacity, VKS_MATCH_LANES);
    const uint32_t wanted = (recipe->limits.cpu ? 16 : BUSY_GROUPS) / groups;
    const uint32_t useful = vks_min(vks_divide_up(trains, SHORTEST_SLICE), MOST_SLICES_FOR_SPEED);
    return vks_max(vks_min(wanted, useful), vks_divide_up(trains, MOST_STEPS / steps_for_each));
}

vks_resource vks_add_match_search(vks_recipe *recipe, const vks_match_search *search) {
    const vks_match_desc *desc = search->desc;
    const uint32_t words = desc->descriptor_size / 4, chunks = vks_divide_up(words, 8);
    const uint32_t batch = chunks == 1 ? 4 : 16;
    const uint32_t tile_rows = vks_max(TILE_WORDS / (8 * chunks) / batch, 1) * batch;
    const uint32_t held = search->ranks <= FEW_RANKS ? FEW_RANKS : MOST_RANKS;
    const uint32_t slices = count_slices(recipe, search, 2 * chunks + 2);
    const uint32_t queries = search->queries.capacity;
    const uint32_t groups = vks_divide_up(queries, VKS_MATCH_LANES);
    const vks_resource neighbours = vks_recipe_scratch(
        recipe, "nearest neighbours", 8ull * queries * (search->ranks + 1 + slices * (held + 1)));

    for (uint32_t rank = 0; rank < search->ranks; rank += held) {
        const bool counting = desc->mode == VKS_MATCH_RADIUS && rank == 0;
        vks_pass pass = {.shader = &vks_shader_match_search,
                         .constants = {{held, desc->norm, words, batch, tile_rows,
                                        desc->mask.width != 0, counting, rank > 0}},
                         .bindings = {search->queries.list, search->train.list, search->mask,
                                      neighbours, search->values},
                         .push = {{queries, search->train.capacity, slices, search->ranks, rank,
                                   search->queries.mask_step, search->train.mask_step}},
                         .groups = groups * slices};
        vks_recipe_pass(recipe, &pass);
        vks_pass merge = {.shader = &vks_shader_match_merge,
                          .constants = {{held}},
                          .bindings = {search->queries.list, neighbours},
                          .groups = groups};
        memcpy(&merge.push, &pass.push, sizeof merge.push);
        vks_recipe_pass(recipe, &merge);
    }
    return neighbours;
}
