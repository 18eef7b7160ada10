// OpenCV's clusters for finish.comp. The best hit of each large enough cluster stays open, and gets
// the cluster's mean box and its size.
#include "passes/boxes/opencv.glsl"

const uint TILE = 128, SPAN = 8; // Longer spans leave more lanes idle when hits are few.

shared ivec4 tiles[2][TILE];
shared uint forest[HELD * LANES]; // Each hit's parent. Later, a value for each root.
#define PARENT(node) forest[node]

// A task compares a hit of the later tile with a span of the earlier one.
void link_tiles(uint later, uint earlier) {
    FOR_EACH_HIT {
        if (INDEX / TILE == later)
            tiles[0][INDEX % TILE] = own[h].edges;
        if (INDEX / TILE == earlier)
            tiles[1][INDEX % TILE] = own[h].edges;
    }
    barrier();
    uint spans = (min(count - earlier * TILE, TILE) + SPAN - 1) / SPAN;
    [[dont_unroll]] for (uint task = LANE; task < TILE * spans; task += LANES) {
        uint node = later * TILE + task % TILE, first = earlier * TILE + task / TILE * SPAN, found = 0;
        if (node >= count || first >= node)
            continue;
        ivec4 edges = tiles[0][task % TILE];
        [[unroll]] for (uint i = 0; i < SPAN; i++)
            found |= uint(similar(edges, tiles[1][first % TILE + i])) << i;
        for (found &= (1u << min(node - first, SPAN)) - 1; found != 0; found &= found - 1) {
            uint other = first + findLSB(found);
            if (PARENT(other) != PARENT(node))
                JOIN(PARENT, other, node)
        }
    }
    barrier();
}

uint roots[HELD], values[HELD];

// Replaces each value with the least of its cluster's, or with their sum.
void combine(bool least) {
    barrier();
    FOR_EACH_HIT
        forest[INDEX] = least ? ~0u : 0;
    barrier();
    FOR_EACH_HIT {
        if (least)
            atomicMin(forest[roots[h]], values[h]);
        else
            atomicAdd(forest[roots[h]], values[h]);
    }
    barrier();
    FOR_EACH_HIT
        values[h] = forest[roots[h]];
}

void find_roots() {
    FOR_EACH_HIT
        PARENT(INDEX) = INDEX;
    [[dont_unroll]] for (uint later = 0; later * TILE < count; later++)
        [[dont_unroll]] for (uint earlier = 0; earlier <= later; earlier++)
            link_tiles(later, earlier);
    FOR_EACH_HIT
        for (roots[h] = INDEX; PARENT(roots[h]) != roots[h];)
            roots[h] = PARENT(roots[h]);
}

void gather_clusters() {
    find_roots();
    [[unroll]] for (uint word = 0; word < 2; word++) {
        FOR_EACH_HIT
            values[h] = own[h].place == OPEN ? own[h].key[word] : ~0u;
        combine(true);
        FOR_EACH_HIT
            own[h].place = values[h] == own[h].key[word] ? own[h].place : DROPPED;
    }
    FOR_EACH_HIT {
        values[h] = 1;
        own[h].edges = ivec4(own[h].edges.xy - edges_of(ivec4(0), MODEL).xy, size_of(own[h].edges));
    }
    combine(false);
    FOR_EACH_HIT
        own[h].members = values[h];
    [[dont_unroll]] for (uint side = 0; side < 4; side++) {
        FOR_EACH_HIT
            values[h] = uint(own[h].edges.x);
        combine(false);
        FOR_EACH_HIT
            own[h].edges = ivec4(own[h].edges.yzw, values[h]);
    }
    FOR_EACH_HIT {
        own[h].place = own[h].members > group_threshold ? own[h].place : DROPPED;
        if (own[h].place == OPEN)
            own[h].edges = edges_of(mean_of(own[h].edges, own[h].members), MODEL);
    }
}
