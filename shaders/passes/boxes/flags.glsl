// A set of lanes, as 128 bits in shared memory.
#define ADD_LANE(set) atomicOr(set[LANE / 32], 1u << LANE % 32)
#define READ_LANES(set) uvec4(set[0], set[1], set[2], set[3])

uint count_lanes(uvec4 lanes) {
    ivec4 counts = bitCount(lanes);
    return uint(counts.x + counts.y + counts.z + counts.w);
}

uvec4 earlier_lanes() {
    uvec4 word = uvec4(0, 1, 2, 3);
    return uvec4(lessThan(word, uvec4(LANE / 32))) * ~0u |
           uvec4(equal(word, uvec4(LANE / 32))) * ((1u << LANE % 32) - 1);
}
