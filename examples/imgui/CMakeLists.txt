# Debian keeps Dear ImGui's backends as source code, among its documents.
find_path(VKSIGHT_IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
find_library(VKSIGHT_IMGUI_LIBRARY imgui)
find_path(VKSIGHT_IMGUI_BACKENDS imgui_impl_vulkan.cpp
          PATHS ${VKSIGHT_IMGUI_INCLUDE_DIR} /usr/share/doc/libimgui-dev/examples
          PATH_SUFFIXES backends)
find_library(VKSIGHT_STB_LIBRARY stb)
find_path(VKSIGHT_VMA_INCLUDE_DIR vk_mem_alloc.h PATH_SUFFIXES vma HINTS "$ENV{VULKAN_SDK}/include")
if(NOT (VKSIGHT_IMGUI_INCLUDE_DIR AND VKSIGHT_IMGUI_LIBRARY AND VKSIGHT_IMGUI_BACKENDS
        AND VKSIGHT_STB_LIBRARY AND VKSIGHT_VMA_INCLUDE_DIR))
  message(STATUS "Dear ImGui or VMA is missing, so the example that uses them will not be built")
  return()
endif()
enable_language(CXX)

# Other people's code, without this project's warnings.
file(CONFIGURE OUTPUT vma.cpp CONTENT "#define VMA_IMPLEMENTATION\n#include <vk_mem_alloc.h>\n")
add_library(imgui_and_vma STATIC ${CMAKE_CURRENT_BINARY_DIR}/vma.cpp
  ${VKSIGHT_IMGUI_BACKENDS}/imgui_impl_glfw.cpp ${VKSIGHT_IMGUI_BACKENDS}/imgui_impl_vulkan.cpp)
target_compile_features(imgui_and_vma PUBLIC cxx_std_17)
target_include_directories(imgui_and_vma SYSTEM PUBLIC
  ${VKSIGHT_IMGUI_INCLUDE_DIR} ${VKSIGHT_IMGUI_INCLUDE_DIR}/backends ${VKSIGHT_VMA_INCLUDE_DIR})
target_compile_definitions(imgui_and_vma PUBLIC GLFW_INCLUDE_NONE)
target_link_libraries(imgui_and_vma PUBLIC
  ${VKSIGHT_IMGUI_LIBRARY} ${VKSIGHT_STB_LIBRARY} glfw Vulkan::Vulkan)

vksight_add_example(imgui_window interface.cpp play.cpp)
target_link_libraries(example_imgui_window PRIVATE window_game imgui_and_vma)
