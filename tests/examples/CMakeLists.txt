if(NOT TARGET example_renderer_window)
  message(FATAL_ERROR "GLFW or the Vulkan loader is missing: install libglfw3-dev and libvulkan-dev")
endif()

foreach(name people tasks offscreen window)
  add_test(NAME example_${name}
    COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py
    WORKING_DIRECTORY ${vksight_SOURCE_DIR})
  set_tests_properties(example_${name} PROPERTIES
    ENVIRONMENT EXAMPLES=${vksight_BINARY_DIR}/examples)
endforeach()

vksight_add_test(example_needles test_needles.c)
target_include_directories(test_example_needles PRIVATE
  ${vksight_SOURCE_DIR}/examples/renderer ${vksight_SOURCE_DIR}/src)
target_link_libraries(test_example_needles PRIVATE example_renderer vksight_test_support)
foreach(stage vert frag)
  vksight_add_shader(test_example_needles test_arrow_${stage} ../tests/examples/arrow.${stage})
endforeach()
