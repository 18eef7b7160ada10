/* The Hough transform: list the points, count their votes, find the peaks and put them in order.
 * Peaks are kept as the detector keeps its hits. */
#include "gpu/plan.h"
#include "ops/lines/interface.h"
#include "ops/lines/points.h"
#include "passes/boxes/hits.h"

#include <math.h>

extern const vks_shader vks_shader_hough_vote, vks_shader_hough_peaks, vks_shader_hough_rank;

enum {
    LANES = 128,
    /* One workgroup counts all votes of an angle, so on a GPU a wide one is faster. */
    WIDE_LANES = 512,
    GROUP_LINES = 8, /* As in rank.comp. */
    /* The counters in shared memory. With more, fewer workgroups read all the points again, but
     * fewer fit a core. */
    MOST_SEGMENT = 8192,
    VOTE_WORK = 10, /* Instructions. */
    COMPARISON_WORK = 4
};
static const double pi = 3.14159265358979323846;

typedef struct hough {
    vks_recipe *recipe;
    float rho, theta; /* OpenCV rounds both to floats before it uses them. */
    uint32_t angle_count, distance_count;
    uint32_t span; /* Counters for each angle. */
    vks_resource angles, votes;
    vks_hit_list hits;
} hough;

/* The range includes its end, even if rounding puts that a little short. An end that lies half a
 * turn or a whole one from the start would only repeat the first angle's lines. */
static double count_angles(double range, double step) {
    const double steps = floor(range / step * (1 + 1e-6)), last = steps * step;
    const bool repeats = steps > 0 && fmin(fabs(last - pi), fabs(last - 2 * pi)) < step / 2;
    return repeats ? steps : steps + 1;
}

static vks_status count_steps(const vks_hough_desc *desc, hough *plan, vks_error *error) {
    VKS_TRY(vks_check_between("rho", desc->rho, 1e-6, 1e6, error));
    VKS_TRY(vks_check_between("theta", desc->theta, 1e-9, 2 * pi, error));
    /* The bound is a float's 2 pi, which is a little more than a double's. */
    VKS_TRY(
        vks_check_between("min_theta", desc->min_theta, (float)(-2 * pi), (float)(2 * pi), error));
    VKS_TRY(
        vks_check_between("max_theta", desc->max_theta, desc->min_theta, (float)(2 * pi), error));
    plan->rho = (float)desc->rho;
    plan->theta = (float)desc->theta;
    const double angles = count_angles(desc->max_theta - desc->min_theta, plan->theta);
    if (angles > VKS_HOUGH_MAX_ANGLES)
        return VKS_INVALID(error,
                           "theta is %g, which gives %.0f angles from min_theta to max_theta; "
                           "there must be from 1 to %d",
                           desc->theta, angles, VKS_HOUGH_MAX_ANGLES);
    const double distances =
        rintf((float)(2 * (desc->input.width + desc->input.height) + 1) / plan->rho);
    if (distances < 1 || distances > VKS_HOUGH_MAX_DISTANCES)
        return VKS_INVALID(error,
                           "rho is %g, which gives %.0f distances in this image; there must be "
                           "from 1 to %d",
                           desc->rho, distances, VKS_HOUGH_MAX_DISTANCES);
    plan->angle_count = (uint32_t)angles;
    plan->distance_count = (uint32_t)distances;
    return VKS_OK;
}

/* OpenCV finds each angle for the votes by adding floats, and the one it reports by multiplying. */
static void add_angles(const vks_hough_desc *desc, hough *plan) {
    vks_hough_angle *angles = vks_recipe_allocate(plan->recipe, plan->angle_count * sizeof *angles);
    const float inverse = 1 / plan->rho, first = (float)desc->min_theta;
    float theta = first;
    plan->span = 1;
    for (uint32_t i = 0; angles && i < plan->angle_count; i++) {
        const float cosine = (float)(cos((double)theta) * inverse);
        const float sine = (float)(sin((double)theta) * inverse);
        /* Rounding keeps order, so the extremes are at the corners. One more on each side allows
         * for a device that rounds another way. */
        const float x = (float)(desc->input.width - 1) * cosine;
        const float y = (float)(desc->input.height - 1) * sine;
        const int32_t least = (int32_t)lrintf(fminf(x, 0) + fminf(y, 0)) - 1;
        const int32_t most = (int32_t)lrintf(fmaxf(x, 0) + fmaxf(y, 0)) + 1;
        angles[i] = (vks_hough_angle){cosine, sine, first + (float)i * plan->theta, least};
        plan->span = vks_max(plan->span, (uint32_t)(most - least + 1));
        theta += plan->theta;
    }
    plan->angles =
        vks_recipe_table(plan->recipe, "angles", angles, plan->angle_count * sizeof *angles);
}

static vks_hough_push shared_push(const hough *plan) {
    return (vks_hough_push){.hits_size = plan->hits.item_words,
                            .angle_count = plan->angle_count,
                            .span = plan->span,
                            .distance_count = plan->distance_count,
                            .rho = plan->rho};
}

