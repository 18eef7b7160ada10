// The example renderer's game with Dear ImGui, and with vksight's memory from VMA. It labels each
// track, and can search just around the mouse.
#include "interface.hpp"

#include <cstdio>
#include <imgui.h>
#include <vk_mem_alloc.h>
#include <vksight/overlay.h>

static VkResult allocate(void *vma, const VkMemoryRequirements *needs, uint32_t type,
                         vks_allocation *piece) {
    VmaAllocationCreateInfo wishes = {};
    wishes.flags =
        VMA_ALLOCATION_CREATE_MAPPED_BIT; // VMA ignores it for a type that has no mapping.
    wishes.memoryTypeBits = 1u << type;
    VmaAllocation allocation = nullptr;
    VmaAllocationInfo info = {};
    const VkResult result =
        vmaAllocateMemory(static_cast<VmaAllocator>(vma), needs, &wishes, &allocation, &info);
    *piece = {info.deviceMemory, info.offset, info.pMappedData, allocation};
    return result;
}

static void release(void *vma, const vks_allocation *piece) {
    vmaFreeMemory(static_cast<VmaAllocator>(vma), static_cast<VmaAllocation>(piece->handle));
}

struct Vision {
    VmaAllocator vma = nullptr;
    vks_context *context = nullptr;
    vks_watcher *watcher = nullptr;
    vks_overlay *overlay = nullptr;
    bool raw_boxes = false, around_mouse = false;
};

static bool create_context(Vision &vision, const game_state &game, vks_error *error) {
    VmaAllocatorCreateInfo allocator = {};
    allocator.instance = game.instance;
    allocator.physicalDevice = game.physical_device;
    allocator.device = game.device;
    if (vmaCreateAllocator(&allocator, &vision.vma) != VK_SUCCESS) {
        *error = {VKS_VULKAN_ERROR, "vmaCreateAllocator failed"};
        return false;
    }
    vks_context_desc desc;
    vks_context_defaults(&desc, sizeof desc);
    desc.instance = game.instance;
    desc.physical_device = game.physical_device;
    desc.fast_paths = game.fast_paths;
    desc.device = game.device;
    desc.get_instance_proc_addr = vkGetInstanceProcAddr;
    desc.allocate_memory = allocate;
    desc.free_memory = release;
    desc.user = vision.vma;
    return !vks_context_create(&desc, &vision.context, error);
}

static bool create_watcher(Vision &vision, const game_state &game, vks_error *error) {
    vks_watcher_desc desc;
    vks_watcher_defaults(&desc, sizeof desc, vks_model_pedestrians());
    desc.frame = vks_view_frame(game.size, game.format);
    desc.part_count = game.parts;
    return !vks_watcher_create(vision.context, &desc, &vision.watcher, error) &&
           !vks_overlay_open(vision.watcher, game.output_pass, &vision.overlay, error);
}

// A third of the picture's width. All 0, the whole picture, while the mouse is elsewhere.
static vks_rect region_at_mouse(const vks_frame &frame) {
    const float share = ImGui::GetIO().MousePos.x / ImGui::GetIO().DisplaySize.x;
    if (!(share >= 0 && share < 1))
        return {};
    const int32_t centre = static_cast<int32_t>(share * static_cast<float>(frame.width));
    return {centre - frame.width / 6, 0, frame.width / 3 + 1, frame.height};
}

static void label_tracks(const vks_tracking &tracking) {
    const float scale =
        ImGui::GetIO().DisplaySize.y / static_cast<float>(tracking.frame_size.height);
    for (uint32_t i = 0; i < tracking.count; i++) {
        const vks_timed_track &track = tracking.tracks[i];
        char text[64];
        std::snprintf(text, sizeof text, "#%u %+.0f px/s", track.id,
                      double{track.velocity_x * scale});
        const ImVec2 below = {track.x * scale, (track.y + track.height) * scale + 2};
        ImGui::GetBackgroundDrawList()->AddText(below, IM_COL32_BLACK, text);
    }
}

static void show_panel(Vision &vision, const game_state &game) {
    ImGui::SetNextWindowPos({4, 4}, ImGuiCond_Once);
    ImGui::Begin("vksight", nullptr,
                 ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoTitleBar);
    ImGui::Checkbox("Raw boxes", &vision.raw_boxes);
    ImGui::SameLine();
    ImGui::Checkbox("Around the mouse", &vision.around_mouse);
    ImGui::SameLine();
    if (ImGui::Button("Cut"))
        vks_watcher_cut(vision.watcher);
    if (const vks_detections *found = vks_watcher_get_detections(vision.watcher))
        ImGui::Text("%u boxes, %.0f ms old", found->count, 1000 * (game.seconds - found->time));
    ImGui::End();
}

static bool draw_frame(Vision &vision, Interface &interface, game_state *game, vks_error *error) {
    const vks_frame frame = vks_view_frame(game->size, game->format);
    const vks_tracking *tracking = nullptr;
    interface.begin_frame(game->commands);
    show_panel(vision, *game);
    const vks_rect region = vision.around_mouse ? region_at_mouse(frame) : vks_rect{};
    if (vks_watcher_set_region(vision.watcher, region, error) ||
        vks_watcher_record(vision.watcher, game->slot, game->commands, &frame, game->view,
                           game->seconds, &tracking, error))
        return false;
    label_tracks(*tracking);

    game_begin_output(game);
    const vks_overlay_content content = vision.raw_boxes ? VKS_OVERLAY_BOXES : VKS_OVERLAY_TRACKS;
    if (vks_overlay_draw(vision.overlay, game->commands, content, game->screen, error))
        return false;
    interface.draw(game->commands);
    game_submit(game);
    return true;
}

bool play(game_state *game, vks_error *error) {
    Interface interface(*game);
    Vision vision;
    bool ok = create_context(vision, *game, error) && create_watcher(vision, *game, error);
    while (ok && game_draw_scene(game))
        ok = draw_frame(vision, interface, game, error);
    vkDeviceWaitIdle(game->device);
    vks_overlay_destroy(vision.overlay);
    vks_watcher_destroy(vision.watcher);
    vks_context_destroy(vision.context);
    vmaDestroyAllocator(vision.vma);
    return ok;
}
