#include "model/load_fhog.h"

#include <string.h>

enum { FILTERS, PADDING, MIN_LEVEL, UPSAMPLE, OVERLAP_LIMIT, COVER_LIMIT, WEIGHTS };

void vks_name_fhog_fields(vks_field fields[VKS_FHOG_FIELDS]) {
    static const vks_field named[VKS_FHOG_FIELDS] = {
        [FILTERS] = {.key = "fhog.filters", .capacity = 1},
        [PADDING] = {.key = "fhog.padding", .capacity = 1},
        [MIN_LEVEL] = {.key = "fhog.minLevel", .capacity = 2},
        [UPSAMPLE] = {.key = "fhog.upsample", .capacity = 1},
        [OVERLAP_LIMIT] = {.key = "fhog.overlapLimit", .capacity = 1},
        [COVER_LIMIT] = {.key = "fhog.coverLimit", .capacity = 1},
        [WEIGHTS] = {.key = "fhog.weights", .capacity = VKS_FHOG_MAX_WEIGHTS}};
    memcpy(fields, named, sizeof named);
}

bool vks_has_fhog_fields(const vks_field fields[VKS_FHOG_FIELDS]) {
    for (size_t i = 0; i < VKS_FHOG_FIELDS; i++)
        if (fields[i].line)
            return true;
    return false;
}

vks_status vks_read_fhog(const vks_field fields[VKS_FHOG_FIELDS], vks_fhog *fhog,
                         vks_error *error) {
    int32_t filters, padding, upsample, level[2];
    VKS_TRY(vks_field_bounded(&fields[FILTERS], 1, VKS_FHOG_MAX_FILTERS, &filters, error));
    VKS_TRY(vks_field_bounded(&fields[PADDING], 0, VKS_FHOG_MAX_FILTER_SIDE / 2, &padding, error));
    VKS_TRY(vks_field_bounded(&fields[UPSAMPLE], 0, VKS_FHOG_MAX_UPSAMPLE, &upsample, error));
    VKS_TRY(vks_field_bounded(&fields[MIN_LEVEL], 1, INT32_MAX, level, error));
    *fhog = (vks_fhog){.filter_count = (uint32_t)filters,
                       .padding = (uint32_t)padding,
                       .min_level = {level[0], level[1]},
                       .upsample = (uint32_t)upsample};
    VKS_TRY(vks_field_real(&fields[OVERLAP_LIMIT], &fhog->overlap_limit, error));
    VKS_TRY(vks_field_real(&fields[COVER_LIMIT], &fhog->cover_limit, error));
    return vks_field_numbers(&fields[WEIGHTS], 1, VKS_FHOG_MAX_WEIGHTS, error);
}
