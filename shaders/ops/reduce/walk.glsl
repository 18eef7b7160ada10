// A lane walks over quads, along a row or down a column. Slot s of each goes to state s % STATES,
// which the includer defines. A place is step * SLOTS + the slot's distance from its state's first.
//   sums             the sum, the count
//   byte extremes    the least of byte << 24 | place, and the same for the inverted byte
//   float extremes   as a partial, with places for indices
uvec4 states[STATES];

const bool PLAIN_SUMS = !EXTREMES && !MASKED;

uvec4 with_element(uvec4 state, uint element, uint place) {
    if (!EXTREMES)
        return uvec4(FLOATS ? add_floats(state.x, element) : state.x + element, state.y + 1, 0, 0);
    if (FLOATS) {
        uint key = float_key(element);
        return uvec4(key < state.x ? uvec2(key, place) : state.xy,
                     ~key < state.z ? uvec2(~key, place) : state.zw);
    }
    // A GPU multiplies in other units than it takes minima in, so this is faster than shifting.
    uvec2 keys = element * uvec2(1 << 24, -1 << 24) + uvec2(place, place + (255u << 24));
    return uvec4(min(state.xy, keys), state.zw);
}

void take(uvec4 quad, uint chosen, uint step) {
    EACH(slot, SLOTS) {
        uint element = FLOATS ? quad[slot % 4] : byte_of(quad[slot / 4], slot % 4);
        uint i = slot % STATES;
        bool counts = (chosen >> slot & 1) != 0 && !(FLOATS && EXTREMES && !is_number(element));
        uvec4 taken = with_element(states[i], element, step * SLOTS + slot - i);
        states[i] = counts ? taken : states[i];
    }
}

// Where many slots share a state, only two quads can hold its extremes. Finding those, to take
// them afterwards, needs half the instructions of taking all.
const bool SCREENS = EXTREMES && !FLOATS && !MASKED && STATES < SLOTS;

uvec2 best[STATES]; // As a state, with steps for places.

void screen(uvec4 quad, uint step) {
    uvec2 range[STATES]; // In the top byte; what lies below it does not matter.
    EACH(i, STATES) range[i] = uvec2(NONE, 0);
    EACH(slot, SLOTS) {
        uint top = quad[slot / 4] << (24 - 8 * (slot % 4)), i = slot % STATES;
        range[i] = uvec2(min(range[i].x, top), max(range[i].y, top));
    }
    EACH(i, STATES) best[i] = min(best[i], (range[i] ^ uvec2(0, NONE)) & 0xFF000000u | step);
}

// The slots that go to state `i`, if there is one.
uint slots_of(uint i) {
    uint slots = 0;
    EACH(slot, SLOTS) slots |= uint(slot % STATES == i) << slot;
    return slots;
}

void take_best(uint first, uint leap) {
    EACH(pair, (STATES + 1) / 2) {
        uvec4 steps = uvec4(best[2 * pair], best[min(2 * pair + 1, STATES - 1)]) & 0xFFFFFF;
        uvec4 quads[4];
        load_quads(first + steps * leap, quads);
        EACH(i, 4) take(quads[i], slots_of(2 * pair + i / 2), steps[i]);
    }
}

// Takes `steps` quads at (quad, y) = start + step * move. The first `whole_steps` lie inside the
// buffer, and only the mask decides which of their slots count.
void walk(uvec2 start, uvec2 move, uint whole_steps, uint steps) {
    EACH(i, STATES) {
        states[i] = nothing();
        best[i] = uvec2(NONE);
    }
    uint first = start.y * source_stride + 16 * start.x;
    uint leap = move.y * source_stride + 16 * move.x;
    for (uint step = 0; step < whole_steps; step += 4) {
        uvec4 batch = min(step + uvec4(0, 1, 2, 3), whole_steps - 1), quads[4], chosen;
        load_quads(first + batch * leap, quads);
        EACH(i, 4) {
            uvec2 at = start + batch[i] * move;
            chosen[i] = unmasked_slots(at.x, at.y);
        }
        EACH(i, 4) {
            // A branch keeps the compiler from holding all four quads' keys in registers.
            bool wanted = step + i < whole_steps;
            if (PLAIN_SUMS)
                take(wanted ? quads[i] : uvec4(0), ALL_SLOTS, 0);
            else if (wanted && SCREENS)
                screen(quads[i], step + i);
            else if (wanted)
                take(quads[i], chosen[i], step + i);
        }
    }
    if (PLAIN_SUMS)
        EACH(i, STATES) states[i].y = whole_steps * bitCount(slots_of(i));
    if (SCREENS && whole_steps > 0)
        take_best(first, leap);
    for (uint step = whole_steps; step < steps; step++) {
        uvec2 at = start + step * move;
        take(source_quad(first + step * leap), chosen_slots(at.x, at.y), step);
    }
}

// How many of start, start + leap and so on lie before `end`.
uint steps_before(uint end, uint start, uint leap) {
    return start < end ? (end - start + leap - 1) / leap : 0;
}

// The state's first slot began at element `first` of the image, and each step added `leap` pixels.
// The elements of an image that can be bound fit 32 bits.
uvec4 to_partial(uvec4 state, uint first, uint leap) {
    if (!EXTREMES)
        return uvec4(state.x, 0, state.y, 0);
    if (state.x == NONE)
        return nothing();
    if (!FLOATS)
        state = uvec4(state.x >> 24, state.x & 0xFFFFFF, ~(~state.y >> 24), state.y & 0xFFFFFF);
    state.yw = (first + state.yw % SLOTS) / CHANNELS + state.yw / SLOTS * leap;
    return state;
}
