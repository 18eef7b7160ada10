#include "tasks/cuts.h"

#include <math.h>
#include <stdlib.h>

enum { COLUMNS = VKS_THUMBNAIL_COLUMNS, ROWS = VKS_THUMBNAIL_ROWS };
/* A cell is the mean of this many samples squared. More are steadier on fine texture. */
enum { SAMPLES = 4 };
/* Detail is a cell less the mean of those within this many, and it is clipped to this many grey
 * levels, so that no single sharp edge outweighs the rest of the picture. */
enum { SURROUND = 2, MOST_DETAIL = 12 };
/* In cells: the fastest pan that is no cut. */
enum { MOST_ACROSS = COLUMNS / 4, MOST_DOWN = ROWS / 5 };
/* A cut changes at least this many cells by more than this many grey levels. */
enum { LEAST_CHANGED = COLUMNS * ROWS / 3, CHANGE = 6 };

/* Unrelated pictures correlate by less than this. Lower misses cuts, and higher takes a close,
 * fast crowd for one. */
static const double cut_likeness = 0.3;
/* A video whose frames are always unlike, such as a time lapse, must also fall to this share of
 * its usual likeness. */
static const double sudden_fall = 0.5;
static const double usual_gain = 0.3;

static int least(int a, int b) {
    return a < b ? a : b;
}

static int most(int a, int b) {
    return a > b ? a : b;
}

static size_t sample_place(int index, int cells, int32_t side) {
    return (size_t)((2 * index + 1) * side / (2 * SAMPLES * cells));
}

static void take_levels(vks_thumbnail *small, const vks_frame *frame,
                        const vks_frame_layout *layout, const uint8_t *pixels) {
    const size_t step = layout->pixel_size > 1;
    for (int row = 0; row < ROWS; row++) {
        int sums[COLUMNS] = {0};
        for (int y = row * SAMPLES; y < (row + 1) * SAMPLES; y++) {
            const uint8_t *line =
                pixels + sample_place(y, ROWS, frame->height) * layout->row_stride;
            for (int x = 0; x < COLUMNS * SAMPLES; x++) {
                const uint8_t *at =
                    line + sample_place(x, COLUMNS, frame->width) * layout->pixel_size;
                sums[x / SAMPLES] += at[0] + 2 * at[step] + at[2 * step];
            }
        }
        for (int column = 0; column < COLUMNS; column++)
            small->levels[row][column] = (int16_t)(sums[column] / (4 * SAMPLES * SAMPLES));
    }
}

static int detail_at(const vks_thumbnail *small, int row, int column) {
    int sum = 0, count = 0;
    for (int y = most(row - SURROUND, 0); y <= least(row + SURROUND, ROWS - 1); y++)
        for (int x = most(column - SURROUND, 0); x <= least(column + SURROUND, COLUMNS - 1); x++) {
            sum += small->levels[row][column] - small->levels[y][x];
            count++;
        }
    return least(most(sum / count, -MOST_DETAIL), MOST_DETAIL);
}

/* What a whole row or column has in common is taken out: black bars and horizons outlast a cut. */
static void take_detail(vks_thumbnail *small) {
    int row_sums[ROWS] = {0}, column_sums[COLUMNS] = {0};
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            small->detail[y][x] = (int16_t)detail_at(small, y, x);
            row_sums[y] += small->detail[y][x];
            column_sums[x] += small->detail[y][x];
        }
    }
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++)
            small->detail[y][x] =
                (int16_t)(small->detail[y][x] - row_sums[y] / COLUMNS - column_sums[x] / ROWS);
}

static bool has_changed_much(const vks_thumbnail *a, const vks_thumbnail *b) {
    int changed = 0;
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++)
            changed += abs(a->levels[y][x] - b->levels[y][x]) > CHANGE;
    return changed >= LEAST_CHANGED;
}

static double correlation(const vks_thumbnail *a, const vks_thumbnail *b, int across, int down) {
    int product = 0, a_energy = 1, b_energy = 1;
    for (int y = most(0, -down); y < least(ROWS, ROWS - down); y++) {
        for (int x = most(0, -across); x < least(COLUMNS, COLUMNS - across); x++) {
            const int one = a->detail[y][x], other = b->detail[y + down][x + across];
            product += one * other;
            a_energy += one * one;
            b_energy += other * other;
        }
    }
    return product / sqrt((double)a_energy * b_energy);
}

/* 1 if little has changed. The search ends once the answer leaves no doubt. */
static double likeness_of(const vks_thumbnail *a, const vks_thumbnail *b) {
    if (!has_changed_much(a, b))
        return 1;
    double best = correlation(a, b, 0, 0);
    for (int down = -MOST_DOWN; down <= MOST_DOWN && best < cut_likeness / sudden_fall; down++)
        for (int across = -MOST_ACROSS; across <= MOST_ACROSS; across++)
            best = fmax(best, correlation(a, b, across, down));
    return best;
}

bool vks_find_cut(vks_cut_finder *finder, const vks_frame *frame, const vks_frame_layout *layout,
                  const uint8_t *pixels) {
    vks_thumbnail next;
    take_levels(&next, frame, layout, pixels);
    take_detail(&next);
    const double likeness = finder->has_last ? likeness_of(&finder->last, &next) : 1;
    const double usual = finder->has_last ? finder->usual_likeness : 1;
    *finder = (vks_cut_finder){true, next, usual + usual_gain * (likeness - usual)};
    return likeness < fmin(cut_likeness, sudden_fall * usual);
}
