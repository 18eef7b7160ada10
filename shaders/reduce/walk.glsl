// A lane walks over quads, along a row or down a column, with a state for each slot of a quad:
//   sums             the sum, the count
//   byte extremes    the least of byte << 24 | step, and the same for the inverted byte
//   float extremes   as a partial, with steps for indices
#include "common/masked.glsl"

#define EACH_SLOT [[unroll]] for (uint slot = 0; slot < SLOTS; slot++)

uvec4 states[16];

void take(uvec4 quad, uint chosen, uint step) {
    EACH_SLOT {
        bool counts = (chosen >> slot & 1) != 0;
        uint word = quad[FLOAT ? slot : slot / 4];
        uvec4 state = states[slot];
        if (!EXTREMES) {
            state.x = FLOAT ? add_floats(state.x, word) : state.x + byte_of(word, slot % 4);
        } else if (FLOAT) {
            uint key = float_key(word);
            counts = counts && is_number(word);
            state = uvec4(key < state.x ? uvec2(key, step) : state.xy,
                          ~key < state.z ? uvec2(~key, step) : state.zw);
        } else {
            // Multiplications run beside the minima; logical operations would queue with them.
            uvec2 keys = byte_of(word, slot % 4) * uvec2(1 << 24, -1 << 24) +
                         uvec2(step, step + (255u << 24));
            state.xy = min(state.xy, keys);
        }
        states[slot] = counts ? state : states[slot];
    }
}

// The least and greatest byte of a quad, in the top byte; what lies below them does not matter.
uvec2 range_of(uvec4 quad) {
    uvec4 least = min(min(quad, quad << 8), min(quad << 16, quad << 24));
    uvec4 most = max(max(quad, quad << 8), max(quad << 16, quad << 24));
    return uvec2(min(min(least.x, least.y), min(least.z, least.w)),
                 max(max(most.x, most.y), max(most.z, most.w)));
}

// Takes `steps` aligned quads, a multiple of 4, whose slots all count.
void take_plain(uint first, uint leap, uint steps) {
    for (uint step = 0; step < steps; step += 4) {
        uvec4 quads[4];
        [[unroll]] for (uint i = 0; i < 4; i++) quads[i] = source_quads[first + (step + i) * leap];
        [[unroll]] for (uint i = 0; i < 4; i++) take(quads[i], ALL_SLOTS, step + i);
    }
}

// The same for the extremes of bytes, if all slots belong to one result. Only two quads can hold
// them, and finding those takes half the instructions of following every slot.
void take_best(uint first, uint leap, uint steps) {
    uvec2 best = uvec2(NONE);
    for (uint step = 0; step < steps; step += 4) {
        uvec4 quads[4];
        [[unroll]] for (uint i = 0; i < 4; i++) quads[i] = source_quads[first + (step + i) * leap];
        [[unroll]] for (uint i = 0; i < 4; i++)
            best = min(best, (range_of(quads[i]) ^ uvec2(0, NONE)) & 0xFF000000u | step + i);
    }
    best &= 0xFFFFFF;
    uvec4 darkest = source_quads[first + best.x * leap];
    uvec4 lightest = source_quads[first + best.y * leap];
    take(darkest, ALL_SLOTS, best.x);
    take(lightest, ALL_SLOTS, best.y);
}

// Takes the quads at (quad, y) = start + step * move, up to the edge of the image or to row `end`.
void walk(uvec2 start, uvec2 move, uint end) {
    EACH_SLOT states[slot] = nothing();
    uvec2 whole = uvec2(width * channels / SLOTS, end);
    uint step = 0;
    if (mask_stride == 0 && source_stride % 16 == 0 && all(lessThan(start + 3 * move, whole))) {
        bool down = move.y != 0;
        uvec2 after = whole - 1 - start;
        uint first = start.x + start.y * (source_stride / 16);
        uint leap = move.x + move.y * (source_stride / 16);
        step = ((down ? after.y / move.y : after.x / move.x) + 1) / 4 * 4;
        if (EXTREMES && !FLOAT && channels == 1 && !down)
            take_best(first, leap, step);
        else
            take_plain(first, leap, step);
    }
    uvec2 at = start + step * move;
    if (!EXTREMES)
        EACH_SLOT states[slot].y = step;
    for (; at.x < row_quads && at.y < end; at += move, step++) {
        uvec4 quad = source_quad(at.y * source_stride + 16 * at.x);
        uint chosen = chosen_slots(at.x, at.y);
        take(quad, chosen, step);
        if (!EXTREMES)
            EACH_SLOT states[slot].y += chosen >> slot & 1;
    }
}

// At step 0 the slot held the pixel of index `first`, and each step added `leap`.
uvec4 to_partial(uvec4 state, uint first, uint leap) {
    if (!EXTREMES)
        return uvec4(state.x, 0, state.y, 0);
    if (state.x == NONE)
        return nothing();
    if (!FLOAT)
        state = uvec4(state.x >> 24, state.x & 0xFFFFFF, ~(~state.y >> 24), state.y & 0xFFFFFF);
    state.yw = first + state.yw * leap;
    return state;
}
