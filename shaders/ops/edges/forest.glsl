// A lock-free union-find over blocks of 2 x 2 pixels, whose edge pixels all touch each other. The
// including shader declares `nodes[]`, in shared memory or in a buffer.
//
// A node is a word: its parent's id, above four bits that mark its own pixels. Id 0 is the root of
// all that touches a strong pixel, so block i has id i + 1.

const uint STRONG = 0;
const uint TOP_LEFT = 1, TOP_RIGHT = 2, BOTTOM_LEFT = 4, BOTTOM_RIGHT = 8, ALL_PIXELS = 15;

// The pixels of a block that lie next to its neighbour in a direction.
uint side(ivec2 direction) {
    const uint LEFT = TOP_LEFT | BOTTOM_LEFT, TOP = TOP_LEFT | TOP_RIGHT;
    return (direction.x == 0 ? ALL_PIXELS : direction.x < 0 ? LEFT : ~LEFT) &
           (direction.y == 0 ? ALL_PIXELS : direction.y < 0 ? TOP : ~TOP) & ALL_PIXELS;
}

bool touches(uint node, uint neighbour, ivec2 direction) {
    return (node & side(direction)) != 0 && (neighbour & side(-direction)) != 0;
}

uint parent_of(uint node) {
    return node >> 4;
}

uint with_parent(uint node, uint parent) {
    return parent << 4 | node & ALL_PIXELS;
}

// Returns the root's node.
uint find_root(uint id) {
    while (id != STRONG) {
        uint node = nodes[id - 1];
        if (parent_of(node) == id)
            return node;
        id = parent_of(node);
    }
    return 0;
}

#ifndef READ_ONLY_FOREST
// A parent always comes earlier in this order. Scrambling the ids keeps the trees shallow, where
// their own order would turn a winding edge into one long chain.
uint rank_of(uint id) {
    return id * 0x9e3779b1u;
}

void join(uint a, uint b) {
    for (;;) {
        uint earlier = find_root(a), later = find_root(b);
        if (earlier == later)
            return;
        if (rank_of(parent_of(earlier)) > rank_of(parent_of(later))) {
            uint other = earlier;
            earlier = later;
            later = other;
        }
        a = parent_of(earlier);
        uint seen = atomicCompSwap(nodes[parent_of(later) - 1], later, with_parent(later, a));
        if (seen == later)
            return;
        // Another lane got there first. Its link leads to an earlier node, so this loop ends.
        b = parent_of(seen);
    }
}
#endif
