#include "track/timed/nearby.h"

#include "base/numbers.h"

typedef struct span {
    size_t first, last;
} span;

static span span_of(const vks_strips *strips, double centre, double size) {
    return (span){
        (size_t)(int)vks_clamp((centre - size / 2) * strips->per_pixel, 0, VKS_STRIPS - 1),
        (size_t)(int)vks_clamp((centre + size / 2) * strips->per_pixel, 0, VKS_STRIPS - 1)};
}

static void clear(vks_strips *strips, uint32_t words, int32_t side) {
    strips->per_pixel = (double)VKS_STRIPS / side;
    memset(strips->begun, 0, words * sizeof strips->begun[0]);
    memset(strips->unended, 0, words * sizeof strips->unended[0]);
}

static void mark_ends(vks_strips *strips, uint32_t index, double centre, double size) {
    const span ends = span_of(strips, centre, size);
    strips->begun[index / 64][ends.first] |= (uint64_t)1 << index % 64;
    strips->unended[index / 64][ends.last] |= (uint64_t)1 << index % 64;
}

static void spread_marks(vks_strips *strips, uint32_t words) {
    for (uint32_t word = 0; word < words; word++) {
        uint64_t begun = 0, unended = 0;
        for (size_t i = 0; i < VKS_STRIPS; i++) {
            strips->begun[word][i] = begun |= strips->begun[word][i];
            strips->unended[word][VKS_STRIPS - 1 - i] = unended |=
                strips->unended[word][VKS_STRIPS - 1 - i];
        }
    }
}

void vks_index_shapes(vks_nearby *index, const vks_shape *shapes, uint32_t count, vks_size frame) {
    index->words = vks_divide_up(count, 64);
    clear(&index->columns, index->words, frame.width);
    clear(&index->rows, index->words, frame.height);
    for (uint32_t i = 0; i < count; i++) {
        mark_ends(&index->columns, i, shapes[i].centre.x, shapes[i].size.x);
        mark_ends(&index->rows, i, shapes[i].centre.y, shapes[i].size.y);
    }
    spread_marks(&index->columns, index->words);
    spread_marks(&index->rows, index->words);
}

static uint64_t touching(const vks_strips *strips, uint32_t word, span ends) {
    return strips->begun[word][ends.last] & strips->unended[word][ends.first];
}

/* The place of the lowest bit that is set, read from the exponent of that bit as a double. */
static uint32_t lowest_bit(uint64_t bits) {
    const double power = (double)(bits & (0 - bits));
    memcpy(&bits, &power, sizeof bits);
    return (uint32_t)(bits >> 52) - 1023;
}

uint32_t vks_find_nearby(const vks_nearby *index, vks_shape area,
                         uint16_t found[VKS_TRACKER_MAX_TRACKS]) {
    const span across = span_of(&index->columns, area.centre.x, area.size.x),
               down = span_of(&index->rows, area.centre.y, area.size.y);
    uint32_t count = 0;
    for (uint32_t word = 0; word < index->words; word++) {
        uint64_t bits =
            touching(&index->columns, word, across) & touching(&index->rows, word, down);
        for (; bits; bits &= bits - 1)
            found[count++] = (uint16_t)(64 * word + lowest_bit(bits));
    }
    return count;
}
