if(NOT TARGET vksight_video)
  message(WARNING "The video tests are left out, because the video module is")
  return()
endif()

# It lies beside the module, to find it.
add_executable(print_frames print_frames.c)
vksight_configure_target(print_frames)
target_link_libraries(print_frames PRIVATE vksight_cli_parts)
set_target_properties(print_frames PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${vksight_BINARY_DIR})
add_dependencies(print_frames vksight_video)

function(vksight_add_video_test name program)
  add_test(NAME video_${name} WORKING_DIRECTORY ${vksight_SOURCE_DIR}
    COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(video_${name} PROPERTIES ENVIRONMENT
    "VKSIGHT=$<TARGET_FILE:${program}>;PYTHONPATH=${vksight_SOURCE_DIR}/tests/cli")
endfunction()

vksight_add_video_test(reader print_frames)
vksight_add_video_test(detect vksight_cli)
vksight_add_video_test(copies vksight_cli)
