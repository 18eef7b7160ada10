#include "gpu/image.h"
#include "gpu/plan.h"
#include "ops/match/search.h"

#include <float.h>
#include <math.h>

extern const vks_shader vks_shader_match_judge, vks_shader_match_list;

typedef struct match_state {
    vks_norm norm;
    vks_match_mode mode;
    vks_match_values first_values;
} match_state;

/* The largest square whose rounded root is within the distance, so that a match's own distance is
 * a radius that holds it. */
static float largest_square(float distance) {
    float square = fminf(distance * distance, FLT_MAX);
    while (square < FLT_MAX && sqrtf(nextafterf(square, INFINITY)) <= distance)
        square = nextafterf(square, INFINITY);
    return square;
}

static uint32_t farthest_key(vks_norm norm, float distance) {
    if (norm == VKS_NORM_HAMMING)
        return (uint32_t)fminf(distance, 8 * VKS_MATCH_MAX_DESCRIPTOR_SIZE);
    return vks_float_bits(norm == VKS_NORM_L2 ? largest_square(distance)
                                              : fminf(fabsf(distance), FLT_MAX));
}

static vks_status make_values(const match_state *state, float max_distance, float ratio,
                              vks_match_values *values, vks_error *error) {
    if (!(max_distance >= 0))
        return VKS_INVALID(error, "max_distance is %g; it must be at least 0", max_distance);
    if (!(ratio >= 0 && ratio <= 1))
        return VKS_INVALID(error, "ratio is %g; it must be from 0 to 1", ratio);
    if (ratio != 0 && state->mode != VKS_MATCH_BEST)
        return VKS_INVALID(error, "ratio is %g; only the best match has a ratio test", ratio);
    *values =
        (vks_match_values){.farthest_key = farthest_key(state->norm, max_distance), .ratio = ratio};
    return VKS_OK;
}

static vks_status check(const vks_match_desc *desc, vks_error *error) {
    if (desc->norm != VKS_NORM_L1 && desc->norm != VKS_NORM_L2 && desc->norm != VKS_NORM_HAMMING)
        return VKS_INVALID(error, "norm is %d; it must be VKS_NORM_L1, _L2 or _HAMMING",
                           desc->norm);
    VKS_TRY(vks_check_range("mode", desc->mode, VKS_MATCH_BEST, VKS_MATCH_RADIUS, error));
    VKS_TRY(vks_check_range("descriptor_size", desc->descriptor_size, 4,
                            VKS_MATCH_MAX_DESCRIPTOR_SIZE, error));
    if (desc->descriptor_size % 4)
        return VKS_INVALID(error, "descriptor_size is %u; pad it with zeros to a multiple of 4",
                           desc->descriptor_size);
    const uint32_t most = VKS_MATCH_MAX_DESCRIPTORS;
    VKS_TRY(vks_check_range("max_queries", desc->max_queries, 1, most, error));
    VKS_TRY(vks_check_range("max_train", desc->max_train, 1, most, error));
    if (desc->mode == VKS_MATCH_BEST)
        return VKS_OK;
    if (desc->cross_check)
        return VKS_INVALID(error, "cross_check is set; only the best match has a cross-check");
    return vks_check_range("k", desc->k, 1, VKS_MATCH_MAX_K, error);
}

static vks_match_side add_side(vks_recipe *recipe, const char *name, uint32_t capacity,
                               uint32_t descriptor_size, uint32_t mask_step) {
    const uint64_t size = sizeof(vks_descriptor_list) + (uint64_t)capacity * descriptor_size;
    return (vks_match_side){vks_recipe_input(recipe, name, VKS_CONTENT_DESCRIPTORS, size), capacity,
                            mask_step};
}

static vks_match_search add_inputs(vks_recipe *recipe, const vks_match_desc *desc, vks_image mask) {
    const uint32_t size = desc->descriptor_size;
    vks_match_search search = {.desc = desc, .ranks = desc->mode == VKS_MATCH_BEST ? 2 : desc->k};
    search.queries =
        add_side(recipe, "query descriptors", desc->max_queries, size, mask.row_stride);
    search.train = add_side(recipe, "train descriptors", desc->max_train, size, 1);
    /* A binding that is never read still needs a buffer. */
    search.mask = mask.width ? vks_recipe_image_input(recipe, "mask", mask) : search.train.list;
    return search;
}

