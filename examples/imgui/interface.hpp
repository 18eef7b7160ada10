// Dear ImGui in the game's output pass. It has nothing to do with vksight.
#ifndef IMGUI_INTERFACE_HPP
#define IMGUI_INTERFACE_HPP

#include "game.h"

class Interface {
  public:
    explicit Interface(const game_state &game);
    Interface(const Interface &) = delete;
    Interface &operator=(const Interface &) = delete;
    ~Interface(); // The device must be idle.

    // Call the first before the output pass, and the second inside it.
    void begin_frame(VkCommandBuffer commands);
    void draw(VkCommandBuffer commands);

  private:
    VkDevice device;
    VkDescriptorPool pool = VK_NULL_HANDLE;
    bool has_font = false;
};

#endif
