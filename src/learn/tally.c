#include "learn/tally.h"

#include "learn/list.h"

#include <math.h>

static double area(vks_rect rect) {
    return (double)rect.width * rect.height;
}

static double shared_area(vks_rect a, vks_rect b) {
    const double width = fmin(a.x + a.width, b.x + b.width) - fmax(a.x, b.x);
    const double height = fmin(a.y + a.height, b.y + b.height) - fmax(a.y, b.y);
    return fmax(width, 0) * fmax(height, 0);
}

double vks_overlap(vks_rect a, vks_rect b) {
    const double shared = shared_area(a, b);
    return shared > 0 ? shared / (area(a) + area(b) - shared) : 0;
}

double vks_share_inside(vks_rect inner, vks_rect outer) {
    const double shared = shared_area(inner, outer);
    return shared > 0 ? shared / area(inner) : 0;
}

/* Returns false if the detection counts neither way. `objects` are the picture's, in order. */
static bool match(const vks_labelled *picture, double least_overlap, vks_tallied *objects,
                  vks_tallied *detection) {
    double best = 0;
    vks_tallied *nearest = NULL;
    bool in_crowd = false;
    for (size_t i = 0; i < picture->label_count; i++) {
        const vks_label *label = &picture->labels[i];
        const double overlap = vks_overlap(detection->rect, vks_label_rect(label));
        if (label->kind == VKS_LABEL_CROWD) {
            in_crowd |= vks_share_inside(detection->rect, vks_label_rect(label)) >= least_overlap;
        } else if (overlap > best && overlap >= least_overlap) {
            best = overlap;
            nearest = label->kind == VKS_LABEL_OBJECT ? objects : NULL;
        }
        if (label->kind == VKS_LABEL_OBJECT)
            objects++;
    }
    if (nearest && !nearest->correct) {
        nearest->correct = detection->correct = true;
        nearest->score = detection->score;
        return true;
    }
    const bool is_difficult = best > 0 && !nearest;
    return !is_difficult && !in_crowd;
}

vks_status vks_tally_add(vks_tally *tally, const vks_dataset *dataset, size_t picture,
                         const vks_box_list *boxes, float threshold, vks_error *error) {
    const vks_labelled *labelled = &dataset->pictures[picture];
    const size_t first = tally->object_count;
    tally->picture_count++;
    for (size_t i = 0; i < labelled->label_count; i++) {
        const vks_tallied object = {picture, vks_label_rect(&labelled->labels[i]), -INFINITY, false,
                                    tally->object_count};
        if (labelled->labels[i].kind == VKS_LABEL_OBJECT)
            VKS_APPEND(error, tally->objects, tally->object_count, object);
    }
    vks_tallied *objects = tally->objects ? tally->objects + first : NULL;
    for (uint32_t i = 0; i < boxes->count && vks_boxes(boxes)[i].score >= threshold; i++) {
        const vks_box *box = &vks_boxes(boxes)[i];
        vks_tallied detection = {picture, vks_box_rect(box), box->score, false,
                                 tally->detection_count};
        if (match(labelled, tally->least_overlap, objects, &detection))
            VKS_APPEND(error, tally->detections, tally->detection_count, detection);
    }
    return VKS_OK;
}

static int best_first(const void *left, const void *right) {
    const vks_tallied *a = left, *b = right;
    return a->score != b->score ? VKS_COMPARE(b->score, a->score) : VKS_COMPARE(a->order, b->order);
}

static int worst_first(const void *a, const void *b) {
    return best_first(b, a);
}

void vks_tally_sort(vks_tally *tally) {
    vks_sort(tally->detections, tally->detection_count, sizeof(vks_tallied), best_first);
}

void vks_tally_sort_objects(vks_tally *tally) {
    vks_sort(tally->objects, tally->object_count, sizeof(vks_tallied), worst_first);
}

static double ratio(size_t part, size_t whole) {
    return whole ? (double)part / (double)whole : 0;
}

double vks_average_precision(const vks_tally *tally) {
    size_t found = vks_operate(tally, -INFINITY).found;
    double sum = 0, precision = 0;
    for (size_t count = tally->detection_count; count > 0; count--) {
        precision = fmax(precision, ratio(found, count));
        if (tally->detections[count - 1].correct) {
            sum += precision;
            found--;
        }
    }
    return sum * ratio(1, tally->object_count);
}

double vks_log_average_miss_rate(const vks_tally *tally) {
    enum { RATE_COUNT = 9 };
    double sum = 0;
    size_t taken = 0, found = 0;
    for (int i = 0; i < RATE_COUNT; i++) {
        const double allowed = pow(10, i / 4.0) * (double)tally->picture_count / 100;
        while (taken < tally->detection_count &&
               (tally->detections[taken].correct || (double)(taken - found + 1) <= allowed))
            found += tally->detections[taken++].correct;
        sum += log(fmax(1 - ratio(found, tally->object_count), 1e-10));
    }
    return exp(sum / RATE_COUNT);
}

static vks_operating_point point_at(const vks_tally *tally, size_t found, size_t taken) {
    return (vks_operating_point){.found = found,
                                 .wrong = taken - found,
                                 .missed = tally->object_count - found,
                                 .precision = ratio(found, taken),
                                 .recall = ratio(found, tally->object_count),
                                 .f1 = ratio(2 * found, taken + tally->object_count)};
}

vks_operating_point vks_operate(const vks_tally *tally, float threshold) {
    size_t taken = 0, found = 0;
    while (taken < tally->detection_count && tally->detections[taken].score >= threshold)
        found += tally->detections[taken++].correct;
    return point_at(tally, found, taken);
}

float vks_best_threshold(const vks_tally *tally, float floor) {
    float threshold = 0;
    double best = 0;
    for (size_t i = 0, found = 0; i < tally->detection_count; i++) {
        const float score = tally->detections[i].score;
        const bool is_last = i + 1 == tally->detection_count;
        const float next = is_last ? floor : tally->detections[i + 1].score;
        found += tally->detections[i].correct;
        const double f1 = point_at(tally, found, i + 1).f1;
        if (f1 > best && (is_last || next < score)) {
            best = f1;
            threshold = (score + next) / 2;
        }
    }
    return threshold;
}

void vks_tally_free(vks_tally *tally) {
    free(tally->detections);
    free(tally->objects);
}
