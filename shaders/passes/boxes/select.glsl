// Keeps the `capacity` strongest hits: one workgroup finds the last key to keep, a byte at a time,
// and then moves the keys up to it to the front. The hits must be coherent.

const uint LANES = gl_WorkGroupSize.x;
const uint BURST = LANES > 256 ? 4 : 8; // Loads in flight for each lane.

shared uint histogram[256], row_sums[16];
shared uint chosen_digit, keys_before, kept;

void load_burst(uint first, uint count, out uvec2 keys[BURST]) {
    [[unroll]] for (uint i = 0; i < BURST; i++)
        keys[i] = load_key(min(first + i * LANES + LANE, count - 1));
}

// Counts the next byte of the keys that match `prefix` in the bits of `known`.
void count_digits(uint count, uvec2 prefix, uvec2 known, uint place) {
    for (uint digit = LANE; digit < 256; digit += LANES)
        histogram[digit] = 0;
    barrier();
    for (uint first = 0; first < count; first += BURST * LANES) {
        uvec2 keys[BURST];
        load_burst(first, count, keys);
        [[unroll]] for (uint i = 0; i < BURST; i++) {
            uint word = place < 4 ? keys[i].x : keys[i].y;
            if (first + i * LANES + LANE < count && (keys[i] & known) == prefix)
                atomicAdd(histogram[word >> (24 - 8 * (place % 4)) & 255], 1);
        }
    }
    barrier();
}

// Finds the digit of key number `wanted`, counted from 1.
void choose_digit(uint wanted) {
    if (LANE < 16) {
        uint sum = 0;
        [[unroll]] for (uint i = 0; i < 16; i++)
            sum += histogram[16 * LANE + i];
        row_sums[LANE] = sum;
    }
    barrier();
    [[dont_unroll]] for (uint digit = LANE; digit < 256; digit += LANES) {
        uint before = 0;
        [[unroll]] for (uint i = 0; i < 15; i++)
            before += row_sums[i] * uint(i < digit / 16) +
                      histogram[digit / 16 * 16 + i] * uint(i < digit % 16);
        if (before < wanted && wanted <= before + histogram[digit]) {
            chosen_digit = digit;
            keys_before = before;
        }
    }
    barrier();
}

uvec2 find_last_kept(uint count) {
    uvec2 prefix = uvec2(0), known = uvec2(0);
    uint wanted = capacity;
    for (uint place = 0; place < 8; place++) {
        count_digits(count, prefix, known, place);
        choose_digit(wanted);
        uvec2 unit = (place < 4 ? uvec2(1, 0) : uvec2(0, 1)) << (24 - 8 * (place % 4));
        prefix |= unit * chosen_digit;
        known |= unit * 255;
        wanted -= keys_before;
        bool whole_digit = histogram[chosen_digit] == wanted;
        barrier();
        if (whole_digit)
            break;
    }
    return prefix | ~known;
}

void keep_strongest(uint count) {
    if (LANE == 0)
        kept = 0;
    uvec2 last = find_last_kept(count);
    // Keys move only to places that have been read.
    for (uint first = 0; first < count; first += BURST * LANES) {
        uvec2 keys[BURST];
        load_burst(first, count, keys);
        memoryBarrierBuffer();
        barrier();
        [[unroll]] for (uint i = 0; i < BURST; i++)
            if (first + i * LANES + LANE < count && !precedes(last, keys[i]))
                store_key(atomicAdd(kept, 1), keys[i]);
    }
}
