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

uint output_side(Layer layer, uint side) {
    return (side + layer.stride - 1) / layer.stride;
}

// All but the weights' place is known to the compiler, so most arithmetic on indices folds away.
Layer tail_layer(const uint index) {
    Layer layer = Layer(IN_WIDTH, IN_HEIGHT, IN_PLANES, FIRST_STRIDE, 0, FIRST_OCTETS, tail_weights[0]);
    if (index > 0)
        layer = Layer(output_side(layer, layer.width), output_side(layer, layer.height), 2 * layer.octets,
                      SECOND_STRIDE, 0, SECOND_OCTETS, tail_weights[1]);
    layer.cells = output_side(layer, layer.width) * output_side(layer, layer.height);
    return layer;
}

uint size_after_tail() {
    Layer last = tail_layer(TAIL > 1 ? 1 : 0);
    return last.cells * 2 * last.octets;
}

// The map's edge is repeated.
uvec4 find_inputs(Layer layer, uint first_cell, uint tap) {
    uint across = output_side(layer, layer.width);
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

// Each step's weights are fetched during the step before.
void add_taps(Layer layer, uint task, uint slice, uint plane_step) {
    uint tap = slice % 9, octet = task % layer.octets;
    uvec4 records[4];
    fetch_records(layer, slice / 9, tap, octet, records);
    uvec4 inputs = find_inputs(layer, task / layer.octets * 4, tap);
    [[unroll]] for (uint i = 0; i < 4; i++)
        cell_sums[i] = mat2x4(0);
    barrier();
    [[dont_unroll]] for (uint plane = slice < 9 * plane_step ? slice / 9 : layer.planes; plane < layer.planes;
                         plane += plane_step) {
        mat2x4 unpacked[4];
        [[unroll]] for (uint c = 0; c < 4; c++)
            unpacked[c] = unpack_record(records[c]);
        fetch_records(layer, plane + plane_step, tap, octet, records);
        [[unroll]] for (uint i = 0; i < 4; i++) {
            vec4 values = map[plane * layer.width * layer.height + inputs[i]];
            [[unroll]] for (uint c = 0; c < 4; c++)
                cell_sums[i] += unpacked[c] * values[c];
        }
    }
}

// The output replaces the input. Two lanes add up each task, a cell at a time.
void convolve(Layer layer) {
    uint tasks = (layer.cells + 3) / 4 * layer.octets;
    uint plane_step = min(LANES / (9 * tasks), layer.planes), plane = LANE % (2 * layer.octets);
    add_taps(layer, LANE % tasks, LANE / tasks, plane_step);
    mat2x4 biases = unpack_record(LOAD(weights, layer.first_weight + layer.planes * 36 * layer.octets + plane / 2));
    vec4 bias = mix(biases[0], biases[1], bvec4(plane % 2 != 0));
    [[dont_unroll]] for (uint turn = 0; turn < 4; turn++) {
        barrier();
        partial_sums[LANE] = cell_sums[0][0];
        partial_sums[LANES + LANE] = cell_sums[0][1];
        [[unroll]] for (uint i = 0; i < 3; i++)
            cell_sums[i] = cell_sums[i + 1];
        barrier();
        uint cell = LANE / (2 * layer.octets) * 4 + turn;
        if (cell < layer.cells) {
            vec4 total = vec4(0);
            [[dont_unroll]] for (uint first = 0; first < 9 * plane_step; first += 9)
                [[unroll]] for (uint tap = 0; tap < 9; tap++)
                    total += partial_sums[LANE % 2 * LANES + (first + tap) * tasks + LANE / 2];
            map[plane * layer.cells + cell] = max(total + bias, 0);
        }
    }
}

void load_map(uint box, uint size) {
    [[unroll]] for (uint first = 0; first < 1024; first += LANES)
        if (first + LANE < size)
            map[first + LANE] = LOAD(maps, ITEM * maps_size + box * size + first + LANE);
}

void run_tail() {
    convolve(tail_layer(0));
    if (TAIL > 1)
        convolve(tail_layer(1));
}
