// Comparing boxes.

// Left, top, right and bottom. Each model is moved to a place of its own, far from the others, so
// that no test between two boxes needs to compare their models.
ivec4 edges_of(ivec4 rect, uint model) {
    ivec2 corner = rect.xy + ivec2(model << 17, 0);
    return ivec4(corner, corner + rect.zw);
}

// An empty box that is near no other.
const ivec4 NOWHERE = ivec4(-(1 << 20));

ivec2 size_of(ivec4 edges) {
    return edges.zw - edges.xy;
}

uint area_of(ivec4 edges) {
    ivec2 size = max(size_of(edges), 0);
    return uint(size.x * size.y);
}

uint shared_area(ivec4 a, ivec4 b) {
    return area_of(ivec4(max(a.xy, b.xy), min(a.zw, b.zw)));
}

bool overlaps(ivec4 a, ivec4 b, float limit) {
    uint both = shared_area(a, b);
    return float(both) > limit * float(area_of(a) + area_of(b) - both);
}

// A box is nested if it lies more than 60% inside one at least 1.25 times as tall, which must have a
// score >= 0. A refined model has drawn its boxes tight, so one of its boxes is nested only if it
// lies more than 80% inside a better one.
bool nested_in(ivec4 own, ivec4 other, bool refined, bool other_is_better) {
    uint inside = shared_area(own, other), area = area_of(own);
    return refined ? other_is_better && inside > area - area / 5
                   : 4 * size_of(other).y >= 5 * size_of(own).y && 5 * inside > 3 * area;
}
