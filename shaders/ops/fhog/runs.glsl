// Reads neighbouring pixels on a software device. A fetch of four costs lavapipe no more than one of
// a single pixel, and choosing among them in registers is cheap. The including shader has included
// source.glsl.

// The fours of pixels from the one that holds `address`, which may lie outside the memory.
#define LOAD_RUN(run, address, quads)                                                              \
    EACH(quad, quads) {                                                                            \
        uvec4 four = texelFetch(frame, clamp((int(address) >> 2) + int(quad), 0, int(last_quad))); \
        EACH(i, 4)                                                                                 \
            run[4 * quad + i] = four[i];                                                           \
    }

// Moves the first `count` pixels down by `step`, if `index` has that bit.
#define SHIFT_RUN(run, index, step, count)                                                         \
    EACH(slot, count)                                                                              \
        run[slot] = mix(run[slot], run[slot + step], ((index) & step) != 0);
