// What the two passes of suppression share: the slab of boxes at hand.

// Whether any model follows dlib's rule.
layout(constant_id = 0) const bool DLIB_RULES = false;

layout(push_constant) uniform vks_boxes_slab_push {
    uint hits_size, capacity, slab_start, slab_end, first_group;
    float overlap_limit;
    uint hull_limits[8], cover_limits[8];
};

#include "passes/boxes/candidates.glsl"
#include "passes/boxes/rules.glsl"
