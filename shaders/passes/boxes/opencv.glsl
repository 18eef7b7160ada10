// The rules of OpenCV's grouping.

// Each edge may differ by a tenth of the smaller width plus the smaller height.
bool similar(ivec4 a, ivec4 b) {
    ivec2 size = min(size_of(a), size_of(b));
    ivec4 gaps = abs(a - b);
    return 10 * max(max(gaps.x, gaps.y), max(gaps.z, gaps.w)) <= size.x + size.y;
}

// Makes the earlier node the parent of the later one, and then joins that one's former parent too.
#define JOIN(parent_of, a, b)                                                                      \
    while (a != b) {                                                                               \
        uint later = max(a, b);                                                                    \
        b = min(a, b);                                                                             \
        a = atomicMin(parent_of(later), b);                                                        \
        a = a == later ? b : a;                                                                    \
    }

// OpenCV rounds sum * (1.0 / members) in double precision. That differs from the true mean only at
// exact halves, which the reciprocal's error may push either way. This is that error: the 53-bit
// mantissa of the reciprocal, times members, minus the power of two that it should give.
int reciprocal_error(uint members) {
    uint rest = 1;
    [[dont_unroll]] for (int bits = 53 + findMSB(members - 1); bits > 0; bits -= 16)
        rest = (rest << min(bits, 16)) % members;
    return 2 * rest > members ? int(members - rest) : -int(rest);
}

int rounded_mean(int sum, uint members, int error) {
    uint whole = uint(abs(sum)) / members, rest = uint(abs(sum)) % members;
    bool up = 2 * rest > members;
    if (2 * rest == members) {
        uint halves = 2 * whole + 1;
        // The error shows if it exceeds half a unit in the product's last place.
        bool pushed = halves * uint(abs(error)) > 1u << (findMSB(halves) + findMSB(members - 1));
        up = pushed ? error > 0 : whole % 2 == 1;
    }
    return sign(sum) * int(whole + (up ? 1 : 0));
}

ivec4 mean_of(ivec4 sums, uint members) {
    // No even number below 98 has a reciprocal that is far enough off to move a half.
    int error = members < 98 ? 0 : reciprocal_error(members);
    [[dont_unroll]] for (uint i = 0; i < 4; i++)
        sums = ivec4(sums.yzw, rounded_mean(sums.x, members, error));
    return sums;
}

ivec4 with_margin(ivec4 edges) {
    ivec2 margin = (2 * size_of(edges) + 5) / 10;
    return edges + ivec4(-margin, margin);
}

// Whether another cluster, with its margin, swallows this one.
bool encloses(ivec4 other, uint other_members, ivec4 own, uint members) {
    return (other_members > max(3, members) || members < 3) &&
           all(lessThanEqual(ivec4(other.xy, own.zw), ivec4(own.xy, other.zw)));
}
