// A frame's list of hits: a header, then keys. The including shader defines HITS_BINDING, and
// HITS_SIZE as the words that each item of the batch has.
#include "common/groups.glsl"

#ifndef HITS_ACCESS
#define HITS_ACCESS
#endif
layout(std430, binding = HITS_BINDING) HITS_ACCESS buffer Hits { uint hits[]; };

#define HITS(word) hits[ITEM * HITS_SIZE + (word)]

const uint HIT_COUNT = 0;
const uint DISCARDED_COUNT = 1; // Hits that stronger ones pushed out.
const uint CANDIDATE_COUNT = 2; // Boxes that grouping is working on.
const uint THRESHOLDS = 4;
const uint KEYS = 16;

// A hit that is no window has the id LISTED_ID + n. Its x, y, width, height, and model and level are
// then record n, counted back from the end of the list's words.
const uint LISTED_ID = 1u << 31, LISTED_WORDS = 5;

float hit_threshold(uint model) {
    return uintBitsToFloat(HITS(THRESHOLDS + model));
}

// Maps float bits to an integer that falls as the float rises, and back.
uint flip_order(uint bits) {
    return bits >> 31 != 0 ? bits : bits ^ 0x7fffffffu;
}

// Keys sort best score first, then by window id. No two are equal, so the order in which hits
// were appended never shows.
uvec2 make_key(float score, uint id) {
    return uvec2(flip_order(score == 0 ? 0 : floatBitsToUint(score)), id);
}

float key_score(uvec2 key) {
    return uintBitsToFloat(flip_order(key.x));
}

const uvec2 LAST_KEY = uvec2(0xffffffffu);

// Written so that it has no branch: SwiftShader's compile time explodes with many in a row.
bool precedes(uvec2 a, uvec2 b) {
    bool tied = a.x == b.x, by_score = a.x < b.x, by_id = a.y < b.y;
    return tied ? by_id : by_score;
}

uvec2 load_key(uint index) {
    return uvec2(HITS(KEYS + 2 * index), HITS(KEYS + 2 * index + 1));
}

void store_key(uint index, uvec2 key) {
    HITS(KEYS + 2 * index) = key.x;
    HITS(KEYS + 2 * index + 1) = key.y;
}
