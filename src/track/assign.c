#include "track/assign.h"

#include <math.h>

/* Offers `row`, which holds the column `from`, to the unvisited columns, and returns the nearest of
 * them. Most gains are 0, so a free column wins a tie: that keeps the paths short. */
static uint32_t nearest_column(vks_assignment *problem, uint32_t row, uint32_t from) {
    const float *gains = problem->gains + (size_t)row * problem->columns;
    double *slack = problem->slack, least = INFINITY;
    uint32_t nearest = 0;
    for (uint32_t column = 0; column < problem->columns; column++) {
        if (problem->visited[column])
            continue;
        const double cost =
            problem->row_prices[row] + problem->column_prices[column] - (double)gains[column];
        if (cost < slack[column]) {
            slack[column] = cost;
            problem->reached_from[column] = from;
        }
        if (slack[column] < least ||
            (slack[column] == least && problem->row_of[column] == VKS_UNASSIGNED)) {
            least = slack[column];
            nearest = column;
        }
    }
    return nearest;
}

static void shift_prices(vks_assignment *problem, uint32_t new_row, double shift) {
    problem->row_prices[new_row] -= shift;
    for (uint32_t column = 0; column < problem->columns; column++) {
        if (problem->visited[column]) {
            problem->row_prices[problem->row_of[column]] -= shift;
            problem->column_prices[column] += shift;
        } else {
            problem->slack[column] -= shift;
        }
    }
}

static void add_row(vks_assignment *problem, uint32_t new_row) {
    for (uint32_t column = 0; column < problem->columns; column++) {
        problem->slack[column] = INFINITY;
        problem->visited[column] = false;
    }
    problem->row_prices[new_row] = 0;
    uint32_t column = VKS_UNASSIGNED;
    for (uint32_t row = new_row; row != VKS_UNASSIGNED; row = problem->row_of[column]) {
        column = nearest_column(problem, row, column);
        shift_prices(problem, new_row, problem->slack[column]);
        problem->visited[column] = true;
    }
    while (column != VKS_UNASSIGNED) {
        const uint32_t from = problem->reached_from[column];
        problem->row_of[column] = from == VKS_UNASSIGNED ? new_row : problem->row_of[from];
        column = from;
    }
}

void vks_assign(vks_assignment *problem) {
    for (uint32_t column = 0; column < problem->columns; column++) {
        problem->row_of[column] = VKS_UNASSIGNED;
        problem->column_prices[column] = 0;
    }
    for (uint32_t row = 0; row < problem->rows; row++)
        add_row(problem, row);
}
