// From the id of a window to its box. The including shader defines GRIDS_BINDING, has grid_count in its
// push block, and has at least 128 lanes.

struct vks_box_grid {
    uint first_id, columns, across, down, model, level, filter_index, unused;
};

// A vks_box_grid for each grid, then the spans of their columns and rows.
layout(std430, binding = GRIDS_BINDING) readonly buffer Grids { uint grids[]; };
const uint GRID_WORDS = 8;

// The constructor numbers the fields, so each is read from its own word of the record at `at`.
vks_box_grid word_numbers = vks_box_grid(0, 1, 2, 3, 4, 5, 6, 7);
#define GRID_FIELD(at, field) grids[(at) + word_numbers.field]

// Each load of a binary search waits for the one before, so most of the search is done in this index.
const uint INDEX_SIZE = 128;
shared uint coarse_ids[INDEX_SIZE];

uint coarse_step() {
    return (grid_count + INDEX_SIZE - 1) / INDEX_SIZE;
}

// Every lane calls this first.
void load_grid_index() {
    uint grid = LANE * coarse_step();
    if (LANE < INDEX_SIZE)
        coarse_ids[LANE] = grid < grid_count ? GRID_FIELD(grid * GRID_WORDS, first_id) : ~0u;
    barrier();
}

// Returns the first word of the grid that has this window.
uint find_grid(uint id) {
    uint coarse = 0;
    [[unroll]] for (uint step = INDEX_SIZE / 2; step > 0; step /= 2)
        coarse += coarse_ids[coarse + step] <= id ? step : 0;
    uint grid = coarse * coarse_step(), end = min(grid + coarse_step(), grid_count);
    [[dont_unroll]] while (grid + 1 < end && GRID_FIELD((grid + 1) * GRID_WORDS, first_id) <= id)
        grid++;
    return grid * GRID_WORDS;
}

// The top byte of `model_and_level` gets the filter.
ivec4 window_rect(uint id, out uint model_and_level) {
    uint grid = find_grid(id);
    uint window = id - GRID_FIELD(grid, first_id), columns = GRID_FIELD(grid, columns);
    model_and_level = GRID_FIELD(grid, model) | GRID_FIELD(grid, level) << 8 |
                      GRID_FIELD(grid, filter_index) << 24;
    uint x = GRID_FIELD(grid, across) + 2 * (window % columns);
    uint y = GRID_FIELD(grid, down) + 2 * (window / columns);
    return ivec4(grids[x], grids[y], grids[x + 1], grids[y + 1]);
}

// The same for any hit.
ivec4 hit_rect(uint id, out uint model_and_level) {
    if (id < LISTED_ID)
        return window_rect(id, model_and_level);
    uint at = HITS_SIZE - LISTED_WORDS * (id - LISTED_ID + 1);
    model_and_level = HITS(at + 4);
    return ivec4(HITS(at), HITS(at + 1), HITS(at + 2), HITS(at + 3));
}
