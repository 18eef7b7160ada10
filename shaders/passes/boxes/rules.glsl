// When suppression drops a box. The including shader has the constant DLIB_RULES, and overlap_limit,
// hull_limits and cover_limits in its push block.

// An array of push constants may only be read at the same index by all lanes.
uvec2 limits_of(uint model) {
    uvec2 limits = uvec2(0);
    [[unroll]] for (uint i = 0; i < 8; i++)
        limits += uvec2(hull_limits[i], cover_limits[i]) * uint(DLIB_RULES && i == model);
    return limits;
}

// In integers, since dlib's trainer takes a limit from two boxes, and so others meet it exactly.
bool exceeds(uint part, uint whole, uint limit) {
    uint high, low;
    umulExtended(whole, limit, high, low);
    return part > (high << 1 | low >> 31);
}

// `limits` are those of the first box's model.
bool conflict(ivec4 a, ivec4 b, uvec2 limits) {
    uint both = shared_area(a, b), hull = area_of(ivec4(min(a.xy, b.xy), max(a.zw, b.zw)));
    bool by_hull = exceeds(both, hull, limits.x);
    bool by_cover = exceeds(both, min(area_of(a), area_of(b)), limits.y);
    bool by_union = overlaps(a, b, overlap_limit), by_dlib = by_hull || by_cover;
    return limits.x != 0 ? by_dlib : by_union;
}
