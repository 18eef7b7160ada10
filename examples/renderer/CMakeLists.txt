find_package(Vulkan QUIET)
if(NOT Vulkan_FOUND)
  message(STATUS "The Vulkan loader is missing, so the example renderer will not be built")
  return()
endif()

add_library(example_renderer STATIC detector.c gpu.c options.c passes.c renderer.c)
vksight_configure_target(example_renderer)
target_link_libraries(example_renderer PUBLIC vksight::core Vulkan::Vulkan)
target_include_directories(example_renderer PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

foreach(shader screen.vert backdrop.frag limb.vert limb.frag copy.frag box.vert box.frag)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/shaders/${shader})
  string(REPLACE "." "_" name ${shader})
  add_custom_command(OUTPUT ${name}.spv.inc
    COMMAND ${VKSIGHT_GLSLANG} --quiet --target-env vulkan1.0 -I${vksight_SOURCE_DIR}/include
            --vn ${name} -o ${name}.spv.inc ${source}
    DEPENDS ${source} shaders/frame.glsl ${vksight_SOURCE_DIR}/include/vksight/boxes.glsl VERBATIM)
  target_sources(example_renderer PRIVATE ${name}.spv.inc)
endforeach()

vksight_add_example(renderer_offscreen offscreen.c)
target_link_libraries(example_renderer_offscreen PRIVATE example_renderer)

find_package(glfw3 3.3 QUIET)
if(glfw3_FOUND)
  vksight_add_example(renderer_window window.c swapchain.c)
  target_link_libraries(example_renderer_window PRIVATE example_renderer glfw)
else()
  message(STATUS "GLFW is missing, so the example renderer will have no window")
endif()
