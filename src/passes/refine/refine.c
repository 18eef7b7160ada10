#include "passes/refine/refine.h"

extern const vks_shader vks_shader_refine_begin, vks_shader_refine_thin,
    vks_shader_refine_thin_judged, vks_shader_refine_cells, vks_shader_refine_cells_grey,
    vks_shader_refine_cells_cpu, vks_shader_refine_cells_cpu_grey, vks_shader_refine_judge,
    vks_shader_refine_judge_cpu, vks_shader_refine_network;

enum {
    /* Thinning leaves about one hit in five. More hits fill all the proposals more surely, but the
     * time of thinning grows with their square. */
    HITS_FOR_A_PROPOSAL = 8,
    /* One box in this many gets a second look. Few are still in question after the first. */
    SECOND_LOOK_RATIO = 4,
    PROPOSAL_WORDS = 8, /* As in proposals.glsl. */
    TILE_CELLS = 32,    /* As in cells.comp. */
    CPU_LANES = 8
};

/* A box is dropped before each look if a better one overlaps it more than this. The network has
 * drawn boxes of one object together by the second. */
static const float overlap_limits[2] = {0.6f, 0.7f};

/* Where things lie in the model's own list, for one of the two looks. */
typedef struct look {
    bool is_second;
    uint32_t thinned, boxes; /* The most boxes that thinning takes, and that the network takes. */
    uint32_t ranked, survivors, survivor_quads, judged;
} look;

static uint32_t bit_words(uint32_t boxes) {
    return 4 * vks_divide_up(boxes, 4 * 32);
}

/* After the keys come the bits of both looks, the judged boxes, and the ranked ones. */
static look lay_out_look(const vks_refining *stage, bool is_second) {
    /* Not the capacity, which follows the frame's size: the kernels are compiled for this number.
     */
    const uint32_t hits = stage->hits.max_hits, first = stage->hits.first_extra;
    const uint32_t judged = first + bit_words(hits) + bit_words(stage->proposals);
    const uint32_t thinned = is_second ? stage->proposals : stage->hits.capacity;
    return (look){.is_second = is_second,
                  .thinned = thinned,
                  .boxes = vks_divide_up(stage->proposals, is_second ? SECOND_LOOK_RATIO : 1),
                  .ranked = judged + PROPOSAL_WORDS * stage->proposals,
                  .survivors = first + (is_second ? bit_words(hits) : 0),
                  .survivor_quads = bit_words(is_second ? stage->proposals : hits) / 4,
                  .judged = judged};
}

void vks_prepare_refining(vks_recipe *recipe, vks_refining *stage, uint32_t windows) {
    vks_add_network(recipe, stage->model->refiner, stage->proposals, &stage->network);
    const uint32_t max_hits = HITS_FOR_A_PROPOSAL * stage->proposals;
    stage->hits =
        (vks_hit_list){.max_hits = max_hits, .capacity = vks_max(vks_min(max_hits, windows), 1)};
    stage->hits.extra_words =
        lay_out_look(stage, false).ranked + PROPOSAL_WORDS * stage->hits.capacity;
}

void vks_begin_proposals(vks_recipe *recipe, vks_refining *stage, uint32_t round_windows) {
    vks_allocate_hits(recipe, &stage->hits, round_windows);
    const look first = lay_out_look(stage, false);
    const vks_pass pass = {
        .shader = &vks_shader_refine_begin,
        .bindings = {stage->hits.buffer},
        .push = VKS_PUSH(vks_refine_begin_push, .hits_size = stage->hits.item_words,
                         .first_bits = first.survivors, .bit_words = first.judged - first.survivors,
                         .threshold = stage->model->refiner->proposal_threshold),
        .groups = 1,
        .independent = true};
    vks_recipe_pass(recipe, &pass);
}

static vks_pass thinning_pass(const vks_recipe *recipe, const vks_refining *stage, const look *at) {
    /* The largest workgroup loads all hits at once, and so waits for memory only once. On a
     * software device, lanes that share a box would only repeat each other's loads. */
    const vks_limits *limits = &recipe->limits;
    const bool roomy = vks_has_wide_groups(limits);
    const vks_refine_thin_constants shape = {.local_size_x = roomy && !at->is_second ? 1024 : 128,
                                             .team = limits->cpu               ? 1
                                                     : roomy && !at->is_second ? 128
                                                                               : 32};
    const vks_refine_thin_push push = {.hits_size = stage->hits.item_words,
                                       .ranked = at->ranked,
                                       .survivors = at->survivors,
                                       .judged = at->judged,
                                       .grid_count = stage->grid_count,
                                       .overlap_limit = overlap_limits[at->is_second]};
    return (vks_pass){
        .shader = at->is_second ? &vks_shader_refine_thin_judged : &vks_shader_refine_thin,
        .constants = VKS_CONSTANTS_FROM(shape),
        .bindings = {stage->hits.buffer, at->is_second ? (vks_resource){0} : stage->grids},
        .push = VKS_PUSH_FROM(push),
        .groups = vks_divide_up(at->thinned, shape.local_size_x / shape.team)};
}

