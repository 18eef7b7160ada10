if(NOT TARGET example_renderer_window)
  message(FATAL_ERROR "GLFW or the Vulkan loader is missing: install libglfw3-dev and libvulkan-dev")
endif()

set(names people tasks offscreen window)
if(TARGET example_imgui_window)
  list(APPEND names imgui) # .ci/run makes sure of it, through imgui.sh.
endif()
foreach(name IN LISTS names)
  add_test(NAME example_${name}
    COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py
    WORKING_DIRECTORY ${vksight_SOURCE_DIR})
  set_tests_properties(example_${name} PROPERTIES
    ENVIRONMENT EXAMPLES=${vksight_BINARY_DIR}/examples)
endforeach()

vksight_add_test(example_needles test_needles.c)
target_include_directories(test_example_needles PRIVATE ${vksight_SOURCE_DIR}/src)
target_link_libraries(test_example_needles PRIVATE example_renderer vksight_test_support)
foreach(stage vert frag)
  vksight_add_shader(test_example_needles test_arrow_${stage} ../tests/examples/arrow.${stage})
endforeach()

vksight_add_test(example_walkers test_walkers.c)
target_link_libraries(test_example_walkers PRIVATE example_renderer vksight_test_support)
set_tests_properties(example_walkers PROPERTIES LABELS unsanitized)

# The code of the README and of the embedding page, as C and as C++17.
enable_language(CXX)
add_custom_command(OUTPUT page.c page.cpp
  COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/write_page_code.py
          ${vksight_SOURCE_DIR}/docs/embedding.md page.c page.cpp
  DEPENDS write_page_code.py ${vksight_SOURCE_DIR}/docs/embedding.md VERBATIM)
configure_file(${vksight_SOURCE_DIR}/examples/people.c people.cpp COPYONLY)
configure_file(${vksight_SOURCE_DIR}/examples/renderer/play.c play.cpp COPYONLY)
add_library(documented_code OBJECT page.c page.cpp ${CMAKE_CURRENT_BINARY_DIR}/people.cpp)
vksight_configure_target(documented_code)
target_include_directories(documented_code SYSTEM PRIVATE ${VKSIGHT_STB_ROOT})
target_compile_options(documented_code PRIVATE -O0)
target_link_libraries(documented_code PRIVATE vksight::core)
vksight_add_example(renderer_offscreen_cpp ${CMAKE_CURRENT_BINARY_DIR}/play.cpp)
target_link_libraries(example_renderer_offscreen_cpp PRIVATE offscreen_game)
set_target_properties(documented_code example_renderer_offscreen_cpp PROPERTIES
  CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
