// The last convolutions of one box, in shared memory. Their maps are so small that passes of their
// own would mostly wait. A task is four cells and eight channels, and each of its lanes takes one of
// the nine taps, of some of the input planes.
//
// A layer's weight records are by input plane, tap, input channel and octet, and then come its biases.

struct Layer {
    uint width, height, planes, stride; // Of the input.
    uint cells, octets;                 // Of the output: its channels come in eights.
    uint first_weight;
};

// A shape has 6 bits each for the width, height, planes, stride and octets.
Layer tail_layer(uint index) {
    uvec4 fields = uvec4(tail_shapes[index]) >> uvec4(0, 6, 12, 18) & 63;
    uvec2 sides = (fields.xy + fields.w - 1) >> fields.w - 1;
    return Layer(fields.x, fields.y, fields.z, fields.w, sides.x * sides.y, tail_shapes[index] >> 24,
                 tail_weights[index]);
}

// The map's edge is repeated.
uvec4 find_inputs(Layer layer, uint first_cell, uint tap) {
    uint across = (layer.width + layer.stride - 1) >> layer.stride - 1;
    uvec4 cells = min(first_cell + uvec4(0, 1, 2, 3), layer.cells - 1), rows = cells / across;
    return (clamp(rows * layer.stride + tap / 3, 1, layer.height) - 1) * layer.width +
           clamp((cells - rows * across) * layer.stride + tap % 3, 1, layer.width) - 1;
}

mat2x4 cell_sums[4];

void fetch_records(Layer layer, uint plane, uint tap, uint octet, out uvec4 records[4]) {
    uint first = layer.first_weight + (min(plane, layer.planes - 1) * 9 + tap) * 4 * layer.octets + octet;
    [[unroll]] for (uint c = 0; c < 4; c++)
        records[c] = LOAD(weights, first + c * layer.octets);
}

// A step is quicker than a load, so weights are fetched AHEAD steps before their use.
void add_taps(Layer layer, uint task, uint slice, uint plane_step) {
    const uint AHEAD = 2;
    uint tap = slice % 9, octet = task % layer.octets;
    uvec4 records[AHEAD][4];
    [[unroll]] for (uint turn = 0; turn < AHEAD; turn++)
        fetch_records(layer, slice / 9 + turn * plane_step, tap, octet, records[turn]);
    uvec4 inputs = find_inputs(layer, task / layer.octets * 4, tap);
    [[unroll]] for (uint i = 0; i < 4; i++)
        cell_sums[i] = mat2x4(0);
    barrier();
    [[dont_unroll]] for (uint plane = slice < 9 * plane_step ? slice / 9 : layer.planes; plane < layer.planes;)
        [[unroll]] for (uint turn = 0; turn < AHEAD; turn++, plane += plane_step) {
            [[unroll]] for (uint i = 0; i < 4; i++) {
                vec4 values = map[min(plane, layer.planes - 1) * layer.width * layer.height + inputs[i]];
                values = mix(vec4(0), values, bvec4(turn == 0 || plane < layer.planes));
                [[unroll]] for (uint c = 0; c < 4; c++)
                    cell_sums[i] += unpack_record(records[turn][c]) * values[c];
            }
            fetch_records(layer, plane + AHEAD * plane_step, tap, octet, records[turn]);
        }
}

// The output replaces the input. Two lanes add up each task, a cell at a time.
void convolve(Layer layer) {
    uint tasks = (layer.cells + 3) / 4 * layer.octets;
    uint plane_step = min(LANES / (9 * tasks), layer.planes), plane = LANE % (2 * layer.octets);
    mat2x4 biases = load_weights(layer.first_weight + layer.planes * 36 * layer.octets + plane / 2);
    add_taps(layer, LANE % tasks, LANE / tasks, plane_step);
    [[unroll]] for (uint turn = 0; turn < 4; turn++) {
        barrier();
        partial_sums[LANE] = cell_sums[turn][0];
        partial_sums[LANES + LANE] = cell_sums[turn][1];
        barrier();
        uint cell = LANE / (2 * layer.octets) * 4 + turn;
        uint slices = cell < layer.cells ? 9 * plane_step : 0;
        vec4 total = plane % 2 == 0 ? biases[0] : biases[1];
        [[dont_unroll]] for (uint first = 0; first < slices; first += 9)
            [[unroll]] for (uint tap = 0; tap < 9; tap++)
                total += partial_sums[LANE % 2 * LANES + (first + tap) * tasks + LANE / 2];
        if (slices > 0)
            map[plane * layer.cells + cell] = max(total, 0);
    }
}

void load_map(uint box) {
    [[unroll]] for (uint first = 0; first < 1024; first += LANES)
        if (first + LANE < tail_size)
            map[first + LANE] = LOAD(maps, ITEM * maps_size + box * tail_size + first + LANE);
}

void run_tail() {
    [[dont_unroll]] for (uint i = 0; i < TAIL; i++)
        convolve(tail_layer(i));
    barrier();
}
