// What becomes of a box once the network has seen it. After the first look, it goes to the judged list.
// After the second, it becomes one of the detector's hits, as do the survivors that got no second look.
// The including shader names the push block.

layout(push_constant) uniform VERDICT_PUSH {
    uint hits_size, ranked, survivors, most_boxes, judged, is_last, mirrored;
    uint maps_size, first_bias;
    int area_width, area_height, of_width, of_height;
    float aspect, svm_weight;
    uint results_size, first_listed, model;
    uint tail_weights[2];
};

#include "passes/refine/proposals.glsl"
#include "passes/refine/survivors.glsl"

// The detector's list of hits.
layout(std430, binding = 3) buffer Results { uint results[]; };
#define RESULTS(word) results[ITEM * results_size + (word)]

const int LARGEST_SIDE = 32768;

// Weights that no training gives can overflow. Such a box stays where it is, with the lowest score.
Proposal apply_outputs(Proposal box, float logit, vec4 moves) {
    float score = logit + svm_weight * box.svm_score;
    box.score = is_last != 0 ? 0.5 * score + 0.5 * box.score : score;
    if (isnan(box.score) || isinf(box.score) || any(isnan(moves))) {
        box.score = -3e38;
        return box;
    }
    moves = clamp(moves, -1, 1);
    moves.x = mirrored != 0 ? -moves.x : moves.x;
    vec2 size = vec2(aspect, 1) * float(fitted_height(box.rect, of_width, of_height));
    vec2 centre = clamp(vec2(box.rect.xy) + 0.5 * vec2(box.rect.zw) + moves.xy * size, vec2(0),
                        vec2(area_width, area_height));
    size = min(size * exp(moves.zw), LARGEST_SIDE);
    ivec2 corner = ivec2(floor(centre - 0.5 * size + 0.5));
    box.rect = ivec4(corner, max(ivec2(floor(centre + 0.5 * size + 0.5)) - corner, 1));
    return box;
}

void report(uint index, Proposal box) {
    uint number = first_listed + index, at = results_size - LISTED_WORDS * (number + 1);
    [[unroll]] for (uint i = 0; i < 4; i++)
        RESULTS(at + i) = uint(box.rect[i]);
    RESULTS(at + 4) = box.model_and_level;
    uvec2 key = make_key(box.score, LISTED_ID + number);
    uint place = KEYS + 2 * atomicAdd(RESULTS(HIT_COUNT), 1);
    RESULTS(place) = key.x;
    RESULTS(place + 1) = key.y;
}

// Returns false if the workgroup has no box.
bool find_own_box(out Proposal box) {
    uint total, rank = find_survivor(GROUP, total);
    box = load_proposal(ranked, rank != NO_SURVIVOR ? rank : 0);
    return rank != NO_SURVIVOR;
}

float final_threshold() {
    return uintBitsToFloat(RESULTS(THRESHOLDS + model));
}

void pass_on(Proposal box, float threshold) {
    if (is_last == 0)
        store_proposal(judged, GROUP, box);
    else if (box.score >= threshold)
        report(GROUP, box);
}