static void add_passes(vks_recipe *recipe, const vks_match_search *search) {
    const vks_match_desc *desc = search->desc;
    const uint32_t queries = desc->max_queries, groups = vks_divide_up(queries, VKS_MATCH_LANES);
    const uint32_t k = desc->mode == VKS_MATCH_BEST ? 1 : desc->k;
    const vks_resource list =
        vks_recipe_output(recipe, "matches", VKS_CONTENT_MATCHES,
                          sizeof(vks_match_list) + (uint64_t)queries * k * sizeof(vks_match), true);
    const vks_resource tallies = vks_recipe_scratch(recipe, "tallies", 8ull * (queries + groups));
    const vks_resource neighbours = vks_add_match_search(recipe, search);
    vks_match_search back = *search;
    back.queries = search->train;
    back.train = search->queries;
    const vks_resource reverse =
        desc->cross_check ? vks_add_match_search(recipe, &back) : neighbours;

    const vks_pass judge = {
        .shader = &vks_shader_match_judge,
        .bindings = {search->queries.list, neighbours, reverse, tallies, search->values},
        .push = VKS_PUSH(vks_match_judge_push, .max_queries = queries, .norm = desc->norm,
                         .ranks = search->ranks, .k = k, .cross_check = desc->cross_check),
        .groups = groups};
    const vks_pass write = {
        .shader = &vks_shader_match_list,
        .bindings = {neighbours, tallies, list},
        .push = VKS_PUSH(vks_match_list_push, .max_queries = queries, .norm = desc->norm),
        .groups = groups};
    vks_recipe_pass(recipe, &judge);
    vks_recipe_pass(recipe, &write);
}

static vks_status describe(const vks_plan_desc *base, vks_recipe *recipe, vks_error *error) {
    const vks_match_desc *desc = (const vks_match_desc *)base;
    VKS_TRY(check(desc, error));
    vks_image mask = desc->mask;
    const vks_size pairs = {(int32_t)desc->max_train, (int32_t)desc->max_queries};
    VKS_TRY(vks_check_mask(&mask, pairs, "max_train x max_queries", error));
    match_state *state = vks_recipe_keep(recipe, sizeof *state);
    if (!state)
        return vks_recipe_check(recipe, error);
    *state = (match_state){.norm = desc->norm, .mode = desc->mode};
    VKS_TRY(make_values(state, desc->max_distance, desc->ratio, &state->first_values, error));
    vks_match_search search = add_inputs(recipe, desc, mask);
    search.values = vks_recipe_values(recipe, &state->first_values, sizeof state->first_values);
    add_passes(recipe, &search);
    return VKS_OK;
}

static const vks_operator match_operator = {"vksight match",
                                            VKS_DESC_TYPE(vks_match_desc, cross_check), describe};

void vks_match_defaults(vks_match_desc *desc, size_t size) {
    const vks_match_desc defaults = {.base = {.op = &match_operator, .slot_count = 1},
                                     .norm = VKS_NORM_HAMMING,
                                     .descriptor_size = 32,
                                     .max_queries = 500,
                                     .max_train = 500,
                                     .k = 2,
                                     .max_distance = INFINITY};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

static vks_status set_thresholds(vks_plan *plan, uint32_t slot, float max_distance, float ratio,
                                 vks_error *error) {
    VKS_TRY(vks_plan_check_operator(plan, &match_operator, error));
    vks_match_values values;
    VKS_TRY(make_values(plan->state, max_distance, ratio, &values, error));
    return vks_plan_set_values(plan, slot, 0, &values, sizeof values, error);
}

vks_status vks_match_set_thresholds(vks_plan *plan, uint32_t slot, float max_distance, float ratio,
                                    vks_error *error) {
    VKS_REQUIRE(error, plan);
    vks_error failure;
    return vks_report(plan->context, set_thresholds(plan, slot, max_distance, ratio, &failure),
                      &failure, error);
}
