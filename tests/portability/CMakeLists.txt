set_target_properties(vksight_pipelines vksight_traffic PROPERTIES EXCLUDE_FROM_ALL OFF)
get_target_property(shaders vksight_core VKSIGHT_SHADERS)
list(JOIN shaders " " shaders)
add_test(NAME portability_floor COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_floor.py)
set_tests_properties(portability_floor PROPERTIES LABELS unsanitized ENVIRONMENT
  "VKSIGHT_BUILD=${vksight_BINARY_DIR};GLSLANG=${VKSIGHT_GLSLANG};SHADERS=${shaders}")

# lavapipe's subgroups have one lane for each 32 bits of its vectors.
foreach(width 4 8 16)
  math(EXPR bits "32 * ${width}")
  add_test(NAME portability_width_${width} COMMAND vksight_selftest --device "${bits} bits")
  set_tests_properties(portability_width_${width} PROPERTIES LABELS unsanitized
    ENVIRONMENT LP_NATIVE_VECTOR_WIDTH=${bits})
endforeach()

foreach(system windows arm32 musl)
  add_test(NAME portability_${system} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cross.sh ${system})
  set_tests_properties(portability_${system} PROPERTIES LABELS unsanitized
    ENVIRONMENT
    "VKSIGHT_PORTABILITY_DIR=${CMAKE_CURRENT_BINARY_DIR};VKSIGHT_SHADERS_FROM=${vksight_BINARY_DIR}")
endforeach()

add_test(NAME portability_hog_floor COMMAND test_hog_cases WORKING_DIRECTORY ${vksight_SOURCE_DIR})
set_tests_properties(portability_hog_floor PROPERTIES LABELS unsanitized
  ENVIRONMENT VKSIGHT_TEST_FLOOR=1)

# For tools/portability/slow.sh, which expects it to fail.
add_executable(overrun overrun.c)
vksight_configure_test(overrun)
target_include_directories(overrun PRIVATE ${vksight_SOURCE_DIR}/src)
target_link_libraries(overrun PRIVATE vksight_test_gpu)
