// The windows that screening could not rule out. After an item's coarse features come a count for
// each model, and then the list of the model at hand.
#ifndef COARSE
layout(std430, binding = 4) readonly buffer Coarse { uint coarse[]; };
#endif

#define SUSPECT_COUNT(model) coarse[ITEM * coarse_size + work_size + (model)]
#define SUSPECT(index, word) SUSPECT_COUNT(8 + 2 * (index) + (word))

#ifdef COARSE
void add_suspect(uint record, uvec2 corner) {
    uint index = atomicAdd(SUSPECT_COUNT(model), 1);
    if (index >= most_suspects)
        return;
    SUSPECT(index, 0) = record;
    SUSPECT(index, 1) = corner.x | corner.y << 16;
}
#endif

// Returns the word at which its vks_hog_windows starts.
uint load_suspect(uint index, out uvec2 corner) {
    corner = uvec2(SUSPECT(index, 1) & 0xffff, SUSPECT(index, 1) >> 16);
    return SUSPECT(index, 0);
}