static void add_voting(const hough *plan, vks_resource points, uint32_t most_points) {
    const vks_limits *limits = &plan->recipe->limits;
    const uint32_t lanes = limits->invocations >= WIDE_LANES && !limits->cpu ? WIDE_LANES : LANES;
    const uint32_t segment = vks_min(limits->shared_bytes / 4, MOST_SEGMENT);
    const vks_hough_push push = shared_push(plan);
    const uint32_t groups = plan->angle_count * vks_divide_up(plan->span, segment);
    const vks_pass pass = {
        .shader = &vks_shader_hough_vote,
        .constants = VKS_CONSTANTS(vks_hough_constants, .local_size_x = lanes, .segment = segment),
        .bindings = {plan->angles, points, plan->votes},
        .push = VKS_PUSH_FROM(push),
        .groups = groups,
        .work = (uint64_t)groups * ((uint64_t)most_points + segment) * VOTE_WORK};
    vks_recipe_long_pass(plan->recipe, &pass, offsetof(vks_hough_push, first_group));
}

/* No two neighbours are both peaks. */
static uint32_t most_peaks(const hough *plan, uint32_t angles) {
    return angles * vks_divide_up(plan->span, 2);
}

static void add_peaks(const hough *plan, uint32_t pass_angles) {
    for (uint32_t first = 0; first < plan->angle_count; first += pass_angles) {
        const uint32_t end = vks_min(first + pass_angles, plan->angle_count);
        vks_hough_push push = shared_push(plan);
        push.first_angle = first;
        push.end_angle = end;
        const vks_pass pass = {.shader = &vks_shader_hough_peaks,
                               .bindings = {plan->angles, plan->votes, plan->hits.buffer},
                               .push = VKS_PUSH_FROM(push),
                               .groups = vks_divide_up((end - first) * plan->span, LANES)};
        vks_recipe_pass(plan->recipe, &pass);
        vks_limit_hits(plan->recipe, &plan->hits, most_peaks(plan, end));
    }
}

static void add_ranking(const hough *plan, uint32_t max_lines) {
    const vks_resource list =
        vks_recipe_output(plan->recipe, "line list", VKS_CONTENT_LINES,
                          sizeof(vks_line_list) + max_lines * sizeof(vks_line), true);
    const vks_hough_push push = shared_push(plan);
    const vks_pass pass = {.shader = &vks_shader_hough_rank,
                           .bindings = {plan->angles, plan->hits.buffer, list},
                           .push = VKS_PUSH_FROM(push),
                           .groups = vks_divide_up(max_lines, GROUP_LINES),
                           .work = (uint64_t)max_lines * max_lines * COMPARISON_WORK};
    vks_recipe_long_pass(plan->recipe, &pass, offsetof(vks_hough_push, first_group));
}

static vks_status describe(const vks_plan_desc *base, vks_recipe *recipe, vks_error *error) {
    const vks_hough_desc *desc = (const vks_hough_desc *)base;
    vks_image input = desc->input;
    hough plan = {.recipe = recipe,
                  .hits = {.max_hits = desc->max_lines, .capacity = desc->max_lines}};
    VKS_TRY(vks_check_image("input", &input, VKS_TYPE_BIT(VKS_TYPE_U8), 1, error));
    VKS_TRY(vks_check_range("max_lines", desc->max_lines, 1, VKS_HOUGH_MAX_LINES, error));
    VKS_TRY(count_steps(desc, &plan, error));
    add_angles(desc, &plan);
    plan.votes = vks_recipe_scratch(recipe, "votes for each rho and theta",
                                    4ULL * plan.angle_count * plan.span);
    /* The first threshold holds the bits of an integer. */
    float thresholds[VKS_MAX_THRESHOLDS] = {0};
    memcpy(thresholds, &desc->threshold, sizeof desc->threshold);

    const uint32_t pass_angles =
        vks_min(VKS_MAX_ROUND_HITS / most_peaks(&plan, 1), plan.angle_count);
    const uint32_t pixels = (uint32_t)(input.width * input.height);
    const vks_resource points = vks_recipe_scratch(
        recipe, "points", sizeof(vks_point_list) + vks_round_up(4ULL * pixels, 16));
    vks_begin_hits(recipe, &plan.hits, most_peaks(&plan, pass_angles), thresholds);
    vks_list_points(recipe, input, points, pixels, true);
    add_voting(&plan, points, pixels);
    add_peaks(&plan, pass_angles);
    add_ranking(&plan, desc->max_lines);
    return VKS_OK;
}

static const vks_operator hough_operator = {"vksight Hough lines",
                                            VKS_DESC_TYPE(vks_hough_desc, max_lines), describe};

void vks_hough_defaults(vks_hough_desc *desc, size_t size) {
    const vks_hough_desc defaults = {.base = {.op = &hough_operator, .slot_count = 1},
                                     .rho = 1,
                                     .theta = pi / 180,
                                     .max_theta = pi,
                                     .threshold = 100,
                                     .max_lines = 4096};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

vks_status vks_hough_set_threshold(vks_plan *plan, uint32_t slot, uint32_t threshold,
                                   vks_error *error) {
    VKS_REQUIRE(error, plan);
    vks_error failure;
    vks_status status = vks_plan_check_operator(plan, &hough_operator, &failure);
    if (status == VKS_OK)
        status = vks_plan_set_values(plan, slot, offsetof(vks_hit_values, thresholds), &threshold,
                                     sizeof threshold, &failure);
    return vks_report(plan->context, status, &failure, error);
}