static vks_pass cells_pass(const vks_recipe *recipe, const vks_refining *stage, const look *at) {
    const vks_pixels *pixels = &stage->pixels;
    const bool grey = pixels->pixel_size == 1;
    const uint32_t unit = vks_address_unit(pixels);
    const vks_map_shape map = vks_refiner_map(stage->model->refiner, 0);
    const vks_fit_weights fit = vks_refiner_fit(stage->model->trim);
    vks_refine_cells_push push = {.hits_size = stage->hits.item_words,
                                  .ranked = at->ranked,
                                  .survivors = at->survivors,
                                  .most_boxes = at->boxes,
                                  .frame_size = pixels->item_size / unit,
                                  .row_stride = pixels->row_stride / unit,
                                  .pixel_stride = pixels->pixel_size / unit,
                                  .area_width = stage->area.width,
                                  .area_height = stage->area.height,
                                  .of_width = fit.of_width,
                                  .of_height = fit.of_height,
                                  .step_factor = vks_refiner_step(stage->model->refiner),
                                  .maps_size = stage->network.map_sizes[0],
                                  .mirrored = at->is_second && stage->model->refiner->mirror};
    push.first_pixel =
        (uint32_t)stage->area.y * push.row_stride + (uint32_t)stage->area.x * push.pixel_stride;
    /* The second look leaves a large GPU half empty, so more lanes shorten its wait. */
    const uint32_t lanes = at->is_second && vks_has_wide_groups(&recipe->limits) ? 320 : 128;
    vks_pass pass = {.shader = grey ? &vks_shader_refine_cells_grey : &vks_shader_refine_cells,
                     .constants =
                         VKS_CONSTANTS(vks_refine_cells_constants, .blue_first = pixels->blue_first,
                                       .unaligned = pixels->unaligned,
                                       .local_size_x = stage->pixels_as_texels ? CPU_LANES : lanes,
                                       .survivor_quads = at->survivor_quads, .columns = map.width,
                                       .rows = map.height),
                     .bindings = {stage->hits.buffer, pixels->buffer, stage->network.maps[0]},
                     .push = VKS_PUSH_FROM(push),
                     .groups = at->boxes * map.width * map.height / TILE_CELLS};
    if (stage->pixels_as_texels) {
        pass.shader = grey ? &vks_shader_refine_cells_cpu_grey : &vks_shader_refine_cells_cpu;
        pass.bindings[1].texel_format = grey ? VK_FORMAT_R8_UINT : VK_FORMAT_R32_UINT;
        pass.groups = at->boxes * map.width / CPU_LANES;
    }
    return pass;
}

static vks_pass judging_pass(const vks_recipe *recipe, const vks_refining *stage, const look *at,
                             const vks_hit_list *results, uint32_t first_listed) {
    const vks_refiner *refiner = stage->model->refiner;
    const vks_rect trim = stage->model->trim;
    const vks_fit_weights fit = vks_refiner_fit(trim);
    const uint32_t side = stage->network.passes % 2;
    vks_refine_judge_push push = {.hits_size = stage->hits.item_words,
                                  .ranked = at->ranked,
                                  .survivors = at->survivors,
                                  .judged = at->judged,
                                  .most_boxes = at->boxes,
                                  .is_last = at->is_second,
                                  .mirrored = at->is_second && refiner->mirror,
                                  .maps_size = stage->network.map_sizes[side],
                                  .area_width = stage->area.width,
                                  .area_height = stage->area.height,
                                  .of_width = fit.of_width,
                                  .of_height = fit.of_height,
                                  .aspect = (float)trim.width / (float)trim.height,
                                  .svm_weight = refiner->svm_weight,
                                  .results_size = results->item_words,
                                  .first_listed = first_listed,
                                  .model = stage->model_index};
    if (stage->network.steps.kind != VKS_NO_RESOURCE) {
        vks_refine_network_constants shape = stage->network.step_constants;
        shape.survivor_quads = at->survivor_quads;
        return (vks_pass){.shader = &vks_shader_refine_network,
                          .constants = VKS_CONSTANTS_FROM(shape),
                          .bindings = {stage->hits.buffer, stage->network.maps[side],
                                       stage->network.steps, results->buffer},
                          .push = VKS_PUSH_FROM(push),
                          .groups = stage->proposals};
    }
    vks_refine_judge_constants constants =
        vks_describe_judging(&recipe->limits, &stage->network, &push);
    constants.survivor_quads = at->survivor_quads;
    const bool cpu = recipe->limits.cpu;
    vks_pass pass = {.shader = cpu ? &vks_shader_refine_judge_cpu : &vks_shader_refine_judge,
                     .constants = VKS_CONSTANTS_FROM(constants),
                     .bindings = {stage->hits.buffer, stage->network.maps[side],
                                  stage->network.dense_weights, results->buffer},
                     .push = VKS_PUSH_FROM(push),
                     .groups = stage->proposals};
    if (cpu) {
        pass.bindings[1].texel_format = VK_FORMAT_R32G32B32A32_SFLOAT;
        pass.bindings[2].texel_format = VK_FORMAT_R32G32B32A32_UINT;
    }
    return pass;
}

void vks_add_refining(vks_recipe *recipe, const vks_refining *stage, const vks_hit_list *results,
                      uint32_t first_listed, uint32_t part_count) {
    const uint32_t layers = stage->network.passes, look_passes = layers + 3;
    const uint32_t first_part = recipe->part;
    for (uint32_t i = 0; i < 2 * look_passes; i++) {
        const look at = lay_out_look(stage, i >= look_passes);
        const uint32_t step = at.is_second ? i - look_passes : i;
        const vks_pass pass = step == 0   ? thinning_pass(recipe, stage, &at)
                              : step == 1 ? cells_pass(recipe, stage, &at)
                              : step < 2 + layers
                                  ? vks_convolution_pass(recipe, &stage->network, step - 2,
                                                         &stage->hits, at.boxes, at.is_second)
                                  : judging_pass(recipe, stage, &at, results, first_listed);
        recipe->part = first_part + i * part_count / (2 * look_passes);
        if (step >= 2 && step < 2 + layers)
            vks_recipe_long_pass(recipe, &pass, offsetof(vks_refine_convolve_push, first_group));
        else
            vks_recipe_pass(recipe, &pass);
    }
}
