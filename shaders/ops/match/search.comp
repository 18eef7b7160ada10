#version 450
#extension GL_GOOGLE_include_directive : require
// A workgroup compares 128 queries, one for each lane, with a segment of the train set. That
// passes through shared memory a tile at a time, and all lanes read the same descriptor.
#define SWEEP
#include "common/image.glsl"
#include "ops/match/nearest.glsl"

layout(local_size_x = 128) in;

layout(constant_id = 1) const uint NORM = 6;
layout(constant_id = 2) const uint WORDS = 8;      // Of a descriptor.
layout(constant_id = 3) const uint BATCH = 4;      // Train descriptors that share a query's loads.
layout(constant_id = 4) const uint TILE_ROWS = 64; // A multiple of BATCH.
layout(constant_id = 5) const bool MASKED = false;
layout(constant_id = 6) const bool COUNTING = false; // All within the radius.
layout(constant_id = 7) const bool RESUMING = false; // After an earlier sweep.

const uint QUADS = (WORDS + 7) / 8 * 2; // Padded with zeros.

// Declares NAME_count, and NAME_quad(index, quad), which loads four words of a descriptor.
#define DESCRIPTORS(NAME, BINDING)                                                                 \
    layout(std430, binding = BINDING) readonly buffer NAME##Words {                                \
        uint NAME##_count, NAME##_reserved[3], NAME##_words[];                                     \
    };                                                                                             \
    layout(std430, binding = BINDING) readonly buffer NAME##Quads { uvec4 NAME##_quads[]; };       \
    uvec4 NAME##_quad(uint index, uint quad) {                                                     \
        if (WORDS % 8 == 0)                                                                        \
            return NAME##_quads[1 + index * QUADS + quad];                                         \
        uvec4 words = uvec4(0);                                                                    \
        for (uint i = 0; i < 4; i++)                                                               \
            if (4 * quad + i < WORDS)                                                              \
                words[i] = NAME##_words[index * WORDS + 4 * quad + i];                             \
        return words;                                                                              \
    }

DESCRIPTORS(query, 0)
DESCRIPTORS(train, 1)
layout(std430, binding = 2) readonly buffer Mask { uint mask[]; };
layout(std430, binding = 3) buffer Neighbours { uvec2 neighbours[]; };
MATCH_VALUES(4)

shared uvec4 tile[TILE_ROWS * QUADS];

uint query, within = 0;
uvec4 head[2];  // The query's first eight words.
uvec2 previous; // The last neighbour of the sweep before.

uint add_difference(uint key, uvec4 a, uvec4 b) {
    if (NORM == NORM_HAMMING) {
        ivec4 bits = bitCount(a ^ b);
        return key + bits.x + bits.y + bits.z + bits.w;
    }
    // Every sweep and both directions must give a pair the same bits.
    precise vec4 difference = uintBitsToFloat(a) - uintBitsToFloat(b);
    precise float sum = uintBitsToFloat(key);
    for (uint i = 0; i < 4; i++)
        sum = NORM == NORM_L1 ? sum + abs(difference[i]) : fma(difference[i], difference[i], sum);
    return floatBitsToUint(sum);
}

void consider(uint key, uint train) {
    bool counts = COUNTING && key <= farthest_key;
    if (key >= nearest[K - 1].x && !counts)
        return;
    if (RESUMING && (key < previous.x || key == previous.x && train <= previous.y))
        return;
    if (MASKED) {
        uint address = query * mask_query_step + train * mask_train_step;
        if (byte_of(mask[address / 4], address % 4) == 0)
            return;
    }
    within += uint(counts);
    insert_nearest(uvec2(key, train));
}

void search_tile(uint first, uint rows) {
    for (uint row = 0; row < rows; row += BATCH) {
        uint keys[BATCH];
        for (uint i = 0; i < BATCH; i++)
            keys[i] = 0;
        for (uint quad = 0; quad < QUADS; quad += 2) {
            uvec4 low = QUADS == 2 ? head[0] : query_quad(query, quad);
            uvec4 high = QUADS == 2 ? head[1] : query_quad(query, quad + 1);
            for (uint i = 0; i < BATCH; i++) {
                uint at = (row + i) * QUADS + quad;
                keys[i] = add_difference(keys[i], low, tile[at]);
                keys[i] = add_difference(keys[i], high, tile[at + 1]);
            }
        }
        for (uint i = 0; i < BATCH; i++)
            consider(row + i < rows ? keys[i] : NO_KEY, first + row + i);
    }
}

void main() {
    uint queries = min(query_count, max_queries), trains = min(train_count, max_train);
    uint segment = UNCUT_GROUP % segments, first_query = UNCUT_GROUP / segments * 128;
    if (first_query >= queries)
        return;
    query = min(first_query + LANE, queries - 1);
    head[0] = query_quad(query, 0);
    head[1] = query_quad(query, 1);
    previous = RESUMING ? neighbours[(first_rank - 1) * max_queries + query] : uvec2(0);
    clear_nearest();

    uint length = (trains + segments - 1) / segments, end = min((segment + 1) * length, trains);
    for (uint first = segment * length; first < end; first += TILE_ROWS) {
        uint rows = min(end - first, TILE_ROWS);
        for (uint i = LANE; i < rows * QUADS; i += 128)
            tile[i] = train_quad(first + i / QUADS, i % QUADS);
        barrier();
        if (!RESUMING || previous.x <= farthest_key)
            search_tile(first, rows);
        barrier();
    }
    if (first_query + LANE >= queries)
        return;
    for (uint i = 0; i < K; i++)
        neighbours[segment_row(segment, i) + query] = nearest[i];
    neighbours[segment_row(segment, K) + query] = uvec2(within, 0);
}
