#include "learn/train/solver.h"

#include <linear.h>
#include <stdlib.h>

static const double BIAS_FEATURE = 3;

/* A row ends in the bias feature and a terminator. */
static size_t row_length(const vks_solver *solver) {
    return solver->positives->length + 2;
}

static size_t row_count(const vks_solver *solver) {
    return solver->positives->count + solver->negatives->count;
}

static const vks_sample *sample_at(const vks_solver *solver, size_t row) {
    const size_t positives = solver->positives->count;
    return row < positives ? &solver->positives->items[row]
                           : &solver->negatives->items[row - positives];
}

static void add_half_mean(const vks_samples *samples, double *centre) {
    const double share = 0.5 / (double)samples->count;
    for (size_t i = 0; i < samples->count; i++)
        for (size_t j = 0; j < samples->length; j++)
            centre[j] += share * samples->items[i].values[j];
}

/* All descriptors point much the same way. With the origin between the classes, the solver needs
 * far fewer steps, and its penalty on the bias does no harm. */
vks_status vks_solver_load(vks_solver *solver, vks_error *error) {
    const size_t length = solver->positives->length;
    const size_t most_rows = solver->positives->capacity + solver->negatives->capacity;
    free(solver->centre);
    solver->centre = calloc(length, sizeof *solver->centre);
    if (!solver->nodes)
        solver->nodes = malloc(most_rows * row_length(solver) * sizeof *solver->nodes);
    if (!solver->centre || !solver->nodes)
        return VKS_FAIL(error, VKS_OUT_OF_MEMORY, "out of memory; lower `cache`");
    add_half_mean(solver->positives, solver->centre);
    add_half_mean(solver->negatives, solver->centre);
    struct feature_node *node = solver->nodes;
    for (size_t row = 0; row < row_count(solver); row++) {
        const float *values = sample_at(solver, row)->values;
        for (size_t i = 0; i < length; i++)
            *node++ = (struct feature_node){(int)i + 1, values[i] - solver->centre[i]};
        *node++ = (struct feature_node){(int)length + 1, BIAS_FEATURE};
        *node++ = (struct feature_node){.index = -1};
    }
    return VKS_OK;
}

static void keep_quiet(const char *text) {
    (void)text;
}

static void run_liblinear(const vks_solver *solver, const struct problem *problem, float *weights) {
    int labels[] = {1, -1};
    double costs[] = {solver->positive_cost, solver->negative_cost};
    struct parameter parameters = {.solver_type = L2R_L2LOSS_SVC_DUAL,
                                   .eps = 0.1,
                                   .C = 1,
                                   .nr_weight = 2,
                                   .weight_label = labels,
                                   .weight = costs};
#if LIBLINEAR_VERSION >= 240
    parameters.regularize_bias = 1; /* The dual solvers allow nothing else. */
#endif
    set_print_string_function(keep_quiet);
    srand(solver->seed); /* LIBLINEAR shuffles with rand(). */
    struct model *model = train(problem, &parameters);
    get_labels(model, labels);
    const int object = labels[0] == 1 ? 0 : 1;
    double bias = get_decfun_bias(model, object);
    for (int i = 0; i < problem->n - 1; i++) {
        weights[i] = (float)get_decfun_coef(model, i + 1, object);
        bias -= weights[i] * solver->centre[i];
    }
    weights[problem->n - 1] = (float)bias;
    free_and_destroy_model(&model);
}

vks_status vks_solve(const vks_solver *solver, const uint8_t *folds, uint8_t held_out,
                     float *weights, vks_error *error) {
    struct problem problem = {.n = (int)solver->positives->length + 1,
                              .y = calloc(row_count(solver), sizeof(double)),
                              .x = calloc(row_count(solver), sizeof(struct feature_node *)),
                              .bias = BIAS_FEATURE};
    const bool has_room = problem.x && problem.y;
    for (size_t row = 0; has_room && row < row_count(solver); row++) {
        if (folds && folds[sample_at(solver, row)->picture] == held_out)
            continue;
        problem.y[problem.l] = row < solver->positives->count ? 1 : -1;
        problem.x[problem.l++] = solver->nodes + row * row_length(solver);
    }
    if (has_room)
        run_liblinear(solver, &problem, weights);
    free(problem.x);
    free(problem.y);
    return has_room ? VKS_OK : VKS_NO_HOST_MEMORY(error);
}

void vks_solver_free(vks_solver *solver) {
    free(solver->nodes);
    free(solver->centre);
}
