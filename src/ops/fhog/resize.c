/* The passes that move the pyramid on by a round. Each makes a chain of levels, tile by tile. */
#include "ops/fhog/stages.h"

extern const vks_shader vks_shader_fhog_resize, vks_shader_fhog_resize_grey,
    vks_shader_fhog_resize_cpu;

typedef struct chain {
    uint32_t first, depth; /* Of levels. */
} chain;

vks_fhog_source vks_find_source(const vks_fhog_round *round, bool frame) {
    const vks_pixels *pixels = &round->search->frame;
    vks_fhog_source source = {
        .buffer = round->pyramid, .size = (uint32_t)round->search->pyramid_size, .next_column = 1};
    if (frame)
        source = (vks_fhog_source){.buffer = pixels->buffer,
                                   .size = pixels->item_size / vks_address_unit(pixels),
                                   .bytes = pixels->pixel_size == 1,
                                   .unaligned = pixels->unaligned,
                                   .next_column = pixels->pixel_size / vks_address_unit(pixels)};
    source.buffer = vks_as_texels(
        round, source.buffer, source.bytes ? VK_FORMAT_R8G8B8A8_UINT : VK_FORMAT_R32G32B32A32_UINT);
    source.last_quad = (source.size * round->search->recipe->batch_size - 1) / 4;
    return source;
}

/* Moves `spans` on to the next tile, which takes as much of the first level as fits. */
static void next_tile(const vks_fhog_level *levels, uint32_t depth, uint32_t axis, uint32_t side,
                      uint32_t end, vks_fhog_span *spans) {
    for (uint32_t i = depth; i-- > 0;) {
        spans[i].begin = spans[i].own = spans[i].end;
        if (i + 1 < depth && spans[i + 1].begin < levels[i + 1].axes[axis].size)
            spans[i].begin =
                vks_min(spans[i].own, levels[i + 1].axes[axis].needed[spans[i + 1].begin]);
    }
    spans[0].end = vks_min(spans[0].begin + side, end);
    for (uint32_t i = 1; i < depth; i++)
        spans[i].end = vks_count_ready(&levels[i].axes[axis], spans[i - 1].end);
}

/* Adds the spans of all tiles along an axis to the table, and returns the number of tiles. */
static uint32_t add_tiles(const vks_fhog_round *round, chain made, uint32_t axis) {
    const vks_fhog_search *search = round->search;
    const vks_fhog_level *levels = search->levels + made.first;
    const uint32_t side = axis ? search->tuning.tile_rows : search->tuning.tile_columns;
    const uint32_t end = axis ? round->after.pixels[made.first] : levels->axes[0].size;
    vks_fhog_span spans[VKS_FHOG_MOST_DEPTH] = {0};
    for (uint32_t i = 0; i < made.depth && axis; i++)
        spans[i].end = round->before.pixels[made.first + i];
    uint32_t count = 0;
    for (; made.depth > 0 && spans[0].end < end && count < end; count++) {
        next_tile(levels, made.depth, axis, side, end, spans);
        vks_add_quads(search->recipe, round->table, spans, made.depth * sizeof *spans);
    }
    return count;
}

static vks_fhog_resize_push add_chain_records(const vks_fhog_round *round, chain made) {
    vks_recipe *recipe = round->search->recipe;
    const vks_fhog_level *levels = round->search->levels + made.first;
    vks_fhog_resize_push push = {.depth = made.depth};
    push.source_ring =
        vks_add_quads(recipe, round->table, &levels[-1].pixels, sizeof(vks_fhog_ring));
    push.levels = round->table->count / 4;
    for (const vks_fhog_level *level = levels; level < levels + made.depth; level++) {
        const vks_fhog_resize resize = {level->axes[0].taps, level->axes[1].taps,
                                        level->axes[0].size, level->axes[1].size};
        vks_add_quads(recipe, round->table, &resize, sizeof resize);
        vks_add_quads(recipe, round->table, &level->pixels, sizeof level->pixels);
    }
    push.column_spans = round->table->count / 4;
    push.tiles_across = add_tiles(round, made, 0);
    push.row_spans = round->table->count / 4;
    push.groups = push.tiles_across * add_tiles(round, made, 1);
    return push;
}

static bool add_chain(const vks_fhog_round *round, chain made) {
    const vks_fhog_search *search = round->search;
    const vks_fhog_tuning *tuning = &search->tuning;
    const vks_fhog_source source = vks_find_source(round, made.first == 1);
    vks_fhog_resize_push push = add_chain_records(round, made);
    push.source_size = source.size;
    push.last_quad = source.last_quad;
    push.pyramid_size = (uint32_t)search->pyramid_size;
    const vks_pass pass = {
        .shader = tuning->texels ? &vks_shader_fhog_resize_cpu
                  : source.bytes ? &vks_shader_fhog_resize_grey
                                 : &vks_shader_fhog_resize,
        .constants = VKS_CONSTANTS(
            vks_fhog_resize_constants, .unaligned = source.unaligned,
            .one_channel = search->frame.pixel_size == 1, .next_column = source.next_column,
            .local_size_x = tuning->resize_lanes, .tile_columns = tuning->tile_columns,
            .tile_rows = tuning->tile_rows, .rows_at_once = tuning->rows_at_once),
        .bindings = {vks_as_texels(round, round->tables, VK_FORMAT_R32G32B32A32_UINT),
                     source.buffer, round->pyramid},
        .push = VKS_PUSH_FROM(push),
        .groups = push.groups};
    vks_recipe_pass(search->recipe, &pass);
    return pass.groups > 0;
}

/* Only a chain's first level may be an enlargement, since the later ones must fit its tile. */
static uint32_t choose_depth(const vks_fhog_search *search, uint32_t first) {
    const vks_size size = search->levels[first].size;
    const bool large = (uint32_t)(size.width * size.height) >= search->tuning.large_level;
    if (first < search->upsample)
        return 1;
    return vks_min(large ? search->tuning.large_depth : search->tuning.small_depth,
                   search->level_count - first);
}

bool vks_add_fhog_resizing(const vks_fhog_round *round) {
    /* Empty chains compile the two pipelines, which a frame of another size may want. */
    for (uint32_t first = 1; first <= 2 && round->before.pixels[0] == 0; first++)
        add_chain(round, (chain){first, 0});
    bool has_work = false;
    for (chain next = {1, 0}; next.first < round->search->level_count; next.first += next.depth) {
        next.depth = choose_depth(round->search, next.first);
        has_work = add_chain(round, next);
    }
    return has_work;
}
