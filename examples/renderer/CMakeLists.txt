find_package(Vulkan QUIET)
if(NOT Vulkan_FOUND)
  message(STATUS "The Vulkan loader is missing, so the example renderer will not be built")
  return()
endif()

add_library(example_renderer STATIC gpu.c matrices.c options.c passes.c renderer.c)
vksight_configure_target(example_renderer)
target_link_libraries(example_renderer PUBLIC vksight::core Vulkan::Vulkan $<$<BOOL:${UNIX}>:m>)
target_include_directories(example_renderer PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

foreach(shader screen.vert backdrop.frag limb.vert limb.frag copy.frag)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/shaders/${shader})
  string(REPLACE "." "_" name ${shader})
  add_custom_command(OUTPUT ${name}.spv.inc BYPRODUCTS ${name}.spv
    COMMAND ${VKSIGHT_COMPILE_GLSL} -o ${name}.spv ${source}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DSTEM=${name} -DARRAY_ONLY=ON
            -P ${vksight_SOURCE_DIR}/cmake/EmbedShader.cmake
    DEPENDS ${source} shaders/frame.glsl VERBATIM)
  target_sources(example_renderer PRIVATE ${name}.spv.inc)
endforeach()

# vksight_add_game(<name> <source>...) makes a program that lacks only play().
function(vksight_add_game name)
  add_library(${name} OBJECT main.c ${ARGN})
  vksight_configure_target(${name})
  target_include_directories(${name} SYSTEM PRIVATE ${VKSIGHT_STB_ROOT})
  target_link_libraries(${name} PUBLIC example_renderer)
endfunction()

vksight_add_game(offscreen_game offscreen.c)
vksight_add_example(renderer_offscreen play.c)
target_link_libraries(example_renderer_offscreen PRIVATE offscreen_game)

find_package(glfw3 3.3 QUIET)
if(NOT glfw3_FOUND)
  message(STATUS "GLFW is missing, so the example renderer will have no window")
  return()
endif()
vksight_add_game(window_game window.c swapchain.c)
target_link_libraries(window_game PUBLIC glfw)
vksight_add_example(renderer_window play.c)
target_link_libraries(example_renderer_window PRIVATE window_game)

add_subdirectory(../imgui imgui)
