#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// From hits to the list of boxes in one workgroup, whose lanes hold the hits in registers. On the
// usual few hits, the separate passes spend most of their time waiting for each other.

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint HELD = 1; // Hits for each lane.
layout(constant_id = 2) const bool DLIB_RULES = false;

layout(push_constant) uniform vks_boxes_finish_push {
    uint hits_size, capacity, vertex_count, clip;
    int left, top, width, height;
    uint upsamplings, grid_count;
    uint group_threshold, nesting_models, refined_models;
    float overlap_limit;
    uint hull_limits[8], cover_limits[8];
};

#define HITS_BINDING 0
#define HITS_SIZE hits_size
#define HITS_ACCESS coherent
#include "passes/boxes/hits.glsl"
#define GRIDS_BINDING 1
#include "passes/boxes/grids.glsl"
#include "passes/boxes/edges.glsl"
#include "passes/boxes/output.glsl"
#include "passes/boxes/select.glsl"

// A hit is open until it is dropped, or chosen and given its place in the order.
const uint DROPPED = 0xfffe, OPEN = 0xffff;

struct Hit {
    uvec2 key;
    ivec4 edges;
    uint model_and_level, members, place;
};

Hit own[HELD];
uint count, held, nested = 0; // The last has a bit for each of the lane's hits.

#define INDEX (h * LANES + LANE)
#define FOR_EACH_HIT [[unroll]] for (uint h = 0; h < HELD; h++) if (h < held && INDEX < count)
#define MODEL (own[h].model_and_level & 255)

#ifdef CLUSTERS
#include "passes/boxes/gather.glsl"
#else
#include "passes/boxes/rules.glsl"
#endif

shared uvec2 best_keys[2]; // Of this turn and the next.
shared ivec4 best_edges;
shared uint best_members;
shared uint kept_places[HELD * LANES / 32];

void load_hits() {
    FOR_EACH_HIT
        own[h].key = load_key(INDEX);
    FOR_EACH_HIT {
        uint origin;
        ivec4 rect = hit_rect(own[h].key.y, origin);
        own[h] = Hit(own[h].key, edges_of(rect, origin & 255), origin & 0xffffff, 1 + (origin >> 24), OPEN);
    }
}

// Gives the best open hit this place, and shares its box. Returns its key, or LAST_KEY.
uvec2 choose_best(uint place) {
    uvec2 key = LAST_KEY;
    FOR_EACH_HIT
        key = own[h].place == OPEN && precedes(own[h].key, key) ? own[h].key : key;
    if (key != LAST_KEY)
        atomicMin(best_keys[place % 2].x, key.x);
    barrier();
    if (key != LAST_KEY && key.x == best_keys[place % 2].x)
        atomicMin(best_keys[place % 2].y, key.y);
    if (LANE == 0)
        best_keys[1 - place % 2] = LAST_KEY;
    barrier();
    key = best_keys[place % 2];
    FOR_EACH_HIT if (own[h].key == key) {
        own[h].place = place;
        best_edges = own[h].edges;
        best_members = own[h].members;
    }
    barrier();
    return key;
}

// Returns the number of chosen hits. Each meets all the others, and may be nested in any.
uint choose_hits() {
    for (uint place = 0;; place++) {
        uvec2 key = choose_best(place);
        if (key == LAST_KEY)
            return place;
        FOR_EACH_HIT if (own[h].place != DROPPED && own[h].place != place) {
#ifdef CLUSTERS
            nested |= uint(encloses(with_margin(best_edges), best_members, own[h].edges, own[h].members)) << h;
#else
            bool open = own[h].place == OPEN, refined = (refined_models >> MODEL & 1) != 0;
            if (open && conflict(own[h].edges, best_edges, limits_of(MODEL)))
                own[h].place = DROPPED;
            if ((refined || key_score(key) >= 0) && nested_in(own[h].edges, best_edges, refined, open))
                nested |= (nesting_models >> MODEL & 1) << h;
#endif
        }
    }
}

uint kept_before(uint place) {
    uint kept = 0;
    [[dont_unroll]] for (uint word = 0; 32 * word < place; word++)
        kept += uint(bitCount(kept_places[word] << 32 - min(place - 32 * word, 32)));
    return kept;
}

void write_boxes() {
    FOR_EACH_HIT if (own[h].place != DROPPED) {
        own[h].edges -= edges_of(ivec4(0), MODEL);
        if (place_in_frame(own[h].edges, own[h].model_and_level) && (nested >> h & 1) == 0)
            atomicOr(kept_places[own[h].place / 32], 1u << own[h].place % 32);
        else
            own[h].place = DROPPED;
    }
    barrier();
    FOR_EACH_HIT if (own[h].place != DROPPED)
        write_box(kept_before(own[h].place), own[h].edges, key_score(own[h].key),
                  own[h].model_and_level, own[h].members);
}

// Returns the number of boxes. Each call gets code of its own, for `most_held` hits in a lane.
uint group_hits(const uint most_held) {
    held = most_held;
    load_hits();
#ifdef CLUSTERS
    gather_clusters();
#endif
    uint chosen = choose_hits();
    write_boxes();
    return LANE == 0 ? kept_before(chosen) : 0;
}

void main() {
    uint found = HITS(HIT_COUNT), discarded = HITS(DISCARDED_COUNT);
    if (LANE == 0)
        best_keys[0] = LAST_KEY;
    if (LANE < HELD * LANES / 32)
        kept_places[LANE] = 0;
    load_grid_index();
    if (found > capacity) {
        keep_strongest(found);
        memoryBarrierBuffer();
        barrier();
    }
    count = min(found, capacity);
    // Fetching instructions takes longer than running them, so few hits get the shorter code.
    uint boxes = HELD == 1 || count <= LANES ? group_hits(1) : group_hits(HELD);
    if (LANE == 0)
        write_header(boxes, found + discarded, found + discarded > count);
}
