#include "interface.hpp"

#include <cstdio>
#include <cstdlib>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_vulkan.h>

static void check(VkResult result) {
    if (result < VK_SUCCESS) {
        std::fprintf(stderr, "renderer: the interface failed with VkResult %d\n", result);
        std::exit(EXIT_FAILURE);
    }
}

Interface::Interface(const game_state &game) : device(game.device) {
    const VkDescriptorPoolSize font = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1};
    const VkDescriptorPoolCreateInfo room = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             nullptr,
                                             VK_DESCRIPTOR_POOL_CREATE_FREE_DESCRIPTOR_SET_BIT,
                                             1,
                                             1,
                                             &font};
    check(vkCreateDescriptorPool(device, &room, nullptr, &pool));

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForVulkan(game.window, true);
    ImGui_ImplVulkan_InitInfo info = {};
    info.Instance = game.instance;
    info.PhysicalDevice = game.physical_device;
    info.Device = device;
    info.Queue = game.queue;
    info.DescriptorPool = pool;
    info.MinImageCount = info.ImageCount = 3; // More than the frames in flight.
    info.CheckVkResultFn = check;
    ImGui_ImplVulkan_Init(&info, game.output_pass);
}

Interface::~Interface() {
    ImGui_ImplVulkan_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    vkDestroyDescriptorPool(device, pool, nullptr);
}

void Interface::begin_frame(VkCommandBuffer commands) {
    if (!has_font)
        has_font = ImGui_ImplVulkan_CreateFontsTexture(commands);
    ImGui_ImplVulkan_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
}

void Interface::draw(VkCommandBuffer commands) {
    ImGui::Render();
    ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), commands);
}
