/* Where dlib's resize samples a level. It finds the positions by repeated addition, partly in
 * single precision, and the rounding of that moves scores by tenths. So these take the very same
 * steps. */
#include "ops/fhog/stages.h"

/* More than the rounding errors of a blend, so that equal pixels give their own value. */
#define NUDGE 0x1p-14f

enum { LANES = 4 }; /* Of dlib's vectors. */

static double step_between(uint32_t from, uint32_t to) {
    return (from - 1) / (double)vks_max(to - 1, 1);
}

static vks_fhog_tap tap_at(double position, uint32_t from) {
    const uint32_t first = vks_min((uint32_t)position, from - 1);
    const double weight = position - first;
    return (vks_fhog_tap){first, vks_min(first + 1, from - 1), (float)weight, (float)(1 - weight)};
}

static void fill_rows(vks_fhog_tap *taps, uint32_t from, uint32_t to) {
    const double step = step_between(from, to);
    double position = 0;
    for (uint32_t i = 0; i < to; i++) {
        taps[i] = tap_at(position, from);
        position += step;
    }
}

/* The columns that dlib blends four at a time. Returns their number. */
static uint32_t fill_body(vks_fhog_tap *taps, uint32_t from, uint32_t to) {
    const double step = step_between(from, to);
    float positions[LANES];
    for (int lane = 0; lane < LANES; lane++)
        positions[lane] = (float)(-LANES * step + lane * step);
    for (uint32_t done = 0;; done += LANES) {
        for (int lane = 0; lane < LANES; lane++)
            positions[lane] += (float)(LANES * step);
        if (done + LANES > to || (uint32_t)positions[LANES - 1] + 1 >= from)
            return done;
        for (uint32_t lane = 0; lane < LANES; lane++) {
            taps[done + lane] = tap_at(positions[lane], from);
            taps[done + lane].extra = 0;
        }
    }
}

static void fill_columns(vks_fhog_tap *taps, uint32_t from, uint32_t to) {
    const double step = step_between(from, to);
    const uint32_t body = fill_body(taps, from, to);
    double position = -step + body * step;
    for (uint32_t i = body; i < to; i++) {
        position += step;
        taps[i] = tap_at(position, from);
        taps[i].extra = NUDGE;
    }
}

/* In a wide level, the body drifts so far that the columns after it may start further left. */
static vks_fhog_axis add_axis(vks_fhog_search *search, int32_t from, int32_t to, bool down) {
    const uint32_t size = (uint32_t)to, first = search->table.count / 4;
    uint32_t *needed = vks_recipe_allocate(search->recipe, 2 * sizeof *needed * size);
    vks_fhog_tap *taps = vks_array_grow(search->recipe, &search->table, 4, 4ULL * size);
    if (!needed || !taps)
        return (vks_fhog_axis){0};
    (down ? fill_rows : fill_columns)(taps, (uint32_t)from, size);
    uint32_t *ready = needed + size;
    for (uint32_t i = 0, back = size - 1; i < size; i++, back--) {
        ready[i] = vks_max(taps[i].second + 1, i ? ready[i - 1] : 0);
        needed[back] = vks_min(taps[back].first, i ? needed[back + 1] : UINT32_MAX);
    }
    return (vks_fhog_axis){size, first, needed, ready};
}

void vks_add_fhog_taps(vks_fhog_search *search) {
    for (vks_fhog_level *level = search->levels + 1; level < search->levels + search->level_count;
         level++) {
        level->axes[0] = add_axis(search, level[-1].size.width, level->size.width, false);
        level->axes[1] = add_axis(search, level[-1].size.height, level->size.height, true);
    }
}

uint32_t vks_count_ready(const vks_fhog_axis *axis, uint32_t before) {
    uint32_t least = 0, most = axis->size;
    while (least < most) {
        const uint32_t middle = (least + most) / 2;
        if (axis->ready[middle] <= before)
            least = middle + 1;
        else
            most = middle;
    }
    return least;
}
