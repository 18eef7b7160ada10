if(NOT TARGET vksight_cli)
  return()
endif()

foreach(name cache image options results)
  vksight_add_test(cli_${name} test_${name}.c)
  target_link_libraries(test_cli_${name} PRIVATE vksight_cli_parts vksight_test_support)
endforeach()

add_executable(print_pixels print_pixels.c)
vksight_configure_target(print_pixels)
target_link_libraries(print_pixels PRIVATE vksight_cli_parts)

function(vksight_add_cli_test name program)
  add_test(NAME cli_${name} WORKING_DIRECTORY ${vksight_SOURCE_DIR}
    COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(cli_${name} PROPERTIES
    LABELS "${ARGN}" ENVIRONMENT VKSIGHT=$<TARGET_FILE:${program}>)
endfunction()

vksight_add_cli_test(pixels print_pixels opencv)
vksight_add_cli_test(usage vksight_cli)
vksight_add_cli_test(streams vksight_cli)
vksight_add_cli_test(copies vksight_cli)
vksight_add_cli_test(detect vksight_cli opencv)
vksight_add_cli_test(describe vksight_cli opencv)
vksight_add_cli_test(apply_edges vksight_cli opencv)
vksight_add_cli_test(apply vksight_cli opencv)
