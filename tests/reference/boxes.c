#include "reference/boxes.h"

#include "support/check.h"

#include <stdlib.h>

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t most(int32_t a, int32_t b) {
    return a > b ? a : b;
}

int ref_compare_places(const void *left, const void *right) {
    const vks_box *a = left, *b = right;
    if (a->level != b->level)
        return (int)a->level - (int)b->level;
    if (a->model != b->model)
        return (int)a->model - (int)b->model;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

int ref_compare_scores(const void *left, const void *right) {
    const vks_box *a = left, *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return ref_compare_places(a, b);
}

ref_boxes ref_hits(const vks_hog_desc *desc, const ref_search *search) {
    ref_boxes hits = {.boxes = allocate(search->scores.count, sizeof(vks_box))};
    for (const vks_hog_grid *grid = search->grids; grid < search->grids + search->grid_count;
         grid++)
        for (uint32_t window = 0; window < grid->columns * grid->rows; window++) {
            const float score = search->scores.values[grid->first_window + window];
            const vks_rect box = ref_window_box(desc, search, grid, window);
            if (score >= desc->thresholds[grid->model])
                hits.boxes[hits.count++] = (vks_box){box.x, box.y,       box.width,   box.height,
                                                     score, grid->model, grid->level, 1};
        }
    qsort(hits.boxes, hits.count, sizeof(vks_box), ref_compare_scores);
    return hits;
}

static vks_box intersect(vks_box a, vks_box b) {
    vks_box common = a;
    common.x = most(a.x, b.x);
    common.y = most(a.y, b.y);
    common.width = most(0, least(a.x + a.width, b.x + b.width) - common.x);
    common.height = most(0, least(a.y + a.height, b.y + b.height) - common.y);
    return common;
}

static double area(vks_box box) {
    return (double)box.width * box.height;
}

void ref_clip(ref_boxes *list, vks_size picture) {
    const vks_box whole = {.width = picture.width, .height = picture.height};
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const vks_box clipped = intersect(list->boxes[i], whole);
        if (area(clipped) > 0)
            list->boxes[kept++] = clipped;
    }
    list->count = kept;
}

static void suppress(ref_boxes *list, double overlap) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const vks_box box = list->boxes[i];
        bool dropped = false;
        for (size_t j = 0; j < kept && !dropped; j++) {
            const vks_box better = list->boxes[j];
            const double common = area(intersect(box, better));
            dropped =
                box.model == better.model && common > overlap * (area(box) + area(better) - common);
        }
        if (!dropped)
            list->boxes[kept++] = box;
    }
    list->count = kept;
}

/* A box that is dropped here still counts as a container. */
static void drop_contained(ref_boxes *list, bool (*contains)(vks_box outer, vks_box inner)) {
    vks_box *all = duplicate(list->boxes, list->count * sizeof *all);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        bool dropped = false;
        for (size_t j = 0; j < list->count && !dropped; j++)
            dropped = i != j && all[i].model == all[j].model && contains(all[j], all[i]);
        if (!dropped)
            list->boxes[kept++] = all[i];
    }
    list->count = kept;
    free(all);
}

static bool nests(vks_box outer, vks_box inner) {
    return outer.score >= 0 && 4 * outer.height >= 5 * inner.height &&
           10 * area(intersect(outer, inner)) > 6 * area(inner);
}

static bool outvotes(vks_box outer, vks_box inner) {
    const int32_t dx = ref_round(0.2 * outer.width), dy = ref_round(0.2 * outer.height);
    return inner.x >= outer.x - dx && inner.y >= outer.y - dy &&
           inner.x + inner.width <= outer.x + outer.width + dx &&
           inner.y + inner.height <= outer.y + outer.height + dy &&
           ((outer.members > 3 && outer.members > inner.members) || inner.members < 3);
}

static bool similar(const vks_box *a, const vks_box *b) {
    const double delta = 0.2 * (least(a->width, b->width) + least(a->height, b->height)) * 0.5;
    return a->model == b->model && abs(a->x - b->x) <= delta && abs(a->y - b->y) <= delta &&
           abs(a->x + a->width - b->x - b->width) <= delta &&
           abs(a->y + a->height - b->y - b->height) <= delta;
}

static int32_t average(double sum, size_t count, size_t *ties) {
    *ties += fmod(fabs(sum), (double)count) * 2 == (double)count;
    return ref_round(sum * (1.0 / (double)count));
}

/* Moves the cluster of the first waiting box into `members`, and returns its size. */
static size_t take_cluster(vks_box *waiting, size_t *waiting_count, vks_box *members) {
    size_t count = 0;
    const vks_box first = waiting[0];
    for (size_t visited = 0; visited == 0 || visited < count; visited++) {
        const vks_box member = visited ? members[visited] : first;
        size_t left = 0;
        for (size_t i = 0; i < *waiting_count; i++)
            if (similar(&member, &waiting[i]))
                members[count++] = waiting[i];
            else
                waiting[left++] = waiting[i];
        *waiting_count = left;
    }
    return count;
}

static vks_box merge(const vks_box *members, size_t count, size_t *ties) {
    double x = 0, y = 0, width = 0, height = 0;
    for (size_t i = 0; i < count; i++) {
        x += members[i].x;
        y += members[i].y;
        width += members[i].width;
        height += members[i].height;
    }
    vks_box merged = members[0]; /* The best. */
    merged.x = average(x, count, ties);
    merged.y = average(y, count, ties);
    merged.width = average(width, count, ties);
    merged.height = average(height, count, ties);
    merged.members = (uint32_t)count;
    return merged;
}

static void cluster(ref_boxes *list, size_t group_threshold) {
    size_t waiting_count = list->count;
    vks_box *waiting = duplicate(list->boxes, list->count * sizeof *waiting);
    vks_box *members = allocate(list->count, sizeof *members);
    list->count = 0;
    while (waiting_count) {
        const size_t count = take_cluster(waiting, &waiting_count, members);
        if (count > group_threshold)
            list->boxes[list->count++] = merge(members, count, &list->rounding_ties);
    }
    free(members);
    free(waiting);
    drop_contained(list, outvotes);
}

ref_boxes ref_group(const vks_hog_desc *desc, const ref_boxes *hits, vks_size picture) {
    const size_t count = hits->count < desc->max_hits ? hits->count : desc->max_hits;
    ref_boxes list = {.boxes = duplicate(hits->boxes, count * sizeof(vks_box)), .count = count};
    if (desc->grouping == VKS_GROUP_NMS) {
        suppress(&list, desc->nms_overlap);
        if (desc->drop_nested)
            drop_contained(&list, nests);
    } else if (desc->grouping == VKS_GROUP_OPENCV && desc->group_threshold > 0) {
        cluster(&list, (size_t)desc->group_threshold);
    }
    if (desc->clip)
        ref_clip(&list, picture);
    return list;
}
