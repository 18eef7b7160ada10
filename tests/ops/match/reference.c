#include "ops/match/reference.h"

#include "support/check.h"

#include <math.h>
#include <stdlib.h>

double ref_distance(const vks_match_desc *desc, const match_inputs *inputs, uint32_t query,
                    uint32_t train) {
    if (desc->mask.width && !inputs->mask[(size_t)query * desc->mask.row_stride + train])
        return INFINITY;
    const size_t words = desc->descriptor_size / 4;
    const void *a = (const uint32_t *)vks_descriptors(inputs->queries) + query * words;
    const void *b = (const uint32_t *)vks_descriptors(inputs->train) + train * words;
    double sum = 0;
    for (size_t i = 0; i < words; i++) {
        if (desc->norm == VKS_NORM_HAMMING) {
            sum += __builtin_popcount(((const uint32_t *)a)[i] ^ ((const uint32_t *)b)[i]);
        } else {
            const double difference = (double)((const float *)a)[i] - ((const float *)b)[i];
            sum += desc->norm == VKS_NORM_L1 ? fabs(difference) : difference * difference;
        }
    }
    return desc->norm == VKS_NORM_L2 ? sqrt(sum) : sum;
}

static int nearest_first(const void *first, const void *second) {
    const vks_match *a = first, *b = second;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return a->train < b->train ? -1 : 1;
}

static uint32_t rank_all(const vks_match_desc *desc, const match_inputs *inputs, uint32_t query,
                         vks_match *row) {
    uint32_t count = 0;
    for (uint32_t train = 0; train < inputs->train->count; train++) {
        const float distance = (float)ref_distance(desc, inputs, query, train);
        if (isfinite(distance))
            row[count++] = (vks_match){query, train, distance, 0};
    }
    qsort(row, count, sizeof *row, nearest_first);
    return count;
}

static bool passes_tests(const vks_match_desc *desc, const match_inputs *inputs,
                         const vks_match *row, uint32_t count) {
    const float limit = count > 1 ? desc->ratio * row[1].distance : INFINITY;
    if (desc->ratio != 0 && row->distance >= limit)
        return false;
    for (uint32_t other = 0; desc->cross_check && other < inputs->queries->count; other++) {
        const float distance = (float)ref_distance(desc, inputs, other, row->train);
        if (distance < row->distance || (distance == row->distance && other < row->query))
            return false;
    }
    return true;
}

vks_match_list *ref_match(const vks_match_desc *desc, const match_inputs *inputs) {
    const uint32_t k = desc->mode == VKS_MATCH_BEST ? 1 : desc->k;
    vks_match_list *list = allocate(1 + (size_t)inputs->queries->count * k, sizeof(vks_match));
    vks_match *row = allocate(inputs->train->count + 1, sizeof *row);
    for (uint32_t query = 0; query < inputs->queries->count; query++) {
        const uint32_t count = rank_all(desc, inputs, query, row);
        if (count == 0 || !passes_tests(desc, inputs, row, count))
            continue;
        for (uint32_t i = 0; i < count && row[i].distance <= desc->max_distance; i++) {
            if (i < k)
                ((vks_match *)(list + 1))[list->count++] = row[i];
            list->found += i < k || desc->mode == VKS_MATCH_RADIUS;
        }
    }
    list->truncated = list->found > list->count;
    free(row);
    return list;
}
