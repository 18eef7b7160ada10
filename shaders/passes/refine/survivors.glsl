// Finds the boxes that thinning kept. The including shader has the constant SURVIVOR_QUADS: the size of
// the bits, in uvec4.

const uint NO_SURVIVOR = ~0u;

shared uvec4 survivor_bits[SURVIVOR_QUADS];

// The workgroup loads all bits at once, and so waits for memory only once. A barrier must follow.
void share_survivors() {
    [[unroll]] for (uint first = 0; first < 4 * SURVIVOR_QUADS; first += gl_WorkGroupSize.x) {
        uint i = first + LANE;
        if (i < 4 * SURVIVOR_QUADS)
            survivor_bits[i / 4][i % 4] = HITS(survivors + i);
    }
}

// The place of set bit number `wanted`, counted from 0.
uint find_bit(uvec4 quad, uint wanted) {
    uint place = 0, bits = quad.x;
    [[unroll]] for (uint i = 1; i < 4; i++) {
        uint below = uint(bitCount(bits));
        bool onward = wanted >= below;
        wanted -= onward ? below : 0;
        place = onward ? 32 * i : place;
        bits = onward ? quad[i] : bits;
    }
    [[dont_unroll]] for (uint width = 16; width > 0; width /= 2) {
        uint below = uint(bitCount(bits >> place % 32 & (1u << width) - 1));
        place += wanted >= below ? width : 0;
        wanted -= wanted >= below ? below : 0;
    }
    return place;
}

// The rank of survivor number `wanted`, or NO_SURVIVOR.
uint find_survivor(uint wanted, out uint total) {
    uvec2 found = uvec2(0); // The quad, and the survivors before it.
    total = 0;
    [[dont_unroll]] for (uint i = 0; i < SURVIVOR_QUADS; i++) {
        found = mix(found, uvec2(i, total), bvec2(total <= wanted));
        ivec4 counts = bitCount(survivor_bits[i]);
        total += uint(counts.x + counts.y + counts.z + counts.w);
    }
    return wanted < total ? 128 * found.x + find_bit(survivor_bits[found.x], wanted - found.y) : NO_SURVIVOR;
}
