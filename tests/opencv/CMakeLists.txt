if(NOT TARGET test_hog_cases OR NOT TARGET vksight_cli)
  return()
endif()

# Debian's python3-opencv belongs to the system's Python.
add_test(NAME opencv_live WORKING_DIRECTORY ${vksight_SOURCE_DIR}
  COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_live.py
          $<TARGET_FILE:test_hog_cases> $<TARGET_FILE:vksight_cli>)
set_tests_properties(opencv_live PROPERTIES LABELS opencv)

add_test(NAME opencv_features COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_features.py)
set_tests_properties(opencv_features PROPERTIES LABELS opencv ENVIRONMENT
  "VKSIGHT=$<TARGET_FILE:vksight_cli>;PYTHONPATH=${vksight_SOURCE_DIR}/tests/cli")
