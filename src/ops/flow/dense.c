#include "ops/flow/pyramids.h"

extern const vks_shader vks_shader_flow_dense;

/* Rows are read in whole words, which may pass the last one's end by two. */
enum { GROUP_WIDTH = 16, GROUP_HEIGHT = 8, OVERREAD_BYTES = 8 };

static void add_level(vks_recipe *recipe, const vks_flow_pyramids *pyramids, uint32_t level,
                      vks_resource coarse, vks_resource flow) {
    const vks_size window = pyramids->search.window;
    const vks_image *image = &pyramids->levels[level].image;
    vks_flow_search_push push = vks_flow_shared_push(pyramids);
    push.dense_level = level;
    const vks_pass pass = {.shader = &vks_shader_flow_dense,
                           .constants = VKS_CONSTANTS(vks_flow_search_constants,
                                                      .window_width = (uint32_t)window.width,
                                                      .window_height = (uint32_t)window.height),
                           .bindings = {pyramids->levels[0].buffer, coarse, flow},
                           .push = VKS_PUSH_FROM(push),
                           .groups = vks_divide_up((uint32_t)image->width, GROUP_WIDTH) *
                                     vks_divide_up((uint32_t)image->height, GROUP_HEIGHT),
                           .work = (uint64_t)image->width * (uint64_t)image->height *
                                   vks_flow_search_work(&pyramids->search)};
    vks_recipe_long_pass(recipe, &pass, offsetof(vks_flow_search_push, first_group));
}

static vks_status describe(const vks_plan_desc *base, vks_recipe *recipe, vks_error *error) {
    const vks_dense_flow_desc *desc = (const vks_dense_flow_desc *)base;
    const vks_size window = desc->search.window;
    vks_flow_pyramids pyramids = {.search = desc->search, .input = desc->input};
    VKS_TRY(
        vks_add_flow_pyramids(recipe, &pyramids, VKS_DENSE_FLOW_MAX_WINDOW, OVERREAD_BYTES, error));
    if (window.width % 2 == 0 || window.height % 2 == 0)
        return VKS_INVALID(error, "search.window is %dx%d; both sides must be odd", window.width,
                           window.height);
    /* The top level reads no coarser flow, so any buffer will do for it. */
    vks_resource coarse = pyramids.levels[0].buffer;
    for (uint32_t level = pyramids.top_level + 1; level--;) {
        const vks_image *image = &pyramids.levels[level].image;
        vks_image field = {image->width, image->height, VKS_TYPE_F32, 2, 0};
        const uint32_t width = (uint32_t)field.width, height = (uint32_t)field.height;
        const vks_resource flow =
            level ? vks_recipe_scratch(recipe, "coarse flow", 8ULL * width * height)
                  : vks_recipe_image_output(recipe, "flow field", &field);
        add_level(recipe, &pyramids, level, coarse, flow);
        coarse = flow;
    }
    return VKS_OK;
}

void vks_dense_flow_defaults(vks_dense_flow_desc *desc, size_t size) {
    static const vks_operator op = {"vksight dense flow",
                                    VKS_DESC_TYPE(vks_dense_flow_desc, search), describe};
    const vks_dense_flow_desc defaults = {.base = {.op = &op, .slot_count = 1},
                                          .search = vks_flow_default_search(13, 1e-3F)};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}
