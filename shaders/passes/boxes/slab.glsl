// What the two passes of suppression share: the slab of boxes at hand, and when a box must go.

// Whether any model follows dlib's rule.
layout(constant_id = 0) const bool DLIB_RULES = false;

layout(push_constant) uniform vks_boxes_slab_push {
    uint hits_size, capacity, slab_start, slab_end;
    float overlap_limit;
    uint hull_limits[8], cover_limits[8];
};

#include "passes/boxes/candidates.glsl"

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
